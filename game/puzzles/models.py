from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.deals.models import ALL_LEVELS, Deal
from game.play.models import Game, Player
from game.ratings.models import RatingChange


class Puzzle(models.Model):
    """A short row whose difficulty is known exactly."""

    class State(models.TextChoices):
        STOCKED = "stocked", "Nobody has seen it"
        DEALT = "dealt", "One player's, for a rated try or a Run"
        PUBLIC = "public", "Anyone may play it, unrated"

    deal = models.OneToOneField(Deal, on_delete=models.CASCADE)
    chance = models.FloatField(help_text="That random play wins it.")
    rating = models.FloatField(help_text="From its chance, plus its band's offset when dealt.")
    band = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=7, choices=State)
    is_from_a_game = models.BooleanField(default=False, help_text="Someone's turning point.")

    class Meta:
        indexes = [
            models.Index(name="puzzles_by_band", fields=["state", "band", "id"]),
            models.Index(
                name="real_turning_points", fields=["id"], condition=Q(is_from_a_game=True)
            ),
        ]

    def __str__(self) -> str:
        return f"puzzle {self.pk}"

    @property
    def points(self) -> int:
        return round(self.rating)

    @property
    def odds(self) -> int:
        """Random play wins it once in so many games."""
        return round(1 / self.chance)


class BandOffset(models.Model):
    """How much harder accounts have found a band's rows than their chance says."""

    band = models.PositiveSmallIntegerField(primary_key=True)
    points = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.points:+.0f} for band {self.band}"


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
        """Most mistakes have none."""
        return getattr(self.game.deal, "puzzle", None)


class Mistake(models.Model):
    """A turning point that a review showed. It is pending solver work until it has a deal."""

    # The unique constraint is this column's index.
    player = models.ForeignKey(
        Player, related_name="mistakes", on_delete=models.CASCADE, db_index=False
    )
    cards = models.CharField(max_length=155, help_text="The position's top cards.")
    level = models.CharField(max_length=7, choices=ALL_LEVELS, help_text="That of its game.")
    game = models.ForeignKey(
        Game, null=True, related_name="+", on_delete=models.SET_NULL, help_text="Null if removed."
    )
    opening = models.TextField(blank=True, help_text="The moves that led to it.")
    made_at = models.DateTimeField(default=timezone.now)
    deal = models.ForeignKey(Deal, null=True, related_name="+", on_delete=models.CASCADE)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_mistake_a_position", fields=["player", "cards"])
        ]

    def __str__(self) -> str:
        return f"mistake at {self.cards}"
