"""Shuffles, solves and estimates deals. It loads the solver, so only workers import it."""

import secrets
from collections.abc import Callable

from game.deals.models import Deal
from game.rules import DECK, Level, Row, format_line
from game.solver import bands
from game.solver.difficulty import Estimate, estimate, is_too_easy
from game.solver.search import solve


def shuffle(size: int) -> Row:
    return Row.deal(secrets.SystemRandom().sample(DECK, size))


def new_deal(level: Level, use: Deal.Use, suits: Callable[[float], bool]) -> Deal:
    """An unsaved, solved deal that is not too easy, and whose mean piles `suits` accepts."""
    while True:
        deal = Deal(cards=str(shuffle(level.size)), level=level, use=use)
        if is_too_easy(deal.row, level):
            continue
        if suits((found := estimate(deal.row, level)).mean_piles):
            settle(deal, found)
            if deal.state == Deal.State.SOLVED:
                return deal


def deal_for_weekday(level: Level, weekday: int) -> Deal:
    return new_deal(level, Deal.Use.RESERVED, lambda mean: bands.weekday(level, mean) == weekday)


def deal_of_difficulty(level: Level, difficulty: bands.Difficulty, use: Deal.Use) -> Deal:
    return new_deal(level, use, lambda mean: bands.difficulty(level, mean) == difficulty)


def settle(deal: Deal, found: Estimate) -> None:
    """Fill in the solver's findings. The rules, not the solver, say whether the line wins."""
    line = solve(deal.row, deal.goal).moves
    if len(deal.row.replay(line)) != deal.goal:
        deal.state = Deal.State.UNSOLVED
        return
    deal.state = Deal.State.SOLVED
    deal.line = format_line(line)
    record_estimate(deal, found)


def record_estimate(deal: Deal, found: Estimate) -> None:
    deal.mean_piles = found.mean_piles
    deal.falls_to_habit = found.falls_to_habit
    deal.suggested_piles = found.suggested_piles
    deal.difficulty = bands.difficulty(Level(deal.level), found.mean_piles)
