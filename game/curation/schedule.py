"""Every change that a curator makes to the schedule.

A title and note stay with their day, except in a swap. Each change takes the `stamp` of the day as
the curator saw it, and is refused if somebody has changed that day since. A daily's row is
replaced, never pointed at other cards, so that even in the instant of midnight a game cannot end up
on a daily whose cards it does not have.
"""

from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction

from common.edits import require_as_seen
from common.refusals import Illegal, Refusal
from common.waking import wake
from game.curation import log
from game.curation.log import say
from game.curation.models import Candidate
from game.curation.sheets.marks import digest
from game.curation.words import Edits, Words, words_of
from game.deals.dailies import add_daily, lock_schedule, remove_daily, set_pending_title
from game.deals.days import today
from game.deals.models import Daily, Deal, PendingTitle
from game.rules import Level

YEARS_AHEAD = 10
IN_OTHER_USE = "used for practice or another kind of game"
"""It never says which: the cards of a coming race or puzzle are no curator's to know."""
UNTOUCHED = ""
"""In place of a stamp: any day will do whose deal no curator has chosen."""


class Move(NamedTuple):
    daily: Daily
    day: date
    carries_words: bool = True


def find(day: date, level: str) -> Daily | None:
    return Daily.objects.select_related("deal").filter(date=day, level=level).first()


def stamp(daily: Daily | None, kept: Words | None = None) -> str:
    """The day's deal, title and note. A day with no daily has only the words kept for it."""
    words = Words(daily.title, daily.note) if daily else kept or Words()
    return "-".join([str(daily.deal_id) if daily else "", *map(digest, words)])


def edits_since(seen: str, typed: Edits) -> Edits:
    """What the curator changed, of the words on a page with this stamp."""
    shown = dict(zip(Words._fields, seen.split("-")[1:], strict=False))
    return {name: text for name, text in typed.items() if digest(text) != shown.get(name)}


def require_changeable(day: date) -> None:
    if day <= today():
        raise Illegal(f"{say(day)} has begun, so its cards cannot change.")
    if day > today() + timedelta(days=366 * YEARS_AHEAD):
        raise Illegal(f"{say(day)} is more than {YEARS_AHEAD} years away. Check the year.")


@transaction.atomic
def choose(user_id: int, deal: Deal, day: date, *, seen: str = UNTOUCHED) -> Daily:
    """Make a candidate the daily of its level, in place of whatever the curator saw there.

    Words that were uploaded with it go to the day, unless the day has words of its own.
    """
    lock_schedule()
    candidate = _schedulable(deal)
    require_changeable(day)
    level, brought = candidate.deal.level, Words(candidate.title, candidate.note)
    if old := _as_seen(day, level, seen):
        _take_off(user_id, old, f"Replaced on {say(day)}.")
    stored = Candidate.objects.filter(deal=deal)
    stored.update(rejected=False, wanted_on=None, problem="")
    if any(brought) and not any(words_of(day, level)):
        set_pending_title(day, level, *brought)
        stored.update(title="", note="")
    daily = add_daily(day, candidate.deal, curated=True)
    named = f" as “{daily.title}”" if daily.title else ""
    log.record(user_id, deal, f"Scheduled for {say(day)}{named}.")
    return daily


@transaction.atomic
def swap(user_id: int, level: Level, seen: dict[date, str]) -> list[Daily]:
    """Exchange the deals of two days, with their titles and notes. Both then count as chosen."""
    lock_schedule()
    if len(seen) != 2:
        raise Illegal("Choose another day to swap with.")
    first, second = (_movable(day, level, stamp) for day, stamp in seen.items())
    return move(user_id, [Move(first, second.date), Move(second, first.date)], "Swapped")


def move(user_id: int, moves: list[Move], verb: str = "Moved") -> list[Daily]:
    """Give dailies other days, all at once. The caller has locked the schedule and checked them."""
    for daily, _, carries_words in moves:
        remove_daily(daily)
        if carries_words:
            set_pending_title(daily.date, daily.level, "", "")
    moved = []
    for daily, day, carries_words in moves:
        if old := find(day, daily.level):
            _take_off(user_id, old, f"Replaced on {say(day)}.")
        if carries_words:
            set_pending_title(day, daily.level, daily.title, daily.note)
        log.record(user_id, daily.deal, f"{verb} from {say(daily.date)} to {say(day)}.")
        moved.append(add_daily(day, daily.deal, curated=True))
    return moved


@transaction.atomic
def release(user_id: int, day: date, level: Level, *, seen: str) -> None:
    """Hand a day back to the scheduler, which deals it afresh under the same words."""
    lock_schedule()
    _take_off(user_id, _movable(day, level, seen), f"Taken off {say(day)}.")
    wake("game.deals.tasks.fill_dailies")


@transaction.atomic
def retitle(
    user_id: int, day: date, level: str, edits: Edits, *, seen: str, chooses: bool = True
) -> str:
    """Change a day's words, and return its new stamp."""
    lock_schedule()
    if _as_seen(day, level, seen) is None and day < today():
        raise Illegal(f"There was no daily on {say(day)}.")
    reword(user_id, day, level, edits, chooses=chooses)
    return stamp(find(day, level), words_of(day, level))


def reword(user_id: int, day: date, level: str, edits: Edits, *, chooses: bool = True) -> None:
    """As `retitle`, for a caller that has locked the schedule and checked the day.

    Words may be about the cards, so a coming deal then counts as chosen, and no bulk change takes
    it. Pass `chooses=False` for a deal that is about to leave the day.
    """
    old = words_of(day, level)
    new = old.edited(edits)
    if new == old:
        return
    changes = " and ".join(
        f"{name} from “{was}” to “{now}”" if was else f"{name} to “{now}”"
        for name, was, now in zip(Words._fields, old, new, strict=True)
        if was != now
    )
    subject: Deal | PendingTitle
    if daily := find(day, level):
        daily.title, daily.note = new
        daily.curated = daily.curated or (chooses and not daily.has_begun)
        daily.save(update_fields=["title", "note", "curated"])
        subject = daily.deal
    else:
        set_pending_title(day, level, *new)
        subject = PendingTitle(date=day, level=level)
    log.record(user_id, subject, f"On {say(day)}, changed the {changes}.")


def _as_seen(day: date, level: str, seen: str) -> Daily | None:
    daily = find(day, level)
    is_automatic = not (daily and daily.curated)
    if seen == UNTOUCHED:
        if is_automatic:
            return daily
        raise Illegal(
            f"A curator has already chosen {say(day)}. Look at that day, or pick another."
        )
    words = words_of(day, level)
    # The scheduler may have filled a day that was empty, which undoes nobody's work.
    if not (is_automatic and seen == stamp(None, words)):
        require_as_seen(seen, stamp(daily, words), say(day))
    return daily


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


def _take_off(user_id: int, daily: Daily, message: str) -> None:
    """A chosen deal is a candidate again. An automatic one, which nobody wanted, is rejected."""
    candidate, _ = Candidate.objects.get_or_create(deal_id=daily.deal_id)
    candidate.rejected = not daily.curated
    # A copy of the day's words would follow the deal to its next day.
    for name in Words._fields:
        if getattr(candidate, name) == getattr(daily, name):
            setattr(candidate, name, "")
    candidate.save()
    log.record(user_id, daily.deal, message)
    remove_daily(daily)
