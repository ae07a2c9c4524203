"""Who is listed, and which results count. Every board, streak and profile asks here."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.contrib.postgres.fields import ArrayField
from django.db.models import BigIntegerField, BooleanField, F, Func, Q, QuerySet, Subquery
from django.db.models.functions import Cast

from accounts.models import Group, Membership, Profile
from common.lookups import Lookup, Query
from game.deals.models import Contest, Daily
from game.history.finishing import UNFINISHED
from game.play.models import Entry, Player
from game.rules.levels import ENDGAME
from leaderboard.boards.ranking import Listing
from leaderboard.moderation.models import Flag

_flag = Lookup(Flag, ["entry"])


def unlisted_users(*, public: bool) -> QuerySet[Profile]:
    off = Q(banned=True) | Q(hidden=True) if public else Q(banned=True)
    return Profile.objects.filter(off)


def withheld_results(*, public: bool) -> QuerySet[Flag]:
    return Flag.objects.filter(state__in=_withholding_states(public=public))


def withholding_flag(entry_id: int, *, public: bool) -> Flag | None:
    flag = _flag(entry_id)
    return flag if flag and flag.state in _withholding_states(public=public) else None


def _withholding_states(*, public: bool) -> list[Flag.State]:
    """A held result still counts among friends, who can judge it for themselves."""
    return [Flag.State.VOID, Flag.State.HELD] if public else [Flag.State.VOID]


def daily_results() -> QuerySet[Entry]:
    return Entry.results.filter(contest__kind=Contest.Kind.DAILY)


def listed_results(*, public: bool) -> QuerySet[Entry]:
    # NOT IN becomes one hash table whatever the planner believes about a day that it has no
    # statistics for yet. As a join it can become two index probes for each of 100,000 rows.
    return (
        Entry.results.filter(user__isnull=False, late=False)
        .exclude(user__in=unlisted_users(public=public).values("user"))
        .exclude(pk__in=withheld_results(public=public).values("entry"))
    )


def results_for(group: Group | None) -> QuerySet[Entry]:
    if group is None:
        return listed_results(public=True)
    return listed_results(public=False).filter(member_filter(group.pk))


def member_filter(group_id: int) -> Func:
    """Picks members' results with one index probe each. As a join it can read every result."""
    return _any_of("user", ArraySubquery(Membership.objects.filter(group=group_id).values("user")))


def _any_of(field: str, values: ArraySubquery | Cast) -> Func:
    return Func(
        F(field),
        values,
        arg_joiner=" = ANY(",
        template="%(expressions)s)",
        output_field=BooleanField(),
    )


def daily_filter(daily_id: int) -> Q:
    """Picks a daily's results, in a way that makes Postgres plan for a day of the usual size.

    Shown the id of a day that its statistics have yet to see, it would expect one row, and read
    and sort all of them for every page.
    """
    return Q(contest=Subquery(Contest.objects.filter(pk=daily_id).values("pk")))


def still_playing(daily: Daily, listings: Iterable[Listing]) -> set[int]:
    """The accounts among these whose games are unfinished."""
    early = [listing.user_id for listing in listings if listing.figures["piles"] > ENDGAME]
    return {user_id for (user_id,) in _unfinished(daily.deal_id, early)} if early else set()


@Query
def _unfinished(deal_id: int, user_ids: Any) -> QuerySet[Any, Any]:
    """Unfinished results, found by game: by a new contest's entries, Postgres would read all."""
    players = Player.objects.filter(_any_of("user", Cast(user_ids, ArrayField(BigIntegerField()))))
    theirs = _any_of("game__player", ArraySubquery(players.values("pk")))
    return Entry.results.filter(UNFINISHED, theirs, game__deal=deal_id).values_list("user")


def yet_to_play(group: Group, daily: Daily) -> list[str]:
    """Nobody is missed on a day before they joined."""
    return [name for (name,) in _yet_to_play(group.pk, daily.pk, daily.date)]


@Query
def _yet_to_play(group_id: int, daily_id: int, day: date) -> QuerySet[Any, Any]:
    played = Entry.results.filter(daily_filter(daily_id), member_filter(group_id)).values("user")
    waiting = Membership.objects.filter(group=group_id, joined_on__lte=day).order_by("pk")
    waiting = waiting.exclude(user__in=played).exclude(user__profile__banned=True)
    return waiting.values_list("user__username")
