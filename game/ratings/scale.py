"""The scale that players and puzzles are rated on: openskill's Plackett-Luce model. No Django."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_ABOVE = 200.0
"""A wider spread than this says too little for a board."""

RACES_TO_SETTLE = 10
"""A race rating is provisional until it rests on so many. Its spread narrows too slowly to tell."""

# With this beta, 400 points between settled ratings are odds of about six to one. Tau widens the
# spread a little before each result, so that a rating can follow a player who improves.
BETA, TAU = 110.0, 12.0
_MODEL = PlackettLuce(beta=BETA, tau=TAU)


class Strength(NamedTuple):
    mean: float
    spread: float


NEWCOMER = Strength(1000.0, 350.0)


def strengths_after(strengths: Sequence[Strength], ranks: Sequence[int]) -> list[Strength]:
    """A lower rank is better, and equal ranks are a tie."""
    teams = [[_MODEL.rating(mu=mean, sigma=spread)] for mean, spread in strengths]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
    return [Strength(each.mu, each.sigma) for [each] in rated]
