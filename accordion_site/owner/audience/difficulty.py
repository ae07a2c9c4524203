"""Whether the deals that simulated play finds hard are hard for people."""

import math
import statistics
from dataclasses import dataclass

from accordion_site.owner.audience.trends import percent
from accordion_site.owner.models import Census
from common.charts import Chart, Line
from game.rules import DAILY_LEVELS, Level
from game.solver.bands import Difficulty

# Below these, a mean or a correlation is mostly chance.
ENOUGH_RESULTS = 10
ENOUGH_DAILIES = 10


@dataclass(frozen=True)
class Outcome:
    """One daily's estimated chance of a win, and what people made of it."""

    estimate: float
    band: str
    results: int
    wins: int


@dataclass(frozen=True)
class Band:
    name: str
    outcomes: list[Outcome]

    @property
    def results(self) -> int:
        return sum(each.results for each in self.outcomes)

    @property
    def is_telling(self) -> bool:
        return self.results >= ENOUGH_RESULTS

    @property
    def estimate(self) -> str:
        return f"{sum(each.estimate * each.results for each in self.outcomes) / self.results:.0%}"

    @property
    def won(self) -> str:
        return percent(sum(each.wins for each in self.outcomes), self.results)


@dataclass(frozen=True)
class Comparison:
    level: Level
    outcomes: list[Outcome]

    @property
    def bands(self) -> list[Band]:
        return [Band(b.label, [o for o in self.outcomes if o.band == b]) for b in Difficulty]

    @property
    def points(self) -> list[tuple[float, float]]:
        """The share of games lost on each daily: as estimated, and by people."""
        telling = (each for each in self.outcomes if each.results >= ENOUGH_RESULTS)
        return [(1 - each.estimate, 1 - each.wins / each.results) for each in telling]

    @property
    def dots(self) -> str:
        """A path with a dot for each daily, spread over the whole square."""
        if len(points := self.points) < ENOUGH_DAILIES:
            return ""
        across, up = zip(*points, strict=True)
        lines = [Line("dailies", points, dotted=len(points))]
        chart = Chart(lines=lines, left=min(across), right=max(across), bottom=min(up), top=max(up))
        return chart.paths[0].dots

    @property
    def verdict(self) -> str:
        dailies = len(self.points)
        if dailies < ENOUGH_DAILIES:
            return (
                f"Too few to tell. It takes {ENOUGH_DAILIES} closed dailies with"
                f" {ENOUGH_RESULTS} results each, and the site has {dailies}."
            )
        estimates, real = zip(*self.points, strict=True)
        if len(set(estimates)) == 1 or len(set(real)) == 1:
            return "These dailies are too alike to tell."
        r = statistics.correlation(estimates, real)
        # Fisher's 95% interval, which cannot be taken at exactly 1.
        z, margin = math.atanh(min(max(r, -0.999), 0.999)), 1.96 / math.sqrt(dailies - 3)
        low, high = math.tanh(z - margin), math.tanh(z + margin)
        if low > 0:
            finding = "Deals estimated as harder were harder for people."
        elif high < 0:
            finding = "Deals estimated as harder were easier for people."
        else:
            finding = "No clear link between the estimate and how people did."
        interval = f"95% interval {low:.2f} to {high:.2f}"
        return f"{finding} The correlation is {r:.2f} over {dailies} dailies ({interval})."


def comparisons(census: Census) -> list[Comparison]:
    return [
        Comparison(level, [Outcome(**outcome) for outcome in census.dailies[level]])
        for level in DAILY_LEVELS
    ]
