"""Who leads: fewest piles, then seconds, in a round and over all rounds."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Protocol, TypeVar

from django.utils import timezone

from game.play.models import Entry
from game.races.access import racers_of
from game.races.models import Race, Racer, Round
from game.races.rivals import progress_of
from game.rules import Level


class Ranked(Protocol):
    rank: int


T = TypeVar("T")
R = TypeVar("R", bound=Ranked)


class Score(NamedTuple):
    piles: int
    """The fewest that they reached."""
    seconds: int
    showing: int
    """The piles on their table now."""
    has_moved: bool = True


@dataclass
class Standing:
    racer: Racer
    scores: list[Score] = field(default_factory=list)
    rank: int = 1
    has_forfeited: bool = False

    @property
    def name(self) -> str:
        return self.racer.name

    @property
    def has_moved(self) -> bool:
        return any(score.has_moved for score in self.scores)

    @property
    def shown_rank(self) -> int | None:
        """Nobody comes first without a move."""
        return self.rank if self.has_moved or self.rank > 1 else None

    @property
    def piles(self) -> int:
        return sum(score.piles for score in self.scores)

    @property
    def seconds(self) -> int:
        return sum(score.seconds for score in self.scores)


def standings_of(race: Race, racers: Sequence[Racer] | None = None) -> list[Standing]:
    """Over the rounds that have begun. A settled race keeps its places, whoever goes later."""
    standings = count_standings(race, racers)
    return keep_places(standings, lambda each: each.racer.place, lambda each: each.has_moved)


def count_standings(race: Race, racers: Sequence[Racer] | None = None) -> list[Standing]:
    """Ranked afresh, from the results of those who are in the race now."""
    now = timezone.now()
    rounds = list(race.rounds.filter(opens_at__lte=now).order_by("number"))
    return standings_in(race, rounds, racers_of(race) if racers is None else racers, now)


def standings_in(
    race: Race, rounds: Sequence[Round], racers: Sequence[Racer], now: datetime
) -> list[Standing]:
    size = Level(race.level).size
    results = Entry.results.filter(contest__in=[each.pk for each in rounds])
    rows = results.values_list("contest", "player", "piles", "seconds", "game__cursor")
    played = {
        (contest, player): Score(piles or size, seconds or 0, size - cursor)
        for contest, player, piles, seconds, cursor in rows
    }

    def score(racer: Racer, round_: Round) -> Score:
        is_over = round_.closes_at <= now
        # A round ends when its people are done, and a simulated rival then plays on at once.
        elapsed = race.seconds if is_over else (now - round_.opens_at).total_seconds()
        if racer.player_id is None and (progress := progress_of(racer.script, elapsed)):
            return Score(size - len(progress.best), progress.seconds, size - len(progress.line))
        # With the whole time too, so that staying away never wins a tie.
        unplayed = Score(size, race.seconds if is_over else 0, size, has_moved=False)
        return played.get((round_.pk, racer.player_id or 0), unplayed)

    standings = [
        Standing(
            racer,
            [score(racer, each) for each in rounds],
            has_forfeited=race.is_public and racer.gone == Racer.Gone.LEFT,
        )
        for racer in racers
        if racer.plays
    ]
    for standing, rank in ranked(standings, _order):
        standing.rank = rank
    return sorted(standings, key=_order)


def _order(standing: Standing) -> tuple[int, ...]:
    return (1,) if standing.has_forfeited else (0, standing.piles, standing.seconds)


def ranked(items: Sequence[T], order: Callable[[T], tuple[int, ...]]) -> list[tuple[T, int]]:
    """The best first, each with its rank. Equals share one."""
    firsts: dict[tuple[int, ...], int] = {}
    in_order = enumerate(sorted(items, key=order), 1)
    return [(item, firsts.setdefault(order(item), place)) for place, item in in_order]


def keep_places(
    standings: list[R], place_of: Callable[[R], int | None], has_moved: Callable[[R], bool]
) -> list[R]:
    """Put stored places, if there are any, in place of fresh ranks.

    A result with no place did not count at the time, as while its player was banned.
    """
    if not any(map(place_of, standings)):
        return standings
    kept = [each for each in standings if place_of(each) or not has_moved(each)]
    last_place = 0
    for each in kept:
        each.rank = place_of(each) or max(each.rank, last_place + 1)
        last_place = place_of(each) or last_place
    return sorted(kept, key=lambda each: each.rank)


def field_size(ranks: Iterable[int]) -> int:
    """The 3 in "2nd of 3". Stored places still count those who have since gone."""
    counts = Counter(ranks)
    return max((rank + equals - 1 for rank, equals in counts.items()), default=0)
