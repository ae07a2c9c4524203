"""The page where a player sets their preferences."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from common.limits import spend
from game.play.players import ensure_player
from game.play.preferences import save_preferences
from game.rules import parse_row

THEMES = [
    ("auto", gettext_lazy("Auto")),
    ("light", gettext_lazy("Light")),
    ("dark", gettext_lazy("Dark")),
]
SWITCHES = ("mark_movable", "hide_clue")
SAMPLE = parse_row("AS 7H KD 4C TH QC")


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(choices=lambda: settings.LANGUAGES, required=False)
    theme = forms.ChoiceField(choices=THEMES)
    four_colour = forms.BooleanField(required=False)
    best_jump = forms.BooleanField(required=False)
    mark_movable = forms.BooleanField(required=False)
    hide_clue = forms.BooleanField(required=False)
    hide_clock = forms.BooleanField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    context = {"languages": settings.LANGUAGES, "themes": THEMES, "sample": SAMPLE}
    if request.method != "POST":
        return render(request, "table/preferences.html", context)
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        problem = {"problem": _("Choose a language and a theme from those that are offered.")}
        return render(request, "table/preferences.html", context | problem, status=400)
    spend(request, "preferences")
    save_preferences(ensure_player(request), form.cleaned_data)
    language = form.cleaned_data["language"] or translation.get_language_from_request(request)
    with translation.override(language):
        messages.success(request, _("Your preferences are saved."))
    return redirect("preferences")


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """Saves the preferences that have a switch on the table itself."""
    spend(request, "preferences")
    changes = {name: request.POST[name] == "on" for name in SWITCHES if name in request.POST}
    save_preferences(ensure_player(request), changes)
    return HttpResponse(status=204)
