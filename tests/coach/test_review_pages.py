from datetime import timedelta

import pytest
from django.urls import reverse

from game.coach import reviews
from game.coach.models import Review
from game.coach.waiting import PATIENCE
from game.deals.days import today
from game.deals.models import Deal
from game.history.sharing import share_text
from game.play.games import open_contest, practise_deal
from game.play.models import Entry, Game
from game.rules import UNDO, Level
from game.solver.search import solve
from tests.helpers import (
    answer_waiting,
    make_daily,
    make_deal,
    play_daily,
    play_until_stuck,
    run,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def lost_daily(player, clock):
    """It has closed."""
    game = play_until_stuck(open_contest(player, make_daily(seed=1)))
    clock.move_to(game.contest.closes_at)
    return game


@pytest.fixture
def lost_practice(player):
    return play_until_stuck(practise_deal(player, make_deal(seed=2, use=Deal.Use.PRACTICE)))


def review(client, game):
    url = reverse("review", args=[game.id])
    assert "Checking every move" in client.post(url, follow=True).text
    answer_waiting()
    client.post(url)
    return client.get(url)


def is_assisted(game):
    return Game.objects.get(pk=game.pk).assisted


def test_a_review_finds_the_move_that_lost_the_win_and_one_that_keeps_it(client, lost_daily):
    page = review(client, lost_daily)
    turn, row = page.context["turn"], page.context["replay"]["row"]
    assert f"Move {turn.step + 1} lost the win" in page.text
    assert turn.played == lost_daily.moves_made[turn.step]
    assert solve(row.play(turn.played), 1).verdict == "unreachable"
    assert solve(row.play(turn.best), 1).verdict == "reachable"
    assert sum(cost for _, cost in page.context["slips"]) == len(lost_daily.row) - 1


def test_every_figure_is_the_fewest_piles_from_that_position(client, lost_daily):
    review(client, lost_daily)
    rows = lost_daily.deal.row.positions(lost_daily.moves_made)
    figures = [position.piles for position in reviews.positions(Review.objects.get())]
    assert figures == [solve(row, 1).piles for row in rows]


@pytest.mark.parametrize(
    ("level", "piles", "heading"),
    [(Level.RELAXED, 5, "never let the win go"), (Level.CLASSIC, 51, "still in reach")],
)
def test_a_game_with_no_slip_is_told_so(client, player, level, piles, heading):
    closed = make_daily(today() - timedelta(days=2), level)
    assert heading in review(client, play_daily(player, closed, piles)).text


def test_a_review_is_help_only_once_it_is_delivered(client, lost_daily):
    url = reverse("review", args=[lost_daily.id])
    assert "counts as “with help”" in client.get(url).text
    client.post(url)
    answer_waiting()
    assert "lost the win" not in client.get(url).text
    assert not is_assisted(lost_daily)
    assert "lost the win" in client.post(url, follow=True).text
    assert is_assisted(lost_daily)
    assert Entry.results.get().piles == len(lost_daily.row)


def test_with_no_worker_the_player_is_told_and_not_marked(client, lost_daily, clock):
    url = reverse("review", args=[lost_daily.id])
    client.post(url)
    clock.shift(PATIENCE + timedelta(seconds=1))
    assert "reviews are not answering" in client.post(url, follow=True).text
    assert not is_assisted(lost_daily)


def test_a_changed_game_can_be_reviewed_again(client, lost_practice, clock):
    review(client, lost_practice)
    clock.shift(1)
    game = run(lost_practice, UNDO)
    assert "changed since this review" in client.get(reverse("review", args=[game.id])).text
    assert review(client, game).context["replay"]["last"] == game.cursor


def test_playing_on_starts_an_assisted_game_at_that_position(client, lost_practice):
    review(client, lost_practice)
    reply = client.post(reverse("play-on", args=[lost_practice.id]), {"step": 20})
    new = Game.objects.exclude(pk=lost_practice.pk).get()
    assert reply.url == reverse("game", args=[new.id])
    assert (new.moves_made, new.assisted) == (lost_practice.moves_made[:20], True)


@pytest.mark.parametrize("step", ["", "-1", "52", "x", "9" * 5000])
def test_a_step_that_the_line_lacks(client, lost_practice, step):
    turn = review(client, lost_practice).context["turn"]
    page = client.get(reverse("review", args=[lost_practice.id]), {"step": step})
    assert page.context["replay"]["step"] == turn.step
    reply = client.post(reverse("play-on", args=[lost_practice.id]), {"step": step})
    assert reply.status_code == 400


def test_an_open_daily_gives_even_a_winner_neither_its_line_nor_a_copy(client, player, clock):
    daily = make_daily()
    won = play_daily(player, daily, 1)
    assert "Play on from here</button>" not in review(client, won).text

    def statuses():
        return [
            client.post(reverse("play-on", args=[won.id]), {"step": 3}).status_code,
            client.post(reverse("game-solution", args=[won.id])).status_code,
            client.get(reverse("game-solution", args=[won.id])).status_code,
            client.get(reverse("daily-solution", args=[daily.date, daily.level])).status_code,
        ]

    assert statuses() == [403] * 4
    clock.move_to(daily.closes_at)
    assert statuses() == [302, 302, 200, 200]


def test_a_future_days_line_does_not_exist(client):
    daily = make_daily(today() + timedelta(days=1))
    assert client.get(reverse("daily-solution", args=[daily.date, daily.level])).status_code == 404


def test_the_line_of_a_practice_deal_asks_first_and_marks_the_game(client, lost_practice):
    url = reverse("game-solution", args=[lost_practice.id])
    assert "replay" not in client.get(url).context
    assert not is_assisted(lost_practice)
    client.post(url)
    assert len(client.get(url, {"step": 51}).context["replay"]["row"]) == 1
    assert is_assisted(lost_practice)


def test_a_closed_days_line_asks_first_even_before_any_move(client, clock):
    daily = make_daily()
    clock.move_to(daily.closes_at)
    url = reverse("daily-solution", args=[daily.date, daily.level])
    assert "replay" not in client.get(url).context
    assert not Game.objects.exists()
    assert "replay" in client.post(url, follow=True).context
    assert run(Game.objects.get(), *daily.deal.solution).unaided_piles is None


def test_a_won_daily_is_reviewed_at_once_and_still_reads_as_a_clean_win(client, player):
    game = play_daily(player, make_daily(), 1)
    url = reverse("review", args=[game.id])
    assert "Checking every move" in client.post(url, follow=True).text
    answer_waiting()
    assert "replay" in client.post(url, follow=True).context
    assert "Best: 1 pile" in client.get("/").text
    assert "Help" not in share_text(Game.objects.get())


def test_the_line_seen_in_one_game_is_help_in_another_that_was_already_begun(client, player):
    first = practise_deal(player, make_deal(use=Deal.Use.PRACTICE))
    second = client.post(reverse("game-again", args=[first.id]), follow=True).context["game"]
    client.post(reverse("game-solution", args=[second.id]))
    won = run(first, *first.deal.solution)
    assert (won.status, won.unaided_piles) == ("won", None)
    assert "Won, with help" in client.get(reverse("game", args=[won.id])).text
    figures = client.get("/api/v1/statistics/").json()["classic"]
    assert (figures["wins"], figures["assisted_wins"]) == (0, 1)


def test_a_look_at_the_line_keeps_a_win_but_the_next_one_is_with_help(client, player):
    deal = make_deal(use=Deal.Use.PRACTICE)
    won = run(practise_deal(player, deal), *deal.solution)
    client.post(reverse("game-solution", args=[won.id]))
    page = client.get(reverse("game", args=[won.id])).text
    assert "You won!" in page
    assert "With help" not in page
    again = client.post(reverse("game-again", args=[won.id]), follow=True).context["game"]
    run(again, *deal.solution)
    figures = client.get("/api/v1/statistics/").json()["classic"]
    assert (figures["wins"], figures["assisted_wins"]) == (1, 1)


def test_a_link_cannot_ask_for_a_review(client, lost_daily):
    page = client.get(f"/games/{lost_daily.id}/review/?asked=moves").text
    assert "Review my moves" in page
    assert "Checking every move" not in page
