"""A player's personal bests and statistics, with help kept apart."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from django.db.models import Count, Min, QuerySet

from game.play.games import games_of
from game.play.models import Game, Player
from game.rules import Level

# The chart's last bar holds this many piles or more.
MOST_PILES = 12


class Tally(NamedTuple):
    """How many games got down to this many piles, and no further."""

    piles: int
    unaided: int
    assisted: int


@dataclass(frozen=True)
class Statistics:
    """A game counts as assisted only where help took it lower: a review afterwards does not."""

    level: Level
    games: int
    best_piles: int | None
    assisted_best_piles: int | None
    mean_piles: float | None
    """Over the games with an unaided move, each at its best before any help."""
    tallies: list[Tally]

    @property
    def wins(self) -> int:
        return self.tallies[0].unaided

    @property
    def assisted_wins(self) -> int:
        return self.tallies[0].assisted


def played_games(player: Player | None) -> QuerySet[Game]:
    """The games with a move in them, but for a curator's test games."""
    return games_of(player).exclude(best_piles=None).exclude(kind=Game.Kind.TEST)


def best_piles(player: Player | None, level: Level) -> int | None:
    """The fewest piles that the player has reached without help."""
    games = played_games(player).filter(deal__level=level)
    best: int | None = games.aggregate(best=Min("unaided_piles"))["best"]
    return best


def statistics(player: Player | None, level: Level) -> Statistics:
    games = played_games(player).filter(deal__level=level)
    before_help, with_help, without_help = Counter[int](), Counter[int](), Counter[int]()
    for unaided, best, count in games.values_list("unaided_piles", "best_piles").annotate(
        count=Count("pk")
    ):
        (with_help if best != unaided else without_help)[best] += count
        if unaided is not None:
            before_help[unaided] += count
    return Statistics(
        level=level,
        games=with_help.total() + without_help.total(),
        best_piles=min(before_help, default=None),
        assisted_best_piles=min(with_help, default=None),
        mean_piles=fmean(before_help.elements()) if before_help else None,
        tallies=[
            Tally(piles, _games_at(piles, without_help), _games_at(piles, with_help))
            for piles in range(level.goal, MOST_PILES + 1)
        ],
    )


def _games_at(bar: int, games: Counter[int]) -> int:
    return sum(count for piles, count in games.items() if min(piles, MOST_PILES) == bar)
