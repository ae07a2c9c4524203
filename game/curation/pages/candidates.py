from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING, trigger_client_event

from common.figures import count
from common.form_keys import once_per_form
from common.refusals import Malformed, Refusal
from game.curation import candidates
from game.curation.models import Candidate, Stage
from game.curation.pages.common import curator_id, page
from game.curation.pages.fields import Form
from game.curation.sheets.proposals import read_clue
from game.curation.sheets.text import keyword
from game.deals.models import DIFFICULTIES, LEVELS, chance_of
from game.rules import DAILY_LEVELS, RANK_NAMES, Level
from game.solver.bands import FINDABLE

PAGE_SIZE = 100
_CHANCES = ("first_chance", "last_chance")
SORTS = {"": "-pk", "oldest": "pk", "easiest": "-chance", "hardest": "chance"}


class AskForm(Form):
    size = forms.IntegerField(
        label="Deals a level", initial=31, min_value=1, max_value=candidates.MOST_AT_ONCE
    )
    level = forms.ChoiceField(choices=[("", "Both"), *LEVELS], required=False)
    difficulty = forms.ChoiceField(choices=[("", "Follow the week"), *DIFFICULTIES], required=False)
    clues = forms.CharField(
        label="Classic’s clues, in order",
        required=False,
        max_length=200,
        widget=forms.TextInput({"placeholder": "Kings, Queens, Jacks"}),
    )
    first_chance = forms.IntegerField(label="First chance of a win, %", required=False)
    last_chance = forms.IntegerField(label="Last chance, %", required=False)

    def clean_clues(self) -> str:
        words = [
            word
            for word in keyword(self.cleaned_data["clues"]).split()
            if word not in {"then", "and"}
        ]
        try:
            clues = "".join(map(read_clue, words))
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None
        if len(clues) > len(RANK_NAMES):
            raise forms.ValidationError(f"Name at most {len(RANK_NAMES)}.")
        return clues

    def clean(self) -> dict[str, Any]:
        asked = self.cleaned_data
        chances = [each for name in _CHANCES if (each := asked.get(name)) is not None]
        if asked.get("clues") and asked.get("level") == Level.RELAXED:
            raise forms.ValidationError("Only Classic deals are chosen for a clue.")
        # The two levels' chances are far apart, so a wish with no level is for Classic.
        if (chances or asked.get("clues")) and not asked.get("level"):
            asked["level"] = Level.CLASSIC
        if chances:
            low, high = (round(100 * each) for each in FINDABLE[Level(asked["level"])])
            if not low <= min(chances) <= max(chances) <= high:
                raise forms.ValidationError(
                    f"Ask for chances from {low}% to {high}% at this level."
                )
            asked |= {
                "first_chance": chances[0] / 100,
                "last_chance": chances[-1] / 100,
                "difficulty": "",
            }
        return asked


class FilterForm(Form):
    stage = forms.ChoiceField(choices=Stage.choices, required=False, widget=forms.HiddenInput)
    level = forms.ChoiceField(choices=[("", "Both"), *LEVELS], required=False)
    difficulty = forms.ChoiceField(choices=[("", "Any"), *DIFFICULTIES], required=False)
    title = forms.CharField(label="Title has", required=False)
    sort = forms.ChoiceField(
        choices=[(sort, f"{sort.title() or 'Newest'} first") for sort in SORTS], required=False
    )


class TickedForm(Form):
    deal = forms.ModelMultipleChoiceField(Candidate.objects.select_related("deal"))

    def ticked(self) -> list[Candidate]:
        return list(self.cleaned_data["deal"].order_by("pk")) if self.is_valid() else []


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    return _page(request, AskForm(auto_id="ask_%s"))


@require_POST
@once_per_form
def ask(request: HttpRequest) -> HttpResponse:
    form = AskForm(request.POST, auto_id="ask_%s")
    if form.is_valid():
        asked = form.cleaned_data
        levels = [Level(asked["level"])] if asked["level"] else list(DAILY_LEVELS)
        wishes = {name: asked[name] for name in ("difficulty", "clues", *_CHANCES)}
        try:
            candidates.ask_for(curator_id(request), asked["size"], levels, **wishes)
            return redirect("admin:candidates")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _page(request, form, 400)


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    context = _progress()
    if context["working"]:
        return render(request, "curation/_progress.html", context)
    context["just_finished"] = True
    response = render(request, "curation/_progress.html", context, status=HTMX_STOP_POLLING)
    return trigger_client_event(response, "candidates-ready")


@require_POST
def reject(request: HttpRequest) -> HttpResponse:
    rejected = "restore" not in request.POST
    ticked = [candidate.pk for candidate in TickedForm(request.POST).ticked()]
    changed = candidates.set_rejected(curator_id(request), ticked, rejected=rejected)
    if changed:
        messages.success(
            request, f"{'Rejected' if rejected else 'Restored'} {count(changed, 'deal')}."
        )
    if not ticked:
        messages.error(request, "Tick at least one deal first.")
    elif left := len(ticked) - changed:
        messages.warning(
            request, f"Left {count(left, 'deal')} that somebody had already dealt with."
        )
    return redirect(f"{reverse('admin:candidates')}?{request.GET.urlencode()}")


def _progress() -> dict[str, Any]:
    batches = list(candidates.batches_in_progress())
    return {
        "batches": batches,
        "working": any(batch.done < batch.size for batch in batches),
    }


def _page(request: HttpRequest, ask_form: AskForm, status: int = 200) -> HttpResponse:
    filters = FilterForm(request.GET)
    filters.is_valid()
    stage = filters.cleaned_data.get("stage") or Stage.READY
    matching = _filtered(filters.cleaned_data)
    counts = dict(matching.order_by().values_list("stage").annotate(Count("pk")))
    listed = Paginator(matching.filter(stage=stage), PAGE_SIZE)
    context = {
        "ask": ask_form,
        "filters": filters,
        "stage": stage,
        "tabs": [(value, label, counts.get(value, 0)) for value, label in Stage.choices],
        "page": listed.get_page(request.GET.get("page")),
    }
    return page(request, "candidates", "Candidates", context | _progress(), status)


def _filtered(wanted: dict[str, str]) -> QuerySet[Any]:
    lookups = {"level": "deal__level", "difficulty": "deal__difficulty"}
    chosen = {lookup: wanted[name] for name, lookup in lookups.items() if wanted.get(name)}
    matching: QuerySet[Any] = candidates.all_candidates().filter(**chosen)
    if title := wanted.get("title"):
        on_its_day = Q(deal__contest__daily__title__icontains=title)
        matching = matching.filter(Q(title__icontains=title) | on_its_day)
    matching = matching.alias(chance=chance_of("deal"))
    ordered: QuerySet[Any] = matching.order_by(SORTS[wanted.get("sort", "")], "pk")
    return ordered
