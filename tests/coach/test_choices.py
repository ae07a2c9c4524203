"""Every move at a turning point: its outcome, the question about it, and the way to win."""

import math

import pytest
from django.urls import reverse
from django.utils import timezone

from game.coach import analysis, reviews
from game.coach.choices import Choice
from game.coach.models import Review
from game.coach.reasons import Cause, Reason
from game.coach.wording import CARD, drawn, say_reason
from game.deals.models import Deal
from game.play.games import open_contest, practise_deal
from game.play.models import Exposure
from game.rules import Level, format_line, parse_row
from game.solver.verdicts import Verdict
from tests.helpers import answer_waiting, make_daily, make_deal, play_until_stuck, run
from tests.solver.plain import deal, fewest_piles, random_line

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.mark.parametrize("goal", [1, 5])
@pytest.mark.parametrize("seconds", [0, math.inf])
def test_every_outcome_agrees_with_exhaustive_search_or_is_left_open(goal, seconds, monkeypatch):
    monkeypatch.setattr(analysis, "SEARCH_SECONDS", seconds)
    met = set()
    for seed in range(80):
        start = deal(seed, 16)
        line = random_line(start, seed, goal)
        solutions, choices = analysis.analyse(start, line, goal)
        kept = sum(found.verdict == Verdict.REACHABLE for found in solutions)
        assert bool(choices) == (0 < kept <= len(line))
        if not choices:
            continue
        row = start.replay(line[: kept - 1])
        assert [choice.move for choice in choices] == row.legal_moves()
        for choice in choices:
            assert Choice.read(choice.stored()) == choice
            met.add(choice.verdict)
            if choice.verdict == Verdict.REACHABLE:
                assert (choice.line[0], len(row.replay(choice.line))) == (choice.move, goal)
            elif choice.verdict == Verdict.UNREACHABLE:
                assert fewest_piles(row.play(choice.move)) > goal
    assert met == set(Verdict) - ({Verdict.UNKNOWN} if seconds else set())


@pytest.mark.parametrize("cause", Cause)
def test_every_reason_has_words(cause):
    said = say_reason(Reason(cause, parse_row("9D TH").tops, moves=2))
    assert said.startswith("After that, ")
    assert not CARD.search(drawn(said))


@pytest.fixture
def game(player):
    return play_until_stuck(practise_deal(player, make_deal(seed=2, use=Deal.Use.PRACTICE)))


def deliver(game):
    reviews.ask_review(game.player, game.id)
    answer_waiting()
    return reviews.ask_review(game.player, game.id)


def url(name, game, *more):
    return reverse(name, args=[game.id, *more])


def try_move(client, game, move):
    fields = {"version": 0, "move": str(move)}
    return client.post(url("review-question", game), fields, headers={"HX-Request": "true"})


def test_a_review_asks_first_and_its_question_gives_nothing_away(client, game):
    review = deliver(game)
    page = client.post(url("review", game), follow=True)
    assert "Find a move that keeps the win" in page.text
    assert page.context["state"]["cards"] == str(reviews.row_at(review, page.context["turn"]))
    assert page.context["state"]["hint"] == ""
    assert "kept the win" not in page.text


def test_each_try_gets_its_exact_answer_and_changes_no_game(client, game):
    choices = reviews.choices(deliver(game))
    assert {choice.verdict for choice in choices} == {Verdict.REACHABLE, Verdict.UNREACHABLE}
    for number, choice in enumerate(choices, 1):
        state, wins = try_move(client, game, choice.move).json(), bool(choice.line)
        assert ("keeps the win" if wins else "loses the win") in state["said"]
        assert ("After that" in state["said"]) == bool(choice.reason)
        assert state["locked"] == wins
        assert (url("review-win", game, number) in state["parts"]["onward"]) == wins
    assert game.player.games.get().version == game.version


def test_the_review_counts_the_moves_and_plays_each_win_to_the_goal(client, game):
    choices = reviews.choices(deliver(game))
    kept = sum(bool(choice.line) for choice in choices)
    assert f"{kept} of {len(choices)} moves kept" in client.get(url("review", game)).text
    for number, choice in enumerate([None, *choices, None]):
        page = client.get(url("review-win", game, number))
        if choice and choice.line:
            frames = page.context["replay"]["frames"]
            assert (frames[0].move, len(frames[-1].row)) == (choice.move, 1)
        else:
            assert page.url == url("review", game)


def test_a_relaxed_question_is_played_to_five_piles(client, player):
    cards = make_deal(Level.RELAXED, seed=2, use="practice")
    game = run(practise_deal(player, cards), *random_line(cards.row, 0, 5))
    deliver(game)
    assert "leads to 5 piles" in client.get(url("review-question", game)).text


def test_the_api_gives_every_choice_with_its_reason_as_data(client, game):
    review = deliver(game)
    first, *rest = reviews.choices(review)
    why = Reason(Cause.NO_MATCH, parse_row("9D").tops)
    lost = Choice(first.move, Verdict.UNREACHABLE, reason=why)
    Review.objects.update(choices=[each.stored() for each in (lost, *rest)])
    given = client.post(url("api:review", game)).json()["choices"]
    assert given[0]["reason"] == {
        "cause": "no_match",
        "cards": ["9D"],
        "moves": None,
        "text": "After that, nothing can ever match the 9 of diamonds.",
    }
    assert [(each["move"], each["verdict"], " ".join(each["line"])) for each in given] == [
        (str(each.move), each.verdict, format_line(each.line)) for each in (lost, *rest)
    ]


def test_a_move_that_was_not_settled_is_called_neither_won_nor_lost(client, game):
    first, *rest = reviews.choices(deliver(game))
    unsettled = Choice(first.move, Verdict.UNKNOWN)
    Review.objects.update(choices=[each.stored() for each in (unsettled, *rest)])
    page = client.get(url("review", game)).text
    assert "At least" in page
    assert "Not known" in page
    assert "may or may not win" in try_move(client, game, first.move).json()["said"]


def assert_nothing_is_told(client, game):
    review_url = url("review", game)
    for number in range(1, 12):
        assert client.get(url("review-win", game, number)).url == review_url
    assert client.get(url("review-question", game)).url == review_url
    assert try_move(client, game, "AS>2S").status_code == 404


def test_nothing_is_told_before_the_help_is_on_record(client, game):
    reviews.ask_review(game.player, game.id)
    answer_waiting()
    assert_nothing_is_told(client, game)
    assert not Exposure.objects.exists()
    client.post(url("review", game))
    assert Exposure.objects.exists()


def test_nothing_is_told_while_the_contest_is_open_even_from_a_stored_review(client, player, clock):
    game, before = play_until_stuck(open_contest(player, make_daily(seed=1))), timezone.now()
    clock.move_to(game.contest.closes_at)
    deliver(game)
    assert client.get(url("review-question", game)).status_code == 200
    clock.move_to(before)
    assert_nothing_is_told(client, game)
    assert "choices" not in client.post(url("review", game), follow=True).context
