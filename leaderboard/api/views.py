"""Each view's docstring is its description in the schema."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.groups import get_group, groups_of
from accounts.models import Group
from common.api import READING, PageSerializer, page_of, refusals
from common.refusals import NotFound
from game.deals.dailies import get_daily
from game.play.players import find_player
from game.rules import Level
from leaderboard.api import serializers
from leaderboard.boards.orders import all_time_board, daily_board, season_board
from leaderboard.boards.ranking import Board
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import find_season
from leaderboard.seasons.streaks import streak_of_player

_QUERY: list[Any] = [
    PageSerializer,
    OpenApiParameter("group", description="The code of one of your groups."),
]
_REFUSALS = refusals(*READING, 400)


@extend_schema(
    "daily_board", parameters=_QUERY, responses={200: serializers.DailyBoardSerializer, **_REFUSALS}
)
@api_view(["GET"])
def daily(request: Request, day: date, level: Level) -> Response:
    """A daily's results: fewest piles, then fewest takebacks, then fewest seconds."""
    board = daily_board(get_daily(day, level), _group(request))
    return Response(serializers.DailyBoardSerializer(_page(request, board)).data)


def season(period: Period) -> Callable[..., HttpResponseBase]:
    @extend_schema(
        f"{period}_board",
        description=f"The {period} that holds the day: most points first.",
        parameters=_QUERY,
        responses={200: serializers.SeasonBoardSerializer, **_REFUSALS},
    )
    @api_view(["GET"])
    def view(request: Request, day: date, level: Level) -> Response:
        group = _group(request)
        found = find_season(period, day, group)
        if found is None:
            raise NotFound(_("There is no such leaderboard."))
        page = _page(request, season_board(found, level, group))
        page.update(first_day=found.first_day, last_day=found.last_day)
        return Response(serializers.SeasonBoardSerializer(page).data)

    return view


@extend_schema(
    "all_time_board",
    parameters=_QUERY,
    responses={200: serializers.AllTimeBoardSerializer, **_REFUSALS},
)
@api_view(["GET"])
def all_time(request: Request, level: Level) -> Response:
    """Most goals reached, then lowest mean piles."""
    board = all_time_board(level, _group(request))
    return Response(serializers.AllTimeBoardSerializer(_page(request, board)).data)


@extend_schema(
    "list_groups",
    parameters=[PageSerializer],
    responses={200: serializers.GroupListSerializer, **refusals(400, 401)},
)
@api_view(["GET"])
def groups(request: Request) -> Response:
    """The groups that you belong to."""
    return Response(serializers.GroupListSerializer(page_of(request, groups_of(request.user))).data)


@extend_schema(
    "get_streak",
    tags=["statistics"],
    responses={200: serializers.StreakSerializer, **refusals(401)},
)
@api_view(["GET"])
def streak(request: Request) -> Response:
    """Your runs of days on which either daily's result was five piles or fewer."""
    return Response(serializers.StreakSerializer(streak_of_player(find_player(request))).data)


def _group(request: Request) -> Group | None:
    code = request.query_params.get("group")
    return None if code is None else get_group(request.user, code)


def _page(request: Request, board: Board) -> dict[str, Any]:
    place = board.place_of(request.user.pk) if request.user.pk else None
    return {**page_of(request, board), "you": place and place.listing}
