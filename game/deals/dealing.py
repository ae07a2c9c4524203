"""Shuffles, solves and rates deals. It loads the solver, so only workers import it."""

import secrets
from collections.abc import Callable

from game.deals.models import Deal
from game.rules import DECK, Level, Row, format_line
from game.solver import bands
from game.solver.difficulty import Rating, falls_to_habit, rate
from game.solver.search import solve


def shuffle() -> Row:
    return Row.deal(secrets.SystemRandom().sample(DECK, len(DECK)))


def new_deal(level: Level, use: Deal.Use, suits: Callable[[float], bool]) -> Deal:
    """An unsaved, solved deal that no fixed habit wins and whose mean piles `suits` accepts."""
    while True:
        deal = Deal(cards=str(shuffle()), level=level, use=use)
        # The cheap test first: all but one Relaxed deal in 30 fail it.
        if falls_to_habit(deal.row, level):
            continue
        if suits((rating := rate(deal.row, level)).mean_piles):
            settle(deal, rating)
            if deal.state == Deal.State.SOLVED:
                return deal


def deal_for_weekday(level: Level, weekday: int) -> Deal:
    return new_deal(level, Deal.Use.RESERVED, lambda mean: bands.weekday(level, mean) == weekday)


def deal_of_difficulty(level: Level, difficulty: bands.Difficulty, use: Deal.Use) -> Deal:
    return new_deal(level, use, lambda mean: bands.difficulty(level, mean) == difficulty)


def settle(deal: Deal, rating: Rating) -> None:
    """Fill in the solver's findings. The rules, not the solver, say whether the line wins."""
    line = solve(deal.row, deal.goal).moves
    if len(deal.row.replay(line)) != deal.goal:
        deal.state = Deal.State.UNSOLVED
        return
    deal.state = Deal.State.SOLVED
    deal.line = format_line(line)
    deal.mean_piles = rating.mean_piles
    deal.falls_to_habit = rating.falls_to_habit
    deal.difficulty = bands.difficulty(Level(deal.level), rating.mean_piles)
