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

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client, time_machine):
    time_machine.move_to(NOON)
    player = make_player("tester")
    client.force_login(player.user)
    return player


def ask(client, game, answer="ask"):
    return client.post(f"/games/{game.id}/act/", {"version": game.version, "hint": answer})


def test_an_open_daily_asks_first_and_then_freezes_the_result(client, player):
    game = play_daily(player, make_daily(seed=1), 10)

    unconfirmed = ask(client, game)
    assert (unconfirmed.status_code, Hint.objects.count()) == (400, 0)
    assert 'name="hint" value="confirmed"' in unconfirmed.text

    assert ask(client, game, "confirmed").status_code == 202
    answer_waiting()
    text = ask(client, game, "confirmed").text

    move = parse_move(Hint.objects.get().move)
    assert "You can still win" in text
    assert f'class="pile hint-source" name="pick" value="{move.source}"' in text
    assert f'class="pile hint-target" name="pick" value="{move.target}"' in text
    assert "Frozen at 10 piles" in text


def test_a_lost_game_is_told_its_fewest_piles_and_offered_the_way_back(client, player):
    game = play_until_stuck(practise_deal(player, make_deal(seed=1, use="practice")))
    client.post(f"/games/{game.id}/act/", {"version": game.version, "step": "undo"})
    game = Game.objects.get()

    ask(client, game)
    answer_waiting()
    text = ask(client, game).text

    hint = Hint.objects.get()
    assert f"out of reach,</b> but {hint.piles} piles are still possible" in text
    assert f'value="{hint.rewind_to}">Undo to move {hint.rewind_to},' in text


def test_with_no_worker_the_player_is_told_and_is_not_assisted(client, player, time_machine):
    game = play_daily(player, make_daily(seed=1), 40)
    ask(client, game, "confirmed")
    time_machine.shift(timedelta(seconds=30))

    response = ask(client, game, "confirmed")

    assert response.status_code == 503
    assert "The solver is not answering" in response.text
    assert not Game.objects.get().assisted
