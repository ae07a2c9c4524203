"""The scale that players and puzzles are rated on: openskill's Plackett-Luce model. No Django."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_ABOVE = 200.0
"""A wider spread than this says too little for a board."""

# With this beta, 400 points are odds of about ten to one, as in chess. Tau widens the spread a
# little before each result, so that a rating can follow a player who improves.
_MODEL = PlackettLuce(beta=110.0, tau=12.0)


class Strength(NamedTuple):
    mean: float
    spread: float


NEWCOMER = Strength(1000.0, 350.0)


def strengths_after(strengths: Sequence[Strength], ranks: Sequence[int]) -> list[Strength]:
    """A lower rank is better, and equal ranks are a tie."""
    teams = [[_MODEL.rating(mu=mean, sigma=spread)] for mean, spread in strengths]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
    return [Strength(each.mu, each.sigma) for [each] in rated]
