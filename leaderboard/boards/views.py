"""The daily, season and all-time boards, for everyone or for a group."""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import wraps
from itertools import pairwise
from typing import Any, NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.groups import get_group, groups_of, is_in_a_group
from common.middleware import is_htmx
from common.refusals import NotFound
from game.deals.dailies import find_daily
from game.deals.days import today
from game.deals.models import Daily
from game.history.numbers import first_day
from game.play.next_daily import latest_level
from game.play.players import find_player
from game.rules import Level
from leaderboard.boards.addresses import Address
from leaderboard.boards.listing import still_playing, yet_to_play
from leaderboard.boards.orders import all_time_board, daily_board, season_board
from leaderboard.boards.own import own_place
from leaderboard.boards.ranking import Board, Place
from leaderboard.boards.reasons import why_absent
from leaderboard.profiles.records import recent_rename
from leaderboard.seasons.days import days_of
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import find_season, opening_day
from leaderboard.seasons.streaks import DAY

ROWS = 25
BARS = 10
GROUP_PLACES = 2


class Bar(NamedTuple):
    piles: int
    players: int
    width: int
    """Per cent of the longest bar."""
    own: bool


def asks_members_to_sign_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For any code at all, so that the answer does not tell which groups exist."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.GET.get("group") and not request.user.is_authenticated and not is_htmx(request):
            return redirect_to_login(request.get_full_path())
        return view(request, **arguments)

    return guarded


@require_safe
@asks_members_to_sign_in
def daily(
    request: HttpRequest, day: date | None = None, level: Level | None = None
) -> HttpResponse:
    level = level or latest_level(find_player(request))
    address = _address(request, "day", day or today(), level)
    earliest = first_day()
    context = _steps(address, address.day, address.day, earliest)
    found = find_daily(address.day, level)
    if found is None:
        return _render(request, address, context)
    board = daily_board(found, address.group)
    own = own_place(find_player(request), found, board)
    context |= _listing(request, address, board, own.place, (found.date, found.date)) | {
        "daily": found,
        "number": (found.date - earliest).days + 1,
        "own": own,
        "bars": _bars(board, level, own.piles),
        "refresh_seconds": 3 if found.is_open else None,
        "waiting_for": yet_to_play(address.group, found) if address.group else None,
        "group_places": _group_places(request, address, found) if own.entry else [],
    }
    context["unfinished"] = still_playing(found, context["page"].listings)
    return _render(request, address, context)


@require_safe
@asks_members_to_sign_in
def season(request: HttpRequest, period: Period, day: date, level: Level) -> HttpResponse:
    address = _address(request, period, day, level)
    found = find_season(period, day, address.group)
    if found is None:
        raise NotFound(_("There is no such leaderboard."))
    days = found.first_day, found.last_day
    context = _steps(address, *days, opening_day(address.group))
    context |= _standings(request, address, season_board(found, level, address.group), days)
    context |= {"season": found, "refresh_seconds": 5 if found.is_open else None}
    if player := find_player(request):
        own_days = days_of(player, found, level, public=address.group is None)
        if any(each.result or each.left_out for each in own_days):
            context["own_days"] = own_days
    return _render(request, address, context)


@require_safe
@asks_members_to_sign_in
def all_time(request: HttpRequest, level: Level) -> HttpResponse:
    address = _address(request, "all-time", today(), level)
    days = address.group.first_day if address.group else date.min, today()
    context = _standings(request, address, all_time_board(level, address.group), days)
    return _render(request, address, context | {"refresh_seconds": 5})


def _address(request: HttpRequest, span: str, day: date, level: Level) -> Address:
    code = request.GET.get("group")
    return Address(span, day, level, get_group(request.user, code) if code else None)


def _group_places(
    request: HttpRequest, address: Address, found: Daily
) -> list[tuple[Address, Place]]:
    """Beside their public rank, the visitor's rank in their first groups."""
    if address.group or not request.user.pk or not is_in_a_group(request.user.pk):
        return []
    return [
        (replace(address, group=group), place)
        for group in groups_of(request.user)[:GROUP_PLACES]
        if (place := daily_board(found, group).place_of(request.user.pk))
    ]


def _steps(address: Address, first: date, last: date, earliest: date) -> dict[str, Any]:
    """Links to the boards before and after the one that covers these days."""
    if last < earliest or first > today():
        raise NotFound(_("There is no such leaderboard."))
    return {
        "earlier": replace(address, day=first - DAY).url() if first > earliest else None,
        "later": replace(address, day=last + DAY).url() if last < today() else None,
    }


def _standings(
    request: HttpRequest, address: Address, board: Board, days: tuple[date, date]
) -> dict[str, Any]:
    place = board.place_of(request.user.pk) if request.user.pk else None
    return _listing(request, address, board, place, days)


def _listing(
    request: HttpRequest,
    address: Address,
    board: Board,
    place: Place | None,
    days: tuple[date, date],
) -> dict[str, Any]:
    """A page past the end shows the last, because a board can shrink under an open tab."""
    asked = request.GET.get("page", "")[:9]
    last = board.pages(ROWS)
    page = board.page(min(max(int(asked), 1), last) if asked.isdecimal() else 1, ROWS)
    own_page = place.position // ROWS + 1 if place else None
    return {
        "total": board.total,
        "unfinished": set(),
        "page": page,
        "here": address.url(page.number),
        "first_page": address.url(),
        "previous_page": address.url(page.number - 1) if page.number > 1 else None,
        "next_page": address.url(page.number + 1) if page.has_next else None,
        "last_page": address.url(last),
        "place": place,
        "own_page": address.url(own_page) if own_page and own_page != page.number else None,
        "absence": not place
        and why_absent(find_player(request), request.user.pk, address.level, days, address.group),
        "simulated": any(listing.simulated for listing in page.listings),
    }


def _bars(board: Board, level: Level, own_piles: int | None) -> tuple[Bar, ...]:
    """How many ended with each number of piles. The last bar takes in all who had more."""
    most = level.goal + BARS - 1
    bars = range(level.goal, most + 1)
    starts = [*(board.rows_before("piles", piles) for piles in bars), board.total]
    players = {
        piles: end - start for piles, (start, end) in zip(bars, pairwise(starts), strict=True)
    }
    longest = max(players.values()) or 1
    own = own_piles and min(own_piles, most)
    return tuple(
        Bar(piles, players[piles], math.ceil(100 * players[piles] / longest), piles == own)
        for piles in bars
    )


@vary_on_headers("HX-Request")
@cache_control(private=True, no_cache=True)
def _render(request: HttpRequest, address: Address, context: dict[str, Any]) -> HttpResponse:
    context["address"] = address
    if is_htmx(request):
        return render(request, "leaderboard/_board.html", context)
    groups = list(groups_of(request.user))
    context["audiences"] = address.audiences(groups)
    context["renamed"] = recent_rename(request.user)
    return render(request, "leaderboard/board.html", context)
