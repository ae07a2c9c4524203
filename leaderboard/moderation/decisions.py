"""Moderators' decisions. Each changes one value and logs the old one, so it can be reversed."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import Profile
from accounts.profiles import profile_of
from common.edits import require_as_seen
from common.refusals import Illegal, Malformed, NotAllowed
from game.deals.days import today
from game.play.models import Entry
from game.runs.models import Run
from leaderboard.leagues.counting import follow_decision
from leaderboard.moderation.models import Decision, Flag, Report
from leaderboard.profiles.records import decisions_in_force
from leaderboard.seasons.standings import recount

Kind = Decision.Kind
MODERATE = "leaderboard.moderate"
BANNED = "banned"
ABOUT_RESULTS = (Kind.CLEAR, Kind.VOID)
RUNS_WAIT = timedelta(days=7)


@transaction.atomic
def report_name(reporter_id: int, user: AbstractUser, reason: str) -> bool:
    """Whether their report now waits for a moderator. It does not if the name was kept after it."""
    if reporter_id == user.pk:
        raise Illegal("That is your own name.")
    lock_accounts(reporter_id, user.pk)
    report = Report.objects.get_or_create(
        user_id=user.pk, reporter_id=reporter_id, name=user.username, defaults={"reason": reason}
    )[0]
    if report.settled_by and report.settled_by.kind != Kind.KEEP:
        # The name was taken away, and has come back.
        report.settled_by, report.reason, report.at = None, reason, timezone.now()
        report.save()
    return report.settled_by is None


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(settled_by=None)


def reported_users() -> QuerySet[Any]:
    return get_user_model().objects.filter(pk__in=open_reports().values("user")).order_by("pk")


def held_flags() -> QuerySet[Flag]:
    return Flag.objects.filter(state=Flag.State.HELD).order_by("raised_at", "pk")


def held_runs() -> QuerySet[Run]:
    """Those of accounts, the latest first. One that is not over could be held again."""
    held = Run.objects.filter(is_too_fast=True, ends_at__lte=timezone.now())
    return held.exclude(player__user=None).select_related("player__user").order_by("-ends_at")


def recently_held_runs() -> QuerySet[Run]:
    """A Run that nobody clears stays held, so it leaves the queue by itself."""
    return held_runs().filter(day__gt=today() - RUNS_WAIT)


def clear_run(moderator: AbstractUser, run: Run) -> Decision:
    assert run.player.user_id
    about = {"user_id": run.player.user_id, "run": run}
    return _decide(moderator, Decision(kind=Kind.CLEAR, after=Flag.State.CLEARED, **about))


def clear(
    moderator: AbstractUser, entry: Entry, note: str = "", seen: str | None = None
) -> Decision:
    return _decide(moderator, _about(entry, Kind.CLEAR, Flag.State.CLEARED, note), seen)


def void(
    moderator: AbstractUser, entry: Entry, note: str = "", seen: str | None = None
) -> Decision:
    return _decide(moderator, _about(entry, Kind.VOID, Flag.State.VOID, note), seen)


def rename(
    moderator: AbstractUser, user_id: int, name: str, note: str = "", seen: str | None = None
) -> Decision:
    return _decide(
        moderator, Decision(kind=Kind.RENAME, user_id=user_id, after=name, note=note), seen
    )


def keep_name(
    moderator: AbstractUser, user_id: int, note: str = "", seen: str | None = None
) -> Decision:
    return _decide(moderator, Decision(kind=Kind.KEEP, user_id=user_id, note=note), seen)


def ban(moderator: AbstractUser, user_id: int, note: str = "") -> Decision:
    return _decide(moderator, Decision(kind=Kind.BAN, user_id=user_id, after=BANNED, note=note))


@transaction.atomic
def reverse(moderator: AbstractUser, decision: Decision, note: str = "") -> Decision:
    """Put back what was there, and the reports that it settled."""
    lock_accounts(moderator.pk, decision.user_id)
    if decision.reverses_id or Decision.objects.filter(reverses=decision).exists():
        raise Illegal("That has been reversed already.")
    if decision.kind != Kind.KEEP and _is_overtaken(decision):
        raise Illegal("That has been changed again since. Reverse the later decision first.")
    reversal = Decision(
        kind=decision.kind,
        user_id=decision.user_id,
        entry=decision.entry,
        run=decision.run,
        after=decision.before,
        note=note,
        reverses=decision,
    )
    _decide(moderator, reversal)
    decision.reports.update(settled_by=None)
    return reversal


def _is_overtaken(decision: Decision) -> bool:
    """Later decisions may have brought the value back, and an admin renames without making one."""
    later = decisions_in_force(decision.user_id).filter(
        pk__gt=decision.pk, entry=decision.entry, run=decision.run
    )
    if decision.kind not in ABOUT_RESULTS:
        later = later.filter(kind=decision.kind)
    return later.exists() or _current(decision) != decision.after


def _about(entry: Entry, kind: Kind, state: Flag.State, note: str) -> Decision:
    assert entry.user_id
    return Decision(kind=kind, user_id=entry.user_id, entry=entry, after=state, note=note)


@transaction.atomic
def _decide(moderator: AbstractUser, decision: Decision, seen: str | None = None) -> Decision:
    """`seen` is the result's state, or the player's name, as the moderator's page showed it."""
    lock_accounts(moderator.pk, decision.user_id)
    _require_authority(moderator, decision)
    if decision.entry:
        require_as_seen(seen, _current(decision), "the decision on this result")
    else:
        require_as_seen(seen, decision.user.username, "this player’s name")
    reports = open_reports().filter(user=decision.user_id)
    decision.moderator_id, decision.before = moderator.pk, _current(decision)
    if decision.kind == Kind.KEEP:
        if not decision.reverses and not reports:
            raise Illegal("Those reports have been settled already.")
    elif decision.before == decision.after:
        raise Illegal("That is so already.")
    if decision.entry_id:
        entries = Entry.results.values("piles", "takebacks", "seconds")
        decision.figures = entries.get(pk=decision.entry_id)
    _apply(decision)
    decision.save()
    if decision.kind not in ABOUT_RESULTS and not decision.reverses:
        reports.update(settled_by=decision)
    if decision.entry or decision.kind == Kind.BAN:
        recount([decision.user_id])
        follow_decision(decision.user_id, decision.entry.daily.date if decision.entry else None)
    return decision


def _require_authority(moderator: AbstractUser, decision: Decision) -> None:
    """An administrator may be the site's only staff, so nothing is kept from one."""
    if moderator.is_superuser:
        return
    if decision.user_id == moderator.pk:
        raise NotAllowed("Another moderator must decide about you and your results.")
    # A name is also what one signs in with, so a rename could lock an administrator out.
    if decision.kind in (Kind.RENAME, Kind.BAN) and decision.user.is_staff:
        raise NotAllowed("Only an administrator can rename or ban a member of staff.")


def _current(decision: Decision) -> str:
    """The value that this kind of decision changes, as it stands now."""
    if decision.run_id:
        is_held = Run.objects.get(pk=decision.run_id).is_too_fast
        return Flag.State.HELD if is_held else Flag.State.CLEARED
    if decision.kind in ABOUT_RESULTS:
        flag = Flag.objects.filter(entry=decision.entry).first()
        return flag.state if flag else ""
    if decision.kind == Kind.RENAME:
        return get_user_model().objects.get(pk=decision.user_id).username
    if decision.kind == Kind.BAN:
        return BANNED if profile_of(decision.user_id).banned else ""
    return ""


def _apply(decision: Decision) -> None:
    if decision.run_id:
        Run.objects.filter(pk=decision.run_id).update(is_too_fast=decision.after == Flag.State.HELD)
    elif decision.entry and decision.after:
        Flag.objects.update_or_create(entry=decision.entry, defaults={"state": decision.after})
    elif decision.entry:
        Flag.objects.filter(entry=decision.entry).delete()
    elif decision.kind == Kind.BAN:
        banned = decision.after == BANNED
        Profile.objects.update_or_create(user_id=decision.user_id, defaults={"banned": banned})
    elif decision.kind == Kind.RENAME:
        decision.after = _set_name(decision.user_id, decision.after)


def _set_name(user_id: int, name: str) -> str:
    user = get_user_model().objects.get(pk=user_id)
    user.username = name
    try:
        user.full_clean(exclude=["password"])
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
    user.save()
    return user.username
