"""Shuffles, solves and rates deals. It loads the solver, so only workers import it."""

import random
import secrets

from game.deals.models import Deal
from game.rules import DECK, RANK_NAMES, Level, Row, format_line
from game.rules.suggestions import HAND_OVER_AT, follow_suggestions
from game.solver import bands
from game.solver.bands import Band, Difficulty
from game.solver.difficulty import Chances, estimate, helpful_clue, may_be_in
from game.solver.search import solve
from game.solver.verdicts import Verdict

# A clue's four cards lie within the last so many places.
CLUE_REACH = range(5, 15)
# A shuffle whose win is not found in this time is passed over.
_HAND_OVER_SECONDS = 0.1
_SECRET = secrets.SystemRandom()


def shuffle(clue: str = "", chance: random.Random = _SECRET) -> Row:
    """A whole deck: any shuffle, or any with the clue's cards near the right end."""
    cards = chance.sample(DECK, len(DECK))
    if clue:
        cards.sort(key=lambda card: card.rank == clue)
        reach = chance.choice(CLUE_REACH)
        cards[-reach:] = chance.sample(cards[-reach:], reach)
    return Row.deal(cards)


def new_deal(
    level: Level, use: Deal.Use, band: Band, clue: str = "", chance: random.Random = _SECRET
) -> Deal:
    """An unsaved, solved deal whose chance is in the band. In Classic it has this clue, or any."""
    while True:
        rank = (clue or chance.choice(list(RANK_NAMES))) if level == Level.CLASSIC else ""
        row = shuffle(rank, chance)
        if not may_be_in(band, row, level, rank):
            continue
        found = estimate(row, level, rank)
        is_earned = level != Level.CLASSIC or found.casual <= bands.MOST_CASUAL_IN_CLASSIC
        if not (is_earned and band.holds(bands.chance_at(level, found.casual, found.taught))):
            continue
        if use == Deal.Use.RESERVED and not suggestions_keep_the_win(row, level, rank):
            continue
        deal = Deal(cards=str(row), level=level, use=use, clue=rank)
        if find_line(deal):
            _record(deal, found)
            return deal


def deal_for_weekday(level: Level, weekday: int) -> Deal:
    return new_deal(level, Deal.Use.RESERVED, bands.WEEK[level][weekday])


def deal_of_difficulty(level: Level, difficulty: Difficulty, use: Deal.Use) -> Deal:
    """Hard Classic practice is any shuffle that can be won, and has no clue."""
    if (level, difficulty, use) == (Level.CLASSIC, Difficulty.HARD, Deal.Use.POOL):
        while True:
            deal = Deal(cards=str(shuffle()), level=level, use=use)
            if find_line(deal) and rate(deal) == difficulty:
                return deal
    return new_deal(level, use, bands.band_of(level, difficulty))


def suggestions_keep_the_win(row: Row, level: Level, clue: str) -> bool:
    """Whether someone who follows Hint until it hands over can still win."""
    left = follow_suggestions(row, HAND_OVER_AT[level], clue)
    return solve(left, level.goal, seconds=_HAND_OVER_SECONDS).verdict == Verdict.REACHABLE


def find_line(deal: Deal) -> bool:
    """Fill in the solver's line, if it wins. The rules, not the solver, say whether it does."""
    line = solve(deal.row, deal.goal).moves
    if len(deal.row.replay(line)) != deal.goal:
        deal.state = Deal.State.UNSOLVED
        return False
    deal.state, deal.line = Deal.State.SOLVED, format_line(line)
    return True


def rate(deal: Deal) -> Difficulty:
    """Fill in the chances. An unplayed Classic deal first gets a clue, if one helps."""
    level, daily = Level(deal.level), deal.daily if deal.pk else None
    is_unplayed = deal.use == Deal.Use.RESERVED and not (daily and daily.has_begun)
    if level == Level.CLASSIC and is_unplayed and not (deal.clue or deal.is_clue_chosen):
        deal.clue = helpful_clue(deal.row, level)
    return _record(deal, estimate(deal.row, level, deal.clue))


def _record(deal: Deal, found: Chances) -> Difficulty:
    level = Level(deal.level)
    deal.casual_chance, deal.taught_chance = found.casual, found.taught
    deal.simulated_ends = " ".join(map(str, found.ends)) if deal.use == Deal.Use.RESERVED else ""
    deal.difficulty = difficulty = bands.difficulty(
        level, bands.chance_at(level, found.casual, found.taught)
    )
    return difficulty
