"""The fragment that a game's ending loads: the player's rank, streak and groups."""

from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.deals.dailies import find_daily
from game.deals.models import Daily
from game.play.errors import NotFound
from game.play.models import Result
from game.play.players import find_player
from game.rules import Level
from leaderboard.boards import daily_board
from leaderboard.groups import MAX_MEMBERS, groups_of, yet_to_play
from leaderboard.listing import profile_of
from leaderboard.models import Group
from leaderboard.own import own_standing
from leaderboard.pages.addresses import Address
from leaderboard.profiles import recent_rename
from leaderboard.ranking import Entry
from leaderboard.streaks import streak_in

LEADERS = 3


@dataclass(frozen=True)
class GroupDay:
    group: Group
    url: str
    entries: list[Entry]
    """The leaders, and the player if they are further down."""
    played: int
    waiting_for: list[str]


def group_day(group: Group, daily: Daily, user_id: int | None) -> GroupDay:
    entries = daily_board(daily, group).page(1, MAX_MEMBERS).entries
    return GroupDay(
        group,
        Address("day", daily.date, Level(daily.level), group).url(),
        [*entries[:LEADERS], *(entry for entry in entries[LEADERS:] if entry.user_id == user_id)],
        len(entries),
        yet_to_play(group, daily),
    )


@require_safe
@never_cache
def standing(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    daily = find_daily(day, level)
    if daily is None:
        raise NotFound("There is no such daily.")
    player, user = find_player(request), request.user
    own = own_standing(player, daily, daily_board(daily))
    context = {
        "daily": daily,
        "own": own,
        "profile": profile_of(user.pk) if user.pk else None,
        "streak": player and streak_in(Result.objects.filter(game__player=player)),
        "group_days": [group_day(group, daily, user.pk) for group in groups_of(user)],
        "renamed": recent_rename(user),
    }
    return render(request, "leaderboard/_standing.html", context)
