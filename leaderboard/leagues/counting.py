"""Stores a league's tables. A recount replaces what was there, so it can be repeated.

Open weeks follow today's members. A final week keeps whoever has since left, so that nobody's win
depends on who stays, and only a moderator or a change of the league's dates reopens it.
"""

from bisect import bisect_right
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Sum

from accounts.locks import lock_groups
from accounts.models import Group, Membership
from common.refusals import Unavailable
from game.deals.days import day_at, last_closed_day, today
from game.races.models import Challenge, Race
from leaderboard.leagues.models import League, LeagueStanding
from leaderboard.leagues.points import Score, scores_between


@transaction.atomic
def recount_leagues(leagues: QuerySet[League], since: date = date.max) -> None:
    """Recount their open weeks, and the final ones that reach `since` or later."""
    lock_groups(Group.objects.filter(pk__in=leagues.values("group")), to_join=True)
    for league in leagues.all():
        _recount(league, since)


def follow_results(user_ids: Collection[int]) -> bool:
    """Recount these players' running leagues. Returns whether no group was too busy for it."""
    groups = Membership.objects.filter(user__in=user_ids).values("group")
    running = League.objects.filter(group__in=groups, first_day__lte=today())
    counted = [_try(pk) for pk in running.exclude(open_week=None).values_list("pk", flat=True)]
    return all(counted)


def follow_decision(user_id: int, day: date | None) -> None:
    """A moderator has changed one of the account's results, or with no day, its ban."""
    leagues = League.objects.filter(group__memberships__user=user_id)
    leagues |= League.objects.filter(
        pk__in=LeagueStanding.objects.filter(user=user_id).values("league")
    )
    theirs = League.objects.filter(pk__in=list(leagues.values_list("pk", flat=True)))
    if day:
        theirs = theirs.filter(first_day__lte=day, last_day__gte=day)
    recount_leagues(theirs, day or date.min)


def follow_race(race: Race, **kwargs: Any) -> None:
    if race.group_id and race.starts_at:
        _recount_after_commit(race.group_id, day_at(race.starts_at))


def follow_challenge(challenge: Challenge, **kwargs: Any) -> None:
    if challenge.group_id and challenge.title:
        _recount_after_commit(challenge.group_id, day_at(challenge.closes_at))


def follow_membership(membership: Membership, **kwargs: Any) -> None:
    _recount_after_commit(membership.group_id, today())


def close_weeks() -> None:
    """Make each week final once its last daily has closed, and with the last week, the league."""
    closed = last_closed_day()
    for league in League.objects.filter(open_week__lte=closed):
        assert league.open_week
        if league.days_of(league.open_week)[1] <= closed:
            _try(league.pk)


def _recount_after_commit(group_id: int, day: date) -> None:
    """A race is locked after its group, never before. The week's close repeats what is missed."""
    leagues = League.objects.filter(group=group_id, first_day__lte=day, last_day__gte=day)
    for pk in leagues.values_list("pk", flat=True):
        transaction.on_commit(partial(_try, pk, day))


def _try(league_id: int, since: date = date.max) -> bool:
    with suppress(Unavailable):
        recount_leagues(League.objects.filter(pk=league_id), since)
        return True
    return False


def _recount(league: League, since: date) -> None:
    closed = last_closed_day()
    members = dict(
        Membership.objects.filter(group=league.group_id).values_list("user", "joined_on")
    )
    for week in league.weeks_so_far():
        first, last = league.days_of(week)
        was_final = league.open_week is None or week < league.open_week
        if was_final and last < since:
            continue
        players = {user_id: day for user_id, day in members.items() if day <= last}
        if was_final:
            stored = league.standings.filter(week=week).values_list("user", flat=True)
            players = dict.fromkeys(stored, first) | players
        _store(league, week, scores_between(league.group_id, first, last, players), last <= closed)
    _add_up(league, members.keys(), league.last_day <= closed)
    league.open_week = league.week_after(closed)
    league.save(update_fields=["open_week"])


def _add_up(league: League, members: Collection[int], is_final: bool) -> None:
    players = set(members)
    if league.is_over:
        players.update(league.standings.filter(week=None).values_list("user", flat=True))
    weeks = league.standings.filter(week__isnull=False, user__in=players)
    sums = weeks.values_list("user").annotate(Sum("points"), Sum("played"))
    _store(league, None, {user_id: Score(*score) for user_id, *score in sums}, is_final)


def _store(league: League, week: date | None, scores: dict[int, Score], is_final: bool) -> None:
    ordered = sorted(score.points for score in scores.values())
    figures = set()
    for user_id, score in scores.items():
        rank = 1 + len(ordered) - bisect_right(ordered, score.points)
        figures.add((user_id, rank, *score, is_final and rank == 1 and len(scores) > 1))
    columns = ("user_id", "rank", "points", "played", "has_won")
    standings = league.standings.filter(week=week)
    stored = set(standings.values_list(*columns))
    standings.filter(user__in=[row[0] for row in stored - figures]).delete()
    LeagueStanding.objects.bulk_create(
        LeagueStanding(league=league, week=week, **dict(zip(columns, row, strict=True)))
        for row in figures - stored
    )
