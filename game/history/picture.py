"""A result as a row of squares. It comes from the count of piles alone, so it spoils nothing."""

from game.play.models import Game

UNAIDED, HELPED, LEFT, WON = "🟩", "🟨", "⬜", "🏆"
SQUARES = 10


def squares(game: Game) -> str:
    """A win fills the row at either level, and each pile above the goal leaves one square empty."""
    unaided, in_all = (
        max(SQUARES - (piles - game.deal.goal), 0) if piles else 0
        for piles in (game.unaided_piles, game.best_piles)
    )
    line = UNAIDED * unaided + HELPED * (in_all - unaided) + LEFT * (SQUARES - in_all)
    return f"{line} {WON}" if game.is_won_unaided else line
