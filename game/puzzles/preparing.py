"""Turns a mistake into a deal. It loads the solver, so only workers import it."""

import logging

from django.db import transaction

from game.deals.models import Deal
from game.play.models import Game
from game.puzzles.making import analyse
from game.puzzles.mistakes import unsealed_mistakes
from game.puzzles.models import Mistake
from game.puzzles.pool import offer_turning_point
from game.rules import Level, Row, format_line, parse_line
from game.solver.search import solve

logger = logging.getLogger(__name__)


def prepare_next_mistake() -> bool:
    """The newest, whose player is likeliest to be waiting. False when there is none."""
    waiting = unsealed_mistakes().filter(deal=None).select_related("game__deal").order_by("pk")
    mistake = waiting.last()
    if mistake is None:
        return False
    game, stored = mistake.game, Mistake.objects.filter(pk=mistake.pk)
    deal = _deal_for(Row.deal(game.deal.row.replay(parse_line(mistake.opening)).tops), game)
    if deal is None:
        stored.delete()
        return True
    is_for_the_pool = game.contest and deal.use == Deal.Use.PUZZLE and deal.level == Level.PUZZLE
    found = analyse(deal.row) if is_for_the_pool else None
    # Together, so that its own player is never served it as a rated puzzle.
    with transaction.atomic():
        if stored.update(deal=deal) and found:
            offer_turning_point(deal, found)
    return True


def _deal_for(row: Row, game: Game) -> Deal | None:
    """None if the solver finds no win this time, or the cards are taken for another use."""
    goal = game.deal.goal
    level = Level.PUZZLE if goal == Level.PUZZLE.goal else game.level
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
    return deal if deal == game.deal or (deal.use, deal.goal) == (Deal.Use.PUZZLE, goal) else None
