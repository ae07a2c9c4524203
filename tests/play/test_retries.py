"""Where a stuck game is taken back to."""

import pytest

from game.play.games import practise_deal
from game.play.retries import latest_untried
from game.rules import Command, Level, parse_line
from tests.helpers import make_deal, make_player, run

pytestmark = pytest.mark.django_db


def test_it_skips_forced_moves_and_choices_that_are_used_up():
    # Three pairs, which can be joined in any order and no further.
    cards = "2C 5C 9D 9H KS 3S"
    deal = make_deal(Level.SPRINT, use="practice", cards=cards)
    first, second, third = parse_line("5C>2C 9H>9D 3S>KS")
    game = run(practise_deal(make_player(), deal), first, second, third)
    assert game.status == "stuck"
    assert latest_untried(game) == (1, [second])

    game = run(game, Command.jump(1), third, second)

    assert latest_untried(game) == (0, [first])
