import csv
import io
import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from accordion_site.privacy.data import delete_account, export
from common.refusals import Illegal, Malformed, NotAllowed
from game.play.carry_over import carry_over
from game.play.models import Player
from game.races import lobbies, rounds, settling
from game.races.access import racer_in
from game.races.models import MOST_PLAYERS, Racer
from game.races.personal import carry_over_places
from game.races.standings import standings_of
from game.races.templatetags.races import qr_code
from tests.helpers import at_once, make_player
from tests.races.builders import (
    accounts,
    client_of,
    fold,
    fresh,
    lobby,
    press,
    run_out,
    start,
    stay,
)


def names(race):
    return [each.name for each in standings_of(fresh(race))]


def test_a_guest_hosts_in_one_tap_and_another_joins_with_a_typed_code(db):
    host, guest = Client(), Client()
    form = {"do": "host", "level": "sprint", "rounds": 3, "seconds": 120, "name": ""}
    page = host.post("/races/", form, follow=True)
    race = page.context["race"]
    assert "Start the race" in page.text

    typed = f" {race.code[:3].lower()}-{race.code[3:]} "
    door = guest.get("/races/", {"code": typed}).url
    assert door == guest.get("/races/", {"code": f"http://x/races/{race.code}/?key=1"}).url
    assert "You’re in, <bdi>Zoë</bdi>" in guest.post(door, {"name": " Zoë "}, follow=True).text
    assert len(names(race)) == 2


def test_bad_options_are_named_and_the_form_keeps_its_words(db, client):
    form = {"do": "host", "level": "classic", "rounds": 11, "seconds": 120, "name": "Zed"}
    page = client.post("/races/", form)
    assert page.status_code == 400
    assert "Rounds: " in page.text
    assert 'value="Zed"' in page.text
    assert not Player.objects.exists()


@pytest.mark.parametrize("name", ["", " ", "<b>x</b>", "=1+1", "a" * 31, "a\0b", "a\u202eb"])
def test_a_nickname_follows_the_rules_for_names(db, name):
    with pytest.raises(Malformed):
        lobbies.join_race(lobby(*accounts("ann")), make_player(), name)


@pytest.mark.parametrize("name", ["BILL", "B1ll", "Вill", "Ann", "carol"])
def test_a_nickname_cannot_pass_for_a_rival_or_an_account(db, name):
    race = lobby(accounts("ann carol")[0])
    lobbies.join_race(race, make_player(), "Bill")
    with pytest.raises(Illegal, match="a name like that"):
        lobbies.join_race(race, make_player(), name)


def test_of_two_who_take_one_name_at_once_one_is_refused(transactional_db):
    race, guests = lobby(*accounts("ann")), [make_player(), make_player()]
    outcomes = at_once(*(lambda p=p: lobbies.join_race(race, p, "Sam") for p in guests))
    assert {type(each) for each in outcomes} == {Racer, Illegal}


def test_a_race_holds_200_players_at_one_address(db):
    race = lobby(*accounts("ann"))
    players = Player.objects.bulk_create(Player() for _ in range(MOST_PLAYERS - 2))
    Racer.objects.bulk_create(Racer(race=race, player=p, nickname=f"n{p.pk}") for p in players)
    assert Client().post(race.invitation, {"name": "Last"}).status_code == 302
    assert "it holds 200 players" in Client().post(race.invitation, {"name": "More"}).text


def test_the_host_locks_and_removes(commits, clock):
    ann, bob, cy = accounts("ann bob cy")
    race, host = start(lobby(ann, bob), ann, clock), client_of(ann)
    fold(race, bob, 5)
    assert "Only the host" in press(client_of(bob), race, "lock").text
    press(host, race, "lock")
    with pytest.raises(NotAllowed, match="locked"):
        lobbies.join_race(race, cy)
    press(host, race, "unlock")
    lobbies.join_race(race, cy)

    press(host, race, f"remove:{racer_in(race, bob).pk}")
    assert names(race) == ["ann", "cy"]
    with pytest.raises(NotAllowed):
        fold(race, bob, 4)
    assert "has removed you" in client_of(bob).post(race.invitation).text


def test_the_role_passes_on_when_the_host_leaves(db):
    ann, bob = accounts("ann bob")
    race = lobby(ann, bob)
    press(client_of(ann), race, "leave")
    assert rounds.start_round(race, bob).state == "countdown"


def test_the_role_passes_on_while_the_host_is_away_and_then_comes_back(db, clock):
    ann, bob = accounts("ann bob")
    race = lobby(ann, bob)
    clock.shift(91)
    assert client_of(bob).get(race.invitation).context["is_host"]
    with pytest.raises(NotAllowed):
        lobbies.remove_racer(race, bob, racer_in(race, ann).pk)
    assert client_of(ann).get(race.invitation).context["is_host"]
    assert not client_of(bob).get(race.invitation).context["is_host"]


def test_a_guest_who_signs_up_in_mid_race_plays_on(db, clock):
    (ann, zoe), guest = accounts("ann zoe"), make_player()
    race = start(lobby(guest, ann), guest, clock)
    fold(race, guest, 8)
    carry_over(guest.pk, zoe.user_id)
    fold(race, zoe, 2)
    assert [(each.name, each.piles) for each in standings_of(race)] == [("zoe", 2), ("ann", 12)]
    assert client_of(zoe).get(race.invitation).context["is_host"]


def test_a_guest_who_signs_in_to_a_rivals_account_leaves_one_racer(db, clock):
    (ann,), guest = accounts("ann"), make_player()
    race = start(lobby(ann, guest), ann, clock)
    fold(race, guest, 2), fold(race, ann, 9)
    carry_over(guest.pk, ann.user_id)
    assert [(each.name, each.piles) for each in standings_of(race)] == [("ann", 9)]


def test_a_host_who_played_as_a_guest_keeps_that_result_at_sign_in(db, clock):
    (ann, bob), guest = accounts("ann bob"), make_player()
    race = lobby(ann, guest, bob)
    lobbies.set_host_plays(race, ann, False)
    race = start(race, ann, clock)
    fold(race, guest, 2)
    carry_over(guest.pk, ann.user_id)
    assert [(each.name, each.piles) for each in standings_of(race)] == [("ann", 2), ("bob", 12)]


def test_places_in_finished_races_come_along_in_the_same_few_queries(db, clock):
    def sign_in_after(races, names):
        (ann, bob), guest = accounts(names), make_player()
        for _ in range(races):
            race = lobby(ann, guest, bob)
            lobbies.set_host_plays(race, ann, False)
            race = start(race, ann, clock)
            fold(race, guest, 2)
            run_out(race, clock)
        settling.settle_races()
        with CaptureQueriesContext(connection) as queries:
            carry_over_places(guest, ann)
        assert [racer.place for racer in ann.racer_set.all()] == [1] * races
        return len(queries)

    assert sign_in_after(1, "ann bob") == sign_in_after(3, "cyd dan")


def test_a_deleted_host_is_gone_and_the_race_goes_on(commits, clock):
    ann, bob = accounts("ann bob")
    race = start(lobby(ann, bob, rounds=2), ann, clock)
    clock.shift(9)
    fold(race, ann, 5), fold(race, bob, 1)
    download = json.loads("".join(export(ann.user, ann)))
    assert [each["code"] for each in download["races"]] == [race.code]
    delete_account(ann.user)
    settling.settle_races()
    assert names(race) == ["bob"]
    assert rounds.start_round(race, bob).round_number == 2


def test_a_rematch_has_the_same_people_and_rules(db, clock):
    (ann, bob, cy), guest = accounts("ann bob cy"), make_player()
    race = start(lobby(ann, guest, bob, cy, seconds=60), ann, clock)
    lobbies.leave_race(race, bob)
    lobbies.remove_racer(race, ann, racer_in(race, cy).pk)
    run_out(race, clock)
    stay(race, ann, guest, bob, cy)
    rematch = lobbies.open_rematch(race, ann)
    assert lobbies.open_rematch(race, ann) == rematch
    assert (rematch.state, rematch.seconds) == ("lobby", 60)
    assert names(rematch) == ["ann", f"Guest {guest.pk}"]
    with pytest.raises(NotAllowed, match="removed"):
        lobbies.join_race(rematch, cy)


def test_names_stay_text_in_the_results_file(db, clock):
    (ann,) = accounts("ann")
    race = lobby(ann)
    for name in ("-2", "1-2", "Zoë O'Neil"):
        lobbies.join_race(race, make_player(), name)
    start(race, ann, clock)
    clock.shift(8)
    fold(race, ann, 3)
    run_out(race, clock)
    file = client_of(ann).get(f"/races/{race.code}/results.csv").content.decode("utf-8-sig")
    header, first, *others = csv.reader(io.StringIO(file))
    assert header == ["rank", "name", "piles", "seconds", "round 1 piles", "round 1 seconds"]
    assert first == ["1", "ann", "3", "8", "3", "8"]
    assert [row[1] for row in others] == ["'-2", "'1-2", "Zoë O'Neil"]


def test_guessing_stops_working_but_links_and_racers_go_on(db, clock, client, settings):
    settings.GUESS_LIMITS = settings.GUESS_LIMITS | {"race_code": {"address": "3/hour"}}
    (ann,) = accounts("ann")
    race = lobby(ann)
    ways = ["/races/?code={}", "/races/{}/", "/api/v1/races/{}/", "/races/{}/screen/"]
    assert [client.get(way.format("BBBBBB")).status_code for way in ways] == [404, 404, 404, 429]
    assert {client.get(way.format(race.code)).status_code for way in ways} == {429}
    assert client.get(race.invitation).status_code == 200
    assert client_of(ann).get(race.get_absolute_url()).status_code == 200
    clock.shift(3600)
    assert client.get(race.get_absolute_url()).status_code == 200


def test_after_a_day_a_bare_code_opens_no_results(db, clock, client):
    (ann,) = accounts("ann")
    race = start(lobby(ann), ann, clock)
    clock.shift(25 * 3600)
    assert client.get(race.get_absolute_url()).status_code == 404
    assert "ann" in client.get(race.invitation).text


def test_only_the_host_changes_the_rules_and_only_in_the_lobby(db, clock):
    ann, bob = accounts("ann bob")
    race = lobby(ann, bob)

    def change(player, rounds):
        form = {"do": "rules", "level": "sprint", "rounds": rounds, "seconds": 60}
        client_of(player).post(f"/races/{race.code}/do/", form)
        return fresh(race).round_count, fresh(race).seconds

    assert [change(bob, 2), change(ann, 11), change(ann, 2)] == [(1, 120), (1, 120), (2, 60)]
    start(race, ann, clock)
    assert change(ann, 5) == (2, 60)


@pytest.mark.parametrize(
    ("public_url", "asked", "link"),
    [
        ("http://127.0.0.1:8000", "den:8000", "http://den:8000"),
        ("http://127.0.0.1:8000", "127.0.0.1:8000", "http://192.0.2.7:8000"),
        ("https://example.org", "den:8000", "https://example.org"),
    ],
)
def test_an_invitation_is_one_that_another_device_can_follow(db, settings, public_url, asked, link):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public_url, ["127.0.0.1", "den", "192.0.2.7"]
    (ann,) = accounts("ann")
    race = lobby(ann)
    page = client_of(ann).get(race.invitation, headers={"host": asked}).text
    assert link + race.invitation in page
    assert escape(qr_code(link + race.invitation)) in page
