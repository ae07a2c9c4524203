"""Choosing a Sprint's twelve cards. A row this short is searched whole, by the rules alone."""

import random
from typing import NamedTuple

from game.deals.models import Deal
from game.rules import DECK, Card, Level, Move, Row, format_line
from game.rules.suggestions import piles_by_suggestions

ONCE_IN = (40, 600)
"""The band: random play wins a Sprint once in this many tries."""


class Odds(NamedTuple):
    """How random play ends from a row."""

    win: float
    mean_piles: float
    line: tuple[Move, ...]
    """The way to one pile that is hardest to miss, if there is one."""


def odds_of(row: Row, known: dict[tuple[Card, ...], Odds] | None = None) -> Odds:
    known = {} if known is None else known
    if row.tops not in known:
        after = {move: odds_of(row.play(move), known) for move in row.legal_moves()}
        if after:
            best = max(after, key=lambda move: after[move].win)
            win = sum(each.win for each in after.values()) / len(after)
            piles = sum(each.mean_piles for each in after.values()) / len(after)
            known[row.tops] = Odds(win, piles, (best, *after[best].line) if win else ())
        else:
            known[row.tops] = Odds(float(len(row) == 1), len(row), ())
    return known[row.tops]


def new_sprint(chance: random.Random) -> Deal:
    """An unsaved, solved deal in the band, which the most obvious moves do not win."""
    level, (easiest, hardest) = Level.SPRINT, ONCE_IN
    while True:
        row = Row.deal(chance.sample(DECK, level.size))
        suggested = piles_by_suggestions(row, level.goal)
        if suggested > level.goal and 1 / hardest <= (odds := odds_of(row)).win <= 1 / easiest:
            return Deal(
                cards=str(row),
                level=level,
                use=Deal.Use.RACE,
                state=Deal.State.SOLVED,
                line=format_line(odds.line),
                mean_piles=odds.mean_piles,
                suggested_piles=suggested,
            )
