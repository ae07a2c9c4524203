"""What the table shows of a hint."""

from datetime import timedelta

import pytest

from game.coach.models import Hint
from game.play.games import practise_deal
from game.play.models import Game
from game.rules import parse_move
from tests.helpers import (
    NOON,
    answer_waiting,
    make_daily,
    make_deal,
    make_player,
    play_daily,
    play_until_stuck,
)
from tests.pages import attribute, texts

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client, time_machine):
    time_machine.move_to(NOON)
    player = make_player("tester")
    client.force_login(player.user)
    return player


def closed_daily():
    return make_daily(NOON.date() - timedelta(days=2), seed=1)


def ask(client, game):
    return client.post(f"/games/{game.id}/hint/", {"version": game.version})


def test_a_hint_marks_its_move_and_counts_as_help(client, player):
    game = play_daily(player, closed_daily(), 10)

    assert ask(client, game).status_code == 202
    answer_waiting()
    text = ask(client, game).text

    move = parse_move(Hint.objects.get().move)
    assert "You can still win" in text
    assert attribute(text, "button", "value", classes="hint-source") == str(move.source)
    assert attribute(text, "button", "value", classes="hint-target") == str(move.target)
    assert "Best 10 piles · With help" in text


def test_a_hint_before_any_move_on_a_closed_daily_starts_one_practice_game(client, player):
    url = f"/daily/{closed_daily().date}/classic/hint/"

    assert client.post(url, {"version": 0}).status_code == 202
    answer_waiting()

    assert "hint-source" in client.post(url, {"version": 0}).text
    game = Game.objects.get()
    assert (game.kind, game.assisted) == ("practice", True)


def test_a_lost_game_is_told_its_fewest_piles_and_offered_the_way_back(client, player):
    game = play_until_stuck(practise_deal(player, make_deal(seed=1, use="practice")))
    client.post(f"/games/{game.id}/act/", {"version": game.version, "step": "undo"})
    game = Game.objects.get()

    ask(client, game)
    answer_waiting()
    text = ask(client, game).text

    hint = Hint.objects.get()
    assert f"out of reach,</b> but {hint.piles} piles are still possible" in text
    way_back = texts(text, "button", value=str(hint.rewind_to))[0]
    assert way_back.startswith(f"Undo to move {hint.rewind_to},")


def test_with_no_worker_the_player_is_told_and_is_not_assisted(client, player, time_machine):
    game = play_daily(player, closed_daily(), 40)
    ask(client, game)
    time_machine.shift(timedelta(seconds=30))

    response = ask(client, game)

    assert response.status_code == 503
    assert "Hints and reviews are not answering" in response.text
    assert not Game.objects.get().assisted
