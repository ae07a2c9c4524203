"""What the buttons on a race's pages do."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.limits import spend
from common.refusals import Malformed, Refusal
from game.play.players import find_player
from game.push.subscriptions import subscribe
from game.races import events, lobbies, public, reminders, rounds
from game.races.forms import RulesForm, SubscriptionForm, read_form
from game.races.models import Race, Strength
from game.races.visits import visit_race


@require_POST
def act_on_race(request: HttpRequest, code: str) -> HttpResponse:
    race, _racer = visit_race(request, code)
    try:
        spend(request, "race")
        race = _do(request, race) or race
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        deed = request.POST.get("do", "").partition(":")[0]
        if deed in ("leave", "cancel"):
            return redirect("races")
        if deed == "start-playing":
            return redirect(race)
    return redirect(reverse("race-screen", args=[race.code]) if "screen" in request.POST else race)


def _do(request: HttpRequest, race: Race) -> Race | None:
    """Gives the race to go on to, if that is another."""
    player = find_player(request)
    deed, _colon, value = request.POST.get("do", "").partition(":")
    number = int(value) if value.isdecimal() and len(value) < 18 else None
    match deed:
        case "start":
            rounds.start_round(race, player, number)
        case "start-playing" | "start-watching":
            with transaction.atomic():
                if race.current is None:
                    lobbies.set_host_plays(race, player, deed == "start-playing")
                rounds.start_round(race, player, number)
        case "end-round":
            rounds.end_round(race, player, number)
        case "rules":
            lobbies.set_rules(race, player, **read_form(RulesForm(request.POST)))
        case "restore" if number:
            lobbies.restore_racer(race, player, number)
        case "rename" if number:
            lobbies.remove_nickname(race, player, number)
        case "cancel":
            events.cancel_event(race, player)
        case "remind":
            with transaction.atomic():
                reminders.set_reminder(race, player, True)
                subscribe(request, **read_form(SubscriptionForm(request.POST)))
        case "forget":
            reminders.set_reminder(race, player, False)
        case "give-up":
            rounds.give_up(race, player, number)
        case "leave":
            lobbies.leave_race(race, player)
        case "remove" if number:
            lobbies.remove_racer(race, player, number)
        case "lock" | "unlock":
            lobbies.set_locked(race, player, deed == "lock")
        case "play" | "watch":
            lobbies.set_host_plays(race, player, deed == "play")
        case "finish":
            lobbies.finish_early(race, player)
        case "rematch":
            return lobbies.open_rematch(race, player)
        case "rival" if value in Strength.values:
            public.race_simulated_rival(race, player, Strength(value))
        case _:
            raise Malformed(_("That button is not known here. Reload the page."))
    return None
