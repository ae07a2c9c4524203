"""A game as two lines of symbols. They come from piles and times alone, so they spoil nothing."""

from itertools import pairwise

from game.history.finishing import ENDGAME
from game.play.models import Game

UNAIDED, HELPED, LEFT, WON = "🟩", "🟨", "⬜", "🏆"
_BARS = "▁▂▃▄▅▆▇█"
_MOVES_A_BAR = 5
# Or one break for lunch would flatten every other bar.
_LONGEST_THOUGHT = 60


def squares(game: Game) -> str:
    """One for each pile under 12, at either level, so that fewer piles always look better."""
    unaided, in_all = (
        max(ENDGAME - piles, 0) if piles else 0 for piles in (game.unaided_piles, game.best_piles)
    )
    line = UNAIDED * unaided + HELPED * (in_all - unaided) + LEFT * (ENDGAME - 1 - in_all)
    return f"{line} {WON}" if game.is_won_unaided else line


def pace(game: Game) -> str:
    """Where the time went on the way to the best position: a bar for every five moves of depth."""
    depth = game.deal.size - (game.best_piles or game.deal.size)
    seconds = [0.0] * -(-depth // _MOVES_A_BAR)
    for (cursor, before), (_, after) in pairwise(game.log.values_list("cursor", "at")):
        if cursor >= depth:
            break
        seconds[cursor // _MOVES_A_BAR] += min((after - before).total_seconds(), _LONGEST_THOUGHT)
    longest = max(seconds, default=0) or 1
    return "".join(_BARS[round((len(_BARS) - 1) * max(each, 0) / longest)] for each in seconds)
