"""A row of a Run as a kind of game."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Illegal, Protected, Refusal
from game.play.kinds import GameKind
from game.play.models import Game
from game.runs import runs


class TooEarly(Illegal):
    """The row's turn is still to come, so a browser keeps its moves and sends them again."""

    status = 425


class RunKind(GameKind):
    back_label = gettext_lazy("Back to the Run")
    page = "runs/table.html"
    note = "runs/_note.html"
    ending = "runs/_ending.html"

    def title(self, game: Game) -> str:
        return _("Run")

    def label(self, game: Game) -> str:
        return self.title(game)

    def may_review(self, game: Game) -> bool:
        return False

    def require_help_allowed(self) -> None:
        raise Protected(_("A Run has no hints."))

    def url(self, game: Game) -> str:
        return reverse("run", args=[runs.row_of(game).run_id])

    def ends_at(self, game: Game) -> datetime:
        return runs.row_of(game).run.ends_at

    def why_locked(self, game: Game, at: datetime) -> Refusal | None:
        row = runs.row_of(game)
        if refusal := super().why_locked(game, at):
            return refusal
        if row.rung == row.run.rung:
            return None
        return (TooEarly if row.rung > row.run.rung else Illegal)(_("Another row is in play."))

    def has_ending(self, game: Game, *, is_locked: bool) -> bool:
        """The ending is the Run's, so a row that is won or stuck has none."""
        return is_locked and runs.row_of(game).run.is_over

    def context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        run = runs.row_of(game).run
        if not run.is_over:
            return {"run": run}
        run.player = game.player
        best_other = runs.best_score(game.player.runs.exclude(pk=run.pk))
        return {
            "run": run,
            "best": max(best_other, run.score),
            "is_new_best": 0 < best_other < run.score,
            "missed": runs.missed_games(run),
        }
