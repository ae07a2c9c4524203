"""A player's personal bests and statistics, with help kept apart."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Avg, Count, F, Min, Q, QuerySet

from game.deals.models import Contest
from game.play.games import games_of
from game.play.models import Game, Player
from game.rules import Level, Status
from game.rules.levels import ENDGAME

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
    """Over the games that were played out, and that help took no lower."""
    tallies: list[Tally]

    @property
    def wins(self) -> int:
        return self.tallies[0].unaided

    @property
    def assisted_wins(self) -> int:
        return self.tallies[0].assisted


def played_games(player: Player | None) -> QuerySet[Game]:
    """The games with a move in them. Puzzles and Runs have their own records, and tests none."""
    apart = [Game.Kind.TEST, Game.Kind.PUZZLE, Game.Kind.RUN]
    return games_of(player).exclude(best_piles=None).exclude(kind__in=apart)


def _counted_games(player: Player | None, level: Level) -> QuerySet[Game]:
    """Not the rounds of races, where the clock decides how far a game gets."""
    games = played_games(player).filter(deal__level=level)
    return games.exclude(kind=Game.Kind.CONTEST, deal__contest__kind=Contest.Kind.ROUND)


def best_piles(player: Player | None, level: Level) -> int | None:
    """The fewest piles reached without help. A game that had help early sets no best."""
    own_work = Q(unaided_piles=F("best_piles")) | Q(unaided_piles__lte=ENDGAME)
    games = _counted_games(player, level).filter(own_work)
    best: int | None = games.aggregate(best=Min("unaided_piles"))["best"]
    return best


def statistics(player: Player | None, level: Level) -> Statistics:
    games = _counted_games(player, level)
    with_help, without_help = Counter[int](), Counter[int]()
    for unaided, best, count in games.values_list("unaided_piles", "best_piles").annotate(
        count=Count("pk")
    ):
        (with_help if best != unaided else without_help)[best] += count
    played_out = games.filter(best_piles=F("unaided_piles")).exclude(
        best_piles__gt=ENDGAME, status=Status.PLAYING
    )
    return Statistics(
        level=level,
        games=with_help.total() + without_help.total(),
        best_piles=best_piles(player, level),
        assisted_best_piles=min(with_help, default=None),
        mean_piles=played_out.aggregate(mean=Avg("best_piles"))["mean"],
        tallies=[
            Tally(piles, _games_at(piles, without_help), _games_at(piles, with_help))
            for piles in range(level.goal, MOST_PILES + 1)
        ],
    )


def _games_at(bar: int, games: Counter[int]) -> int:
    return sum(count for piles, count in games.items() if min(piles, MOST_PILES) == bar)
