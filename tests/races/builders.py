"""Races in a known state, made through the services."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from common.visitors import GUEST_KEY
from game.deals.models import Deal
from game.races import lobbies, rounds, stock, weeklies
from game.races.access import find_race, racer_in
from game.rules import Level
from tests.helpers import make_deal, make_player, run

SCRIPT = {"HX-Request": "true"}


def stock_deals(count=3, level=Level.SPRINT):
    for _ in range(count):
        stock.add_spare(make_deal(level, use=Deal.Use.RACE))


def fresh(race):
    return find_race(race.code)


def lobby(*players, level=Level.SPRINT, rounds=1, seconds=120, group=""):
    """The first player hosts. A guest is called Guest and their id."""
    stock_deals(rounds, level)
    host, *others = players
    race = lobbies.create_race(
        host, level=level, rounds=rounds, seconds=seconds, group=group, name=f"Guest {host.pk}"
    )
    for player in others:
        lobbies.join_race(race, player, f"Guest {player.pk}")
    return race


def start(race, host, clock):
    """Start the next round, and go to the moment when its cards are shown."""
    race = rounds.start_round(race, host)
    clock.move_to(race.current.opens_at, tick=False)
    return fresh(race)


def game_of(race, player):
    return rounds.game_in(fresh(race).current, racer_in(race, player))


def fold(race, player, piles):
    """Follow the solver's line in the current round until this many piles are left."""
    game = game_of(race, player)
    return run(game, *game.deal.solution[game.cursor : game.deal.size - piles])


def run_out(race, clock):
    clock.move_to(fresh(race).current.closes_at, tick=False)
    return fresh(race)


def accounts(names):
    return [make_player(name) for name in names.split()]


def client_of(player):
    client = Client()
    if player.user:
        client.force_login(player.user)
    else:
        session = client.session
        session[GUEST_KEY] = player.pk
        session.save()
    return client


def call(client, path, **body):
    return client.post(f"/api/v1/{path}/", body, content_type="application/json")


def press(client, race, deed):
    return client.post(f"/races/{race.code}/do/", {"do": deed}, follow=True)


def stay(race, *players):
    """The players' pages report that they are still there."""
    race.racers.filter(player__in=players).update(seen_at=timezone.now())


def weekly_for(owner, group, kind="race", first=None):
    first = first or timezone.now() + timedelta(days=1)
    rules = {"level": "sprint", "round_count": 1, "seconds": 120, "hours": 24}
    return weeklies.create_weekly(owner.user, group, first, kind=kind, title="Friday", **rules)
