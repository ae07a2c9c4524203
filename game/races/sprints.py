"""Choosing a Sprint's twelve cards. A row this short is searched whole, by the rules alone."""

import random

from game.deals.models import Deal
from game.puzzles.making import odds_of
from game.rules import DECK, Level, Row, format_line
from game.rules.suggestions import follow_suggestions

ONCE_IN = (40, 600)
"""The band: random play wins a Sprint once in this many tries."""


def new_sprint(chance: random.Random) -> Deal:
    """An unsaved, solved deal in the band, which the most obvious moves do not win."""
    level, (easiest, hardest) = Level.SPRINT, ONCE_IN
    while True:
        row = Row.deal(chance.sample(DECK, level.size))
        suggested = len(follow_suggestions(row, level.goal))
        odds = odds_of(row) if suggested > level.goal else None
        if odds and 1 / hardest <= odds.chance <= 1 / easiest:
            return Deal(
                cards=str(row),
                level=level,
                use=Deal.Use.RACE,
                state=Deal.State.SOLVED,
                line=format_line(odds.line),
            )
