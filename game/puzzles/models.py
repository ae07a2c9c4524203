from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.deals.models import Deal
from game.play.models import Game, Player
from game.ratings.models import Rated, RatingChange


class Puzzle(Rated):
    """A deal in the pool of rated puzzles."""

    deal = models.OneToOneField(Deal, on_delete=models.CASCADE)
    chance = models.FloatField(help_text="That random play wins it.")
    is_from_a_game = models.BooleanField(default=False, help_text="Someone's turning point.")
    is_fresh = models.BooleanField(default=True, help_text="Nobody has been served it yet.")

    class Meta:
        indexes = [
            models.Index(name="puzzles_by_rating", fields=["mean"]),
            models.Index(name="fresh_puzzles", fields=["mean"], condition=Q(is_fresh=True)),
        ]

    def __str__(self) -> str:
        return f"puzzle {self.pk}"

    @property
    def odds(self) -> int:
        """Random play wins it once in so many games."""
        return round(1 / self.chance)


class Attempt(models.Model):
    """The try that a puzzle's game begins with. The game can go on after it has ended."""

    class Purpose(models.TextChoices):
        RATED = "rated"
        UNRATED = "unrated"
        MISTAKE = "mistake"

    class Outcome(models.TextChoices):
        SOLVED = "solved", _("Solved")
        STUCK = "stuck", _("You got stuck")
        TOOK_BACK = "took_back", _("You took a move back")
        HELPED = "helped", _("You had help")
        GAVE_UP = "gave_up", _("You gave up")

    game = models.OneToOneField(Game, on_delete=models.CASCADE)
    # Copied from the game, for the constraint.
    player = models.ForeignKey(Player, related_name="attempts", on_delete=models.CASCADE)
    purpose = models.CharField(max_length=7, choices=Purpose)
    outcome = models.CharField(max_length=9, choices=Outcome, blank=True)
    change = models.OneToOneField(RatingChange, null=True, on_delete=models.SET_NULL)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_open_rated_try",
                fields=["player"],
                condition=Q(purpose="rated", outcome=""),
            )
        ]

    def __str__(self) -> str:
        return f"{self.purpose} try at {self.game}"

    @property
    def is_open(self) -> bool:
        return not self.outcome

    @property
    def is_solved(self) -> bool:
        return self.outcome == Attempt.Outcome.SOLVED

    @property
    def is_rated(self) -> bool:
        return self.purpose == Attempt.Purpose.RATED

    @property
    def is_mistake(self) -> bool:
        return self.purpose == Attempt.Purpose.MISTAKE

    @property
    def puzzle(self) -> Puzzle | None:
        """Most mistakes are not in the pool."""
        return getattr(self.game.deal, "puzzle", None)


class Mistake(models.Model):
    """A turning point that a review showed. It is pending solver work until it has a deal."""

    # The unique constraint is this column's index.
    game = models.ForeignKey(Game, related_name="+", on_delete=models.CASCADE, db_index=False)
    opening = models.TextField(blank=True, help_text="The moves that led to it.")
    deal = models.ForeignKey(
        Deal, null=True, related_name="+", on_delete=models.CASCADE, help_text="Its top cards."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="one_mistake", fields=["game", "opening"])]

    def __str__(self) -> str:
        return f"mistake in {self.game}"
