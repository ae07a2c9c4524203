"""The daily, season and all-time boards, for everyone or for a group."""

import math
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from game.common.middleware import is_htmx
from game.common.refusals import NotFound
from game.deals.dailies import find_daily
from game.deals.days import today
from game.deals.models import Daily
from game.play.players import find_player
from game.rules import Level
from leaderboard.boards.addresses import Address
from leaderboard.boards.listing import profile_of
from leaderboard.boards.orders import all_time_board, daily_board, season_board
from leaderboard.boards.own import own_place
from leaderboard.boards.ranking import Board, Place
from leaderboard.groups.membership import get_group, groups_of, yet_to_play
from leaderboard.profiles.records import recent_rename
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import find_season
from leaderboard.seasons.streaks import DAY

ROWS = 25
BARS = 10


class Bar(NamedTuple):
    piles: int
    players: int
    width: int
    """Per cent of the longest bar."""
    own: bool


@require_safe
def daily(
    request: HttpRequest, day: date | None = None, level: Level = Level.CLASSIC
) -> HttpResponse:
    address = _address(request, "day", day or today(), level)
    context = _steps(address, address.day, address.day, _first_day())
    found = find_daily(address.day, level)
    if found is None:
        return _render(request, address, context)
    board = daily_board(found, address.group)
    own = own_place(find_player(request), found, board)
    context |= _listing(request, address, board, own.place) | {
        "daily": found,
        "own": own,
        "bars": _bars(board, level, own.piles),
        "refresh_seconds": 3 if found.is_open else None,
        "waiting_for": yet_to_play(address.group, found) if address.group else None,
    }
    return _render(request, address, context)


@require_safe
def season(request: HttpRequest, period: Period, day: date, level: Level) -> HttpResponse:
    address = _address(request, period, day, level)
    found = find_season(period, day, address.group)
    if found is None:
        raise NotFound("There is no such board.")
    earliest = address.group.first_day if address.group else _first_day()
    context = _steps(address, found.first_day, found.last_day, earliest)
    context |= _standings(request, address, season_board(found, level, address.group))
    context |= {"season": found, "refresh_seconds": 5 if found.is_open else None}
    return _render(request, address, context)


@require_safe
def all_time(request: HttpRequest, level: Level) -> HttpResponse:
    address = _address(request, "all-time", today(), level)
    context = _standings(request, address, all_time_board(level, address.group))
    return _render(request, address, context | {"refresh_seconds": 5})


def _address(request: HttpRequest, span: str, day: date, level: Level) -> Address:
    code = request.GET.get("group")
    return Address(span, day, level, get_group(request.user, code) if code else None)


def _first_day() -> date:
    first: date = Daily.objects.aggregate(first=Min("date", default=today()))["first"]
    return min(first, today())


def _steps(address: Address, first: date, last: date, earliest: date) -> dict[str, Any]:
    """Links to the boards before and after the one that covers these days."""
    if last < earliest or first > today():
        raise NotFound("There is no such board.")
    return {
        "earlier": replace(address, day=first - DAY).url() if first > earliest else None,
        "later": replace(address, day=last + DAY).url() if last < today() else None,
    }


def _standings(request: HttpRequest, address: Address, board: Board) -> dict[str, Any]:
    place = board.place_of(request.user.pk) if request.user.pk else None
    return _listing(request, address, board, place)


def _listing(
    request: HttpRequest, address: Address, board: Board, place: Place | None
) -> dict[str, Any]:
    """A page past the end shows the last, because a board can shrink under an open tab."""
    asked = request.GET.get("page", "")[:9]
    last = board.pages(ROWS)
    page = board.page(min(max(int(asked), 1), last) if asked.isdecimal() else 1, ROWS)
    own_page = place.position // ROWS + 1 if place else None
    return {
        "total": board.total,
        "page": page,
        "here": address.url(page.number),
        "first_page": address.url(),
        "previous_page": address.url(page.number - 1) if page.number > 1 else None,
        "next_page": address.url(page.number + 1) if page.has_next else None,
        "last_page": address.url(last),
        "place": place,
        "own_page": address.url(own_page) if own_page and own_page != page.number else None,
        "profile": profile_of(request.user.pk) if request.user.pk and not place else None,
        "simulated": any(listing.simulated for listing in page.listings),
    }


def _bars(board: Board, level: Level, own_piles: int | None) -> list[Bar]:
    """How many ended with each number of piles. The last bar takes in all who had more."""
    most = level.goal + BARS - 1
    bars = range(level.goal, most + 1)
    starts = [*map(board.start_of, bars), board.total]
    players = {
        piles: end - start for piles, (start, end) in zip(bars, pairwise(starts), strict=True)
    }
    longest = max(players.values()) or 1
    own = own_piles and min(own_piles, most)
    return [
        Bar(piles, players[piles], math.ceil(100 * players[piles] / longest), piles == own)
        for piles in bars
    ]


@vary_on_headers("HX-Request")
@cache_control(private=True, no_cache=True)
def _render(request: HttpRequest, address: Address, context: dict[str, Any]) -> HttpResponse:
    context["address"] = address
    if is_htmx(request):
        return render(request, "leaderboard/_board.html", context)
    groups = list(groups_of(request.user))
    context["audiences"] = address.audiences(groups) if groups else []
    context["renamed"] = recent_rename(request.user)
    return render(request, "leaderboard/board.html", context)
