from django.conf import settings
from django.db import models
from django.db.models import Case, Q, Value, When
from django.utils import timezone

from game.deals.models import DIFFICULTIES, LEVELS, NOTE_LENGTH, TITLE_LENGTH, Deal

CURATE = "curation.curate"


class Batch(models.Model):
    """Candidates that were asked for, or uploaded, together."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL)
    created_at = models.DateTimeField(default=timezone.now)
    size = models.PositiveSmallIntegerField()
    to_make = models.PositiveSmallIntegerField(default=0, help_text="Pending solver work.")
    failed = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="Deals that were not made, because the solver raised."
    )
    level = models.CharField(
        max_length=7, choices=LEVELS, blank=True, help_text="Blank for an upload."
    )
    difficulty = models.CharField(
        max_length=6, choices=DIFFICULTIES, blank=True, help_text="Blank to follow the week."
    )
    clues = models.CharField(
        max_length=13, blank=True, help_text="Ranks that its deals go through in order, or any."
    )
    first_chance = models.FloatField(null=True, help_text="In place of a difficulty.")
    last_chance = models.FloatField(null=True)

    class Meta:
        default_permissions = ()
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        kind = f"{self.difficulty} {self.get_level_display()}" if self.level else "uploaded"
        return f"{self.size} {kind.strip()} {'deal' if self.size == 1 else 'deals'}"


class Stage(models.TextChoices):
    READY = "ready", "Ready"
    SOLVING = "solving", "With the solver"
    UNSOLVED = "unsolved", "No win found"
    FAILED = "failed", "Failed"
    REJECTED = "rejected", "Rejected"
    SCHEDULED = "scheduled", "Scheduled"


STAGE = Case(
    When(deal__contest__daily__isnull=False, then=Value(Stage.SCHEDULED)),
    When(rejected=True, then=Value(Stage.REJECTED)),
    When(deal__state=Deal.State.WAITING, then=Value(Stage.SOLVING)),
    When(deal__state=Deal.State.UNSOLVED, then=Value(Stage.UNSOLVED)),
    When(deal__state=Deal.State.FAILED, then=Value(Stage.FAILED)),
    default=Value(Stage.READY),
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
    day_edits = models.JSONField(
        default=dict, help_text="The text that it replaces on that day, and its own, by field."
    )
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
