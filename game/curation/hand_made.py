"""A curator's own row as a day's puzzle. A worker searches it, and only a winnable one is used."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from common.refusals import Illegal
from common.waking import wake
from game.curation import log
from game.curation.schedule import require_changeable
from game.deals.dailies import lock_schedule
from game.deals.days import today
from game.deals.models import Deal
from game.featured.models import FeaturedPuzzle, HandMadeRow
from game.featured.puzzles import FILL_TASK, add_featured, remove_featured

SEARCH_TASK = "game.curation.tasks.search_hand_made"
KEPT_FOR = timedelta(days=1)
USED = "These cards are already a puzzle on this site, and no row is used twice."
CHANGED = "Somebody changed this day’s puzzle meanwhile, so nothing was done. Here it is now."


def ask_about(rows: Collection[str]) -> dict[str, HandMadeRow]:
    """What the solver has found of these rows. It is asked about those that are new."""
    if not rows:
        return {}
    HandMadeRow.objects.bulk_create(
        [HandMadeRow(cards=cards) for cards in rows],
        update_conflicts=True,
        unique_fields=["cards"],
        update_fields=["asked_at"],
    )
    stored = HandMadeRow.objects.in_bulk(rows, field_name="cards")
    if any(row.is_waiting for row in stored.values()):
        wake(SEARCH_TASK)
    return stored


def chosen_rows(days: Collection[date]) -> dict[date | None, str]:
    """The cards that curators have given these days, even if they still wait for the solver."""
    placed = FeaturedPuzzle.objects.filter(date__in=days, is_hand_made=True)
    waiting = HandMadeRow.objects.filter(wanted_on__in=days, problem="")
    return dict(
        [*placed.values_list("date", "deal__cards"), *waiting.values_list("wanted_on", "cards")]
    )


def chosen_row(day: date) -> str:
    return chosen_rows([day]).get(day, "")


def used_rows(rows: Collection[str]) -> dict[str, str]:
    """Those of these rows that cannot be given a day, each with the reason."""
    dealt = Deal.objects.filter(cards__in=rows).values_list("cards", flat=True)
    placed = FeaturedPuzzle.objects.filter(deal__cards__in=rows).values_list("deal__cards", "date")
    waiting = HandMadeRow.objects.filter(cards__in=rows, problem="").values_list(
        "cards", "wanted_on"
    )
    return dict.fromkeys(dealt, USED) | {
        cards: f"These cards are the puzzle of {log.say(day)}, and no row is used twice."
        for cards, day in [*placed, *waiting]
        if day
    }


@transaction.atomic
def choose(user_id: int, day: date, cards: str, *, seen: str) -> None:
    """The row takes the day once it is known to be winnable. `seen` is the `chosen_row` shown."""
    lock_schedule()
    if cards == chosen_row(day):
        return
    _require_as_seen(day, seen)
    if reason := used_rows([cards]).get(cards):
        raise Illegal(reason)
    HandMadeRow.objects.filter(wanted_on=day).update(wanted_on=None)
    row = ask_about([cards])[cards]
    row.wanted_on = day
    row.save(update_fields=["wanted_on"])
    log.record(user_id, FeaturedPuzzle(date=day), "Gave it a hand-made row.")
    _place(row)


@transaction.atomic
def release(user_id: int, day: date, *, seen: str) -> None:
    lock_schedule()
    _require_as_seen(day, seen)
    HandMadeRow.objects.filter(wanted_on=day).delete()
    remove_featured(day)
    log.record(user_id, FeaturedPuzzle(date=day), "Handed it back to the scheduler.")
    wake(FILL_TASK)


@transaction.atomic
def record_search(row: HandMadeRow) -> None:
    """Store what the solver found, and give the row the day that it wants by now."""
    lock_schedule()
    stored = HandMadeRow.objects.filter(pk=row.pk)
    if stored.update(chance=row.chance, line=row.line, problem=row.problem):
        _place(stored.get())


def forget_old_rows() -> None:
    """One that failed to get its day is kept until then, for the calendar to say so."""
    old = HandMadeRow.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR)
    old.exclude(wanted_on__gte=today()).delete()


def _require_as_seen(day: date, seen: str) -> None:
    require_changeable(day)
    if seen != chosen_row(day):
        raise Illegal(CHANGED)


def _place(row: HandMadeRow) -> None:
    if row.wanted_on is None or row.chance is None or row.problem:
        return
    stored = HandMadeRow.objects.filter(pk=row.pk)
    if row.wanted_on <= today():
        # The row itself is sound, and may have another day.
        stored.update(wanted_on=None)
    elif add_featured(row.wanted_on, row.cards, row.line, row.chance, is_hand_made=True):
        stored.update(wanted_on=None)
    else:
        stored.update(problem=USED)
