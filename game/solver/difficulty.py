"""A deal's chance of a win, estimated from simulated play."""

import math
import random
from typing import NamedTuple

from game.rules import Level, Row
from game.rules.clues import ranks_from_the_right
from game.solver.bands import Band
from game.solver.players import CASUAL, TAUGHT

GAMES = 1000
# Most shuffles are far from what is wanted, and a few games show it.
_FIRST_LOOKS = (25, 150)
_RANKS_TRIED, _GAMES_A_RANK, _WORTH_NAMING = 5, 200, 0.05


class Chances(NamedTuple):
    casual: float
    taught: float
    ends: list[int]
    """From the goal up, how many games the level's own player ended with that many piles."""


def estimate(row: Row, level: Level, clue: str = "") -> Chances:
    """Each simulated player's share of wins. The same cards and clue always get the same."""
    chance = random.Random(str(row))
    casual, taught = (each.play(row, level.goal, clue, GAMES, chance) for each in (CASUAL, TAUGHT))
    ends = taught if level == Level.CLASSIC else casual
    return Chances(casual[0] / GAMES, taught[0] / GAMES, ends)


def may_be_in(band: Band, row: Row, level: Level, clue: str) -> bool:
    """Whether a few games leave the level's chance within reach of the band."""
    player = TAUGHT if level == Level.CLASSIC else CASUAL
    chance = random.Random(f"first look at {row}")
    for games in _FIRST_LOOKS:
        rate = player.win_rate(row, level.goal, clue, games, chance)
        nearest = min(max(rate, band.low), band.high)
        if abs(rate - nearest) > math.sqrt(nearest * (1 - nearest) / games):
            return False
    return True


def helpful_clue(row: Row, level: Level) -> str:
    """The rank that most helps the taught player, or none if no rank helps much."""
    chance = random.Random(f"clue for {row}")
    rates = {
        clue: TAUGHT.win_rate(row, level.goal, clue, _GAMES_A_RANK, chance)
        for clue in ["", *ranks_from_the_right(row)[:_RANKS_TRIED]]
    }
    best = max(rates, key=rates.__getitem__)
    return best if rates[best] - rates[""] >= _WORTH_NAMING else ""
