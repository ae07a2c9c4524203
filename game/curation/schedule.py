"""Every change that a curator makes to the schedule.

Each takes the `stamp` of the day as the curator saw it, and is refused if somebody has changed
that day since. A daily's row is replaced, never pointed at other cards, so that even in the
instant of midnight a game cannot end up on a daily whose cards it does not have.
"""

from datetime import date, timedelta
from hashlib import sha256

from django.db import transaction

from game.common.refusals import Illegal, Refusal
from game.common.waking import wake
from game.curation import log
from game.curation.log import say
from game.curation.models import Candidate
from game.deals.dailies import lock_schedule
from game.deals.days import today
from game.deals.models import Daily, Deal
from game.rules import Level

YEARS_AHEAD = 10
IN_OTHER_USE = "used for practice or another kind of game"
"""It never says which: the cards of a coming race or puzzle are no curator's to know."""
UNTOUCHED = ""
"""In place of a stamp: any day will do that no curator has worked on."""


def find(day: date, level: str) -> Daily | None:
    return Daily.objects.select_related("deal").filter(date=day, level=level).first()


def stamp(daily: Daily | None) -> str:
    if daily is None:
        return UNTOUCHED
    return sha256(repr((daily.deal_id, daily.title, daily.note)).encode()).hexdigest()[:16]


def require_changeable(day: date) -> None:
    if day <= today():
        raise Illegal(f"{say(day)} has begun, so its cards cannot change.")
    if day > today() + timedelta(days=366 * YEARS_AHEAD):
        raise Illegal(f"{say(day)} is more than {YEARS_AHEAD} years away. Check the year.")


@transaction.atomic
def choose(
    user_id: int, deal: Deal, day: date, *, seen: str = UNTOUCHED, title: str | None = None
) -> Daily:
    """Make a candidate the daily of its level, in place of whatever the curator saw there."""
    lock_schedule()
    candidate = _schedulable(deal)
    require_changeable(day)
    old = _as_seen(day, candidate.deal.level, seen)
    title, note = candidate.title if title is None else title, candidate.note
    if old:
        title, note = title or old.title, note or old.note
        _take_off(user_id, old, f"Replaced on {say(day)}.")
    Candidate.objects.filter(deal=deal).update(rejected=False, wanted_on=None, problem="")
    log.record(user_id, deal, f"Scheduled for {say(day)}{f' as “{title}”' if title else ''}.")
    return _put(candidate.deal, day, title, note)


@transaction.atomic
def swap(user_id: int, level: Level, seen: dict[date, str]) -> list[Daily]:
    """Exchange the deals of two days, with their titles and notes. Both then count as chosen."""
    lock_schedule()
    if len(seen) != 2:
        raise Illegal("Choose another day to swap with.")
    first, second = (_movable(day, level, stamp) for day, stamp in seen.items())
    Daily.objects.filter(pk__in=[first.pk, second.pk]).delete()
    moved = []
    for old, day in [(first, second.date), (second, first.date)]:
        log.record(user_id, old.deal, f"Swapped from {say(old.date)} to {say(day)}.")
        moved.append(_put(old.deal, day, old.title, old.note))
    return moved


@transaction.atomic
def release(user_id: int, day: date, level: Level, *, seen: str) -> None:
    """Hand a day back to the scheduler, which deals it afresh."""
    lock_schedule()
    _take_off(user_id, _movable(day, level, seen), f"Taken off {say(day)}.")
    wake("game.deals.tasks.fill_dailies")


@transaction.atomic
def retitle(user_id: int, day: date, level: str, title: str, note: str, *, seen: str) -> None:
    """A coming day with a title counts as chosen, so that no bulk change takes it."""
    lock_schedule()
    daily = _as_seen(day, level, seen)
    if daily is None:
        raise Illegal(f"{say(day)} has no deal yet.")
    changes = [
        f"{name} from “{old}” to “{new}”" if old else f"{name} to “{new}”"
        for name, old, new in [("title", daily.title, title), ("note", daily.note, note)]
        if old != new
    ]
    if changes:
        daily.title, daily.note = title, note
        daily.curated = daily.curated or not daily.has_begun
        daily.save(update_fields=["title", "note", "curated"])
        log.record(user_id, daily.deal, f"On {say(day)}, changed the {' and '.join(changes)}.")


def _as_seen(day: date, level: str, seen: str) -> Daily | None:
    daily = find(day, level)
    if stamp(daily) == seen:
        return daily
    if daily and seen == UNTOUCHED:
        if not (daily.curated or daily.title or daily.note):
            return daily
        raise Illegal(
            f"A curator has already chosen {say(day)}. Look at that day, or pick another."
        )
    raise Illegal(f"Somebody changed {say(day)} while you were working. Look at it and try again.")


def _movable(day: date, level: Level, seen: str) -> Daily:
    require_changeable(day)
    daily = _as_seen(day, level, seen)
    if daily is None:
        raise Illegal(f"{say(day)} has no deal yet.")
    return daily


def _schedulable(deal: Deal) -> Candidate:
    """The deal as it stands now that the schedule is locked, not as the caller last read it."""
    deal = Deal.objects.get(pk=deal.pk)
    if deal.use != Deal.Use.RESERVED:
        raise Illegal(f"This deal is {IN_OTHER_USE}, so it cannot be a daily.")
    if daily := Daily.objects.filter(deal=deal).first():
        raise Illegal(f"This deal is already the daily of {say(daily.date)}.")
    if deal.state == Deal.State.WAITING:
        raise Illegal("The solver has not finished with this deal.")
    if deal.state == Deal.State.FAILED:
        raise Illegal("The solver failed on this deal. Import it again for another try.")
    if deal.state != Deal.State.SOLVED or not _line_wins(deal):
        level = deal.get_level_display()
        raise Illegal(
            f"The solver found no way to win this deal at {level}, so it cannot be a daily."
        )
    candidate = Candidate.objects.filter(deal=deal).first() or Candidate()
    if candidate.rejected:
        raise Illegal("This deal has been rejected. Restore it first.")
    candidate.deal = deal
    return candidate


def _line_wins(deal: Deal) -> bool:
    try:
        return len(deal.row.replay(deal.solution)) == deal.goal
    except Refusal:
        return False


def _put(deal: Deal, day: date, title: str, note: str) -> Daily:
    return Daily.objects.create(
        date=day, level=deal.level, deal=deal, curated=True, title=title, note=note
    )


def _take_off(user_id: int, daily: Daily, message: str) -> None:
    """A chosen deal is a candidate again. An automatic one, which nobody wanted, is rejected."""
    kept = {"title": daily.title, "note": daily.note, "rejected": not daily.curated}
    Candidate.objects.update_or_create(deal_id=daily.deal_id, defaults=kept)
    log.record(user_id, daily.deal, message)
    daily.delete()
