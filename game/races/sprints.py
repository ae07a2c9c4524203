"""Choosing a Sprint's twelve cards. It loads the solver, so only workers call it."""

import random

from game.deals.models import Deal
from game.rules import Level, format_line
from game.rules.suggestions import follow_suggestions

ONCE_IN = (40, 600)
"""The band: random play wins a Sprint once in this many tries."""


def new_sprint(chance: random.Random) -> Deal:
    """An unsaved, solved deal in the band, which the most obvious moves do not win."""
    from game.solver.exact import find_row  # Here, because a web process must never load numba.

    level, (easiest, hardest) = Level.SPRINT, ONCE_IN
    while True:
        odds = find_row(level.size, 1 / hardest, 1 / easiest, chance)
        if len(follow_suggestions(odds.row, level.goal)) > level.goal:
            return Deal(
                cards=str(odds.row),
                level=level,
                use=Deal.Use.RACE,
                state=Deal.State.SOLVED,
                line=format_line(odds.line),
            )
