import secrets
from datetime import datetime
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.deals import days
from game.rules import Level, Move, Row, parse_line, parse_row
from game.solver.bands import Difficulty

LEVELS = [(level.value, level.label) for level in Level]
DIFFICULTIES = [(difficulty.value, difficulty.label) for difficulty in Difficulty]


def new_code() -> str:
    return secrets.token_urlsafe(9)


class Deal(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", "Waiting for the solver"
        SOLVED = "solved", "Solved"
        UNSOLVED = "unsolved", "No way to the goal was found"

    class Use(models.TextChoices):
        RESERVED = "reserved", "Kept for a daily"
        POOL = "pool", "In the practice pool"
        PRACTICE = "practice", "Served for practice"

    code = models.SlugField(unique=True, default=new_code, help_text="Names the deal in links.")
    cards = models.CharField(max_length=155, unique=True)
    level = models.CharField(max_length=7, choices=LEVELS)
    use = models.CharField(max_length=8, choices=Use)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    line = models.TextField(blank=True, help_text="The solver's moves to the level's goal.")
    mean_piles = models.FloatField(null=True, help_text="Piles left in simulated play.")
    difficulty = models.CharField(max_length=6, choices=DIFFICULTIES, blank=True)
    falls_to_habit = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="solved_deal_has_a_line",
                condition=~Q(state="solved") | (~Q(line="") & Q(mean_piles__isnull=False)),
            ),
            models.CheckConstraint(
                name="practice_deal_is_solved", condition=Q(use="reserved") | Q(state="solved")
            ),
        ]
        indexes = [models.Index(fields=["use", "level", "difficulty"])]

    def __str__(self) -> str:
        return f"{Level(self.level).label} deal {self.pk}"

    @property
    def goal(self) -> int:
        return Level(self.level).goal

    @cached_property
    def row(self) -> Row:
        return parse_row(self.cards)

    @property
    def solution(self) -> tuple[Move, ...]:
        return parse_line(self.line)


class Daily(models.Model):
    date = models.DateField()
    level = models.CharField(max_length=7, choices=LEVELS)
    deal = models.OneToOneField(Deal, on_delete=models.PROTECT)
    curated = models.BooleanField(default=False)
    title = models.CharField(max_length=80, blank=True)
    note = models.CharField(max_length=500, blank=True)

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [
            models.UniqueConstraint(name="one_daily_a_day_and_level", fields=["date", "level"])
        ]

    def __str__(self) -> str:
        return f"{Level(self.level).label} daily of {self.date}"

    @property
    def closes_at(self) -> datetime:
        return days.closes_at(self.date)

    @property
    def has_begun(self) -> bool:
        return self.date <= days.today()

    @property
    def is_closed(self) -> bool:
        return self.date <= days.last_closed_day()

    @property
    def is_open(self) -> bool:
        return self.has_begun and not self.is_closed
