import uuid
from functools import cached_property

from django.conf import settings
from django.contrib.postgres.indexes import HashIndex
from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.deals.days import today
from game.deals.models import Daily, Deal, new_code
from game.rules import DECK, Level, Move, Row, Status, parse_line
from game.solver.verdicts import Verdict

VERDICTS = [(verdict.value, verdict.value) for verdict in Verdict]


class Player(models.Model):
    """Whoever plays: an account, or a guest whom only a session knows."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)
    preferences = models.JSONField(default=dict)
    last_seen = models.DateField(default=today)

    def __str__(self) -> str:
        return str(self.user or "a guest")


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, related_name="games", on_delete=models.CASCADE)
    deal = models.ForeignKey(Deal, on_delete=models.PROTECT, db_index=False)
    daily = models.ForeignKey(Daily, null=True, on_delete=models.PROTECT, db_index=False)
    ranked = models.BooleanField(default=False, help_text="The player's one attempt at a daily.")
    version = models.PositiveIntegerField(default=0)
    line = models.TextField(blank=True, help_text="The moves made, then those that redo makes.")
    cursor = models.PositiveSmallIntegerField(default=0, help_text="How many of them are made.")
    takebacks = models.PositiveIntegerField(default=0)
    status = models.CharField(
        max_length=7, choices=[(s.value, s.value) for s in Status], default=Status.PLAYING.value
    )
    assisted = models.BooleanField(default=False, help_text="It also freezes the result.")
    best_piles = models.PositiveSmallIntegerField(default=len(DECK))
    unaided_piles = models.PositiveSmallIntegerField(
        default=len(DECK), help_text="The fewest piles before any help."
    )
    share_code = models.SlugField(
        unique=True, default=new_code, help_text="Names the result in a link; it opens nothing."
    )
    rival = models.ForeignKey(
        "self",
        null=True,
        related_name="+",
        on_delete=models.SET_NULL,
        help_text="The game whose link this one came from.",
    )
    first_move_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_ranked_game_a_daily", fields=["player", "daily"], condition=Q(ranked=True)
            ),
            models.CheckConstraint(
                name="only_dailies_are_ranked", condition=Q(ranked=False) | Q(daily__isnull=False)
            ),
        ]
        # Postgres takes a new day for an empty one. Given an index on the day alone, it would go
        # through everyone's games to find one player's.
        indexes = [
            models.Index(name="games_by_deal", fields=["deal", "player"]),
            models.Index(name="games_by_daily", fields=["daily", "player"]),
        ]

    def __str__(self) -> str:
        return f"game {self.id}"

    @property
    def level(self) -> Level:
        return Level(self.deal.level)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The whole line, with what redo would make."""
        return parse_line(self.line)

    @property
    def moves_made(self) -> tuple[Move, ...]:
        return self.moves[: self.cursor]

    @cached_property
    def row(self) -> Row:
        return self.deal.row.replay(self.moves_made)

    @property
    def can_undo(self) -> bool:
        return self.status != Status.WON and self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    @property
    def is_won_unaided(self) -> bool:
        """Whatever help came afterwards, such as a review."""
        return self.unaided_piles == self.deal.goal

    @property
    def is_set_aside(self) -> bool:
        """It gave way to the account's own game at sign-in, and would be a rehearsal for it."""
        return self.daily is not None and not self.ranked and not self.daily.is_closed

    @property
    def is_competing(self) -> bool:
        """A better position would still improve the player's result."""
        return self.ranked and not self.assisted and self.daily is not None and self.daily.is_open


class Action(models.Model):
    """One entry in a game's log, which is only ever appended to."""

    class Kind(models.TextChoices):
        MOVE = "move"
        UNDO = "undo"
        REDO = "redo"
        RESTART = "restart"
        JUMP = "jump"

    # The unique constraint is this column's index.
    game = models.ForeignKey(Game, related_name="log", on_delete=models.CASCADE, db_index=False)
    version = models.PositiveIntegerField(help_text="The game's version after it.")
    kind = models.CharField(max_length=7, choices=Kind)
    move = models.CharField(max_length=5, blank=True)
    cursor = models.PositiveSmallIntegerField(help_text="The game's cursor after it.")
    at = models.DateTimeField()

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(name="one_action_a_version", fields=["game", "version"])
        ]

    def __str__(self) -> str:
        return self.move or self.kind


class Result(models.Model):
    """The best position that a ranked game reached, unaided, before its daily closed."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE)
    # The daily and the user are copied from the game, so that a board reads one index.
    daily = models.ForeignKey(Daily, on_delete=models.PROTECT, db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, db_index=False
    )
    piles = models.PositiveSmallIntegerField()
    takebacks = models.PositiveIntegerField()
    seconds = models.PositiveIntegerField()
    version = models.PositiveIntegerField(help_text="The action that first reached it.")
    late = models.BooleanField(
        default=False, help_text="Carried over after the close: for streaks, not for boards."
    )
    updated_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_result_a_user_and_daily", fields=["user", "daily"])
        ]
        # The only index that starts with the daily, so that no board is ever read out of order.
        indexes = [
            models.Index(
                name="board_order",
                fields=["daily", "piles", "takebacks", "seconds", "user"],
                include=["id", "late"],
            )
        ]

    def __str__(self) -> str:
        return f"{self.piles} piles, {self.takebacks} takebacks, {self.seconds} s"


class Preview(models.Model):
    """A member of staff has seen more of this deal than players may, so is not ranked on it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    deal = models.ForeignKey(Deal, on_delete=models.CASCADE)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_preview", fields=["user", "deal"])]

    def __str__(self) -> str:
        return f"{self.user} saw {self.deal}"


class StoredVerdict(models.Model):
    """What the solver proved about a row."""

    row = models.CharField(max_length=155)
    goal = models.PositiveSmallIntegerField()
    verdict = models.CharField(max_length=11, choices=VERDICTS)
    move = models.CharField(max_length=5, blank=True, help_text="The first of the best line.")
    piles = models.PositiveSmallIntegerField(help_text="Where the best line ends.")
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
    rewind_to = models.PositiveSmallIntegerField(
        null=True, help_text="When the goal is lost: the last cursor that could reach it."
    )
    delivered_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_hint", fields=["game", "version"])]
        indexes = [
            models.Index(name="waiting_hints", fields=["asked_at"], condition=Q(verdict="")),
            HashIndex(
                name="delivered_hints", fields=["row"], condition=Q(delivered_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"hint for {self.row}"


class Review(models.Model):
    """A game's latest review. It is pending solver work until it has findings."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE)
    line = models.TextField(help_text="The moves under review.")
    asked_at = models.DateTimeField(default=timezone.now)
    findings = models.JSONField(null=True, help_text="A verdict, piles and move a position.")
    delivered_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="waiting_reviews", fields=["asked_at"], condition=Q(findings__isnull=True)
            )
        ]

    def __str__(self) -> str:
        return f"review of {self.game}"
