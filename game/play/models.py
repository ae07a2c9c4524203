import uuid
from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.deals.days import today
from game.deals.models import Contest, Daily, Deal, new_code
from game.rules import (
    Command,
    GameState,
    Level,
    Move,
    Result,
    Row,
    Status,
    Verb,
    format_line,
    parse_line,
    parse_move,
)


class Player(models.Model):
    """Whoever plays: an account, or a guest whom only a session knows."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)
    preferences = models.JSONField(default=dict)
    last_seen = models.DateField(default=today)

    def __str__(self) -> str:
        return str(self.user or "a guest")


class Game(models.Model):
    class Kind(models.TextChoices):
        CONTEST = "contest", "A player's entry in a contest"
        SET_ASIDE = "set_aside", "A guest's, which gave way to the account's entry"
        PRACTICE = "practice", "Practice, on a pool deal or after a contest"
        PUZZLE = "puzzle", "A puzzle"
        RUN = "run", "A row of a Run"
        TEST = "test", "A curator's try at a deal"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, related_name="games", on_delete=models.CASCADE)
    deal = models.ForeignKey(Deal, on_delete=models.PROTECT, db_index=False)
    kind = models.CharField(max_length=9, choices=Kind)
    version = models.PositiveIntegerField(default=0)
    line = models.TextField(blank=True, help_text="The moves made, then those that redo makes.")
    cursor = models.PositiveSmallIntegerField(default=0, help_text="How many of them are made.")
    takebacks = models.PositiveIntegerField(default=0)
    status = models.CharField(
        max_length=7, choices=[(s.value, s.value) for s in Status], default=Status.PLAYING.value
    )
    best_piles = models.PositiveSmallIntegerField(null=True, help_text="Null before any move.")
    unaided_piles = models.PositiveSmallIntegerField(
        null=True, help_text="The fewest piles before any help. Null with no move before it."
    )
    sweeper = models.CharField(
        max_length=1,
        blank=True,
        default="",
        db_default="",
        help_text="The rank that its player has marked to keep uncovered.",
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
    started_at = models.DateTimeField(
        null=True,
        help_text="When its clock began: at the first move, or when hidden cards were shown.",
    )
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # The planner's statistics are stale for a new deal. Given an index on the deal alone, it
        # would go through everyone's games to find one player's.
        indexes = [models.Index(name="games_by_deal", fields=["deal", "player"])]

    def __str__(self) -> str:
        return f"game {self.id}"

    @property
    def level(self) -> Level:
        return Level(self.deal.level)

    @property
    def contest(self) -> Contest | None:
        """The contest that its cards are, or were, dealt for."""
        return None if self.kind == Game.Kind.TEST else getattr(self.deal, "contest", None)

    @property
    def daily(self) -> Daily | None:
        return contest.as_daily() if (contest := self.contest) else None

    @cached_property
    def state(self) -> GameState:
        moves = parse_line(self.line)
        return GameState.at(self.level, self.deal.row, moves, self.cursor, self.takebacks)

    def set_state(self, state: GameState) -> None:
        self.state, self.line, self.cursor = state, format_line(state.moves), state.cursor
        self.takebacks, self.status = state.takebacks, state.status

    @property
    def row(self) -> Row:
        return self.state.row

    @property
    def moves_made(self) -> tuple[Move, ...]:
        return self.state.moves_made

    @property
    def result(self) -> Result | None:
        entry: Entry | None = getattr(self, "entry", None)
        return entry.result if entry else None

    @cached_property
    def assisted(self) -> bool:
        """Its player has had help with these cards, in any game. `games_of` fills this in."""
        return Exposure.objects.filter(player=self.player_id, deal=self.deal_id).exists()

    @property
    def was_helped(self) -> bool:
        """Help took it lower than it had got without."""
        return self.best_piles != self.unaided_piles

    @property
    def is_won_unaided(self) -> bool:
        """Whatever help came afterwards, such as a review."""
        return self.unaided_piles == self.deal.goal

    @property
    def is_ranked(self) -> bool:
        """It has a result in a contest, or no help has kept it from one."""
        return self.kind == Game.Kind.CONTEST and (self.result is not None or not self.assisted)

    @property
    def is_sealed(self) -> bool:
        """The solver is silent on its cards, because their contest has not closed."""
        return (contest := self.contest) is not None and not contest.is_closed

    @property
    def is_competing(self) -> bool:
        return self.is_competing_at(timezone.now())

    def is_competing_at(self, moment: datetime) -> bool:
        """A better position would improve the player's result."""
        contest = self.contest if self.kind == Game.Kind.CONTEST else None
        return contest is not None and contest.is_open_at(moment) and not self.assisted


class Action(models.Model):
    """One line of a game's log, which is only ever appended to."""

    # The unique constraint is this column's index.
    game = models.ForeignKey(Game, related_name="log", on_delete=models.CASCADE, db_index=False)
    version = models.PositiveIntegerField(help_text="The game's version after it.")
    kind = models.CharField(
        max_length=7, choices=[(verb.value, verb.name.title()) for verb in Verb]
    )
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

    def records(self, command: Command) -> bool:
        """Whether the command is a repeat of the one that this action carried out."""
        if self.kind != command.verb:
            return False
        if command.verb == Verb.MOVE:
            move = parse_move(self.move)
            return move == (command.source, command.target)
        return command.cursor in (None, self.cursor)


class ResultsManager(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        return super().get_queryset().filter(piles__isnull=False)


class Entry(models.Model):
    """A player's one game in a contest. It carries their result, from their first move on."""

    # The unique constraints and `board_order` are these columns' indexes.
    contest = models.ForeignKey(
        Contest, related_name="entries", on_delete=models.PROTECT, db_index=False
    )
    player = models.ForeignKey(
        Player, related_name="entries", on_delete=models.CASCADE, db_index=False
    )
    game = models.OneToOneField(Game, on_delete=models.CASCADE)
    # Copied from the player, so that a board reads one index.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, db_index=False
    )
    piles = models.PositiveSmallIntegerField(null=True)
    takebacks = models.PositiveIntegerField(null=True)
    seconds = models.PositiveIntegerField(null=True)
    version = models.PositiveIntegerField(default=0, help_text="The action that earned the result.")
    late = models.BooleanField(
        default=False, help_text="Carried over after the close: for streaks, not for boards."
    )
    updated_at = models.DateTimeField(default=timezone.now)

    objects = models.Manager["Entry"]()
    results = ResultsManager()
    """The entries that have a result."""

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(name="one_entry_a_player", fields=["player", "contest"]),
            models.UniqueConstraint(name="one_entry_a_user", fields=["user", "contest"]),
            models.CheckConstraint(
                name="result_is_whole",
                condition=Q(piles=None, takebacks=None, seconds=None)
                | Q(piles__isnull=False, takebacks__isnull=False, seconds__isnull=False),
            ),
        ]
        # The only index that starts with the contest, so that no board is ever read out of order.
        indexes = [
            models.Index(
                name="board_order",
                fields=["contest", "piles", "takebacks", "seconds", "user"],
                include=["id", "late"],
            )
        ]

    def __str__(self) -> str:
        return f"{self.piles} piles, {self.takebacks} takebacks, {self.seconds} s"

    @property
    def result(self) -> Result | None:
        """The best position that the game reached, unaided, before the contest closed."""
        if self.piles is None or self.takebacks is None or self.seconds is None:
            return None
        return Result(self.piles, self.takebacks, self.seconds)

    @property
    def daily(self) -> Daily:
        """Only for an entry in a daily."""
        return self.contest if isinstance(self.contest, Daily) else self.contest.daily


class Exposure(models.Model):
    """A player has seen more of a deal than its cards. No later position of theirs is unaided."""

    class Kind(models.TextChoices):
        HINT = "hint"
        REVIEW = "review"
        LINE = "line", "The solver's line"
        STAFF = "staff", "Early, or others' moves, as staff"

    # The unique constraint is this column's index.
    player = models.ForeignKey(
        Player, related_name="exposures", on_delete=models.CASCADE, db_index=False
    )
    deal = models.ForeignKey(Deal, related_name="+", on_delete=models.CASCADE)
    kind = models.CharField(max_length=6, choices=Kind)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_exposure", fields=["player", "deal", "kind"])
        ]

    def __str__(self) -> str:
        return f"{self.player} and {self.deal}: {self.kind}"
