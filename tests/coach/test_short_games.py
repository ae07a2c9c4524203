"""Puzzles and races' rounds have the same review, in their own words."""

import pytest
from django.urls import reverse

from game.play.games import open_contest
from game.play.models import Exposure
from game.puzzles.attempts import start_rated_puzzle
from tests.helpers import make_contest, run
from tests.puzzles.builders import fail, make_puzzle, review
from tests.solver.plain import random_line

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def pages(client, game):
    question = client.post(reverse("review", args=[review(game).id]), follow=True).text
    assert "Find a move that keeps the win" in question
    return question, client.get(reverse("review", args=[game.id])).text


def test_a_puzzles_review_leads_to_the_next_puzzle_and_to_no_copy(client, player):
    make_puzzle()
    _, page = pages(client, fail(start_rated_puzzle(player)))
    assert all(words in page for words in ("kept the win", "Next puzzle", "Back to the puzzle"))
    assert not any(words in page for words in ("Play on from here", "ranking closes"))


def test_a_puzzles_line_is_shown_once_that_help_is_on_record(client, player):
    make_puzzle()
    url = reverse("game-solution", args=[start_rated_puzzle(player).id])
    assert "replay" not in client.get(url).context
    assert "replay" in client.post(url, follow=True).context
    assert Exposure.objects.get().kind == Exposure.Kind.LINE


def test_a_rounds_review_leads_back_to_its_race(client, player, clock):
    game = open_contest(player, make_contest(seed=1))
    game = run(game, *random_line(game.row, 0))
    clock.move_to(game.contest.closes_at)
    assert all("Back to the race" in page for page in pages(client, game))
