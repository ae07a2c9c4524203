"""From ticked candidates to a day for each, shown before anything changes."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from game.common.figures import count
from game.curation import planning, week
from game.curation.log import say
from game.curation.models import Candidate
from game.curation.pages.calendar import calendar_url
from game.curation.pages.candidates import PAGE_SIZE, TickedForm
from game.curation.pages.common import curator_id, page, warn_about
from game.curation.pages.fields import DayField, Form, TextField
from game.deals.models import TITLE_LENGTH, Deal


class LayoutForm(Form):
    start = DayField(label="From", required=False)
    spread = forms.ChoiceField(
        label="Put them on",
        choices=[("", "Days that suit their difficulty"), ("every", "Every free day")],
        required=False,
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


@require_POST
def plan(request: HttpRequest) -> HttpResponse:
    ticked = TickedForm(request.POST).ticked()
    if not 0 < len(ticked) <= PAGE_SIZE or any(c.deal.state != Deal.State.SOLVED for c in ticked):
        messages.error(request, f"Tick between 1 and {PAGE_SIZE} solved deals first.")
        return redirect("admin:candidates")
    layout = LayoutForm(request.POST)
    if "confirm" not in request.POST:
        return _page(request, layout, _proposed(request, ticked, layout))
    rows = [PlacementForm(candidate, request.POST) for candidate in ticked]
    rows.sort(key=lambda row: row["day"].value() or "")
    if all([row.is_valid() for row in rows]):  # noqa: C419 (every row needs its errors)
        try:
            return _carry_out(request, rows)
        except planning.PlanRefused as refusal:
            for row in rows:
                if reason := refusal.reasons.get(row.candidate.pk):
                    row.add_error("day", reason)
    messages.error(request, "Nothing was scheduled. Mend the marked deals and try again.")
    return _page(request, layout, rows, 400)


def _proposed(
    request: HttpRequest, ticked: list[Candidate], layout: LayoutForm
) -> list[PlacementForm]:
    """Titles that the curator has typed survive a new layout."""
    layout.is_valid()
    start = layout.cleaned_data.get("start") or planning.tomorrow()
    days = planning.propose(ticked, start, skip_days=not layout.cleaned_data.get("spread"))
    return [
        PlacementForm(c, initial={"day": day, "title": request.POST.get(f"{c.pk}-title", c.title)})
        for c, day in days
    ]


def _carry_out(request: HttpRequest, rows: list[PlacementForm]) -> HttpResponse:
    placements = [planning.Placement(row.candidate.deal, **row.cleaned_data) for row in rows]
    dailies = planning.carry_out(curator_id(request), placements)
    first, last = min(p.day for p in placements), max(p.day for p in placements)
    when = f"for {say(first)}" if first == last else f"from {say(first)} to {say(last)}"
    messages.success(request, f"Scheduled {count(len(dailies), 'deal')} {when}.")
    warn_about(request, dailies)
    return redirect(calendar_url(first))


def _page(
    request: HttpRequest, layout: LayoutForm, rows: list[PlacementForm], status: int = 200
) -> HttpResponse:
    if "start" not in request.POST:
        layout = LayoutForm(initial={"start": planning.tomorrow()})
    title = f"Schedule {count(len(rows), 'deal')}"
    return page(request, "plan", title, {"layout": layout, "rows": rows}, status)
