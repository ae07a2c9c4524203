from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.play.models import Game
from game.solver.verdicts import Verdict

VERDICTS = [(verdict.value, verdict.value) for verdict in Verdict]


class StoredVerdict(models.Model):
    """What the solver found about a row."""

    row = models.CharField(max_length=155)
    goal = models.PositiveSmallIntegerField()
    verdict = models.CharField(max_length=11, choices=VERDICTS)
    move = models.CharField(max_length=5, blank=True, help_text="The first of the best line.")
    piles = models.PositiveSmallIntegerField(help_text="Where the best line ends.")
    proved = models.BooleanField(default=False, help_text="No line ends nearer the goal.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_verdict", fields=["row", "goal"])]

    def __str__(self) -> str:
        return f"{self.row}: {self.verdict}"


class Hint(models.Model):
    """A request for a hint. It is pending solver work until it has a verdict."""

    game = models.ForeignKey(Game, related_name="hints", on_delete=models.CASCADE, db_index=False)
    version = models.PositiveIntegerField()
    row = models.CharField(max_length=155)
    asked_at = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=11, choices=VERDICTS, blank=True)
    move = models.CharField(max_length=5, blank=True)
    piles = models.PositiveSmallIntegerField(null=True, help_text="Where the best line ends.")
    proved = models.BooleanField(default=False, help_text="No line ends nearer the goal.")
    rewind_to = models.PositiveSmallIntegerField(
        null=True, help_text="When the goal is lost: the last cursor that could reach it."
    )
    delivered_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_hint", fields=["game", "version"])]
        indexes = [
            models.Index(name="waiting_hints", fields=["asked_at"], condition=Q(verdict="")),
        ]

    def __str__(self) -> str:
        return f"hint for {self.row}"

    @property
    def is_suggestion(self) -> bool:
        """It came from the rules alone. The solver always says where its line ends."""
        return bool(self.verdict) and self.piles is None


class Review(models.Model):
    """A game's latest review. It is pending solver work until it has findings."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE)
    line = models.TextField(help_text="The moves under review.")
    asked_at = models.DateTimeField(default=timezone.now)
    findings = models.JSONField(null=True, help_text="A verdict, piles, move and proof a position.")
    choices = models.JSONField(default=list, help_text="The moves at its turning point, if any.")
    delivered_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="waiting_reviews", fields=["asked_at"], condition=Q(findings__isnull=True)
            )
        ]

    def __str__(self) -> str:
        return f"review of {self.game}"
