"""Filling many days from chosen candidates in one step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count, takewhile

from django.db import transaction

from common.refusals import Illegal, Refusal
from game.curation import schedule, week
from game.curation.log import say
from game.curation.models import Candidate
from game.curation.words import words_of
from game.deals.dailies import lock_schedule
from game.deals.days import today
from game.deals.models import Daily, Deal
from game.rules import DAILY_LEVELS, Level
from game.solver import bands


@dataclass(frozen=True)
class Placement:
    deal: Deal
    day: date
    title: str


class PlanRefused(Illegal):
    def __init__(self, reasons: dict[int, str]) -> None:
        super().__init__(" ".join(reasons.values()))
        self.reasons = reasons
        """By the deal's primary key."""


def tomorrow() -> date:
    return today() + timedelta(days=1)


def held_days(level: str) -> set[date]:
    """Coming days that a curator has chosen, or that an upload will take once it is solved."""
    chosen = Daily.objects.filter(level=level, curated=True, date__gt=today())
    wanted = Candidate.objects.filter(deal__level=level, wanted_on__isnull=False)
    return set(chosen.values_list("date", flat=True).union(wanted.values_list("wanted_on")))


def free_days(level: str, start: date) -> Iterator[date]:
    held = held_days(level)
    days = (max(start, tomorrow()) + timedelta(days=offset) for offset in count())
    return (day for day in days if day not in held)


def distance(deal: Deal, day: date) -> int:
    """How far the day is from the day of the week on which the scheduler would put this deal."""
    return abs(bands.weekday(Level(deal.level), deal.chance or 0) - day.weekday())


def propose(candidates: list[Candidate], start: date, spread: str) -> list[tuple[Candidate, date]]:
    """A free day for each solved candidate: in their order, or the easier early in the week."""
    arrange = {"": _on_days_that_suit, "every": _on_every_day, "order": _in_order}[spread]
    pairs: list[tuple[Candidate, date]] = []
    for level in DAILY_LEVELS:
        pairs += arrange([c for c in candidates if c.deal.level == level], free_days(level, start))
    return sorted(pairs, key=lambda pair: pair[1])


def _on_days_that_suit(
    candidates: list[Candidate], days: Iterator[date]
) -> Iterator[tuple[Candidate, date]]:
    left = list(candidates)
    while left:
        day = next(days)
        if suited := [candidate for candidate in left if week.suits(candidate.deal, day)]:
            best = min(suited, key=lambda candidate: distance(candidate.deal, day))
            left.remove(best)
            yield best, day


def _in_order(
    candidates: list[Candidate], days: Iterator[date]
) -> Iterator[tuple[Candidate, date]]:
    return zip(candidates, days, strict=False)


def _on_every_day(
    candidates: list[Candidate], days: Iterator[date]
) -> Iterator[tuple[Candidate, date]]:
    easiest_first = sorted(candidates, key=lambda candidate: -(candidate.deal.chance or 0))
    mondays_first = sorted((next(days) for _ in candidates), key=date.weekday)
    return zip(easiest_first, mondays_first, strict=True)


@transaction.atomic
def carry_out(user_id: int, plan: list[Placement]) -> list[Daily]:
    """Schedule all of a plan or none of it. It takes no day that a curator has chosen."""
    lock_schedule()
    dailies, reasons, taken = [], {}, set()
    for placement in plan:
        deal = placement.deal
        try:
            if (placement.day, deal.level) in taken:
                raise Illegal("Another deal in this plan has the same day.")
            taken.add((placement.day, deal.level))
            dailies.append(_place(user_id, placement))
        except Refusal as refusal:
            reasons[deal.pk] = str(refusal)
    if reasons:
        raise PlanRefused(reasons)
    return dailies


def _place(user_id: int, placement: Placement) -> Daily:
    """The title in the plan stands for the candidate's own. It never replaces the day's."""
    deal, day, title = placement.deal, placement.day, placement.title
    there = words_of(day, deal.level).title
    daily = schedule.choose(user_id, deal, day)
    if not there:
        schedule.reword(user_id, day, deal.level, {"title": title})
    elif title not in ("", there):
        raise Illegal(
            f"{say(day)} already has the title “{there}”. Empty this title to keep that one, "
            "or pick another day."
        )
    return daily


def holes(days: Iterable[tuple[date, str]], start: date) -> dict[Level, list[date]]:
    """The free days that a plan, given as dates and levels, skips between `start` and its last."""
    planned, found = set(days), {}
    for level in DAILY_LEVELS:
        if own := {day for day, its_level in planned if its_level == level}:
            between = takewhile(max(own).__gt__, free_days(level, start))
            if skipped := [day for day in between if day not in own]:
                found[level] = skipped
    return found
