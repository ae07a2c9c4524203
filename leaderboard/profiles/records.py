"""What a profile shows, and to whom."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from django.contrib.auth import get_user_model
from django.contrib.auth.models import AbstractUser
from django.db.models import Avg, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.groups import Visitor, groups_of
from accounts.models import FormerName
from accounts.profiles import profile_of
from common.refusals import NotFound
from game.history.finishing import UNFINISHED
from game.play.models import Entry
from game.rules import Level
from leaderboard.boards.listing import daily_results, withheld_results
from leaderboard.moderation.models import Decision, Flag
from leaderboard.seasons.streaks import STREAK_PILES

RENAME_NOTICE_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Bests:
    level: Level
    best: Entry | None
    played: int
    goals: int
    mean_piles: float | None


@dataclass(frozen=True)
class Day:
    date: date
    entries: list[Entry]

    @property
    def counts(self) -> bool:
        return any(entry.piles and entry.piles <= STREAK_PILES for entry in self.entries)


def get_account(visitor: Visitor, name: str) -> AbstractUser:
    """The only way to a player by name. One who is out of sight looks like one who never was."""
    user = get_user_model().objects.filter(username=name).first()
    # A name that staff took away must not stay tied to its player in public.
    if not user and (former := FormerName.held(name).filter(name=name, given_up=True).last()):
        user = former.user
    if user and (is_close(visitor, user) or not profile_of(user.pk).is_unlisted):
        return user
    raise NotFound(_("There is no such player."))


def is_close(visitor: Visitor, user: AbstractUser) -> bool:
    """The player themself, or someone who sees them on a group's boards."""
    if visitor.pk == user.pk:
        return True
    shared = groups_of(visitor).filter(memberships__user=user.pk)
    return shared.exists() and not profile_of(user.pk).banned


def results_shown(visitor: Visitor, user: AbstractUser) -> QuerySet[Entry]:
    withheld = withheld_results(public=not is_close(visitor, user))
    return (
        daily_results()
        .filter(user=user.pk)
        .exclude(pk__in=withheld.values("entry"))
        .select_related("contest__daily")
    )


def bests(results: QuerySet[Entry], level: Level) -> Bests:
    results = results.filter(contest__daily__level=level)
    piles = [left for left in results.values_list("piles", flat=True) if left]
    played_out = results.exclude(UNFINISHED).aggregate(mean=Avg("piles"))
    return Bests(
        level,
        results.order_by("piles", "takebacks", "seconds", "contest__daily__date").first(),
        played=len(piles),
        goals=sum(left <= level.goal for left in piles),
        mean_piles=played_out["mean"],
    )


def weeks(results: QuerySet[Entry], month: date) -> list[list[Day | None]]:
    """A month's calendar from Monday, with None in the places of other months' days."""
    played = results.filter(
        contest__daily__date__year=month.year, contest__daily__date__month=month.month
    )
    played = played.order_by("contest__daily__level")
    return [
        [
            Day(day, [entry for entry in played if entry.daily.date == day])
            if day.month == month.month
            else None
            for day in week
        ]
        for week in calendar.Calendar().monthdatescalendar(month.year, month.month)
    ]


def doubted_results(user_id: int) -> QuerySet[Flag]:
    flags = Flag.objects.filter(entry__user=user_id).exclude(state=Flag.State.CLEARED)
    return flags.select_related("entry__contest__daily").order_by("-raised_at")


def decisions_in_force(user_id: int) -> QuerySet[Decision]:
    """What moderators did to a player and have not reversed, the latest first."""
    return Decision.objects.filter(user=user_id, reverses=None, reversal=None)


def recent_rename(visitor: Visitor) -> Decision | None:
    """The rename, or the reversal of one, that gave them the name that they have."""
    if not visitor.pk:
        return None
    renames = Decision.objects.filter(user=visitor.pk, kind=Decision.Kind.RENAME)
    latest = renames.filter(at__gt=timezone.now() - RENAME_NOTICE_FOR).first()
    return latest if latest and latest.after == visitor.get_username() else None
