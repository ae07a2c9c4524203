"""Choosing a practice deal."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from common.form_keys import once_per_form
from common.limits import spend
from common.refusals import Unavailable
from game.deals.models import DIFFICULTIES, LEVELS
from game.play.games import get_game, practise_deal, start_practice
from game.play.players import ensure_player, find_player
from game.rules import DAILY_LEVELS, Level
from game.solver.bands import Difficulty


class PracticeForm(forms.Form):
    level = forms.TypedChoiceField(choices=LEVELS, coerce=Level)
    difficulty = forms.TypedChoiceField(choices=DIFFICULTIES, coerce=Difficulty)


@require_http_methods(["GET", "HEAD", "POST"])
@once_per_form
def practice(request: HttpRequest) -> HttpResponse:
    form = PracticeForm(request.POST if request.method == "POST" else request.GET)
    is_valid = form.is_valid()
    chosen = {"level": Level.CLASSIC, "difficulty": Difficulty.MEDIUM} | form.cleaned_data
    context = {"chosen": chosen, "levels": list(DAILY_LEVELS), "difficulties": DIFFICULTIES}
    if request.method != "POST":
        return render(request, "table/practice.html", context)
    problem, status = _("Choose a level and a difficulty."), 400
    if is_valid:
        spend(request, "new_game")
        try:
            return redirect("game", start_practice(ensure_player(request), **form.cleaned_data).id)
        except Unavailable as refusal:
            problem, status = str(refusal), refusal.status
    return render(request, "table/practice.html", context | {"problem": problem}, status=status)


@require_POST
@once_per_form
def play_again(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    spend(request, "new_game")
    return redirect("game", practise_deal(game.player, game.deal).id)
