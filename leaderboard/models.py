import secrets

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from game.deals.days import today
from game.deals.models import LEVELS
from game.play.models import Result

USER = settings.AUTH_USER_MODEL


def new_group_code() -> str:
    return secrets.token_hex(6)


def new_invitation() -> str:
    return secrets.token_hex(12)


class Profile(models.Model):
    """How an account appears. An account without one is listed in the ordinary way."""

    user = models.OneToOneField(USER, primary_key=True, on_delete=models.CASCADE)
    hidden = models.BooleanField(default=False, help_text="Chose to stay off the public boards.")
    banned = models.BooleanField(default=False, help_text="Off every board, groups' included.")
    simulated = models.BooleanField(default=False, help_text="Made by the demo command.")

    class Meta:
        indexes = [
            models.Index(
                name="unlisted", fields=["user"], condition=Q(hidden=True) | Q(banned=True)
            )
        ]

    def __str__(self) -> str:
        return f"profile of {self.user}"

    @property
    def is_unlisted(self) -> bool:
        return self.hidden or self.banned


class Group(models.Model):
    code = models.SlugField(unique=True, default=new_group_code, help_text="Names it in links.")
    name = models.CharField(max_length=40)
    # privacy.forget hands a group over before its owner's account is deleted.
    owner = models.ForeignKey(USER, related_name="+", on_delete=models.CASCADE)
    first_day = models.DateField(default=today)
    invitation = models.SlugField(
        unique=True, null=True, blank=True, default=new_invitation, help_text="Null once revoked."
    )

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    group = models.ForeignKey(Group, related_name="memberships", on_delete=models.CASCADE)
    user = models.ForeignKey(USER, related_name="memberships", on_delete=models.CASCADE)
    joined_on = models.DateField(default=today)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_membership", fields=["group", "user"])]

    def __str__(self) -> str:
        return f"{self.user} in {self.group}"


class Period(models.TextChoices):
    WEEK = "week"
    MONTH = "month"


class Standing(models.Model):
    """A player's figures on one board, added up from results. `counting` alone writes them."""

    # Each subclass has indexes that begin with these two columns.
    user = models.ForeignKey(USER, related_name="+", on_delete=models.CASCADE, db_index=False)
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
    score = models.IntegerField(
        help_text="The total less what missing every day would give, so passing days leave it true."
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
                fields=["start", "period", "level", "score", "takebacks", "seconds", "user"],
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


class Flag(models.Model):
    """Doubt about a result, raised by a fair-play check or by a moderator."""

    class State(models.TextChoices):
        HELD = "held", "Held off the public boards"
        CLEARED = "cleared", "Cleared"
        VOID = "void", "Void"

    result = models.OneToOneField(Result, primary_key=True, on_delete=models.CASCADE)
    state = models.CharField(max_length=7, choices=State, default=State.HELD)
    reason = models.TextField(blank=True, help_text="What a check found, in words for the owner.")
    version = models.PositiveIntegerField(help_text="The result's version when it was judged.")
    raised_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "moderation queue"
        permissions = [("moderate", "Can moderate results and players")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"flag on {self.result}"


class Report(models.Model):
    """A player's complaint about another's name."""

    user = models.ForeignKey(USER, related_name="+", on_delete=models.CASCADE)
    reporter = models.ForeignKey(USER, related_name="+", on_delete=models.CASCADE)
    name = models.CharField(max_length=150, help_text="The name at the time.")
    reason = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)
    settled_by = models.ForeignKey(
        "Decision", null=True, related_name="reports", on_delete=models.SET_NULL
    )

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_report", fields=["user", "reporter", "name"]),
            models.CheckConstraint(name="not_oneself", condition=~Q(user=F("reporter"))),
        ]

    def __str__(self) -> str:
        return f"report of {self.name}"


class Decision(models.Model):
    """One entry in the moderators' log: a value that was changed, and what it was before."""

    class Kind(models.TextChoices):
        CLEAR = "clear", "Cleared a result of"
        VOID = "void", "Voided a result of"
        RENAME = "rename", "Renamed"
        KEEP = "keep", "Kept the name of"
        BAN = "ban", "Banned"

    kind = models.CharField(max_length=6, choices=Kind)
    moderator = models.ForeignKey(USER, null=True, related_name="+", on_delete=models.SET_NULL)
    user = models.ForeignKey(USER, related_name="+", on_delete=models.CASCADE)
    result = models.ForeignKey(Result, null=True, related_name="+", on_delete=models.CASCADE)
    before = models.CharField(max_length=150, blank=True)
    after = models.CharField(max_length=150, blank=True)
    note = models.CharField(max_length=200, blank=True, help_text="The player is shown it.")
    at = models.DateTimeField(default=timezone.now)
    reverses = models.OneToOneField(
        "self", null=True, related_name="reversal", on_delete=models.CASCADE
    )

    class Meta:
        default_permissions = ()
        verbose_name_plural = "moderation log"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{'Reversed: ' if self.reverses_id else ''}{self.get_kind_display()} {self.user}"
