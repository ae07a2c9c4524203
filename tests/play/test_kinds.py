"""What a higher package can build on: its own kind of game, and the signals."""

import pytest
from django.db import connection

from game.play import kinds, signals
from game.play.carry_over import carry_over
from game.play.games import open_contest
from game.play.kinds import GameKind, TimeUp
from game.play.models import Player
from tests.helpers import NOON, give_help, make_contest, make_daily, make_player, run

pytestmark = pytest.mark.django_db
SCRIPT = {"HX-Request": "true"}


class Round(GameKind):
    def ends_at(self, game):
        return game.contest.closes_at


class RoundWithItsOwnPage(Round):
    page, note, ending = "round.html", "round_note.html", "round_ending.html"

    def url(self, game):
        return f"/games/{game.id}/" if game.version else "/lobby/"

    def context(self, request, game):
        return {"rivals": "Ada and Bea"}


@pytest.fixture
def game(client, monkeypatch, time_machine):
    time_machine.move_to(NOON, tick=False)
    monkeypatch.setitem(kinds._kinds, "round", Round())
    player = make_player("racer")
    client.force_login(player.user)
    return open_contest(player, make_contest(seed=1), started_at=NOON)


def test_a_kind_has_its_own_address_page_note_and_ending(client, game, monkeypatch, settings):
    own = {
        "round.html": "{% extends 'table/page.html' %}{% block strip %}With {{ rivals }}"
        "{% endblock %}{% block hint %}{% endblock %}",
        "round_note.html": "{{ count }} to fold",
        "round_ending.html": "You beat {{ rivals }}",
    }
    (engine,) = settings.TEMPLATES
    loaders = [("locmem", own), ("filesystem",), ("app_directories",)]
    loaders = [(f"django.template.loaders.{name}.Loader", *more) for name, *more in loaders]
    options = engine["OPTIONS"] | {"loaders": loaders}
    settings.TEMPLATES = [engine | {"APP_DIRS": False, "OPTIONS": options}]
    monkeypatch.setitem(kinds._kinds, "round", RoundWithItsOwnPage())
    assert client.get(f"/games/{game.id}/").url == "/lobby/"
    *opening, last = game.deal.solution
    game = run(game, *opening)

    page = client.get(f"/games/{game.id}/").text
    form = {"version": game.version, "move": str(last)}
    parts = client.post(f"/games/{game.id}/act/", form, headers=SCRIPT).json()["parts"]

    assert "With Ada and Bea" in page
    assert 'id="hint"' not in page
    assert (parts["note"], parts["ending"]) == ("1 to fold", "You beat Ada and Bea")


def test_a_move_at_the_limit_is_refused_on_the_table_and_in_the_api(client, game, time_machine):
    form = {"version": 0, "move": str(game.deal.solution[0])}
    state = client.get(f"/games/{game.id}/act/", headers=SCRIPT).json()
    assert (state["countsDown"], state["closesIn"], state["locked"]) == (True, 3600, False)
    time_machine.move_to(game.contest.closes_at, tick=False)

    reply = client.post(f"/games/{game.id}/act/", form, headers=SCRIPT)
    api = client.post(f"/api/v1/games/{game.id}/moves/", form, "application/json")

    assert (reply.status_code, reply.json()["locked"], reply.json()["version"]) == (403, True, 0)
    assert (api.status_code, api.json()["error"]["code"]) == (403, TimeUp.code)


@pytest.mark.django_db(transaction=True)
def test_signals_are_sent_inside_their_transactions():
    heard = []

    def hear(signal, guest=None, actions=(), kind=None, **more):
        is_there = guest and Player.objects.filter(pk=guest.pk).exists()
        heard.append((connection.in_atomic_block, [a.version for a in actions], kind, is_there))

    guest, account = make_player(), make_player("tester")
    game = open_contest(guest, make_daily(seed=1))
    # Receivers are held weakly, so this one goes with the test.
    for signal in (
        signals.commands_recorded,
        signals.exposure_recorded,
        signals.guest_carried_over,
    ):
        signal.connect(hear)

    give_help(run(game, game.deal.solution[0]))
    carry_over(guest.pk, account.user_id)

    assert heard == [(True, [1], None, None), (True, [], "hint", None), (True, [], None, True)]
