"""How players did on a daily, to set beside the estimate."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count

from game.deals.models import Daily, Deal
from game.history.finishing import PLAYED_OUT
from game.play.models import Entry

BARS = 12


@dataclass(frozen=True)
class Bar:
    label: str
    players: int
    height: int
    """As a percentage of the tallest."""


@dataclass(frozen=True)
class Outcome:
    goal: int
    piles: Counter[int]

    @property
    def players(self) -> int:
        return self.piles.total()

    @property
    def percent_won(self) -> int:
        """Never rounded to all or none when it was not."""
        won = self.piles[self.goal]
        percent = round(100 * won / self.players)
        return min(max(percent, 1), 99) if 0 < won < self.players else percent

    @property
    def mean_piles(self) -> float:
        return sum(piles * players for piles, players in self.piles.items()) / self.players

    @property
    def bars(self) -> list[Bar]:
        """A bar for each number of piles from the goal up. The last takes all the rest."""
        last = self.goal + BARS - 1
        counts = {str(piles): self.piles[piles] for piles in range(self.goal, last)}
        counts[f"{last}+"] = self.players - sum(counts.values())
        tallest = max(counts.values())
        return [Bar(label, n, -(-100 * n // tallest)) for label, n in counts.items()]


def simulated_outcome(deal: Deal) -> Outcome | None:
    """How the level's simulated player did on a deal that is kept for a daily."""
    ends = Counter(dict(enumerate(map(int, deal.simulated_ends.split()), deal.goal)))
    return Outcome(deal.goal, ends) if ends and deal.chance is not None else None


def outcomes(dailies: Iterable[Daily]) -> dict[int, Outcome]:
    """How each daily with finished games went, by its primary key. Guests count."""
    goals = {daily.pk: daily.deal.goal for daily in dailies}
    results = Entry.results.filter(PLAYED_OUT, contest__in=list(goals))
    piles: dict[int, Counter[int]] = defaultdict(Counter)
    for pk, left, players in results.values_list("contest", "piles").annotate(Count("pk")):
        piles[pk][left] = players
    return {pk: Outcome(goals[pk], counts) for pk, counts in piles.items()}
