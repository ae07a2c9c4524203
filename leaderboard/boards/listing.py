"""Who is listed, and which results count. Every board, streak and profile asks here."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db import connection
from django.db.models import BooleanField, F, Func, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL

from game.common.lookups import Lookup
from game.deals.models import Contest, Daily
from game.history.finishing import ENDGAME, UNFINISHED
from game.play.models import Entry, Player
from leaderboard.boards.ranking import Listing
from leaderboard.groups.models import Group
from leaderboard.moderation.models import Flag
from leaderboard.profiles.models import Profile

_profile = Lookup(Profile, ["user"])
# Stands in a kept query for the accounts that it is asked about.
_ACCOUNTS = object()


def unlisted_users(*, public: bool) -> QuerySet[Profile]:
    off = Q(banned=True) | Q(hidden=True) if public else Q(banned=True)
    return Profile.objects.filter(off)


def withheld_results(*, public: bool) -> QuerySet[Flag]:
    """A held result still counts among friends, who can judge it for themselves."""
    states = [Flag.State.VOID, Flag.State.HELD] if public else [Flag.State.VOID]
    return Flag.objects.filter(state__in=states)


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
    return listed_results(public=False).filter(among(group))


def among(group: Group) -> Func:
    """Picks members' results with one index probe each. As a join it can read every result."""
    return _any_of("user", ArraySubquery(group.memberships.values("user")))


def _any_of(field: str, values: ArraySubquery | RawSQL) -> Func:
    return Func(
        F(field),
        values,
        arg_joiner=" = ANY(",
        template="%(expressions)s)",
        output_field=BooleanField(),
    )


def on(daily: Daily) -> Q:
    """Picks a daily's results, in a way that makes Postgres plan for a day of the usual size.

    Shown the id of a day that its statistics have yet to see, it would expect one row, and read
    and sort all of them for every page.
    """
    return Q(contest=Subquery(Contest.objects.filter(pk=daily.pk).values("pk")))


def still_playing(daily: Daily, listings: Iterable[Listing]) -> set[int]:
    """The accounts among these whose games are unfinished."""
    early = [listing.user_id for listing in listings if listing.figures["piles"] > ENDGAME]
    if not early:
        return set()
    sql, parameters = _unfinished_query(daily.deal_id)
    with connection.cursor() as cursor:
        cursor.execute(sql, [early if each is _ACCOUNTS else each for each in parameters])
        return {user_id for (user_id,) in cursor}


@lru_cache
def _unfinished_query(deal_id: int) -> tuple[str, tuple[Any, ...]]:
    """By their games: asked for a new contest's entries, Postgres would read all of them."""
    players = Player.objects.filter(_any_of("user", RawSQL("%s::bigint[]", [_ACCOUNTS])))
    theirs = _any_of("game__player", ArraySubquery(players.values("pk")))
    entries = Entry.results.filter(UNFINISHED, theirs, game__deal=deal_id)
    return entries.values("user").query.sql_with_params()


def profile_of(user_id: int) -> Profile:
    return _profile(user_id) or Profile(user_id=user_id)
