"""Turns a mistake into a deal. It loads the solver, so only workers import it."""

import logging
from contextlib import suppress

from game.deals.models import Deal
from game.play.games import is_protected
from game.puzzles.bands import SIZES
from game.puzzles.mistakes import unsealed_mistakes
from game.puzzles.models import Mistake, Puzzle
from game.puzzles.stocking import new_puzzle
from game.rules import Level, Row, format_line, parse_row
from game.solver.exact import TooManyPositions, odds_of
from game.solver.search import solve

logger = logging.getLogger(__name__)


def prepare_next_mistake() -> bool:
    """The newest, whose player is likeliest to be waiting. False when there is none."""
    waiting = unsealed_mistakes().filter(deal=None).select_related("game__deal").order_by("pk")
    mistake = waiting.last()
    if mistake is None:
        return False
    stored = Mistake.objects.filter(pk=mistake.pk)
    deal = _deal_for(parse_row(mistake.cards), Level(mistake.level))
    if deal is None:
        stored.delete()
    elif stored.update(deal=deal) and mistake.game and mistake.game.contest:
        _offer_to_others(deal)
    return True


def _deal_for(row: Row, lost_at: Level) -> Deal | None:
    """None if the solver finds no win this time, or someone has yet to earn these cards."""
    goal = lost_at.goal
    level = Level.PUZZLE if goal == Level.PUZZLE.goal else lost_at
    try:
        line = solve(row, goal).moves
    except Exception:
        # Left waiting, it would hold up the mistakes behind it for ever.
        logger.exception("The solver failed on %s.", row)
        return None
    if len(row.replay(line)) != goal:
        return None
    solved = {"line": format_line(line)}
    deal, _ = Deal.objects.get_or_create(
        cards=str(row),
        defaults=solved | {"level": level, "use": Deal.Use.PUZZLE, "state": Deal.State.SOLVED},
    )
    if deal.use != Deal.Use.PUZZLE:
        return deal if deal.goal == goal and not is_protected(deal) else None
    is_secret = Puzzle.objects.filter(deal=deal).exclude(state=Puzzle.State.PUBLIC).exists()
    return deal if deal.goal == goal and not is_secret else None


def _offer_to_others(deal: Deal) -> None:
    """A closed contest's turning point becomes an unrated puzzle, if it is like the others."""
    if (deal.use, deal.level) != (Deal.Use.PUZZLE, Level.PUZZLE) or deal.size not in SIZES:
        return
    with suppress(TooManyPositions):
        if (odds := odds_of(deal.row)).has_losing_start:
            puzzle = new_puzzle(deal, odds.chance, Puzzle.State.PUBLIC)
            puzzle.is_from_a_game = True
            Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
