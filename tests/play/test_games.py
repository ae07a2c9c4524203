from datetime import timedelta

import pytest
from game.play.assistance import reveal_solution

from game.coach.reviews import play_on
from game.common.refusals import Illegal, NotFound, Protected, Unavailable
from game.deals.days import today
from game.deals.models import Deal
from game.play.actions import line_at
from game.play.exposures import reveal_to_staff, start_test_play
from game.play.games import open_contest, practise_deal, start_practice
from game.play.models import Game
from game.rules import Level, Result
from game.solver.bands import Difficulty
from tests.helpers import make_daily, make_deal, make_player, play_daily, run

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
DAY = timedelta(days=1)


def practice(player):
    return start_practice(player, Level.CLASSIC, Difficulty.MEDIUM)


def test_a_daily_resumes_before_and_after_its_close(clock):
    player, daily = make_player(), make_daily()
    game = play_daily(player, daily, 50)
    assert open_contest(player, daily) == game
    clock.move_to(daily.closes_at)
    assert open_contest(player, daily) == game


def test_a_closed_daily_starts_as_practice():
    game = play_daily(make_player("player1"), make_daily(today() - 2 * DAY), 1)
    assert (game.ranked, game.status, Result.objects.count()) == (False, "won", 0)


def test_a_future_daily_cannot_be_opened():
    with pytest.raises(NotFound):
        open_contest(make_player(), make_daily(today() + DAY))


def test_protection_follows_the_deal_until_its_daily_closes(clock):
    player, daily = make_player(), make_daily(today() + DAY)
    for moment in (timedelta(hours=48), timedelta(seconds=1)):
        clock.move_to(daily.closes_at - moment)
        with pytest.raises(Protected):
            practise_deal(player, daily.deal)
        with pytest.raises(Protected):
            play_on(player, daily.deal, daily.deal.solution[:3])
    with pytest.raises(Protected):
        reveal_solution(player, open_contest(player, daily).id)
    clock.move_to(daily.closes_at)
    assert not practise_deal(player, daily.deal).ranked


@pytest.mark.parametrize("use", [Deal.Use.RESERVED, Deal.Use.POOL])
def test_a_deal_that_was_never_served_cannot_be_practised(use):
    with pytest.raises(Protected):
        practise_deal(make_player(), make_deal(use=use))


def test_playing_on_is_assisted_and_has_a_log_that_replays():
    deal = make_deal(use=Deal.Use.PRACTICE)
    game = run(play_on(make_player(), deal, deal.solution[:40]), deal.solution[40])
    assert (game.assisted, game.best_piles, game.unaided_piles) == (True, 11, 52)
    assert line_at(game, game.version) == deal.solution[:41]


def test_help_with_a_deal_is_not_forgotten_by_dealing_it_again():
    player, deal = make_player(), make_deal(use=Deal.Use.PRACTICE)
    reveal_solution(player, practise_deal(player, deal).id)
    assert practise_deal(player, deal).assisted
    assert not practise_deal(make_player(), deal).assisted


def test_there_is_no_playing_on_from_a_win():
    deal = make_deal(use=Deal.Use.PRACTICE)
    with pytest.raises(Illegal):
        play_on(make_player(), deal, deal.solution)
    assert not Game.objects.exists()


def test_with_the_pool_empty_practice_reuses_deals_that_are_new_to_the_player():
    with pytest.raises(Unavailable):
        practice(make_player())
    deals = {make_deal(use=Deal.Use.POOL) for _ in range(2)}
    make_daily()
    for player in (make_player(), make_player()):
        assert {practice(player).deal for _ in range(2)} == deals
    assert practice(player).deal in deals


def test_a_curator_who_saw_a_deal_plays_its_daily_unranked(clock):
    curator, daily = make_player("curator1"), make_daily(today() + DAY)
    run(start_test_play(curator.user_id, daily.deal), *daily.deal.solution[:5])
    clock.shift(DAY)
    assert play_daily(curator, daily, 1).status == "won"
    assert not Result.objects.exists()


def test_staff_who_look_at_an_open_daily_are_frozen():
    staff, daily = make_player("moderator1"), make_daily()
    game = play_daily(staff, daily, 40)
    reveal_to_staff(staff.user_id, daily.deal)
    run(game, daily.deal.solution[12])
    assert Result.objects.get().piles == 40
