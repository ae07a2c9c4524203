"""The site that version 0.2.0 made, and playing on in it. Its README says who did what."""

from datetime import timedelta
from functools import partial

from tests.races.builders import call
from tests.upgrade.jobs import run_job
from tests.upgrade.releases import Release, StoredGame

FORMAT_2 = Release(2)
SITE, ANSWERS = FORMAT_2.site, FORMAT_2.answers["get"]
RACES, CHALLENGES = SITE["races"], SITE["challenges"]

visitor, then_and_now = FORMAT_2.visitor, FORMAT_2.then_and_now
OldGame = partial(StoredGame, FORMAT_2)


def win(label):
    """Follow the rest of the line that the released solver found."""
    game = OldGame(label)
    for move in game.facts["win"].split():
        game.act("moves", move=move)
    assert game.now["status"] == "won"
    return game


def move_in_round(client, code):
    game = f"games/{client.get(f'/api/v1/races/{code}/').json()['game']}"
    now = client.get(f"/api/v1/{game}/").json()
    reply = call(client, f"{game}/moves", version=now["version"], move=now["legal_moves"][0])
    assert reply.status_code == 200, reply.text


def check_that_the_daily_plays_on():
    line = win("open daily").board_line()
    assert (line["rank"], line["name"], line["piles"]) == (1, "host", 1)


def check_that_the_race_plays_on(clock):
    """Its first round was under way, and the deal for its second was set aside."""
    code, host, guest = RACES["under way"], visitor("host"), visitor("guest")
    win("open round")
    call(guest, f"races/{code}/give-up")
    clock.shift(timedelta(minutes=5))
    assert call(host, f"races/{code}/start").json()["state"] == "countdown"
    clock.shift(timedelta(seconds=20))
    move_in_round(host, code)
    clock.shift(timedelta(minutes=5))
    run_job("settle_races")
    race = guest.get(f"/api/v1/races/{code}/").json()
    assert race["state"] == "finished"
    assert [(each["rank"], each["name"]) for each in race["standings"]] == [(1, "host"), (2, "Gus")]


def check_that_the_puzzle_plays_on():
    before = ANSWERS["solver"]["/api/v1/ratings/"]["puzzles"]
    assert call(visitor("solver"), "puzzles").json()["id"] == OldGame("open puzzle").id
    game = win("open puzzle")
    attempt = game.client.get(f"{game.path}puzzle/").json()
    after = game.client.get("/api/v1/ratings/").json()["puzzles"]
    assert (attempt["rated"], attempt["outcome"]) == (True, "solved")
    assert attempt["change"] == {"before": before["rating"], "after": after["rating"]}
    assert after["rating"] > before["rating"]
    assert after["played"] == before["played"] + 1
