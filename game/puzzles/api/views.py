"""Each view's docstring is its description in the schema."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.fields import BooleanField, CharField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import READING, WRITING, Serializer, refusals
from common.limits import spend
from game.play.api.serializers import GameSerializer
from game.play.players import ensure_player, find_player
from game.puzzles import attempts
from game.puzzles.mistakes import start_mistake
from game.puzzles.models import Attempt


class RatingChangeSerializer(Serializer):
    before = IntegerField()
    after = IntegerField()


class AttemptSerializer(Serializer):
    rated = BooleanField(source="is_rated")
    outcome = CharField(
        allow_blank=True,
        help_text=f"Empty while the try lasts, then one of {', '.join(Attempt.Outcome.values)}.",
    )
    change = RatingChangeSerializer(allow_null=True, help_text="What it did to your rating.")


@extend_schema(
    "start_puzzle", request=None, responses={200: GameSerializer, **refusals(*WRITING, 503)}
)
@api_view(["POST"])
def puzzles(request: Request) -> Response:
    """The game of your unfinished rated puzzle, or else of the next."""
    spend(request, "new_game")
    return Response(GameSerializer(attempts.start_rated_puzzle(ensure_player(request))).data)


@extend_schema(
    "start_mistake", request=None, responses={200: GameSerializer, **refusals(*WRITING, 503)}
)
@api_view(["POST"])
def mistakes(request: Request) -> Response:
    """An unrated game on one of your own turning points. 404 when you have solved them all."""
    spend(request, "new_game")
    return Response(GameSerializer(start_mistake(find_player(request))).data)


@extend_schema("get_puzzle", responses={200: AttemptSerializer, **refusals(*READING)})
@api_view(["GET"])
def attempt(request: Request, game_id: UUID) -> Response:
    """How the first try of a puzzle's game stands."""
    return Response(AttemptSerializer(attempts.get_attempt(find_player(request), game_id)).data)


@extend_schema(
    "give_up_puzzle", request=None, responses={200: AttemptSerializer, **refusals(*WRITING)}
)
@api_view(["POST"])
def give_up(request: Request, game_id: UUID) -> Response:
    """End the try as not solved, if it still lasts. The game can go on."""
    spend(request, "move")
    return Response(AttemptSerializer(attempts.give_up(find_player(request), game_id)).data)
