"""Holds a Run off the public boards when its moves come faster than a person can make them."""

from typing import Any

from game.play.models import Action, Game
from game.rules import Status
from game.runs.runs import row_of
from leaderboard.moderation.fair_play import too_fast


def check_speed(game: Game, **kwargs: Any) -> None:
    """Hears every move, and judges the Run so far in the transaction that raises its score."""
    if game.kind != Game.Kind.RUN or game.status != Status.WON:
        return
    run = row_of(game).run
    log = Action.objects.filter(game__run_row__run=run).order_by("at").only("at", "move")
    if not run.is_too_fast and too_fast(list(log), run.started_at):
        run.is_too_fast = True
        run.save(update_fields=["is_too_fast"])
