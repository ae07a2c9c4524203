from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from common.refusals import Illegal, NotFound, Protected, Unavailable
from game.coach.reviews import play_on
from game.deals.days import today
from game.deals.models import Deal
from game.play.actions import line_at
from game.play.exposures import reveal_to_staff, start_test_play
from game.play.games import enter_contest, open_contest, practise_deal, start_practice
from game.play.models import Entry, Game
from game.rules import UNDO, Level
from game.solver.bands import Difficulty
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
    assert (game.kind, game.status, Entry.objects.count()) == ("practice", "won", 0)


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
    clock.move_to(daily.closes_at)
    assert not practise_deal(player, daily.deal).is_ranked


@pytest.mark.parametrize("use", [Deal.Use.RESERVED, Deal.Use.POOL])
def test_a_deal_that_was_never_served_cannot_be_practised(use):
    with pytest.raises(Protected):
        practise_deal(make_player(), make_deal(use=use))


def test_playing_on_is_assisted_and_has_a_log_that_replays():
    deal = make_deal(use=Deal.Use.PRACTICE)
    game = run(play_on(make_player(), deal, deal.solution[:40]), deal.solution[40])
    assert (game.assisted, game.best_piles, game.unaided_piles) == (True, 11, None)
    assert line_at(game, game.version) == deal.solution[:41]


def test_help_with_a_deal_is_not_forgotten_by_dealing_it_again():
    player, deal = make_player(), make_deal(use=Deal.Use.PRACTICE)
    give_help(practise_deal(player, deal))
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
    assert not Entry.results.exists()


def test_staff_who_look_at_an_open_daily_are_unranked_from_then_on():
    staff, daily = make_player("moderator1"), make_daily()
    game = play_daily(staff, daily, 40)
    reveal_to_staff(staff.user_id, daily.deal)
    run(game, daily.deal.solution[12])
    assert Entry.results.get().piles == 40


def test_staff_are_told_that_their_moves_are_not_ranked(client):
    staff, daily = make_player("moderator1"), make_daily()
    play_daily(staff, daily, 50)
    client.force_login(staff.user)
    assert "is not ranked" not in client.get("/").text
    reveal_to_staff(staff.user_id, daily.deal)
    assert "what you do now is not ranked" in client.get("/").text


def test_a_look_as_staff_touches_no_other_deal_and_no_other_player():
    staff, seen, other = make_player("moderator1"), make_daily(), make_daily(level=Level.RELAXED)
    reveal_to_staff(staff.user_id, seen.deal)
    assert play_daily(staff, other, 50).is_ranked
    assert play_daily(make_player(), seen, 50).is_ranked
    assert not play_daily(staff, seen, 50).is_ranked


def test_a_sprint_is_scored_from_its_own_twelve_cards_and_from_when_they_were_shown(clock):
    contest = make_contest()
    line = contest.deal.solution
    game = open_contest(make_player(), contest, started_at=timezone.now())
    assert (len(game.row), game.best_piles, game.result, game.daily) == (12, None, None, None)
    clock.shift(5)
    game = run(game, line[0])
    assert game.result == (11, 0, 5)
    clock.shift(20)
    game = run(game, UNDO, *line)
    assert (game.status, game.row.sizes, game.is_won_unaided) == ("won", (12,), True)
    assert contest.entries.get().result == (1, 1, 25)


def test_a_sprint_counts_no_move_after_its_close(clock):
    contest = make_contest("challenge")
    game = play_daily(make_player(), contest, 9)
    clock.move_to(contest.closes_at)
    game = run(game, *contest.deal.solution[3:])
    assert (game.best_piles, contest.entries.get().piles) == (1, 9)


def test_a_player_has_one_entry_in_any_contest():
    player, contest = make_player(), make_contest()
    assert open_contest(player, contest) == open_contest(player, contest)
    with pytest.raises(IntegrityError, match="one_entry_a_player"):
        enter_contest(player, contest)
    assert (Game.objects.count(), Entry.objects.count()) == (1, 1)


def test_a_sprint_is_shown_and_played_by_page_and_api(client):
    player, contest = make_player("player1"), make_contest("challenge")
    game = open_contest(player, contest)
    client.force_login(player.user)
    shown = client.get(f"/api/v1/games/{game.id}/").json()
    assert (shown["level"], shown["best_piles"], shown["ranked"]) == ("sprint", 12, True)
    assert client.get(f"/games/{game.id}/", follow=True).text.count("data-top=") == 12
    assert str(game.id) not in client.get("/games/").text
    game = run(game, *contest.deal.solution[:-1])
    last = {"version": game.version, "move": str(contest.deal.solution[-1])}
    page = client.post(f"/games/{game.id}/act/", last, follow=True).text
    assert "Folded!" in page
    assert "Best: 1 pile" in page
    assert str(game.id) in client.get("/games/?show=won").text
