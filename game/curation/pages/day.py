"""One day of one level: its title and note, and the ways to change its deal."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from game.common.refusals import Illegal
from game.curation import log, planning, schedule, week
from game.curation.candidates import all_candidates
from game.curation.log import say
from game.curation.models import Candidate, Stage
from game.curation.pages.calendar import calendar_url
from game.curation.pages.common import curator_id, page, warn_about
from game.curation.pages.fields import FIRST_DAY, LAST_DAY, DayField, Form, TextField
from game.curation.slots import slots
from game.deals.days import today
from game.deals.models import NOTE_LENGTH, TITLE_LENGTH, Daily
from game.rules import Level

MOST_CHOICES = 200


class TextForm(Form):
    title = TextField(max_length=TITLE_LENGTH, required=False)
    note = TextField(
        max_length=NOTE_LENGTH, required=False, widget=forms.Textarea(attrs={"rows": 3})
    )


@require_safe
def show(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    return _page(request, day, level)


@require_POST
def retitle(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    form = TextForm(request.POST)
    if not form.is_valid():
        return _page(request, day, level, {"form": form, "text_seen": _seen(request)}, 400)
    try:
        schedule.retitle(curator_id(request), day, level, **form.cleaned_data, seen=_seen(request))
    except Illegal as refusal:
        # The page shows the other curator's words beside these, so saving again is a choice.
        return _page(request, day, level, {"form": form, "conflict": refusal}, 409)
    messages.success(request, f"Saved the title and note of {say(day)}.")
    return redirect(calendar_url(day))


@require_POST
def replace(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    try:
        choice = forms.ModelChoiceField(Candidate.objects.filter(deal__level=level))
        candidate = choice.clean(request.POST.get("deal"))
        assert candidate
        daily = schedule.choose(curator_id(request), candidate.deal, day, seen=_seen(request))
    except forms.ValidationError:
        return _refuse(request, day, level, f"Choose a {level.label} candidate from the list.")
    except Illegal as refusal:
        return _refuse(request, day, level, str(refusal))
    messages.success(request, f"{daily.deal} is now the daily of {say(day)}.")
    warn_about(request, [daily])
    return redirect("admin:day", day, level)


@require_POST
def swap(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    text, _, other_seen = request.POST.get("other", "").partition(" ")
    try:
        other = DayField().clean(text)
        moved = schedule.swap(curator_id(request), level, {day: _seen(request), other: other_seen})
    except forms.ValidationError:
        return _refuse(request, day, level, "Choose a day from the list.")
    except Illegal as refusal:
        return _refuse(request, day, level, str(refusal))
    messages.success(request, f"Swapped the {level.label} deals of {say(day)} and {say(other)}.")
    warn_about(request, moved)
    return redirect(calendar_url(day))


@require_POST
def release(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    try:
        schedule.release(curator_id(request), day, level, seen=_seen(request))
    except Illegal as refusal:
        return _refuse(request, day, level, str(refusal))
    messages.success(request, f"The scheduler will deal {say(day)} afresh.")
    return redirect(calendar_url(day))


def _seen(request: HttpRequest) -> str:
    return request.POST.get("seen", schedule.UNTOUCHED)


def _refuse(request: HttpRequest, day: date, level: Level, reason: str) -> HttpResponse:
    messages.error(request, reason)
    return redirect("admin:day", day, level)


def _page(
    request: HttpRequest,
    day: date,
    level: Level,
    extra: dict[str, Any] | None = None,
    status: int = 200,
) -> HttpResponse:
    if not FIRST_DAY <= day <= LAST_DAY:
        raise Http404
    slot = slots(day, 1)[day][level]
    daily = slot.daily
    context: dict[str, Any] = {
        "slot": slot,
        "daily": daily,
        "back": calendar_url(day),
        "usual": " or ".join(week.USUAL[day.weekday()]),
        "seen": schedule.stamp(daily),
        "text_seen": schedule.stamp(daily),
        "form": daily and TextForm(initial={"title": daily.title, "note": daily.note}),
        "changes": daily and log.history(daily.deal),
    }
    if not slot.has_begun:
        context |= {"candidates": _candidates_for(day, level), "others": _other_days(day, level)}
    title = f"{day:%A} {day.day} {day:%B %Y}"
    return page(request, "day", title, context | (extra or {}), status)


def _candidates_for(day: date, level: Level) -> list[Candidate]:
    """Those that suit the day best come first."""
    ready = all_candidates().filter(stage=Stage.READY, deal__level=level).order_by("-pk")
    return sorted(ready[:MOST_CHOICES], key=lambda c: planning.distance(c.deal, day))


def _other_days(day: date, level: Level) -> list[tuple[Daily, str]]:
    coming = Daily.objects.filter(level=level, date__gt=today()).exclude(date=day)
    nearest = sorted(coming.select_related("deal"), key=lambda daily: abs(daily.date - day))
    by_date = sorted(nearest[:MOST_CHOICES], key=lambda daily: daily.date)
    return [(daily, schedule.stamp(daily)) for daily in by_date]
