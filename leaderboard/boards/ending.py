"""The fragment that a game's ending loads: the player's rank, streak and groups."""

from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common.refusals import NotFound
from game.deals.dailies import find_daily
from game.deals.models import Daily
from game.play.players import find_player
from game.rules import Level
from leaderboard.boards.addresses import Address
from leaderboard.boards.listing import daily_results, profile_of
from leaderboard.boards.orders import daily_board
from leaderboard.boards.own import own_place
from leaderboard.boards.ranking import Listing
from leaderboard.groups.membership import MAX_MEMBERS, groups_of, yet_to_play
from leaderboard.groups.models import Group
from leaderboard.profiles.records import recent_rename
from leaderboard.seasons.streaks import streak_in

LEADERS = 3


@dataclass(frozen=True)
class GroupDay:
    group: Group
    url: str
    listings: list[Listing]
    """The leaders, and the player if they are further down."""
    played: int
    waiting_for: list[str]


def group_day(group: Group, daily: Daily, user_id: int | None) -> GroupDay:
    listings = daily_board(daily, group).page(1, MAX_MEMBERS).listings
    return GroupDay(
        group,
        Address("day", daily.date, Level(daily.level), group).url(),
        [
            *listings[:LEADERS],
            *(listing for listing in listings[LEADERS:] if listing.user_id == user_id),
        ],
        len(listings),
        yet_to_play(group, daily),
    )


@require_safe
@never_cache
def ending_rank(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    daily = find_daily(day, level)
    if daily is None:
        raise NotFound("There is no such daily.")
    player, user = find_player(request), request.user
    own = own_place(player, daily, daily_board(daily))
    context = {
        "daily": daily,
        "own": own,
        "profile": profile_of(user.pk) if user.pk else None,
        "streak": player and streak_in(daily_results().filter(player=player)),
        "group_days": [group_day(group, daily, user.pk) for group in groups_of(user)],
        "renamed": recent_rename(user),
    }
    return render(request, "leaderboard/_ending.html", context)
