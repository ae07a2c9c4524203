"""Searches curators' own rows. It loads the solver, so only workers import it."""

import logging

from game.curation.hand_made import record_search
from game.featured.models import HandMadeRow
from game.rules import format_line, parse_row
from game.solver.exact import TooManyPositions, odds_of

logger = logging.getLogger(__name__)


def search_next_row() -> bool:
    """The one asked about last, whose curator is likeliest to be waiting. False if none is."""
    row = HandMadeRow.objects.filter(chance=None, problem="").order_by("-asked_at").first()
    if row is None:
        return False
    try:
        odds = odds_of(parse_row(row.cards))
    except TooManyPositions:
        row.problem = "It can be played in too many ways to search. Use fewer cards of one suit."
    except Exception:
        # Left waiting, it would hold up the rows behind it for ever.
        logger.exception("The solver failed on %s.", row)
        row.problem = "The solver failed on it, and the site’s log has the error."
    else:
        row.chance, row.line = odds.chance, format_line(odds.line)
        row.problem = "" if odds.can_be_won else "It cannot be won: no line leads to one pile."
    record_search(row)
    return True
