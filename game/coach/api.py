"""Hints and reviews over the API. Each view's docstring is its description in the schema."""

from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    ListField,
    SerializerMethodField,
)
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import WRITING, Serializer, read, refusals
from common.limits import spend
from game.coach.hints import ask_hint
from game.coach.reasons import Cause, Reason
from game.coach.reviews import ask_review, choices, positions, turning_point
from game.coach.wording import say_reason, spoken
from game.play.api.serializers import STALE, VersionSerializer
from game.play.games import get_game
from game.play.players import find_player
from game.solver.verdicts import Verdict

_VERDICTS = [verdict.value for verdict in Verdict]


class MoveOrNull(CharField):
    def to_representation(self, value: object) -> str | None:  # type: ignore[override]
        return str(value) or None


class HintSerializer(Serializer):
    verdict = ChoiceField(_VERDICTS, help_text="Whether the goal is still in reach.")
    move = MoveOrNull(allow_null=True, help_text="Null when there is no legal move.")
    suggestion = BooleanField(
        source="is_suggestion", help_text="The move comes from the rules alone, one move ahead."
    )
    piles = IntegerField(
        allow_null=True, help_text="Where the best line found ends. Null for a suggestion."
    )
    proved = BooleanField(help_text="No line ends nearer the goal than `piles`.")
    rewind_to = IntegerField(
        allow_null=True, help_text="With the goal lost: undo until this many moves stand."
    )


class PositionSerializer(Serializer):
    step = IntegerField(help_text="How many moves were made.")
    verdict = ChoiceField(_VERDICTS)
    piles = IntegerField(help_text="Where the best line found ends.")
    proved = BooleanField(help_text="No line ends nearer the goal than `piles`.")
    best = CharField(allow_null=True)
    played = CharField(allow_null=True)


class ReasonSerializer(Serializer):
    cause = ChoiceField([cause.value for cause in Cause])
    cards = ListField(child=CharField(), help_text="The cards that it is about.")
    moves = IntegerField(allow_null=True, help_text="For a dead end: the longest line left.")
    text = SerializerMethodField(help_text="The reason in words.")

    def get_text(self, reason: Reason) -> str:
        return spoken(say_reason(reason))


class ChoiceSerializer(Serializer):
    move = CharField()
    verdict = ChoiceField(_VERDICTS, help_text="Whether the goal is in reach after it.")
    line = ListField(child=CharField(), help_text="A way to the goal that starts with it.")
    reason = ReasonSerializer(allow_null=True, help_text="Why it loses, where that is proved.")


class ReviewSerializer(Serializer):
    positions = PositionSerializer(many=True)
    turning_point = PositionSerializer(allow_null=True, help_text="Its move lost the goal.")
    choices = ChoiceSerializer(many=True, help_text="Every legal move at the turning point.")


class WaitingSerializer(Serializer):
    waiting = BooleanField(help_text="The solver is working. Send the same request again.")


@extend_schema(
    "hint",
    request=VersionSerializer,
    responses={
        200: HintSerializer,
        202: WaitingSerializer,
        **STALE,
        **refusals(*WRITING, 422, 503),
    },
)
@api_view(["POST"])
def hint(request: Request, game_id: UUID) -> Response:
    """The solver's move, which counts as help; or, on an open daily, a free suggestion.

    After a 202, ask again.
    """
    version = read(VersionSerializer, request)["version"]
    found = ask_hint(
        get_game(find_player(request), game_id), version, charge=lambda: spend(request, "hint")
    )
    return Response(HintSerializer(found).data) if found else _waiting()


@extend_schema(
    "review",
    request=None,
    responses={200: ReviewSerializer, 202: WaitingSerializer, **refusals(*WRITING, 422, 503)},
)
@api_view(["POST"])
def review(request: Request, game_id: UUID) -> Response:
    """A verdict on each position so far. It counts as help. After a 202, ask again.

    While the game's contest is open, only a won game has a review.
    """
    found = ask_review(find_player(request), game_id, charge=lambda: spend(request, "hint"))
    if not found:
        return _waiting()
    findings = {
        "positions": positions(found),
        "turning_point": turning_point(found),
        "choices": choices(found),
    }
    return Response(ReviewSerializer(findings).data)


def _waiting() -> Response:
    return Response({"waiting": True}, status=202)


urlpatterns = [
    path("games/<uuid:game_id>/hint/", hint, name="hint"),
    path("games/<uuid:game_id>/review/", review, name="review"),
]
