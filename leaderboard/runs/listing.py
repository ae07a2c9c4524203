"""Who is on a board of Runs, and where. Each player is listed with their best."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from django.db.models import F, Max, QuerySet, Window
from django.db.models.functions import Coalesce, Rank
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Group, Membership
from common.refusals import NotFound
from game.deals.days import today
from game.runs.models import Run
from leaderboard.boards.addresses import SPANS, Link
from leaderboard.boards.listing import unlisted_users
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import start_of

RUN_SPANS = ("day", "week", "all-time")


@dataclass(frozen=True)
class RunBoard:
    span: str
    day: date
    group: Group | None = None

    def __post_init__(self) -> None:
        if self.day > today():
            raise NotFound(_("There is no such leaderboard."))

    @property
    def first_day(self) -> date:
        return start_of(Period.WEEK, self.day) if self.span == "week" else self.day

    @property
    def last_day(self) -> date:
        return self.first_day + timedelta(days=6 if self.span == "week" else 0)

    def within(self, runs: QuerySet[Run]) -> QuerySet[Run]:
        if self.span == "all-time":
            return runs
        return runs.filter(day__range=(self.first_day, self.last_day))

    def listed_runs(self) -> QuerySet[Run]:
        """As with dailies, a group sees its hidden members and judges held results for itself."""
        unlisted = unlisted_users(public=self.group is None).values("user")
        runs = self.within(Run.objects.filter(score__gt=0, player__user__isnull=False))
        runs = runs.exclude(player__user__in=unlisted)
        if self.group is None:
            return runs.filter(is_too_fast=False)
        members = Membership.objects.filter(group=self.group).values("user")
        return runs.filter(player__user__in=members)

    def listings(self) -> QuerySet[Any, Any]:
        """Each has `name`, `best`, `simulated`, and a `rank` that equals share."""
        named = self.listed_runs().values(
            name=F("player__user__username"),
            simulated=Coalesce("player__user__profile__simulated", False),
        )
        bests = named.annotate(best=Max("score"))
        return bests.annotate(rank=Window(Rank(), order_by="-best")).order_by("-best", "name")

    def rank_for(self, score: int, player_id: int) -> int:
        """Where this score stands among the other players, or would if it were listed."""
        better = self.listed_runs().filter(score__gt=score).exclude(player=player_id)
        return better.values("player").distinct().count() + 1

    def url(self) -> str:
        query = {"group": self.group.code} if self.group else {}
        days = [] if self.span == "all-time" else [self.day]
        return reverse(f"{self.span}-run-board", args=days, query=query)

    def spans(self) -> list[Link]:
        return [self._link(str(SPANS[span]), replace(self, span=span)) for span in RUN_SPANS]

    def audiences(self, groups: list[Group]) -> list[Link]:
        return [
            self._link(group.name if group else _("Everyone"), replace(self, group=group))
            for group in [None, *groups]
        ]

    def _link(self, label: str, other: "RunBoard") -> Link:
        return Link(label, other.url(), other == self)
