from datetime import timedelta

import pytest

from tests.races.builders import call
from tests.upgrade.format_2.released import (
    ANSWERS,
    CHALLENGES,
    RACES,
    SITE,
    check_that_the_race_plays_on,
    move_in_round,
    visitor,
)
from tests.upgrade.jobs import run_job

pytestmark = pytest.mark.usefixtures("upgraded")

PATHS = [
    *(f"races/{code}" for code in RACES.values()),
    *(f"challenges/{code}" for code in CHALLENGES.values()),
]
# `hidden` was in the deleted group, and in none of its races.
OUTSIDERS = ["anyone", "guest", "stranger", "hidden"]
REFUSED = {403, 404}


@pytest.mark.parametrize("name", [*OUTSIDERS, "member"])
def test_each_race_and_challenge_admits_whom_it_did(name):
    client = visitor(name)
    then = {path for path in PATHS if f"/api/v1/{path}/" in ANSWERS[name]}
    if name == "member":
        # The release locked them out of a challenge that they had begun, when its group went.
        then.add(f"challenges/{CHALLENGES['disbanded']}")
    assert {path for path in PATHS if client.get(f"/api/v1/{path}/").status_code == 200} == then
    assert {path for path in PATHS if client.get(f"/{path}/").status_code == 200} == then


@pytest.mark.parametrize("name", OUTSIDERS)
def test_nobody_enters_what_was_limited_to_a_deleted_group(name):
    lobby, challenge = RACES["disbanded, lobby"], CHALLENGES["disbanded"]
    for path in (f"races/{lobby}/join", f"challenges/{challenge}/start"):
        assert call(visitor(name), path, name="Nick").status_code in REFUSED


def test_a_rematch_does_not_open_a_deleted_groups_race_to_everyone():
    old = f"/races/{RACES['disbanded, finished']}/"
    onward = visitor("host").post(f"{old}do/", {"do": "rematch"}).url
    assert visitor("stranger").get(onward).status_code in REFUSED


def test_an_old_invitation_to_a_group_admits_to_its_races():
    newcomer, join = visitor("stranger"), "races/" + RACES["group's lobby"] + "/join"
    assert call(newcomer, join).status_code in REFUSED
    newcomer.post(f"/join/{SITE['group']['invitation']}/")
    assert call(newcomer, join).status_code == 200


def test_a_races_invitation_opens_it_when_its_code_alone_does_not():
    stranger = visitor("stranger")
    assert stranger.get(f"/races/{RACES['hosted']}/").status_code == 404
    assert "Gus" in stranger.get(SITE["invitation"]).text


def test_a_race_that_was_under_way_is_played_to_its_end(clock):
    check_that_the_race_plays_on(clock)


def test_a_lobby_takes_a_newcomer_and_starts(clock):
    code, newcomer = RACES["lobby"], visitor("stranger")
    call(newcomer, f"races/{code}/join")
    assert call(visitor("host"), f"races/{code}/start").json()["state"] == "countdown"
    clock.shift(timedelta(seconds=20))
    move_in_round(newcomer, code)
    clock.shift(timedelta(minutes=15))
    names = [each["name"] for each in newcomer.get(f"/api/v1/races/{code}/").json()["standings"]]
    assert (names[0], set(names[1:])) == ("stranger", {"host", "member", "Gus"})


def test_an_open_challenge_takes_a_new_result():
    path, newcomer = f"challenges/{CHALLENGES['open']}", visitor("stranger")
    game = call(newcomer, f"{path}/start").json()
    call(newcomer, f"games/{game['id']}/moves", version=0, move=game["legal_moves"][0])
    standings = newcomer.get(f"/api/v1/{path}/").json()["standings"]
    assert [each["name"] for each in standings] == ["Gus", "host", "stranger"]


def test_a_rated_race_is_not_rated_again():
    run_job("settle_races")
    then = ANSWERS["member"]["/api/v1/ratings/"]["races"]
    now = visitor("member").get("/api/v1/ratings/").json()["races"]
    assert (now["rating"], now["played"]) == (then["rating"], 1)
