"""The table's buttons, through HTTP."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from game.play.carry_over import carry_over
from game.play.models import Action, Entry, Game, Player
from game.rules import Level, parse_line
from leaderboard.moderation.models import Flag
from tests.helpers import NOON, make_daily, make_player, play_daily, play_until_stuck, run
from tests.pages import attribute, elements, texts

pytestmark = pytest.mark.django_db
FIRST = "/daily/2041-03-04/classic/act/"


@pytest.fixture(autouse=True)
def daily(time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


@pytest.fixture
def game(client, daily):
    """An account's game, two moves in."""
    player = make_player("tester")
    client.force_login(player.user)
    return play_daily(player, daily, 50)


def send(client, url, version, **fields):
    url = f"/games/{url.id}/act/" if isinstance(url, Game) else url
    fields = {name: str(value) for name, value in fields.items()}
    return client.post(url, {"version": version, **fields}, headers={"HX-Request": "true"})


def shown(response, deal=None):
    """The row of a page or, given the deal, of a reply to the script."""
    if deal:
        state = response.json()
        return str(deal.row.replay(parse_line(state["line"])[: state["cursor"]]))
    return " ".join(re.findall(r'data-top="(..)"', response.text))


def nothing_is_stored():
    return not any(model.objects.exists() for model in (Player, Game, Session))


def test_the_first_move_makes_the_guest_and_the_game(client, daily):
    response = send(client, FIRST, 0, move=daily.deal.solution[0])

    game = Game.objects.get()
    assert (response.status_code, game.is_ranked, game.result.piles) == (200, True, 51)
    assert shown(response, daily.deal) == str(game.row) == shown(client.get("/classic/"))
    assert response.json()["url"] == f"/games/{game.id}/act/"
    assert len(response.content) < 700


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"move": "nonsense"}, 400, "is not a move"),
        ({"move": "7H>\x00"}, 400, "is not a card"),
        ({"move": "<b>>7H"}, 400, "&lt;b"),
        ({"move": ""}, 400, "is not a move"),
        ({}, 400, "Send one"),
        ({"step": "undo", "move": "7H>7C"}, 400, "Send one"),
        ({"step": "win"}, 400, "Send one"),
        ({"jump": "-1"}, 400, "whole number"),
        ({"jump": "9" * 5000}, 400, "whole number"),
        ({"step": "undo", "version": ""}, 400, "whole number"),
        ({"step": "undo", "version": "²"}, 400, "whole number"),
        ({"step": "undo", "version": 3}, 409, "moved on"),
        ({"move": "7H>7H"}, 422, "one or three places"),
        ({"step": "undo"}, 422, "no move to undo"),
        ({"jump": "7"}, 422, "no other position"),
    ],
)
def test_a_refused_first_action_says_why_and_stores_nothing(client, daily, fields, status, words):
    response = send(client, FIRST, **{"version": 0} | fields)

    assert response.status_code == status
    assert words in response.text
    assert shown(response, daily.deal) == daily.deal.cards
    assert nothing_is_stored()


def test_a_repeated_first_move_applies_once(client, daily):
    replies = [send(client, FIRST, 0, move=daily.deal.solution[0]) for _ in range(2)]

    assert [reply.status_code for reply in replies] == [200, 200]
    assert Action.objects.count() == 1


def test_a_page_opened_before_midnight_stays_with_its_deal(client, daily, time_machine):
    time_machine.move_to(NOON + timedelta(hours=11, minutes=59))
    action = attribute(client.get("/classic/").text, "form", "action", id="play")
    time_machine.shift(timedelta(minutes=2))
    new = make_daily(seed=2)

    send(client, action, 0, move=daily.deal.solution[0])

    assert Game.objects.get(kind=Game.Kind.CONTEST).daily == daily
    front = client.get("/classic/")
    assert shown(front) == new.deal.cards
    assert "Finish it" in front.text


def test_a_stale_tab_is_refused_and_gets_the_current_position(client, game):
    for url in (game, FIRST):
        response = send(client, url, 0, step="undo")

        assert (response.status_code, shown(response, game.deal)) == (409, str(game.row))
    assert Game.objects.get().version == 2


def test_someone_elses_game_is_not_found(game):
    response = send(Client(), game, 2, step="undo")

    assert (response.status_code, shown(response)) == (404, "")
    assert Game.objects.get().version == 2


def test_too_many_moves_are_refused_with_the_position_and_a_time(client, game, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"move": {"player": "1/hour"}}
    undone = send(client, game, 2, step="undo")

    response = send(client, game, 3, step="undo")

    assert (response.status_code, shown(response, game.deal)) == (429, shown(undone, game.deal))
    assert int(response["Retry-After"]) > 0


def test_undo_redo_restart_and_jump_walk_the_line(client, game):
    rows = game.deal.row.positions(game.state.moves)
    steps = [({"step": "undo"}, 1), ({"step": "redo"}, 2), ({"step": "restart"}, 0)]
    for version, (fields, cursor) in enumerate([*steps, ({"jump": 2}, 2)], start=2):
        response = send(client, game, version, **fields)

        assert shown(response, game.deal) == str(rows[cursor])
        current = attribute(
            client.get("/classic/").text, "button", "value", **{"aria-current": "step"}
        )
        assert current == str(cursor)
        assert response.json()["parts"]["standing"] == "Best: 50 piles"


def test_the_marks_are_the_legal_moves(client, game):
    piles = [
        dict(each.attributes)
        for each in elements(client.get("/classic/").text, "button", name="pick")
    ]
    marks = [(pile["data-top"], pile["data-targets"] or "") for pile in piles]
    marked = {f"{top}>{target}" for top, targets in marks for target in targets.split()}
    assert marked == set(map(str, game.row.legal_moves()))


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_move_and_an_undo_take_few_queries(client, daily, is_guest, django_assert_num_queries):
    if not is_guest:
        client.force_login(make_player("tester").user)
    send(client, FIRST, 0, move=daily.deal.solution[0])
    game = Game.objects.get()

    # The session, the player, the lock, the test's savepoint and its release, and the write.
    with django_assert_num_queries(6):
        send(client, game, 1, move=daily.deal.solution[1])
    with django_assert_num_queries(6):
        send(client, game, 2, step="undo")


def test_an_address_that_a_plain_form_left_behind_leads_to_its_game(client, game):
    assert client.get(f"/games/{game.id}/act/")["Location"] == f"/games/{game.id}/"


def test_plain_forms_pick_a_pile_and_then_move_it(client, daily):
    move = daily.deal.solution[0]
    picked = client.post(FIRST, {"version": 0, "pick": str(move.source)}, follow=True)
    assert elements(picked.text, "button", name="move", value=str(move))
    assert nothing_is_stored()

    moved = client.post(FIRST, {"version": 0, "move": str(move)}, follow=True)
    refused = client.post(FIRST, {"version": 1, "move": "7H>7H"})

    assert shown(moved) == shown(refused) == str(daily.deal.row.play(move))
    assert refused.status_code == 422
    assert "<html" in refused.text


def test_a_stuck_daily_leads_with_undo_and_says_when_the_review_opens(client, game):
    stuck = play_until_stuck(game)

    text = client.get("/classic/").text

    assert text.index("Undo and keep trying") < text.index("The review opens on")
    assert texts(text, "p", classes="figures")[0] == f"{len(stuck.row)} piles · 0 takebacks · 0:00"


def test_five_piles_or_fewer_are_praised_in_classic(client, game, daily):
    ends = (
        [*daily.deal.solution[:made], move]
        for made in range(46, 50)
        for move in daily.deal.row.replay(daily.deal.solution[:made]).legal_moves()
    )
    line = next(line for line in ends if not daily.deal.row.replay(line).legal_moves())
    for version, move in enumerate(line[2:], start=2):
        response = send(client, game, version, move=move)

    assert "So close!" in response.text


def test_a_won_game_is_final(client, game):
    won = play_daily(game.player, make_daily(level=Level.RELAXED), 5)

    response = send(client, won, won.version, step="undo")

    assert response.status_code == 422
    assert "You won!" in response.text
    assert not re.search(r'data-targets="[^"]', client.get("/relaxed/").text)


def test_an_open_daily_cannot_be_dealt_again_but_a_closed_one_can(client, game, time_machine):
    assert client.post(f"/games/{game.id}/again/").status_code == 403

    time_machine.shift(timedelta(days=1))
    response = client.post(f"/games/{game.id}/again/", follow=True)

    assert shown(response) == game.deal.cards
    assert Entry.results.get().game == game


def test_a_won_daily_leads_with_share_and_then_to_a_daily_that_is_not_finished(client, game, daily):
    relaxed = make_daily(level=Level.RELAXED, seed=2)

    def buttons():
        ending = client.get(f"/games/{game.id}/act/", headers={"HX-Request": "true"}).json()
        return texts(ending["parts"]["ending"].partition("<details")[0], "*", classes="button")

    run(game, *daily.deal.solution[2:])
    assert buttons() == ["Share", "Play today’s Relaxed"]
    other = play_daily(game.player, relaxed, 40)
    assert buttons() == ["Share", "Play today’s Relaxed"]
    assert run(other, *relaxed.deal.solution[12:42]).status == "playing"
    assert buttons() == ["Share", "Solve a puzzle"]
    assert client.get("/classic/").text.count(" disabled>") == 52


def test_a_game_that_was_set_aside_does_not_show_the_accounts_rank(client, game, daily):
    guest = make_player()
    aside = play_until_stuck(play_daily(guest, daily, 40))
    carry_over(guest.pk, game.player.user_id)

    text = client.get(f"/games/{aside.id}/").text

    assert "ending-title" in text
    assert "ending-rank" not in text


@pytest.mark.parametrize("name", ["guest-0", "user-0"])
def test_moves_that_waited_for_someone_else_begin_no_game(client, daily, name):
    if name.startswith("user"):
        client.force_login(make_player("tester").user)

    response = send(client, FIRST, 0, move=daily.deal.solution[0], player=name)

    assert response.status_code == 403
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("rank", "status", "kept"), [("T", 200, "T"), ("", 200, ""), ("10", 400, "K")]
)
def test_a_sweeper_is_kept_with_the_game_and_is_no_action(client, game, rank, status, kept):
    Game.objects.update(sweeper="K")

    response = send(client, game, 2, sweeper=rank)

    assert (response.status_code, response.json()["sweeper"]) == (status, kept)
    assert Game.objects.values_list("sweeper", "version").get() == (kept, 2)


def test_a_preference_hides_the_clock(client):
    assert 'id="clock"' in client.get("/classic/").text
    client.post("/preferences/", {"theme": "auto", "hide_clock": "on"})
    assert 'id="clock"' not in client.get("/classic/").text


def test_the_page_and_a_tab_that_catches_up_are_told_of_a_held_result(client, game):
    Flag.objects.create(entry=game.entry)

    reply = client.get(f"/games/{game.id}/act/", headers={"HX-Request": "true"})

    assert 'data-result="held"' in client.get("/classic/").text
    assert 'data-result="held"' in reply.json()["parts"]["notice"]
    assert "no-store" in reply["Cache-Control"]
