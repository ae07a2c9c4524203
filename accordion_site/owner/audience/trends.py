"""The charts of who plays. They end yesterday, since a day that is not over would seem a fall."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from accordion_site.owner.audience.counting import RETURNS, WEEK
from accordion_site.owner.models import Census
from common.charts import Chart, Line, round_top

KINDS = {
    "daily": "Dailies",
    "practice": "Practice",
    "puzzle": "Puzzles",
    "round": "Race rounds",
    "challenge": "Challenges",
    "run": "Rows of Runs",
}
COLUMNS = {
    "players": "Players",
    "weekly_players": "In 7 days",
    "newcomers": "New",
    "back_after_1": "Back after 1",
    "back_after_7": "Back after 7",
    "new_guests": "New guests",
    "guests_signed_up": "Signed up",
    **KINDS,
}


def percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "–"


@dataclass(frozen=True)
class Series:
    name: str
    figure: str
    """What stands beside its name."""
    values: Sequence[float | None]
    """One for each day. None leaves a gap."""

    @property
    def line(self) -> Line:
        return Line(self.name, [None if n is None else (at, n) for at, n in enumerate(self.values)])


@dataclass(frozen=True)
class Panel:
    title: str
    note: str
    series: Sequence[Series]
    unit: str = ""

    @property
    def chart(self) -> Chart:
        return Chart(
            lines=[each.line for each in self.series],
            right=len(self.series[0].values) - 1,
            top=round_top(value for each in self.series for value in each.values),
        )

    @property
    def scale(self) -> list[str]:
        top = self.chart.top
        return [f"{mark:,.0f}{self.unit}" for mark in (top, top / 2, 0)]


@dataclass(frozen=True)
class Trends:
    days: dict[date, Counter[str]]
    """Oldest first. The last was not over when it was counted."""

    @classmethod
    def of(cls, census: Census) -> "Trends":
        return cls({date.fromisoformat(day): Counter(n) for day, n in sorted(census.days.items())})

    @property
    def dates(self) -> list[date]:
        return list(self.days)[:-1]

    @property
    def has_players(self) -> bool:
        return any(self.days.values())

    @property
    def latest(self) -> Counter[str]:
        return self.days[max(self.days)]

    @property
    def columns(self) -> list[str]:
        return list(COLUMNS.values())

    @property
    def rows(self) -> list[tuple[date, list[int]]]:
        return [(day, [self.days[day][name] for name in COLUMNS]) for day in reversed(self.days)]

    def series(self, figure: str) -> list[int]:
        return [self.days[day][figure] for day in self.dates]

    @property
    def panels(self) -> list[Panel]:
        daily, weekly = self.series("players"), self.series("weekly_players")
        guests, signed_up = self.series("new_guests"), self.series("guests_signed_up")
        return [
            Panel(
                "Players",
                "Guests and accounts who began a game.",
                [
                    Series("Last full day", f"{daily[-1]:,}", daily),
                    Series("Last 7 days", f"{weekly[-1]:,}", weekly),
                ],
            ),
            Panel(
                "New players who return",
                "On exactly that day. A point covers a week’s newcomers.",
                [self._returns(gap) for gap in RETURNS],
                unit="%",
            ),
            Panel(
                "Guests who sign up",
                f"Sign-ups as a share of new guests: {percent(sum(signed_up), sum(guests))}.",
                [self._total("New guests", guests), self._total("Signed up", signed_up)],
            ),
            Panel(
                "Games begun",
                "A race round or a challenge counts once for each player.",
                [self._total(name, self.series(kind)) for kind, name in KINDS.items()],
            ),
        ]

    def _total(self, name: str, values: list[int]) -> Series:
        return Series(name, f"{sum(values):,}", values)

    def _returns(self, gap: int) -> Series:
        """The latest newcomers are left out, until the day of their return is over."""
        new, back = self.series("newcomers")[:-gap], self.series(f"back_after_{gap}")[:-gap]
        weeks = [slice(max(end - WEEK, 0), end) for end in range(1, len(new) + 1)]
        shares = [100 * sum(back[w]) / sum(new[w]) if any(new[w]) else None for w in weeks]
        name = f"After {gap} day{'s' * (gap > 1)}, of {sum(new):,}"
        return Series(name, percent(sum(back), sum(new)), [*shares, *[None] * gap])
