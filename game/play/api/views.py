"""Each view's docstring is its description in the schema."""

from collections.abc import Callable
from datetime import date
from uuid import UUID

from django.http import HttpResponseBase
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import READING, WRITING, PageSerializer, page_of, read, refusals
from common.limits import spend
from game.deals.dailies import get_daily
from game.play.actions import play_command
from game.play.api.serializers import (
    STALE,
    DailySerializer,
    GameListSerializer,
    GameSerializer,
    MoveSerializer,
    NewGameSerializer,
    VersionSerializer,
)
from game.play.games import games_of, get_game, open_contest, start_practice
from game.play.players import ensure_player, find_player
from game.rules import Command, Level
from game.solver.bands import Difficulty

# One for all moves, since making its fields takes as long as filling them in.
_GAME = GameSerializer()
_PLAYED = {200: GameSerializer, **STALE, **refusals(*WRITING, 422)}


@extend_schema("get_daily", responses={200: DailySerializer, **refusals(*READING)})
@api_view(["GET"])
def daily(request: Request, day: date, level: Level) -> Response:
    """A day's deal. The reply also sets the `csrftoken` cookie that a session needs to play."""
    get_token(request)
    return Response(DailySerializer(get_daily(day, level)).data)


@extend_schema(
    "list_games",
    methods=["GET"],
    description="Your games, the latest played first.",
    parameters=[PageSerializer],
    responses={200: GameListSerializer, **refusals(*READING, 400)},
)
@extend_schema(
    "start_game",
    methods=["POST"],
    description="Start or resume your game on a daily, or start a practice game.",
    request=NewGameSerializer,
    responses={200: GameSerializer, **refusals(*WRITING, 503)},
)
@api_view(["GET", "POST"])
def games(request: Request) -> Response:
    if request.method == "POST":
        return _start(request)
    own = games_of(find_player(request)).order_by("-updated_at", "pk")
    return Response(GameListSerializer(page_of(request, own)).data)


def _start(request: Request) -> Response:
    asked = read(NewGameSerializer, request)
    level = Level(asked["level"])
    daily = asked["daily"] and get_daily(asked["daily"], level)
    spend(request, "new_game")
    player = ensure_player(request)
    if daily:
        game = open_contest(player, daily)
    else:
        game = start_practice(player, level, Difficulty(asked["difficulty"]))
    return Response(GameSerializer(game).data)


@extend_schema("get_game", responses={200: GameSerializer, **refusals(*READING)})
@api_view(["GET"])
def game(request: Request, game_id: UUID) -> Response:
    """One of your games, as it stands."""
    return Response(GameSerializer(get_game(find_player(request), game_id)).data)


@extend_schema("move", request=MoveSerializer, responses=_PLAYED)
@api_view(["POST"])
def move(request: Request, game_id: UUID) -> Response:
    """Make a move. Repeating the request that made the current version changes nothing."""
    asked = read(MoveSerializer, request)
    return _play(request, game_id, asked["version"], Command.move(asked["move"]))


def step(command: Command, description: str) -> Callable[..., HttpResponseBase]:
    """The view for undo, redo or restart."""

    @extend_schema(
        command.verb.value,
        description=description,
        request=VersionSerializer,
        responses=_PLAYED,
    )
    @api_view(["POST"])
    def view(request: Request, game_id: UUID) -> Response:
        return _play(request, game_id, read(VersionSerializer, request)["version"], command)

    return view


def _play(request: Request, game_id: UUID, version: int, command: Command) -> Response:
    spend(request, "move")
    game = play_command(find_player(request), game_id, version, command)
    return Response(_GAME.to_representation(game))
