import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.refusals import Protected
from game.coach.reviews import ask_review
from game.play.carry_over import carry_over
from game.play.exposures import reveal_to_staff
from game.play.games import get_game, open_contest, practise_deal
from game.play.models import Entry, Game, Player
from game.rules import UNDO
from tests.helpers import (
    give_help,
    make_contest,
    make_daily,
    make_deal,
    make_player,
    play_daily,
    run,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def daily(clock):
    return make_daily()


@pytest.fixture
def guest():
    return make_player()


@pytest.fixture
def account():
    return make_player("player1")


def results():
    return list(Entry.results.values_list("user__username", "piles", "late"))


def test_games_results_and_preferences_go_to_the_account(daily, guest, account):
    game = play_daily(guest, daily, 30)
    Player.objects.filter(pk=guest.pk).update(preferences={"theme": "dark", "best_jump": True})
    Player.objects.filter(pk=account.pk).update(preferences={"theme": "light"})
    carry_over(guest.pk, account.user_id)
    assert open_contest(account, daily) == game
    assert results() == [("player1", 30, False)]
    assert Player.objects.get().preferences == {"theme": "light", "best_jump": True}


def test_doing_better_as_a_guest_does_not_change_the_ranked_result(daily, guest, account, clock):
    own, guests = play_daily(account, daily, 51), play_daily(guest, daily, 2)
    carry_over(guest.pk, account.user_id)
    assert open_contest(account, daily) == own
    assert results() == [("player1", 51, False)]

    guests = get_game(account, guests.id)
    with pytest.raises(Protected):
        run(guests, UNDO)
    with pytest.raises(Protected):
        ask_review(account, guests.id)
    clock.move_to(daily.closes_at)
    assert run(guests, UNDO).best_piles == 2


def test_a_guests_help_follows_them_into_the_accounts_game(daily, guest, account):
    own = play_daily(account, daily, 51)
    give_help(open_contest(guest, daily))
    carry_over(guest.pk, account.user_id)
    assert run(own, daily.deal.solution[1]).was_helped
    assert results() == [("player1", 51, False)]


def test_an_account_that_has_not_moved_takes_the_guests_game(daily, guest, account):
    open_contest(account, daily)
    game = play_daily(guest, daily, 30)
    carry_over(guest.pk, account.user_id)
    assert open_contest(account, daily) == game
    assert results() == [("player1", 30, False)]


def test_help_taken_before_any_move_is_not_escaped_through_a_guest(daily, guest, account):
    give_help(open_contest(account, daily))
    play_daily(guest, daily, 1)
    carry_over(guest.pk, account.user_id)
    assert results() == []


@pytest.mark.parametrize("closed", [False, True])
def test_a_look_as_staff_is_not_escaped_through_a_guest(daily, guest, account, clock, closed):
    reveal_to_staff(account.user_id, daily.deal)
    play_daily(guest, daily, 1)
    if closed:
        clock.move_to(daily.closes_at)
    carry_over(guest.pk, account.user_id)
    assert results() == []


def test_a_result_carried_over_after_the_close_is_late(daily, guest, account, clock):
    play_daily(guest, daily, 4)
    clock.move_to(daily.closes_at)
    carry_over(guest.pk, account.user_id)
    assert results() == [("player1", 4, True)]


def test_help_that_both_had_is_kept_once(guest, account):
    deal = make_deal(use="practice")
    for player in (guest, account):
        give_help(practise_deal(player, deal))
    carry_over(guest.pk, account.user_id)
    assert account.exposures.get().deal == deal


@pytest.mark.parametrize("guest_looks", [True, False])
@pytest.mark.parametrize(("made_before", "unaided"), [(0, None), (10, 42), (51, 1)])
def test_a_line_seen_on_one_side_of_a_sign_in_is_help_on_the_other(
    guest, account, clock, guest_looks, made_before, unaided
):
    deal = make_deal(use="practice")
    looks, plays = (guest, account) if guest_looks else (account, guest)
    game = run(practise_deal(plays, deal), *deal.solution[:made_before])
    clock.shift(1)
    give_help(practise_deal(looks, deal))
    clock.shift(1)
    assert run(game, *deal.solution[made_before:]).is_won_unaided
    carry_over(guest.pk, account.user_id)
    assert get_game(account, game.id).unaided_piles == unaided


def test_a_guests_earlier_help_takes_no_result_away(daily, guest, account, clock):
    give_help(play_daily(guest, daily, 1))
    clock.shift(1)
    own = play_daily(account, daily, 40)
    carry_over(guest.pk, account.user_id)
    assert results() == [("player1", 40, False)]
    assert Game.objects.get(pk=own.pk).unaided_piles == 40


def test_a_longer_history_is_carried_over_in_no_more_queries():
    def queries_for(contests):
        guest, account = make_player(), make_player(f"player{contests}")
        for _ in range(contests):
            alone, shared = make_contest(), make_contest()
            for player, contest in ((guest, alone), (guest, shared), (account, shared)):
                run(open_contest(player, contest), contest.deal.solution[0])
        with CaptureQueriesContext(connection) as queries:
            assert len(carry_over(guest.pk, account.user_id)) == contests
        assert account.entries.count() == 2 * contests
        return len(queries)

    assert queries_for(1) == queries_for(4)
