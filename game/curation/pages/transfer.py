"""Deals in, and the schedule out."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from common.figures import count
from common.form_keys import once_per_form
from common.refusals import Illegal, Malformed, Refusal
from game.curation import exporting, importing, previewing
from game.curation.pages.calendar import calendar_url
from game.curation.pages.common import curator_id, page
from game.curation.pages.fields import DayField, Form
from game.curation.planning import tomorrow
from game.curation.sheets.dates import Order
from game.curation.sheets.files import read_file
from game.curation.sheets.proposals import MOST_DEALS, read_proposals
from game.curation.sheets.reading import read_sheet
from game.curation.steps import Effect, Preview, Step
from game.deals.models import LEVELS, Daily
from game.rules import Level

MOST_BYTES = 2 * 1024 * 1024
MOST_FAULTS_NAMED = 10
TOO_LARGE = f"That is more than 2 MB. Split it into files of at most {MOST_DEALS:,} deals."


class ImportForm(Form):
    file = forms.FileField(
        label="Upload a text, CSV or .xlsx file",
        required=False,
        widget=forms.FileInput(attrs={"data-most-bytes": MOST_BYTES, "data-too-large": TOO_LARGE}),
    )
    text = forms.CharField(
        label="Or paste the deals, one a line",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 6, "wrap": "off", "spellcheck": "false"}),
    )
    level = forms.ChoiceField(label="Level, where a line names none", choices=LEVELS)
    order = forms.ChoiceField(
        label="Dates such as 03/04/2031",
        required=False,
        choices=[
            (Order.UNKNOWN, "Follow the file, or ask me"),
            (Order.DAY_FIRST, "Day first: 3 April"),
            (Order.MONTH_FIRST, "Month first: March 4"),
        ],
    )
    confirm = forms.BooleanField(
        label="I have seen these cards, so I will play them unranked",
        error_messages={"required": "Tick this to go on."},
    )

    def source(self) -> str:
        """The text to read, whichever way it came."""
        file, text = self.cleaned_data["file"], self.cleaned_data["text"].replace("\r\n", "\n")
        if file and text.strip():
            raise Malformed("There is both a file and pasted text. Import one at a time.")
        if (file.size if file else len(text.encode())) > MOST_BYTES:
            raise Malformed(TOO_LARGE)
        text = read_file(file.read()) if file else text
        # The text is sent again from the preview, where it must still be within the limit.
        if len(text.replace("\r\n", "\n").encode()) > MOST_BYTES:
            raise Malformed(TOO_LARGE)
        return text


class ExportForm(Form):
    first = DayField(label="From")
    last = DayField(label="To")
    confirm = forms.BooleanField(
        label="Include the cards of coming days. I will play those dailies unranked.",
        required=False,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@once_per_form
def import_deals(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            return _preview_or_store(request, form)
        except Malformed as error:
            form.add_error(None, str(error))
    return page(request, "import", "Import deals", {"form": form}, 400 if form.errors else 200)


def _preview_or_store(request: HttpRequest, form: ImportForm) -> HttpResponse:
    text, level = form.source(), Level(form.cleaned_data["level"])
    sheet = read_sheet(text)
    proposals = read_proposals(sheet, Order(form.cleaned_data["order"]))
    ticked = _ticked(request)
    if seen := request.POST.get("seen"):
        try:
            stored = importing.store(
                curator_id(request), proposals, level, seen=seen, ticked=ticked
            )
            return _stored(request, *stored)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    preview = previewing.preview(curator_id(request), proposals, level)
    context: dict[str, Any] = {
        # The text comes back with the preview, so that faults can be mended on the spot.
        "form": ImportForm(initial=form.cleaned_data | {"text": text}),
        "preview": preview,
        "ticked": _still_ticked(preview, ticked, seen),
        "ignored_columns": [
            name for name in sheet.ignored_columns if name not in exporting.COLUMNS
        ],
    }
    return page(request, "preview", "Check the import", context, 409 if seen else 200)


def _ticked(request: HttpRequest) -> set[int] | None:
    """The ticked lines' numbers, or None unless the request's page listed the lines."""
    if "listed" not in request.POST:
        return None
    return {int(n) for n in request.POST.getlist("line") if n.isdecimal() and len(n) < 9}


def _still_ticked(preview: Preview, ticked: set[int] | None, seen: str | None) -> set[int]:
    """The lines to show ticked. After a refusal none is ticked anew, nor is a new conflict."""
    if ticked is None or not seen:
        return preview.unopposed
    return ticked if seen == preview.stamp else ticked & preview.unopposed


def _stored(request: HttpRequest, plan: Preview, taken: list[Step]) -> HttpResponse:
    messages.success(request, f"Imported {count(len(taken), 'line')}.")
    if unticked := len(plan.changes) - len(taken):
        messages.info(request, f"Left out {count(unticked, 'unticked line')}.")
    if faults := plan.faults:
        named = ", ".join(step.proposal.place.lower() for step in faults[:MOST_FAULTS_NAMED])
        more = " and more" if len(faults) > MOST_FAULTS_NAMED else ""
        messages.warning(
            request, f"Left out {count(len(faults), 'line')} with faults: {named}{more}."
        )
    if any(step.effect == Effect.ADD or not step.day for step in taken):
        return redirect("admin:candidates")
    return redirect(calendar_url(min(step.day for step in taken if step.day)))


@require_http_methods(["GET", "HEAD", "POST"])
def export_schedule(request: HttpRequest) -> HttpResponse:
    initial = {"first": tomorrow(), **Daily.objects.aggregate(last=Max("date"))}
    form = ExportForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        first, last, confirmed = (form.cleaned_data[name] for name in ("first", "last", "confirm"))
        try:
            data = exporting.export(curator_id(request), first, last, confirmed=confirmed)
        except Illegal as refusal:
            form.add_error(None, str(refusal))
        else:
            name = content_disposition_header(True, f"accordion-{first}-to-{last}.csv")
            return HttpResponse(
                data, "text/csv; charset=utf-8", headers={"Content-Disposition": name}
            )
    return page(
        request, "export", "Export the schedule", {"form": form}, 400 if form.errors else 200
    )
