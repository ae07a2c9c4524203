"""Every page and file tells one result."""

import csv
import io
import json

import pytest
from django.test import Client

from accordion_site.privacy.data import delete_account, export
from game.play.carry_over import carry_over
from game.races import challenges, lobbies, rounds, settling
from game.races.standings import standings_of
from tests.helpers import make_player, run
from tests.pages import visible_text
from tests.races.builders import (
    accounts,
    client_of,
    fold,
    fresh,
    lobby,
    press,
    run_out,
    start,
    stock_deals,
)
from tests.races.test_groups import group_of, panel


def finish(race, clock):
    run_out(race, clock)
    settling.settle_races()


def results_file(client, race, **headers):
    return client.get(f"/races/{race.code}/results.csv", headers=headers).content.decode(
        "utf-8-sig"
    )


def names(race):
    return [each.name for each in standings_of(fresh(race))]


def test_places_stay_when_the_winner_deletes_their_account(db, clock):
    ann, bob, _ = players = accounts("ann bob cy")
    group = group_of(bob, ann, players[2])
    race = start(lobby(*players, group=group.code), ann, clock)
    fold(race, ann, 2), fold(race, bob, 3)
    finish(race, clock)
    delete_account(ann.user)
    client = client_of(bob)
    page = visible_text(client.get(race.invitation).text)
    assert "You are 2nd of 3." in page
    assert "wins!" not in page
    assert "Winner" not in page
    standings = client.get(f"/api/v1/races/{race.code}/").json()["standings"]
    assert [each["rank"] for each in standings] == [2, 3]
    assert results_file(client, race).splitlines()[1].startswith("2,bob")
    assert "2nd" in client.get("/races/").text
    assert "Race wins" not in panel(group)
    download = json.loads("".join(export(bob.user, bob)))
    assert download["races"][0]["place"] == 2
    assert [(each["race"], each["round"]) for each in download["games"]] == [(race.code, 1)]


def test_a_closed_challenge_keeps_its_places_too(db, clock):
    ann, bob = accounts("ann bob")
    stock_deals(1)
    challenge = challenges.create_challenge(ann, level="sprint", hours=1)
    for player, moves in ((ann, 5), (bob, 2)):
        run(challenges.start_challenge(challenge, player), *challenge.deal.solution[:moves])
    clock.shift(3600)
    settling.settle_races()
    delete_account(ann.user)
    assert [each.rank for each in challenges.challenge_standings(challenge)] == [2]
    download = json.loads("".join(export(bob.user, bob)))
    assert download["challenges"][0]["place"] == 2
    assert download["games"][0]["challenge"] == challenge.code


def test_a_race_in_which_nobody_moved_has_no_winner(db, clock):
    ann, _ = players = accounts("ann bob")
    race = start(lobby(*players), ann, clock)
    finish(race, clock)
    page = client_of(ann).get(race.invitation).text
    assert not [words for words in ("wins!", "dead heat", "1st", "race-podium") if words in page]
    assert results_file(client_of(ann), race).splitlines()[1].startswith(",ann")


def test_equals_are_shown_alike(commits, clock):
    players = accounts("ann bob cy dia")
    race = start(lobby(*players), players[0], clock)
    clock.shift(3)
    for player in players:
        fold(race, player, 11), rounds.give_up(race, player)
    page = client_of(players[0]).get(race.invitation)
    assert "A dead heat!" in page.text
    # On the podium, as the round's best, and in the standings.
    assert {page.text.count(f"<bdi>{name}</bdi>") for name in names(race)} == {3}


@pytest.mark.parametrize("way", ["joins", "signs in", "is renamed"])
def test_a_nickname_gives_way_to_an_account_that_took_it_later(db, way):
    race = lobby(*accounts("ann"))
    lobbies.join_race(race, make_player(), "Sam")
    account = make_player("other" if way == "is renamed" else "SAM")
    if way == "signs in":
        lobbies.join_race(race, guest := make_player(), "Gus")
        carry_over(guest.pk, account.user_id)
    else:
        lobbies.join_race(race, account)
    if way == "is renamed":
        account.user.username = "SAM"
        account.user.save()
    assert names(race) == ["ann", "Sam 2", "SAM"]


def test_a_german_results_file_has_semicolons_and_keeps_names_as_text(db, clock):
    (ann,) = accounts("ann")
    race = lobby(ann)
    for name in ("1. Mai", "Wahr"):
        lobbies.join_race(race, make_player(), name)
    finish(start(race, ann, clock), clock)
    file = results_file(Client(), race, accept_language="de")
    _headings, *rows = csv.reader(io.StringIO(file), delimiter=";")
    assert [row[1] for row in rows] == ["ann", "'1. Mai", "'Wahr"]


@pytest.mark.parametrize("is_over", [False, True])
def test_a_removal_can_be_undone(db, clock, is_over):
    ann, bob = players = accounts("ann bob")
    race, host = start(lobby(*players), ann, clock), client_of(ann)
    fold(race, bob, 4), fold(race, ann, 9)
    racer_id = bob.racer_set.get().pk
    assert f"restore:{racer_id}" in press(host, race, f"remove:{racer_id}").text
    if is_over:
        finish(race, clock)
    press(client_of(bob), race, f"restore:{racer_id}")
    assert names(race) == ["ann"]
    press(host, race, f"restore:{racer_id}")
    if not is_over:
        fold(race, bob, 3), finish(race, clock)
    assert [each.racer_set.get().place for each in (bob, ann)] == [1, 2]


def test_the_host_removes_a_nickname_from_a_finished_race(db, clock):
    (ann,), guest = accounts("ann"), make_player()
    race = lobby(ann)
    rude = lobbies.join_race(race, guest, "Rude")
    fold(start(race, ann, clock), guest, 4)
    finish(race, clock)
    press(Client(), race, f"rename:{rude.pk}")
    assert names(race)[0] == "Rude"
    assert "Rude" not in press(client_of(ann), race, f"rename:{rude.pk}").text
    assert guest.racer_set.get().place == 1


def test_a_challenge_names_its_sender_who_can_remove_a_nickname(db):
    stock_deals(1)
    maker, other = Client(), Client()
    form = {"do": "challenge", "level": "sprint", "hours": 1, "name": "Mia"}
    url = maker.post("/races/", form).url
    for pasted in (f"https://example.org{url}", url.split("/")[2].lower()):
        assert other.get("/races/", {"code": pasted}).url == url
    assert "From Mia" in visible_text(other.get(url).text)
    other.post(url, {"name": "Rude"})
    (rude,) = maker.get(url).context["renamable"]
    assert other.post(url, {"do": f"rename:{rude.pk}"}).status_code == 403
    assert "Rude" not in maker.post(url, {"do": f"rename:{rude.pk}"}, follow=True).text
