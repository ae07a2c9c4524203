"""The page from which races and challenges are started and joined."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.groups import groups_of
from common.form_keys import once_per_form
from common.limits import spend
from common.refusals import Malformed, Refusal
from game.play.models import Player
from game.play.players import ensure_player, find_player
from game.races import challenges, lobbies
from game.races.access import visit_race
from game.races.forms import NewChallengeForm, NewRaceForm
from game.races.models import LEVELS, MOST_ROUNDS, Challenge, Racer
from game.races.names import generated_name, last_nickname, read_nickname
from game.races.public import race_now
from game.ratings.models import Pool
from game.ratings.ratings import rating_of

RECENT = 6
SECONDS = (30, 60, 120, 180, 300, 600, 900)
HOURS, DAYS = (1, 4), (1, 3, 7)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@once_per_form
def races(request: HttpRequest) -> HttpResponse:
    doing = request.POST.get("do", "host") if request.method == "POST" else "join"
    try:
        if request.method == "POST":
            return redirect(_start(request, doing))
        if "code" in request.GET:
            return redirect(visit_race(request, _code_in(request.GET["code"]))[0].invitation)
    except Refusal as refusal:
        context = _context(request) | {"problems": {doing: str(refusal)}}
        response = render(request, "races/start.html", context, status=refusal.status)
        for name, value in refusal.headers.items():
            response[name] = value
        return response
    return render(request, "races/start.html", _context(request))


def _code_in(text: str) -> str:
    """Some paste the whole link."""
    return text.rpartition("/races/")[2].partition("/")[0]


def _start(request: HttpRequest, doing: str) -> str:
    spend(request, "new_race")
    if doing == "now":
        return race_now(ensure_player(request)).get_absolute_url()
    if doing == "challenge":
        asked = _read(NewChallengeForm(request.POST))
        return challenges.create_challenge(ensure_player(request), **asked).get_absolute_url()
    asked = _read(NewRaceForm(request.POST))
    if not request.user.is_authenticated:
        asked["name"] = read_nickname(asked["name"] or generated_name(Racer.objects.none()))
    return lobbies.create_race(ensure_player(request), **asked).get_absolute_url()


def _read(form: forms.Form) -> dict[str, Any]:
    for field in form:
        if field.errors:
            raise Malformed(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data


def _context(request: HttpRequest) -> dict[str, Any]:
    player = find_player(request)
    usual = {"name": last_nickname(player), "group": request.GET.get("group", "")}
    sent = {request.POST.get("do", "host"): request.POST.dict()}
    return {
        "hosting": lobbies.DEFAULTS | usual | sent.get("host", {}),
        "challenging": challenges.DEFAULTS | usual | sent.get("challenge", {}),
        "levels": LEVELS,
        "round_counts": range(1, MOST_ROUNDS + 1),
        "limits": SECONDS,
        "hours": HOURS,
        "days": [(days, 24 * days) for days in DAYS],
        "groups": dict(groups_of(request.user).values_list("code", "name")),
        "rating": rating_of(player, Pool.RACES),
        **(_recent(player) if player else {}),
    }


def _recent(player: Player) -> dict[str, Any]:
    racers = player.racer_set.exclude(gone=Racer.Gone.REMOVED).select_related("race__current")
    theirs = Q(maker=player) | Q(pk__in=player.challenger_set.values("challenge"))
    return {
        "recent_races": [(each.race, each.place) for each in racers.order_by("-pk")[:RECENT]],
        "recent_challenges": (
            Challenge.objects.filter(theirs).select_related("deal").order_by("-pk")[:RECENT]
        ),
    }
