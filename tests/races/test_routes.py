"""Every route of races, asked by every kind of visitor. A new route fails until it is listed."""

import pytest
from django.test import Client
from django.urls import reverse

from game.races import challenges
from game.races.codes import key_for
from tests.helpers import make_player, run
from tests.races.builders import accounts, client_of, fold, lobby, start, stock_deals, weekly_for
from tests.races.test_groups import group_of
from tests.test_routes import routes

EVERYONE = {"nobody", "guest", "stranger", "member", "racer"}
GROUP = {"member", "racer"}

# The race and the challenge are a group's. A key is given out only by a page that admitted them.
ADMITTED = [
    (EVERYONE, "races race-schedule race-pulse round-cards api:races api:race-now api:challenges"),
    (
        GROUP,
        """race race-do race-screen race-results race-calendar weekly-calendar
        round-replay challenge challenge-table
        challenge-replay api:race api:race-join api:race-leave api:challenge api:challenge-start""",
    ),
    (
        {"racer"},
        "weekly-stop round-act api:race-end-round api:race-start api:race-give-up api:race-rival",
    ),
]
WHO = {name: who for who, names in ADMITTED for name in names.split()}
ROUTES = dict(routes(package="game.races"))


def test_every_route_is_listed():
    assert ROUTES.keys() == WHO.keys()


@pytest.mark.parametrize("name", WHO)
def test_a_route_admits_only_those_listed(db, clock, name):
    racer, member, stranger = accounts("racer member stranger")
    group = group_of(racer, member).code
    race = start(lobby(racer, rounds=2, group=group), racer, clock)
    fold(race, racer, 5)
    stock_deals(6)
    challenge = challenges.create_challenge(racer, level="sprint", hours=1, group=group)
    run(challenges.start_challenge(challenge, racer), challenge.deal.solution[0])
    clock.shift(3600)
    weekly = weekly_for(racer, group)
    if name == "race-calendar":
        race = weekly.race_set.get()
    values = {
        "code": challenge.code if "challenge" in name else race.code,
        "number": 1,
        "key": key_for(race.code, "pulse" if "pulse" in name else "cards 1"),
        "racer_id": racer.racer_set.get().pk,
        "weekly_id": weekly.pk,
        "challenger_id": racer.challenger_set.get().pk,
    }
    url = reverse(name, kwargs={key: values[key] for key in ROUTES[name]})
    players = {"guest": make_player(), "stranger": stranger, "member": member, "racer": racer}
    admitted = set()
    for who, client in {
        "nobody": Client(),
        **{k: client_of(p) for k, p in players.items()},
    }.items():
        reply = client.get(url)
        if reply.status_code == 405:
            reply = client.post(url, {"name": "Nick"}, content_type="application/json")
        if reply.status_code not in (401, 403, 404):
            assert reply.status_code < 400 or reply.status_code == 422
            admitted.add(who)
    assert admitted == WHO[name]
