"""One day of one level: its title and note, and the ways to change its deal."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from common.form_keys import once_per_form
from common.refusals import Illegal, Refusal
from game.curation import log, planning, schedule
from game.curation.candidates import all_candidates
from game.curation.log import say
from game.curation.models import Candidate, Stage
from game.curation.pages.calendar import calendar_url
from game.curation.pages.common import curator_id, page, warn_about
from game.curation.pages.fields import FIRST_DAY, LAST_DAY, DayField, Form, TextField
from game.curation.slots import slots
from game.curation.words import Edits, words_of
from game.deals.days import today
from game.deals.models import NOTE_LENGTH, TITLE_LENGTH, Daily
from game.rules import Level
from game.solver.bands import WEEKDAYS

MOST_CHOICES = 200


class TextForm(Form):
    title = TextField(max_length=TITLE_LENGTH, required=False)
    note = TextField(
        max_length=NOTE_LENGTH, required=False, widget=forms.Textarea(attrs={"rows": 3})
    )


@require_safe
def show(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    _require_in_range(day)
    return _page(request, day, level)


def _button(
    action: Callable[[HttpRequest, date, Level, str, Edits], HttpResponse],
) -> Callable[..., HttpResponse]:
    """A view for one button of the page's form. Each also saves the words that were typed."""

    @require_POST
    @once_per_form
    @wraps(action)
    def view(request: HttpRequest, day: date, level: Level) -> HttpResponse:
        _require_in_range(day)
        seen, form = request.POST.get("seen", schedule.UNTOUCHED), TextForm(request.POST)
        if not form.is_valid():
            return _page(request, day, level, {"form": form, "seen": seen}, 400)
        edits = schedule.edits_since(seen, _typed(request))
        try:
            with transaction.atomic():
                return action(request, day, level, seen, edits)
        except Refusal as refusal:
            return _refuse(request, day, level, refusal, seen, edits)

    return view


def _typed(request: HttpRequest) -> Edits:
    form = TextForm(request.POST)
    form.is_valid()
    return {name: text for name, text in form.cleaned_data.items() if name in request.POST}


@_button
def retitle(request: HttpRequest, day: date, level: Level, seen: str, edits: Edits) -> HttpResponse:
    now, typed = words_of(day, level), _typed(request)
    if now.edited(edits) != now:
        schedule.retitle(curator_id(request), day, level, edits, seen=seen)
    elif now.edited(typed) != now:
        # The text is as the page first showed it, and a colleague has changed it since.
        form = TextForm(now.edited(typed)._asdict())
        return _page(request, day, level, {"form": form, "conflict": True}, 409)
    messages.success(request, f"Saved the title and note of {say(day)}.")
    return redirect(calendar_url(day))


@_button
def replace(request: HttpRequest, day: date, level: Level, seen: str, edits: Edits) -> HttpResponse:
    choice = forms.ModelChoiceField(Candidate.objects.filter(deal__level=level))
    try:
        candidate = choice.clean(request.POST.get("deal"))
    except forms.ValidationError:
        raise Illegal(f"Choose a {level.label} candidate from the list.") from None
    assert candidate
    if edits:
        seen = schedule.retitle(curator_id(request), day, level, edits, seen=seen, chooses=False)
    daily = schedule.choose(curator_id(request), candidate.deal, day, seen=seen)
    messages.success(request, f"{daily.deal} is now the daily of {say(day)}.")
    warn_about(request, [daily])
    return redirect("admin:day", day, level)


@_button
def swap(request: HttpRequest, day: date, level: Level, seen: str, edits: Edits) -> HttpResponse:
    text, _, other_seen = request.POST.get("other", "").partition(" ")
    try:
        other = DayField().clean(text)
    except forms.ValidationError:
        raise Illegal("Choose a day from the list.") from None
    if edits:
        seen = schedule.retitle(curator_id(request), day, level, edits, seen=seen)
    moved = schedule.swap(curator_id(request), level, {day: seen, other: other_seen})
    messages.success(request, f"Swapped the {level.label} deals of {say(day)} and {say(other)}.")
    warn_about(request, moved)
    return redirect(calendar_url(day))


@_button
def release(request: HttpRequest, day: date, level: Level, seen: str, edits: Edits) -> HttpResponse:
    if edits:
        seen = schedule.retitle(curator_id(request), day, level, edits, seen=seen, chooses=False)
    schedule.release(curator_id(request), day, level, seen=seen)
    kept = " It keeps its title and note." if any(words_of(day, level)) else ""
    messages.success(request, f"The scheduler will deal {say(day)} afresh.{kept}")
    return redirect(calendar_url(day))


def _refuse(
    request: HttpRequest, day: date, level: Level, refusal: Refusal, seen: str, edits: Edits
) -> HttpResponse:
    if not edits:
        messages.error(request, str(refusal))
        return redirect("admin:day", day, level)
    now = words_of(day, level)
    form = TextForm(now.edited(edits)._asdict())
    if seen != schedule.stamp(schedule.find(day, level), now):
        # The page shows the other curator's words beside these, so saving again is a choice.
        return _page(request, day, level, {"form": form, "conflict": True}, 409)
    messages.error(request, f"{refusal} Your words are not saved yet.")
    return _page(request, day, level, {"form": form}, refusal.status)


def _page(
    request: HttpRequest,
    day: date,
    level: Level,
    extra: dict[str, Any] | None = None,
    status: int = 200,
) -> HttpResponse:
    slot = slots(day, 1)[day][level]
    daily = slot.daily
    context: dict[str, Any] = {
        "slot": slot,
        "daily": daily,
        "back": calendar_url(day),
        "usual": WEEKDAYS[day.weekday()],
        "seen": schedule.stamp(daily, slot.words),
        "form": TextForm(initial=slot.words._asdict()) if daily or day >= today() else None,
        "changes": daily and log.history(daily.deal),
    }
    if not slot.has_begun:
        context |= {"candidates": _candidates_for(day, level), "others": _other_days(day, level)}
    title = f"{day:%A} {day.day} {day:%B %Y}"
    return page(request, "day", title, context | (extra or {}), status)


def _require_in_range(day: date) -> None:
    if not FIRST_DAY <= day <= LAST_DAY:
        raise Http404


def _candidates_for(day: date, level: Level) -> list[Candidate]:
    """The ready candidates, those that suit the day best first."""
    ready = all_candidates().filter(stage=Stage.READY, deal__level=level).order_by("-pk")
    return sorted(ready[:MOST_CHOICES], key=lambda c: planning.distance(c.deal, day))


def _other_days(day: date, level: Level) -> list[tuple[Daily, str]]:
    coming = Daily.objects.filter(level=level, date__gt=today()).exclude(date=day)
    nearest = sorted(coming.select_related("deal"), key=lambda daily: abs(daily.date - day))
    by_date = sorted(nearest[:MOST_CHOICES], key=lambda daily: daily.date)
    return [(daily, schedule.stamp(daily)) for daily in by_date]
