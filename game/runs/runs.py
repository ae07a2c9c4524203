"""Starting a Run, and moving it up the ladder.

Only whoever holds the lock of the game in play changes a Run's score, rung or end.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.lookups import Lookup
from common.refusals import NotFound
from game.play.games import games_of, get_game, lock_player
from game.play.kinds import time_up
from game.play.models import Game, Player
from game.puzzles.attempts import start_attempt
from game.puzzles.models import Attempt
from game.puzzles.stock import make_public, take_row
from game.rules import Status
from game.runs.ladder import DURATION, SKIP_COSTS, bands_for
from game.runs.models import Run, RunRow

_row = Lookup(RunRow, ["game"], ("run",))


def runs_of(player: Player | None) -> QuerySet[Run]:
    return player.runs.all() if player else Run.objects.none()


def get_run(player: Player | None, run_id: UUID) -> Run:
    if run := runs_of(player).filter(pk=run_id).first():
        return run
    raise NotFound(_("There is no such Run of yours."))


def unfinished_run(player: Player | None) -> Run | None:
    return runs_of(player).filter(ends_at__gt=timezone.now()).order_by("started_at").last()


def best_score(runs: QuerySet[Run]) -> int:
    best: int = runs.aggregate(best=Max("score", default=0))["best"]
    return best


def row_of(game: Game) -> RunRow:
    """With its Run. It is kept on the game, because every move asks several times."""
    if "own_run_row" not in vars(game):
        vars(game)["own_run_row"] = _row(game.pk)
    row: RunRow = vars(game)["own_run_row"]
    return row


def game_on(run: Run, rung: int, *, lock: bool = False) -> Game:
    game_id = run.rows.values_list("game", flat=True).get(rung=rung)
    return get_game(run.player, game_id, lock=lock)


def missed_games(run: Run) -> QuerySet[Game]:
    """The rows that were skipped, and the one in play when the time ran out."""
    shown = games_of(run.player).filter(run_row__run=run, run_row__rung__lte=run.rung)
    return shown.exclude(status=Status.WON).order_by("run_row__rung")


@transaction.atomic
def start_run(player: Player, at: datetime | None = None) -> Run:
    """The player's unfinished Run, or else a new one."""
    lock_player(player)
    if run := unfinished_run(player):
        return run
    at = at or timezone.now()
    run = Run.objects.create(player=player, started_at=at, ends_at=at + DURATION)
    for rung in (0, 1):
        _deal(run, rung)
    return run


@transaction.atomic
def skip_row(player: Player | None, run_id: UUID, game_id: UUID | None = None) -> Run:
    """Given the game to skip, a repeat changes nothing. Nor does a skip that a win overtook."""
    seen = get_run(player, run_id)
    game = game_on(seen, seen.rung, lock=True)
    run = get_run(player, run_id)
    if run.rung == seen.rung and game_id in (None, game.id):
        skip_at(run, timezone.now())
    return run


def skip_at(run: Run, at: datetime) -> None:
    """The game in play must be locked."""
    if run.is_over_at(at):
        raise time_up()
    run.ends_at = max(run.ends_at - SKIP_COSTS, at)
    if run.is_over_at(at):
        run.save(update_fields=["ends_at"])
    else:
        _climb(run)


def count_win(game: Game, **kwargs: Any) -> None:
    if game.kind == Game.Kind.RUN and game.status == Status.WON:
        run = row_of(game).run
        run.score += 1
        _climb(run)


def _climb(run: Run) -> None:
    run.rung += 1
    run.save(update_fields=["score", "rung", "ends_at"])
    _deal(run, run.rung + 1)


def _deal(run: Run, rung: int) -> None:
    deal = take_row(bands_for(rung)).deal
    game = Game.objects.create(player_id=run.player_id, deal=deal, kind=Game.Kind.RUN)
    RunRow.objects.create(run=run, rung=rung, game=game)


@transaction.atomic
def try_again(player: Player | None, run_id: UUID, game_id: UUID) -> Game:
    """A missed row as an unrated puzzle, which has hints. The Run must be over."""
    run = get_run(player, run_id)
    missed = missed_games(run).filter(pk=game_id).first() if run.is_over else None
    if missed is None:
        raise NotFound(_("There is no such game of yours."))
    game = start_attempt(run.player, missed.deal, Attempt.Purpose.UNRATED)
    make_public(missed.deal_id)
    return game


def carry_over_runs(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.runs.update(player=account)


def export_runs(player: Player | None) -> Iterator[dict[str, Any]]:
    fields = ("id", "started_at", "ends_at", "score", "is_too_fast")
    yield from map(dict, runs_of(player).order_by("started_at").values(*fields).iterator())
