from django.conf import settings
from django.db import models
from django.db.models import Case, Q, Value, When
from django.utils import timezone

from game.deals.models import DIFFICULTIES, LEVELS, Deal

TITLE_LENGTH = 80
NOTE_LENGTH = 500


class Batch(models.Model):
    """Candidates that were asked for, or uploaded, together."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL)
    created_at = models.DateTimeField(default=timezone.now)
    size = models.PositiveSmallIntegerField()
    to_make = models.PositiveSmallIntegerField(default=0, help_text="Pending solver work.")
    level = models.CharField(
        max_length=7, choices=LEVELS, blank=True, help_text="Blank for an upload."
    )
    difficulty = models.CharField(
        max_length=6, choices=DIFFICULTIES, blank=True, help_text="Blank to follow the week."
    )

    class Meta:
        default_permissions = ()
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        kind = f"{self.difficulty} {self.get_level_display()}" if self.level else "uploaded"
        return f"{self.size} {kind.strip()} {'deal' if self.size == 1 else 'deals'}"


class Standing(models.TextChoices):
    READY = "ready", "Ready"
    SOLVING = "solving", "With the solver"
    UNSOLVED = "unsolved", "No win found"
    REJECTED = "rejected", "Rejected"
    SCHEDULED = "scheduled", "Scheduled"


STANDING = Case(
    When(deal__daily__isnull=False, then=Value(Standing.SCHEDULED)),
    When(rejected=True, then=Value(Standing.REJECTED)),
    When(deal__state=Deal.State.WAITING, then=Value(Standing.SOLVING)),
    When(deal__state=Deal.State.UNSOLVED, then=Value(Standing.UNSOLVED)),
    default=Value(Standing.READY),
)


class Candidate(models.Model):
    """A deal in the curators' hands.

    Its deal is never deleted, because the record of who has seen the cards hangs on it.
    """

    deal = models.OneToOneField(Deal, primary_key=True, on_delete=models.PROTECT)
    batch = models.ForeignKey(Batch, null=True, related_name="candidates", on_delete=models.PROTECT)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    rejected = models.BooleanField(default=False)
    wanted_on = models.DateField(null=True, help_text="The day that it takes once it is solved.")
    problem = models.TextField(blank=True, help_text="Why it did not get that day.")

    class Meta:
        default_permissions = ()
        permissions = [("curate", "Can see future deals and choose the dailies")]
        constraints = [
            models.CheckConstraint(
                name="rejected_candidate_wants_no_day",
                condition=Q(rejected=False) | Q(wanted_on__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return self.title or str(self.deal)


class Heartbeat(models.Model):
    queue = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.queue} answered at {self.at}"


class Failure(models.Model):
    """One way in which a task has failed. Repeats are counted, so the table stays small."""

    task = models.TextField()
    error = models.TextField(help_text="The exception's class.")
    count = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_failure_a_kind", fields=["task", "error"])]

    def __str__(self) -> str:
        return f"{self.task}: {self.error}"


class Shortage(models.Model):
    """A single row: since when too few days have been ready, and when the next mail may go."""

    since = models.DateTimeField(null=True)
    quiet_until = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"short of dailies since {self.since}"
