"""The fragment that a game's ending loads: the player's rank, streak and groups."""

from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.groups import MAX_MEMBERS, groups_of
from accounts.models import Group
from common.refusals import NotFound
from game.deals.dailies import find_daily
from game.deals.models import Daily
from game.play.players import find_player
from game.rules import Level
from leaderboard.boards.addresses import Address
from leaderboard.boards.listing import still_playing, yet_to_play
from leaderboard.boards.orders import daily_board
from leaderboard.boards.own import own_place
from leaderboard.boards.ranking import Listing
from leaderboard.boards.reasons import why_absent
from leaderboard.profiles.records import recent_rename
from leaderboard.seasons.glance import glance_at_today

LEADERS = 3


@dataclass(frozen=True)
class GroupDay:
    group: Group
    url: str
    listings: list[Listing]
    """The leaders, and the player if they are further down."""
    played: int
    unfinished: set[int]
    still_playing: list[str]
    waiting_for: list[str]

    @property
    def not_shown(self) -> int:
        return self.played - len(self.listings)


def group_day(group: Group, daily: Daily, user_id: int | None) -> GroupDay:
    listings = daily_board(daily, group).page(1, MAX_MEMBERS).listings
    unfinished = still_playing(daily, listings)
    return GroupDay(
        group,
        Address("day", daily.date, Level(daily.level), group).url(),
        [
            *listings[:LEADERS],
            *(listing for listing in listings[LEADERS:] if listing.user_id == user_id),
        ],
        len(listings),
        unfinished,
        [listing.name for listing in listings if listing.user_id in unfinished],
        yet_to_play(group, daily),
    )


@require_safe
@never_cache
def ending_rank(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    daily = find_daily(day, level)
    if daily is None:
        raise NotFound(_("There is no such daily."))
    player, user = find_player(request), request.user
    own = own_place(player, daily, daily_board(daily))
    context = {
        "daily": daily,
        "own": own,
        "absence": own.would_be and why_absent(player, user.pk, level, (day, day), None),
        "glance": glance_at_today(player),
        "group_days": [group_day(group, daily, user.pk) for group in groups_of(user)],
        "renamed": recent_rename(user),
    }
    return render(request, "leaderboard/_ending.html", context)
