"""A puzzle as a kind of game."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.play.kinds import GameKind
from game.play.models import Game
from game.puzzles.models import Attempt
from game.puzzles.templatetags.puzzles import attempt


class PuzzleKind(GameKind):
    back_label = gettext_lazy("Back to the puzzle")
    after_review = "puzzles/_after_review.html"
    page = "puzzles/table.html"
    note = "puzzles/_note.html"
    ending = "puzzles/_ending.html"
    parts: ClassVar[Mapping[str, str]] = {
        name: f"puzzles/_{name}.html"
        for name in ("heading", "standing", "rating", "try", "key", "side")
    }

    def title(self, game: Game) -> str:
        return _("Puzzle")

    def label(self, game: Game) -> str:
        return self.title(game)

    def help_warning(self, game: Game) -> str:
        return "puzzles/_help_warning.html"

    def context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        solved = game.player.attempts.filter(outcome=Attempt.Outcome.SOLVED)
        first_solved = solved.order_by("pk").values_list("game", flat=True).first()
        return {"attempt": attempt(game), "is_first_solved": first_solved == game.pk}
