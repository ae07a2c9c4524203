"""Whoever is not on a board is told the true reason, on each of them."""

import pytest

from accounts.models import Profile
from game.play.exposures import reveal_to_staff
from game.play.games import open_contest
from leaderboard import upkeep
from leaderboard.moderation.models import Flag
from tests.helpers import give_help, make_player, run
from tests.leaderboard.builders import SPANS, account, board_url, daily_of, score, visitor, words


def marked(**fields):
    Profile.objects.create(user=score("ada", 3).user, **fields)


def helped():
    game = open_contest(account("ada").player, daily_of())
    give_help(game)
    run(game, game.deal.solution[0])


CASES = {
    "is held off the public leaderboards": lambda: Flag.objects.create(entry=score("ada", 3)),
    "was removed": lambda: Flag.objects.create(entry=score("ada", 3), state="void"),
    "chosen to stay off": lambda: marked(hidden=True),
    "taken you off every leaderboard": lambda: marked(banned=True),
    "signed in after this daily closed": lambda: score("ada", 3, late=True),
    "saw these cards as staff": lambda: reveal_to_staff(account("ada").pk, daily_of().deal),
    "had help before your first move": helped,
}


@pytest.mark.parametrize("reason", CASES)
def test_every_board_gives_the_reason(reason):
    CASES[reason]()
    upkeep.recount_changed_results()
    for span in SPANS:
        said = words(visitor("ada").get(board_url(span)))
        assert [each for each in CASES if each in said] == [reason], span
        assert "You have no" not in said


def test_a_result_that_the_worker_has_yet_to_count_is_not_denied():
    score("ada", 3)
    assert "still being added" in words(visitor("ada").get(board_url("week")))
    assert "You have no result" in words(visitor("bob").get(board_url("week")))


def test_a_guest_who_has_played_is_told_that_only_accounts_are_listed():
    said = words(visitor(score(make_player(), 3).player).get(board_url("month")))
    assert "Only accounts are listed" in said
    assert "You have no" not in said
