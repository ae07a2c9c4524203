"""From ticked candidates to a day for each, shown before anything changes."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from common.figures import count
from common.form_keys import once_per_form
from common.refusals import Refusal
from game.curation import planning, week
from game.curation.log import say
from game.curation.models import Candidate
from game.curation.pages.calendar import calendar_url
from game.curation.pages.candidates import PAGE_SIZE, TickedForm
from game.curation.pages.common import curator_id, page, warn_about
from game.curation.pages.fields import DayField, Form, TextField
from game.deals.models import TITLE_LENGTH, Deal

MOST_HOLES_NAMED = 10
_TITLES = "plan_titles"
"""In the session: titles typed before a new layout, which are too long for its address."""


class LayoutForm(Form):
    start = DayField(label="From", required=False)
    spread = forms.ChoiceField(
        label="Put them on",
        choices=[
            ("", "Days that suit their difficulty"),
            ("every", "Every free day"),
            ("order", "Every free day, in order"),
        ],
        required=False,
    )

    @property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        start = self.cleaned_data.get("start") or planning.tomorrow()
        return {"start": start, "spread": self.cleaned_data.get("spread", "")}


class SeriesForm(Form):
    series = TextField(
        label="Series title",
        max_length=TITLE_LENGTH,
        required=False,
        help_text="For each deal with no title below. Days that share a title are a series.",
    )


class PlacementForm(Form):
    day = DayField()
    title = TextField(max_length=TITLE_LENGTH, required=False)

    def __init__(self, candidate: Candidate, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, prefix=str(candidate.pk), **kwargs)
        self.candidate = candidate
        self.fields["day"].widget.attrs["aria-label"] = f"Day for {candidate.deal}"
        self.fields["title"].widget.attrs.update(
            {"aria-label": f"Title for {candidate.deal}", "placeholder": "Title (optional)"}
        )

    @property
    def day_given(self) -> date | None:
        day: date | None = (self.cleaned_data if self.is_bound else self.initial).get("day")
        return day

    @property
    def warning(self) -> str:
        return week.warning(self.candidate.deal, self.day_given) if self.day_given else ""


@require_http_methods(["GET", "HEAD", "POST"])
@once_per_form
def plan(request: HttpRequest) -> HttpResponse:
    """The page that lays deals on days. Each layout has an address, so Back and reload work."""
    data = request.POST if request.method == "POST" else request.GET
    ticked, layout = TickedForm(data).ticked(), LayoutForm(data).chosen
    if not 0 < len(ticked) <= PAGE_SIZE or any(c.deal.state != Deal.State.SOLVED for c in ticked):
        messages.error(request, f"Tick between 1 and {PAGE_SIZE} solved deals first.")
        return redirect("admin:candidates")
    if request.method != "POST":
        return _propose(request, ticked, layout)
    if "confirm" in data:
        if data.get("laid_out", urlencode(layout)) == urlencode(layout):
            return _confirm(request, ticked, layout)
        messages.warning(
            request,
            "Nothing is scheduled yet. You changed the layout, so check the new days first.",
        )
    names = ["series", *(f"{candidate.pk}-title" for candidate in ticked)]
    request.session[_TITLES] = {name: data[name][:TITLE_LENGTH] for name in names if name in data}
    query = urlencode({"deal": [candidate.pk for candidate in ticked], **layout}, doseq=True)
    return redirect(f"{reverse('admin:plan')}?{query}")


def _propose(
    request: HttpRequest, ticked: list[Candidate], layout: Mapping[str, Any]
) -> HttpResponse:
    waiting = [candidate for candidate in ticked if not candidate.deal.daily]
    titles = request.session.get(_TITLES, {})
    rows = [
        PlacementForm(c, initial={"day": day, "title": titles.get(f"{c.pk}-title", c.title)})
        for c, day in planning.propose(waiting, layout["start"], layout["spread"])
    ]
    return _page(request, layout, rows, scheduled=len(ticked) - len(waiting))


def _confirm(
    request: HttpRequest, ticked: list[Candidate], layout: Mapping[str, Any]
) -> HttpResponse:
    rows = [PlacementForm(candidate, request.POST) for candidate in ticked]
    rows.sort(key=lambda row: row["day"].value() or "")
    problem = "Nothing was scheduled. Mend the marked deals and try again."
    series = SeriesForm(request.POST)
    if all([form.is_valid() for form in (series, *rows)]):  # noqa: C419 (each needs its errors)
        for row in rows:
            row.cleaned_data["title"] = row.cleaned_data["title"] or series.cleaned_data["series"]
        try:
            return _carry_out(request, rows)
        except planning.PlanRefused as refusal:
            for row in rows:
                if reason := refusal.reasons.get(row.candidate.pk):
                    row.add_error("day", reason)
        except Refusal as refusal:
            problem = str(refusal)
    messages.error(request, problem)
    return _page(request, layout, rows, status=400)


def _carry_out(request: HttpRequest, rows: list[PlacementForm]) -> HttpResponse:
    placements = [planning.Placement(row.candidate.deal, **row.cleaned_data) for row in rows]
    dailies = planning.carry_out(curator_id(request), placements)
    request.session.pop(_TITLES, None)
    first, last = min(p.day for p in placements), max(p.day for p in placements)
    when = f"for {say(first)}" if first == last else f"from {say(first)} to {say(last)}"
    messages.success(request, f"Scheduled {count(len(dailies), 'deal')} {when}.")
    for holes in _holes(rows, first):
        messages.warning(request, holes)
    warn_about(request, dailies)
    return redirect(calendar_url(first))


def _holes(rows: list[PlacementForm], start: date) -> list[str]:
    planned = [(row.day_given, row.candidate.deal.level) for row in rows if row.day_given]
    notices = []
    for level, days in planning.holes(planned, start).items():
        named = ", ".join(f"{day.day} {day:%b}" for day in days[:MOST_HOLES_NAMED])
        more = " and more" if len(days) > MOST_HOLES_NAMED else ""
        notices.append(
            f"This skips {count(len(days), f'{level.label} day')}, which the scheduler deals: "
            f"{named}{more}."
        )
    return notices


def _page(
    request: HttpRequest,
    layout: Mapping[str, Any],
    rows: list[PlacementForm],
    scheduled: int = 0,
    status: int = 200,
) -> HttpResponse:
    context = {
        "layout": LayoutForm(initial=layout),
        "laid_out": urlencode(layout),
        "series": SeriesForm(request.POST or None, initial=request.session.get(_TITLES)),
        "rows": rows,
        "holes": _holes(rows, layout["start"]) if len(rows) > 1 else [],
        "scheduled": scheduled,
    }
    title = f"Schedule {count(len(rows), 'deal')}" if rows else "Already scheduled"
    return page(request, "plan", title, context, status)
