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

from game.deals.dailies import find_daily
from game.deals.models import Daily
from game.play import bests
from game.play.actions import act
from game.play.api import inputs, replies
from game.play.api.inputs import read
from game.play.api.paging import PageSerializer, page_of
from game.play.api.replies import READING, WRITING, GameSerializer, refusals
from game.play.commands import Command
from game.play.errors import NotFound
from game.play.games import games_of, get_game, open_daily, start_practice
from game.play.hints import ask_hint
from game.play.limits import spend
from game.play.players import ensure_player, find_player
from game.play.reviews import ask_review, positions, turning_point
from game.rules import Level
from game.solver.bands import Difficulty

_ACTED = {200: GameSerializer, **refusals(*WRITING, 409, 422)}


def get_daily(day: date, level: Level) -> Daily:
    if found := find_daily(day, level):
        return found
    raise NotFound("There is no such daily.")


@extend_schema("get_daily", responses={200: replies.DailySerializer, **refusals(*READING)})
@api_view(["GET"])
def daily(request: Request, day: date, level: Level) -> Response:
    """A day's deal. The reply also sets the `csrftoken` cookie that a session needs to play."""
    get_token(request)
    return Response(replies.DailySerializer(get_daily(day, level)).data)


@extend_schema(
    "list_games",
    methods=["GET"],
    description="Your games, the latest played first.",
    parameters=[PageSerializer],
    responses={200: replies.GameListSerializer, **refusals(*READING, 400)},
)
@extend_schema(
    "start_game",
    methods=["POST"],
    description="Start or resume your game on a daily, or start a practice game.",
    request=inputs.NewGameSerializer,
    responses={200: GameSerializer, **refusals(*WRITING, 503)},
)
@api_view(["GET", "POST"])
def games(request: Request) -> Response:
    if request.method == "POST":
        return _start(request)
    own = games_of(find_player(request)).order_by("-updated_at", "pk")
    return Response(replies.GameListSerializer(page_of(request, own)).data)


def _start(request: Request) -> Response:
    asked = read(inputs.NewGameSerializer, request)
    level = Level(asked["level"])
    daily = asked["daily"] and get_daily(asked["daily"], level)
    spend(request, "new_game")
    player = ensure_player(request)
    if daily:
        game = open_daily(player, daily)
    else:
        game = start_practice(player, level, Difficulty(asked["difficulty"]))
    return Response(GameSerializer(game).data)


@extend_schema("get_game", responses={200: GameSerializer, **refusals(*READING)})
@api_view(["GET"])
def game(request: Request, game_id: UUID) -> Response:
    """One of your games, as it stands."""
    return Response(GameSerializer(get_game(find_player(request), game_id)).data)


@extend_schema("move", request=inputs.MoveSerializer, responses=_ACTED)
@api_view(["POST"])
def move(request: Request, game_id: UUID) -> Response:
    """Make a move. Repeating the request that made the current version changes nothing."""
    asked = read(inputs.MoveSerializer, request)
    return _act(request, game_id, asked["version"], Command.move(asked["move"]))


def step(command: Command, description: str) -> Callable[..., HttpResponseBase]:
    """The view for undo, redo or restart."""

    @extend_schema(
        command.kind.value,
        description=description,
        request=inputs.VersionSerializer,
        responses=_ACTED,
    )
    @api_view(["POST"])
    def view(request: Request, game_id: UUID) -> Response:
        return _act(request, game_id, read(inputs.VersionSerializer, request)["version"], command)

    return view


@extend_schema(
    "hint",
    request=inputs.AskHintSerializer,
    responses={
        200: replies.HintSerializer,
        202: replies.WaitingSerializer,
        **refusals(*WRITING, 409, 422, 503),
    },
)
@api_view(["POST"])
def hint(request: Request, game_id: UUID) -> Response:
    """The solver's move. It marks the game as assisted. After a 202, ask again."""
    asked = read(inputs.AskHintSerializer, request)
    found = ask_hint(
        find_player(request),
        game_id,
        asked["version"],
        confirmed=asked["confirm"],
        charge=lambda: spend(request, "hint"),
    )
    return Response(replies.HintSerializer(found).data) if found else _waiting()


@extend_schema(
    "review",
    request=inputs.ConfirmSerializer,
    responses={
        200: replies.ReviewSerializer,
        202: replies.WaitingSerializer,
        **refusals(*WRITING, 422, 503),
    },
)
@api_view(["POST"])
def review(request: Request, game_id: UUID) -> Response:
    """A verdict on each position so far. It marks the game as assisted. After a 202, ask again."""
    found = ask_review(
        find_player(request),
        game_id,
        confirmed=read(inputs.ConfirmSerializer, request)["confirm"],
        charge=lambda: spend(request, "hint"),
    )
    if not found:
        return _waiting()
    findings = {"positions": positions(found), "turning_point": turning_point(found)}
    return Response(replies.ReviewSerializer(findings).data)


@extend_schema("get_statistics", responses={200: replies.StatisticsSerializer, **refusals(401)})
@api_view(["GET"])
def statistics(request: Request) -> Response:
    """Your bests and how far your games got, for each level, with help kept apart."""
    player = find_player(request)
    levels = {level.value: bests.statistics(player, level) for level in Level}
    return Response(replies.StatisticsSerializer(levels).data)


def _act(request: Request, game_id: UUID, version: int, command: Command) -> Response:
    spend(request, "move")
    return Response(GameSerializer(act(find_player(request), game_id, version, command)).data)


def _waiting() -> Response:
    return Response({"waiting": True}, status=202)
