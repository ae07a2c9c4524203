"""A plain exhaustive search, with no pruning, and seeded rows to compare the solver on."""

import random
from functools import cache

from game.rules import DECK, LEAP, SLIDE, Row


@cache
def _fewest(tops):
    fewest = len(tops)
    for source, card in enumerate(tops):
        for target in (source - SLIDE, source - LEAP):
            if target >= 0 and card.matches(tops[target]):
                after = (*tops[:target], card, *tops[target + 1 : source], *tops[source + 1 :])
                fewest = min(fewest, _fewest(after))
                if fewest == 1:
                    return 1
    return fewest


def fewest_piles(row):
    return _fewest(row.tops)


def deal(seed, cards=52):
    return Row.deal(random.Random(seed).sample(DECK, cards))


def random_line(row, seed, goal=1):
    chance, line = random.Random(seed), []
    while len(row) > goal and (moves := row.legal_moves()):
        line.append(chance.choice(moves))
        row = row.play(line[-1])
    return line
