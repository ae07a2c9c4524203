"""A day's puzzle, and the row of a curator's own that can take its place."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from common.form_keys import once_per_form
from common.refusals import Refusal
from game.curation import hand_made
from game.curation.log import say
from game.curation.pages.calendar import calendar_url
from game.curation.pages.common import curator_id, page
from game.curation.pages.fields import FIRST_DAY, LAST_DAY, Form
from game.curation.sheets.cards import read_puzzle
from game.deals.days import today
from game.featured.models import FeaturedPuzzle, HandMadeRow


class RowForm(Form):
    cards = forms.CharField(
        label="5 to 18 cards, from left to right",
        required=False,
        widget=forms.TextInput(attrs={"placeholder": "AS 10H 7C …", "spellcheck": "false"}),
    )


class RangeForm(Form):
    first = forms.IntegerField(min_value=0, max_value=2**62, required=False)
    last = forms.IntegerField(min_value=0, max_value=2**62, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@once_per_form
def puzzle(request: HttpRequest, day: date) -> HttpResponse:
    if not FIRST_DAY <= day <= LAST_DAY:
        raise Http404
    wanted = HandMadeRow.objects.filter(wanted_on=day).first()
    form = RowForm(initial={"cards": wanted.cards if wanted else hand_made.chosen_row(day)})
    if request.method == "POST" and (form := RowForm(request.POST)).is_valid():
        try:
            return _change(request, day, form.cleaned_data["cards"])
        except Refusal as refusal:
            form.add_error("cards", str(refusal))
    context: dict[str, Any] = {
        "day": day,
        "featured": FeaturedPuzzle.objects.filter(date=day).select_related("deal").first(),
        "wanted": wanted,
        "has_begun": day <= today(),
        "form": form,
        "seen": hand_made.chosen_row(day),
        "back": calendar_url(day),
    }
    title = f"{day:%A} {day.day} {day:%B %Y}"
    return page(request, "puzzle", title, context, 400 if form.errors else 200)


def _change(request: HttpRequest, day: date, cards: str) -> HttpResponse:
    seen = request.POST.get("seen", "")
    if "release" in request.POST:
        hand_made.release(curator_id(request), day, seen=seen)
        messages.success(request, f"The scheduler will deal the puzzle of {say(day)} afresh.")
        return redirect(calendar_url(day))
    hand_made.choose(curator_id(request), day, str(read_puzzle(cards)), seen=seen)
    return redirect("admin:puzzle", day)


@require_safe
def verdicts(request: HttpRequest) -> HttpResponse:
    """Polled while the solver searches the rows of a day's page, or of an import's preview."""
    if not (form := RangeForm(request.GET)).is_valid():
        raise Http404
    rows = HandMadeRow.objects.filter(
        pk__range=[bound or 0 for bound in form.cleaned_data.values()]
    )
    if any(row.is_waiting for row in rows):
        return HttpResponse(status=204)
    if "reload" in request.GET:
        return HttpResponseClientRefresh()
    return render(request, "curation/_verdicts.html", {"rows": rows})
