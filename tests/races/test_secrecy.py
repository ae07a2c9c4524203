"""No card of a round is in any reply before its start, and no rival's move before its end."""

import re

from game.races import challenges, rounds
from game.races.access import racer_in
from game.races.codes import key_for
from tests.races.builders import (
    SCRIPT,
    accounts,
    call,
    client_of,
    fold,
    lobby,
    run_out,
    start,
    stock_deals,
)

A_CARD = re.compile(r"""(?<=[ "'>-])[2-9TJQKA][CDHS](?=[ "'>&])|rank-\w suit-\w""")
EXAMPLE = re.compile(r'<div class="race-how">.*?</div>', re.DOTALL)
ELSEWHERE = ["/api/v1/games/", "/games/", "/races/"]


def shown(client, path):
    reply = client.get(path)
    return EXAMPLE.sub("", reply.getvalue().decode())


def live_pages(race):
    return [
        f"/races/{race.code}/screen/",
        f"/races/live/{race.code}/{key_for(race.code, 'pulse')}/",
        f"/races/{race.code}/results.csv",
        f"/api/v1/races/{race.code}/",
    ]


def test_no_card_is_in_any_reply_before_the_start(db, clock):
    ann, bob = accounts("ann bob")
    race, client = rounds.start_round(lobby(ann, bob), ann), client_of(ann)
    deal, first = race.current.deal, f"/races/{race.code}/rounds/1"
    cards_url = client.get(race.invitation).context["cards_url"]
    paths = [
        *(race.invitation, cards_url, f"{first}/act/", f"/deals/{deal.code}/any/"),
        f"{first}/replay/{racer_in(race, bob).pk}/",
        *live_pages(race),
        *ELSEWHERE,
    ]
    clock.move_to(race.current.opens_at.timestamp() - 0.001, tick=False)
    for path in paths:
        assert not A_CARD.findall(shown(client, path)), path
    assert not ann.games.exists()
    move = {"version": 0, "move": str(deal.solution[0])}
    assert client.post(f"{first}/act/", move, headers=SCRIPT).status_code == 404

    clock.shift(0.002)
    assert client.get(cards_url).json()["cards"] == deal.cards
    spectators_key = key_for(race.code, "pulse")
    assert client.get(f"/races/live/{race.code}/1/{spectators_key}/").status_code == 404
    assert client.post(f"{first}/act/", move, headers=SCRIPT).json()["version"] == 1
    assert A_CARD.findall(shown(client, race.invitation))


def test_no_rivals_move_is_in_any_reply_before_the_end(db, clock):
    ann, bob = accounts("ann bob")
    race, client = start(lobby(ann, bob), ann, clock), client_of(ann)
    game = fold(race, bob, 1)
    replay = f"/races/{race.code}/rounds/1/replay/{racer_in(race, bob).pk}/"
    theirs = [f"/games/{game.id}/", f"/api/v1/games/{game.id}/", f"/games/{game.id}/review/"]
    for path in [replay, f"/deals/{game.deal.code}/{game.share_code}/", *theirs, *live_pages(race)]:
        assert not A_CARD.findall(shown(client, path)), path
    assert not re.search(r"\w\w(>|&gt;|\\u003E)[2-9TJQKA][CDHS]\b", shown(client, race.invitation))

    own = client.get(f"/api/v1/races/{race.code}/").json()["game"]
    for help_ in ("hint", "review"):
        assert (
            call(client, f"games/{own}/{help_}", version=0).json()["error"]["code"] == "protected"
        )
    run_out(race, clock)
    assert client.get(replay).context["replay"]["last"] == 11


def test_a_challenge_keeps_its_cards_until_start_and_its_moves_until_the_close(db, clock):
    ann, bob = accounts("ann bob")
    stock_deals(1)
    challenge, client = challenges.create_challenge(ann, level="sprint", hours=1), client_of(ann)
    game = challenges.start_challenge(challenge, bob)
    call(client_of(bob), f"games/{game.id}/moves", version=0, move=str(game.deal.solution[0]))
    page = challenge.get_absolute_url()
    replay = f"{page}replay/{bob.challenger_set.get().pk}/"
    for path in [page, f"{page}play/", f"/api/v1{page}", replay, *ELSEWHERE]:
        assert not A_CARD.findall(shown(client, path)), path
    clock.shift(3600)
    assert replay in client.get(page).text
    assert client.get(replay).context["replay"]["last"] == 1
