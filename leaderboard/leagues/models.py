from datetime import date, timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from accounts.models import Group
from game.deals.days import today
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import start_of

WEEK = timedelta(weeks=1)


class League(models.Model):
    group = models.ForeignKey(Group, related_name="leagues", on_delete=models.CASCADE)
    name = models.CharField(max_length=40)
    first_day = models.DateField()
    last_day = models.DateField()
    open_week = models.DateField(
        null=True, help_text="The Monday of the first week that is not final. Null once all are."
    )
    version = models.PositiveIntegerField(default=0, help_text="Counts the owner's edits.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(name="league_days", condition=Q(first_day__lte=F("last_day")))
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.group.code, self.pk])

    @property
    def is_over(self) -> bool:
        return self.open_week is None

    @property
    def has_begun(self) -> bool:
        return self.first_day <= today()

    @property
    def first_week(self) -> date:
        return start_of(Period.WEEK, self.first_day)

    def weeks_so_far(self) -> list[date]:
        """Their Mondays."""
        count = (min(self.last_day, today()) - self.first_week) // WEEK + 1
        return [self.first_week + n * WEEK for n in range(count)] if self.has_begun else []

    def number_of(self, week: date) -> int:
        return (week - self.first_week) // WEEK + 1

    def week_after(self, day: date) -> date | None:
        """The Monday of the first week that has a league day after this one."""
        if day >= self.last_day:
            return None
        return start_of(Period.WEEK, max(day + timedelta(days=1), self.first_day))

    def days_of(self, week: date) -> tuple[date, date]:
        """The first and last of a week's days that are in the league."""
        return max(week, self.first_day), min(week + timedelta(days=6), self.last_day)


class LeagueStanding(models.Model):
    """A player's points in a week or in the whole league. `counting` alone writes them."""

    league = models.ForeignKey(
        League, related_name="standings", on_delete=models.CASCADE, db_index=False
    )
    week = models.DateField(null=True, help_text="Its Monday. Null for the whole league.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, related_name="+", on_delete=models.CASCADE)
    rank = models.PositiveSmallIntegerField()
    points = models.PositiveIntegerField()
    played = models.PositiveIntegerField(help_text="Dailies and events.")
    has_won = models.BooleanField(help_text="First on a final table of two players or more.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                name="one_league_standing", fields=["league", "week", "user"], nulls_distinct=False
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"
