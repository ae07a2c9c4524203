from random import Random

import pytest
from django.test import Client

from game.featured import dealing
from game.featured.models import FeaturedPuzzle
from game.featured.week import difficulty_of, weekday_of
from game.play.models import Game
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.stocking import add_rows
from game.solver.exact import odds_of
from tests.featured.builders import make_featured
from tests.helpers import run
from tests.leaderboard.builders import DAY, MONDAY, visitor
from tests.pages import texts
from tests.test_routes import changes_made

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_month_is_dealt_from_easy_on_monday_to_hard_on_sunday(monkeypatch):
    monkeypatch.setattr(dealing, "CHANCE", Random(1))
    kept = make_featured(MONDAY + 8 * DAY)
    while dealing.deal_next_day():
        pass
    puzzles = list(FeaturedPuzzle.objects.order_by("date"))
    assert [each.date for each in puzzles] == [MONDAY + n * DAY for n in range(31)]
    assert puzzles[8] == kept
    week = puzzles[:7]
    assert [each.deal.size for each in week] == [6, 7, 8, 9, 10, 11, 12]
    assert [weekday_of(each.chance) for each in week] == list(range(7))
    assert (difficulty_of(week[0].chance), difficulty_of(week[6].chance)) == ("Easy", "Hard")
    assert all(len(each.deal.row.replay(each.deal.solution)) == 1 for each in puzzles)


def test_everyone_plays_the_same_row_unrated_and_a_second_tap_resumes():
    featured, guest = make_featured(), Client()
    for client in (guest, guest, visitor("ann")):
        assert client.post(f"/puzzles/day/{MONDAY}/", follow=True).status_code == 200
    assert [game.deal for game in Game.objects.all()] == [featured.deal] * 2
    game = run(Game.objects.first(), *featured.deal.solution)
    attempt = Attempt.objects.get(game=game)
    assert (attempt.outcome, attempt.change) == ("solved", None)


def test_it_heads_the_puzzles_page_which_knows_who_has_solved_it():
    featured, ann = make_featured(), visitor("ann")

    def offer(client):
        (text,) = texts(client.get("/puzzles/").text, "form", classes="featured")
        return text

    assert offer(ann) == "Puzzle of the day Easy · Unrated Play"
    ann.post(f"/puzzles/day/{MONDAY}/")
    run(Game.objects.get(), *featured.deal.solution)
    assert offer(ann).endswith("Solved")
    assert offer(Client()).endswith("Play")


def test_a_coming_row_is_secret(client):
    coming = make_featured(MONDAY + DAY)
    assert client.post(f"/puzzles/day/{coming.date}/").status_code == 404
    assert client.get(f"/puzzles/{coming.deal.code}/").status_code == 404
    assert "data-top" not in client.get("/embed/").text
    assert str(coming.date) not in client.get("/puzzles/").text
    assert not Puzzle.objects.exists()


def test_its_row_never_enters_the_rated_stock():
    assert add_rows([odds_of(make_featured(MONDAY + DAY).deal.row)]) == []


def test_the_frame_is_the_same_for_everyone_and_stores_nothing():
    make_featured()
    ann = visitor("ann")
    ann.post("/preferences/", {"language": "es", "theme": "dark"})
    with changes_made() as written:
        replies = [
            each.get("/embed/", headers={"accept-language": "de"}) for each in (Client(), ann)
        ]
    assert not written
    assert replies[0].text == replies[1].text
    assert '<html lang="de">' in replies[0].text
    for reply in replies:
        assert not reply.cookies
        assert "Cookie" not in reply["Vary"]


def test_the_frame_keeps_the_rest_of_the_content_policy(client):
    policy = client.get("/embed/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors" not in policy
