from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.deals.models import Deal
from game.play.models import Player
from game.ratings.scale import NEWCOMER, PROVISIONAL_ABOVE, RACES_TO_SETTLE, Strength


class Pool(models.TextChoices):
    PUZZLES = "puzzles", _("Puzzles")
    RACES = "races", _("Races")


class Rating(models.Model):
    # The unique constraint is this column's index.
    player = models.ForeignKey(
        Player, related_name="ratings", on_delete=models.CASCADE, db_index=False
    )
    pool = models.CharField(max_length=7, choices=Pool)
    mean = models.FloatField(default=NEWCOMER.mean)
    spread = models.FloatField(default=NEWCOMER.spread, help_text="How unsure the mean is.")
    played = models.PositiveIntegerField(default=0, help_text="How many results have moved it.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_rating_a_pool", fields=["player", "pool"])]
        indexes = [
            models.Index(
                name="established_ratings",
                fields=["pool", "-mean"],
                condition=models.Q(spread__lte=PROVISIONAL_ABOVE),
            ),
            models.Index(
                name="established_race_ratings",
                fields=["-mean"],
                condition=models.Q(pool=Pool.RACES, played__gte=RACES_TO_SETTLE),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.points} in {self.pool}"

    @property
    def strength(self) -> Strength:
        return Strength(self.mean, self.spread)

    @property
    def points(self) -> int:
        """The rating as players see it."""
        return round(self.mean)

    @property
    def is_provisional(self) -> bool:
        if self.pool == Pool.RACES:
            return self.played < RACES_TO_SETTLE
        return self.spread > PROVISIONAL_ABOVE

    def move_to(self, strength: Strength) -> None:
        """Store one more result. The row must be locked."""
        self.mean, self.spread = strength
        self.played += 1
        self.save(update_fields=["mean", "spread", "played"])


class RatingChange(models.Model):
    """What one contest or puzzle did to a rating. Its deal names either."""

    rating = models.ForeignKey(Rating, related_name="changes", on_delete=models.CASCADE)
    # The unique constraint is this column's index.
    deal = models.ForeignKey(
        Deal, null=True, related_name="+", on_delete=models.SET_NULL, db_index=False
    )
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_change_a_deal", fields=["deal", "rating"])]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"

    @property
    def gain(self) -> int:
        return self.after - self.before
