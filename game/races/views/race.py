"""A race's one address, which shows whatever is happening, and its pulse."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common.limits import spend
from common.refusals import Refusal
from game.play.players import ensure_player, find_player
from game.play.table.views import show_table
from game.push.protocol import public_key
from game.push.subscriptions import find_subscription
from game.races import lobbies, public, reminders, rounds
from game.races.access import no_such_race
from game.races.codes import is_key
from game.races.contexts import live_context, results_context
from game.races.forms import choices_for
from game.races.models import Race, Racer, State, Strength
from game.races.names import last_nickname, read_nickname
from game.races.presence import mark_present
from game.races.pulse import shared_pulse
from game.races.views.members import offers_sign_in
from game.races.views.table import show_countdown
from game.races.visits import visit_race


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@offers_sign_in
def race(request: HttpRequest, code: str) -> HttpResponse:
    race, racer = visit_race(request, code)
    if request.method == "POST":
        return _join(request, race, racer)
    if racer is None or racer.gone:
        if race.state != State.FINISHED:
            return _show_door(request, race, racer)
    elif racer.plays and (round_ := race.running_round):
        if not round_.has_begun:
            return show_countdown(request, race, racer, round_)
        if game := rounds.game_in(round_, racer):
            return show_table(request, game)
    context = _context(race, racer)
    if context["race_state"] == State.FINISHED:
        context["renamable"] = lobbies.renamable(race, find_player(request), context["racers"])
    elif context["race_state"] == State.LOBBY and racer:
        context |= _lobby_context(request, race, racer)
    return render(request, "races/race.html", context)


def _lobby_context(request: HttpRequest, race: Race, racer: Racer) -> dict[str, Any]:
    rules = {"level": race.level, "rounds": race.round_count, "seconds": race.seconds}
    context = choices_for(race.seconds) | {"rules": rules}
    if race.starts_at and race.starts_at - timezone.now() > reminders.BEFORE:
        context["push_key"] = public_key()
        context["is_reminded"] = racer.wants_reminder and find_subscription(request)
    return context


@require_safe
@never_cache
@offers_sign_in
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """The race's page for a projector."""
    return render(request, "races/screen.html", _context(*visit_race(request, code)))


def _context(race: Race, racer: Racer | None) -> dict[str, Any]:
    context = live_context(race, racer)
    if context["race_state"] in (State.BETWEEN, State.FINISHED):
        context |= results_context(race, racer, context["racers"])
    elif race.is_public and racer:
        context["strengths"] = Strength.choices
        context["rival_at"] = (rival_at := racer.joined_at + public.ALONE).timestamp()
        context["is_alone"] = timezone.now() >= rival_at
    return context


def _join(request: HttpRequest, race: Race, racer: Racer | None) -> HttpResponse:
    name = request.POST.get("name", "")
    try:
        spend(request, "race")
        if racer is None and not request.user.is_authenticated:
            read_nickname(name)
        lobbies.join_race(race, ensure_player(request), name)
    except Refusal as refusal:
        return _show_door(request, race, racer, refusal)
    return redirect(race)


def _show_door(
    request: HttpRequest, race: Race, racer: Racer | None, refusal: Refusal | None = None
) -> HttpResponse:
    context = live_context(race, racer) | {
        "closed": lobbies.why_closed(race, racer, find_player(request)),
        "problem": refusal,
        "nickname": request.POST.get("name") or last_nickname(find_player(request)),
    }
    return render(request, "races/join.html", context, status=refusal.status if refusal else 200)


@require_safe
@never_cache
def pulse(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """Every few seconds a racer's page adds proof of who they are, to show that they are there."""
    racer_id = request.GET.get("racer", "")
    if racer_id and is_key(request.GET.get("proof", ""), code, f"racer {racer_id}"):
        mark_present(Racer.objects.filter(pk=racer_id))
    if not is_key(key, code, "pulse") or not (shared := shared_pulse(code)):
        raise no_such_race()
    return HttpResponse(shared, content_type="application/json")
