"""The page from which races and challenges are started and joined."""

import re
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.groups import groups_of
from common.form_keys import once_per_form
from common.limits import spend
from common.refusals import Refusal
from game.play.models import Player
from game.play.players import ensure_player, find_player
from game.races import challenges, lobbies, weeklies
from game.races.codes import CHALLENGE_CODE_LENGTH, read_code
from game.races.forms import NewChallengeForm, NewRaceForm, choices_for, read_form
from game.races.models import Challenge, MembersOnly, Racer
from game.races.names import last_nickname, typed_or_generated
from game.races.public import race_now
from game.races.visits import visit_race
from game.ratings.models import Pool
from game.ratings.ratings import rating_of

RECENT = 6


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@once_per_form
def races(request: HttpRequest) -> HttpResponse:
    doing = request.POST.get("do", "host") if request.method == "POST" else "join"
    try:
        if request.method == "POST":
            return redirect(_start(request, doing))
        if "code" in request.GET:
            return redirect(_follow_code(request, request.GET["code"]))
    except Refusal as refusal:
        context = _context(request) | {"problems": {doing: str(refusal)}}
        response = render(request, "races/start.html", context, status=refusal.status)
        for name, value in refusal.headers.items():
            response[name] = value
        return response
    return render(request, "races/start.html", _context(request))


def _follow_code(request: HttpRequest, text: str) -> str:
    """Some paste the whole link, which may be a challenge's."""
    linked = re.search(r"/(?:races|challenges)/([^/?#]+)", text)
    code = read_code(linked[1] if linked else text)
    try:
        if len(code) == CHALLENGE_CODE_LENGTH:
            return challenges.visit_challenge(request, code).get_absolute_url()
        return visit_race(request, code)[0].invitation
    except MembersOnly:
        if request.user.is_authenticated:
            raise
        # Its own page offers sign-in, and comes back afterwards.
        return reverse("challenge" if len(code) == CHALLENGE_CODE_LENGTH else "race", args=[code])


def _start(request: HttpRequest, doing: str) -> str:
    spend(request, "new_race")
    if doing == "now":
        return race_now(ensure_player(request)).get_absolute_url()
    if doing == "challenge":
        asked = read_form(NewChallengeForm(request.POST))
        return challenges.create_challenge(ensure_player(request), **asked).get_absolute_url()
    asked = read_form(NewRaceForm(request.POST))
    if not request.user.is_authenticated:
        asked["name"] = typed_or_generated(asked["name"])
    return lobbies.create_race(ensure_player(request), **asked).get_absolute_url()


def _context(request: HttpRequest) -> dict[str, Any]:
    player = find_player(request)
    usual = {"name": last_nickname(player), "group": request.GET.get("group", "")}
    sent = {request.POST.get("do", "host"): request.POST.dict()}
    return {
        "hosting": lobbies.DEFAULTS | usual | sent.get("host", {}),
        "challenging": challenges.DEFAULTS | usual | sent.get("challenge", {}),
        **choices_for(),
        **weeklies.coming_events(None),
        "may_stop": weeklies.manages(request.user, None),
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
