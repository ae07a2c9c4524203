import secrets
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any

from django.db import models
from django.db.models import Case, Q, When
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from game.deals import days
from game.rules import DAILY_LEVELS, Level, Move, Row, parse_line, parse_row
from game.solver.bands import Difficulty, chance_at


def level_choices(levels: Iterable[Level]) -> list[tuple[str, str]]:
    """A field's choices for these levels. Each label is translated when it is shown."""
    return [(level.value, lazy(attrgetter("label"), str)(level)) for level in levels]


LEVELS = level_choices(DAILY_LEVELS)
ALL_LEVELS = level_choices(Level)
DIFFICULTIES = [
    (Difficulty.EASY.value, gettext_lazy("Easy")),
    (Difficulty.MEDIUM.value, gettext_lazy("Medium")),
    (Difficulty.HARD.value, gettext_lazy("Hard")),
]
TITLE_LENGTH = 80
NOTE_LENGTH = 500
# The whole decks whose chances a worker has yet to find.
UNRATED = Q(state="solved", casual_chance=None, level__in=["classic", "relaxed"]) & ~Q(use="puzzle")


def chance_of(path: str) -> Case:
    """`Deal.chance` in a query, for the deal at this path."""
    in_classic = When(**{f"{path}__level": Level.CLASSIC.value}, then=f"{path}__taught_chance")
    return Case(in_classic, default=f"{path}__casual_chance")


def new_code() -> str:
    return secrets.token_urlsafe(9)


class Deal(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", "Waiting for the solver"
        SOLVED = "solved", "Solved"
        UNSOLVED = "unsolved", "No way to the goal was found"
        FAILED = "failed", "The solver failed"

    class Use(models.TextChoices):
        RESERVED = "reserved", "Kept for a daily"
        POOL = "pool", "In the practice pool"
        PRACTICE = "practice", "Served for practice"
        RACE = "race", "Solved for a round or a challenge"
        PUZZLE = "puzzle", "A puzzle"

    code = models.SlugField(unique=True, default=new_code, help_text="Names the deal in links.")
    cards = models.CharField(max_length=155, unique=True)
    level = models.CharField(max_length=7, choices=ALL_LEVELS)
    use = models.CharField(max_length=8, choices=Use)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    line = models.TextField(blank=True, help_text="The solver's moves to the level's goal.")
    clue = models.CharField(
        max_length=1, blank=True, default="", help_text="The rank to keep uncovered, if any."
    )
    is_clue_chosen = models.BooleanField(
        default=False, help_text="A curator set or cleared the clue."
    )
    casual_chance = models.FloatField(null=True, help_text="Null until a worker has rated it.")
    taught_chance = models.FloatField(null=True, help_text="With the clue, if there is one.")
    simulated_ends = models.TextField(
        blank=True,
        default="",
        help_text="For curators: simulated games by their fewest piles, from the goal up.",
    )
    difficulty = models.CharField(max_length=6, choices=DIFFICULTIES, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="solved_deal_has_a_line",
                condition=~Q(state="solved") | ~Q(line=""),
            ),
            models.CheckConstraint(
                name="practice_deal_is_solved", condition=Q(use="reserved") | Q(state="solved")
            ),
        ]
        indexes = [
            models.Index(fields=["use", "level", "difficulty"]),
            models.Index(name="unrated_deals", fields=["id"], condition=UNRATED),
        ]

    def __str__(self) -> str:
        return f"{Level(self.level).label} deal {self.pk}"

    @property
    def goal(self) -> int:
        return Level(self.level).goal

    @property
    def size(self) -> int:
        return len(self.row)

    @property
    def daily(self) -> "Daily | None":
        contest: Contest | None = getattr(self, "contest", None)
        return contest.as_daily() if contest else None

    @property
    def chance(self) -> float | None:
        """The chance of a win by which its level is judged."""
        if self.casual_chance is None or self.taught_chance is None:
            return None
        return chance_at(Level(self.level), self.casual_chance, self.taught_chance)

    @cached_property
    def row(self) -> Row:
        return parse_row(self.cards)

    @property
    def solution(self) -> tuple[Move, ...]:
        return parse_line(self.line)


class Contest(models.Model):
    """A deal that people compete on between an opening and a close.

    Each kind has a child table that shares its id, and holds what only that kind needs.
    """

    class Kind(models.TextChoices):
        DAILY = "daily"
        ROUND = "round"
        CHALLENGE = "challenge"

    kind = models.CharField(max_length=9, choices=Kind)
    deal = models.OneToOneField(Deal, on_delete=models.PROTECT)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def has_begun(self) -> bool:
        return self.opens_at <= timezone.now()

    @property
    def is_closed(self) -> bool:
        return self.closes_at <= timezone.now()

    @property
    def is_open(self) -> bool:
        return self.is_open_at(timezone.now())

    def is_open_at(self, moment: datetime) -> bool:
        return self.opens_at <= moment < self.closes_at

    def as_daily(self) -> "Daily | None":
        if self.kind != Contest.Kind.DAILY:
            return None
        return self if isinstance(self, Daily) else self.daily


class Daily(Contest):
    date = models.DateField()
    level = models.CharField(max_length=7, choices=LEVELS)
    curated = models.BooleanField(default=False)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [
            models.UniqueConstraint(name="one_daily_a_day_and_level", fields=["date", "level"])
        ]

    def __str__(self) -> str:
        return f"{Level(self.level).label} daily of {self.date}"

    def save(self, **options: Any) -> None:
        self.kind = Contest.Kind.DAILY
        if self._state.adding:
            self.opens_at, self.closes_at = days.opens_at(self.date), days.closes_at(self.date)
        super().save(**options)


class PendingTitle(models.Model):
    """The title and note of a day that has no daily just now. Its next daily takes them over."""

    date = models.DateField()
    level = models.CharField(max_length=7, choices=LEVELS)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="words_kept_once_a_day", fields=["date", "level"])
        ]

    def __str__(self) -> str:
        return f"Words for the {Level(self.level).label} daily of {self.date}"
