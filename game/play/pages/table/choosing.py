"""Choosing a practice deal, and preferences."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from game.deals.models import DIFFICULTIES, LEVELS
from game.play.errors import Unavailable
from game.play.games import get_game, practise_deal, start_practice
from game.play.limits import spend
from game.play.players import ensure_player, find_player
from game.play.preferences import save_preferences
from game.rules import Level, parse_row
from game.solver.bands import Difficulty

THEMES = [("auto", "Auto"), ("light", "Light"), ("dark", "Dark")]
SAMPLE = parse_row("AS 7H KD 4C TH QC")


class PracticeForm(forms.Form):
    level = forms.TypedChoiceField(choices=LEVELS, coerce=Level)
    difficulty = forms.TypedChoiceField(choices=DIFFICULTIES, coerce=Difficulty)


class PreferencesForm(forms.Form):
    theme = forms.ChoiceField(choices=THEMES)
    four_colour = forms.BooleanField(required=False)
    best_jump = forms.BooleanField(required=False)
    mark_movable = forms.BooleanField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest) -> HttpResponse:
    form = PracticeForm(request.POST if request.method == "POST" else request.GET)
    is_valid = form.is_valid()
    chosen = {"level": Level.CLASSIC, "difficulty": Difficulty.MEDIUM} | form.cleaned_data
    context = {"chosen": chosen, "levels": list(Level), "difficulties": list(Difficulty)}
    if request.method != "POST":
        return render(request, "table/practice.html", context)
    problem, status = "Choose a level and a difficulty.", 400
    if is_valid:
        spend(request, "new_game")
        try:
            return redirect("game", start_practice(ensure_player(request), **form.cleaned_data).id)
        except Unavailable as refusal:
            problem, status = str(refusal), refusal.status
    return render(request, "table/practice.html", context | {"problem": problem}, status=status)


@require_POST
def play_again(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    spend(request, "new_game")
    return redirect("game", practise_deal(game.player, game.deal).id)


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    context = {"themes": THEMES, "sample": SAMPLE}
    if request.method != "POST":
        return render(request, "table/preferences.html", context)
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        problem = {"problem": "Choose a theme: auto, light or dark."}
        return render(request, "table/preferences.html", context | problem, status=400)
    spend(request, "preferences")
    save_preferences(ensure_player(request), form.cleaned_data)
    messages.success(request, "Your preferences are saved.")
    return redirect("preferences")


@require_POST
def mark_movable(request: HttpRequest) -> HttpResponse:
    """The one preference that has a switch on the table itself."""
    spend(request, "preferences")
    save_preferences(ensure_player(request), {"mark_movable": "mark_movable" in request.POST})
    return HttpResponse(status=204)
