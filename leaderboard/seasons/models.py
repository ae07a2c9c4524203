from django.conf import settings
from django.db import models
from django.db.models import Q

from accounts.models import Group
from game.deals.models import LEVELS

SEASON_ORDER = ("score", "cleared", "takebacks", "seconds")


class Period(models.TextChoices):
    WEEK = "week"
    MONTH = "month"


class Standing(models.Model):
    """A player's figures on one board, added up from results. `standings` alone writes them."""

    # Each subclass has indexes that begin with these two columns.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="+", on_delete=models.CASCADE, db_index=False
    )
    group = models.ForeignKey(
        Group,
        null=True,
        related_name="+",
        on_delete=models.CASCADE,
        db_index=False,
        help_text="Null on the public boards.",
    )
    level = models.CharField(max_length=7, choices=LEVELS)
    played = models.IntegerField()

    class Meta:
        abstract = True


class SeasonStanding(Standing):
    period = models.CharField(max_length=5, choices=Period)
    start = models.DateField(help_text="The Monday, or the first of the month.")
    score = models.IntegerField(help_text="Minus the points: every board sorts upwards.")
    cleared = models.IntegerField(
        help_text="Minus the piles cleared, so that at equal points more play ranks higher."
    )
    takebacks = models.BigIntegerField()
    seconds = models.BigIntegerField()
    goals = models.IntegerField(help_text="For the all-time board, which adds up months.")
    piles = models.IntegerField(help_text="Likewise, with no cap and no day dropped.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_season_standing",
                fields=["user", "period", "start", "level", "group"],
                nulls_distinct=False,
            )
        ]
        indexes = [
            models.Index(
                name="season_order",
                fields=["start", "period", "level", *SEASON_ORDER, "user"],
                include=["played"],
                condition=Q(group=None),
            ),
            models.Index(name="group_seasons", fields=["group", "start"], condition=~Q(group=None)),
        ]

    def __str__(self) -> str:
        return f"{self.user} in the {self.period} from {self.start}"


class AllTimeStanding(Standing):
    score = models.IntegerField(help_text="Minus the goals reached: every board sorts upwards.")
    hundredths = models.IntegerField(help_text="Mean piles, rounded as the board shows them.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_all_time_standing",
                fields=["user", "level", "group"],
                nulls_distinct=False,
            )
        ]
        indexes = [
            models.Index(
                name="all_time_order",
                fields=["level", "score", "hundredths", "user"],
                include=["played"],
                condition=Q(group=None),
            ),
            models.Index(name="group_all_time", fields=["group"], condition=~Q(group=None)),
        ]

    def __str__(self) -> str:
        return f"{self.user}, all time"


class Progress(models.Model):
    """The one row that says how far results have been checked and counted."""

    counted_to = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(name="one_progress", condition=Q(id=1))]

    def __str__(self) -> str:
        return f"counted to {self.counted_to}"
