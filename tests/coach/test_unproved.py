"""When the solver runs out of time, its figures are only the best that it found."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from game.coach import analysis, answers
from game.play.games import practise_deal
from game.solver.verdicts import Solution, Verdict
from tests.helpers import answer_waiting, make_deal, make_player, run

pytestmark = pytest.mark.django_db
CLAIMS = re.compile("at best|still possible|Piles lost|lost the win|in reach")
WON, OPEN = (Verdict.REACHABLE, 1, True), (Verdict.UNKNOWN, 3, False)
LOST, LOST_FOR_SURE = (Verdict.UNREACHABLE, 3, False), (Verdict.UNREACHABLE, 4, True)


@pytest.fixture
def game(player):
    deal = make_deal(seed=1, use="practice")
    return run(practise_deal(player, deal), *deal.solution[:2])


def found(row, verdict, piles, optimal):
    return Solution(verdict, (row.legal_moves()[0],), piles, optimal)


def answered(send):
    send()
    answer_waiting()
    return send()


def by_api(client, game, what):
    url = reverse(f"api:{what}", args=[game.id])
    return answered(lambda: client.post(url, {"version": game.version}, "application/json")).json()


@pytest.fixture
def review(client, game, monkeypatch):
    """The API's review and the page's words at each step, given the solver's three findings."""

    def review(*findings):
        rows = game.deal.row.positions(game.moves_made)
        solutions = [found(row, *each) for row, each in zip(rows, findings, strict=True)]
        monkeypatch.setattr(analysis, "trace", lambda *_: solutions)
        reply, url = by_api(client, game, "review"), reverse("review", args=[game.id])
        return reply, [client.get(url, {"step": step}).text for step in range(len(rows))]

    return review


@pytest.mark.parametrize(
    ("finding", "words"),
    [
        (OPEN, "No win was found in time. The best way found leaves 3 piles."),
        (LOST, "You can reach 3 piles, and perhaps fewer."),
        (LOST_FOR_SURE, "but 4 piles are still possible."),
    ],
)
def test_a_hint_says_whether_its_figure_is_proved(client, game, monkeypatch, finding, words):
    monkeypatch.setattr(answers, "solve", lambda row, *_, **__: found(row, *finding))
    hint = by_api(client, game, "hint")
    assert (hint["verdict"], hint["piles"], hint["proved"]) == finding
    assert not hint["suggestion"]
    page = client.post(reverse("game-hint", args=[game.id]), {"version": game.version}).text
    assert words in strip_tags(page)
    assert bool(CLAIMS.search(page)) == hint["proved"]


def test_a_stored_figure_is_no_more_proved_for_the_next_player(client, game, monkeypatch):
    monkeypatch.setattr(answers, "solve", lambda row, *_, **__: found(row, *LOST))
    by_api(client, game, "hint")
    monkeypatch.delattr(answers, "solve")
    other = run(practise_deal(make_player("player2"), game.deal), *game.moves_made)
    client.force_login(other.player.user)
    hint = by_api(client, other, "hint")
    assert (hint["piles"], hint["proved"]) == (3, False)


def test_a_review_that_ran_out_of_time_blames_no_move(review):
    reply, pages = review(WON, OPEN, LOST)
    assert [position["proved"] for position in reply["positions"]] == [True, False, False]
    assert reply["turning_point"] is None
    for page in pages:
        assert "and perhaps to fewer" in page
        assert not CLAIMS.search(page)


def test_a_proved_figure_after_an_unproved_one_blames_no_move(review):
    reply, pages = review(WON, OPEN, LOST_FOR_SURE)
    assert reply["turning_point"] is None
    assert "It leaves 4 piles at best." in pages[1]
    assert CLAIMS.findall(pages[1]) == ["at best"]


def test_a_proved_loss_names_its_move_but_not_an_unproved_cost(review):
    reply, pages = review(WON, WON, LOST)
    assert reply["turning_point"]["step"] == 1
    assert "Move 2 lost the win" in pages[1]
    assert not re.search("at best|Piles lost|Fewest piles still possible", pages[1])


def test_control_a_proved_cost_is_blamed_on_its_move(review):
    _, pages = review(WON, WON, LOST_FOR_SURE)
    assert set(CLAIMS.findall(pages[1])) == set(CLAIMS.pattern.split("|"))
    assert "(+3)" in pages[1]
