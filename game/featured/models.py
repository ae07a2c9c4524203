from django.db import models
from django.utils import timezone

from game.deals.models import Deal


class FeaturedPuzzle(models.Model):
    """A day's puzzle. Its deal holds the cards, and no other deal can, so none is ever rated."""

    date = models.DateField(unique=True)
    deal = models.OneToOneField(Deal, related_name="+", on_delete=models.PROTECT)
    chance = models.FloatField(help_text="That random play wins it.")
    is_hand_made = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Puzzle of {self.date}"


class HandMadeRow(models.Model):
    """A curator's row. It is pending solver work until it has a chance or a problem."""

    cards = models.CharField(max_length=53, unique=True)
    chance = models.FloatField(null=True, help_text="That random play wins it.")
    line = models.TextField(blank=True)
    problem = models.TextField(blank=True, help_text="Why it cannot be used.")
    wanted_on = models.DateField(null=True, unique=True, help_text="Null if only asked about.")
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"hand-made row {self.pk}"

    @property
    def is_waiting(self) -> bool:
        return self.chance is None and not self.problem
