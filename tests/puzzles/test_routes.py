"""Every puzzle route, asked by its owner and by others, and the pages and calls behind them."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.credentials import create_token
from game.puzzles.attempts import give_up, start_rated_puzzle
from game.puzzles.models import Attempt, Mistake
from game.puzzles.tasks import prepare_mistakes
from tests.api.test_description import CHECKS
from tests.helpers import make_player
from tests.leaderboard.builders import visitor
from tests.puzzles.builders import fail, make_puzzle, outcome, review
from tests.test_routes import changes_made, is_refusal, routes

pytestmark = pytest.mark.django_db

FOR_EVERYONE = {"puzzles", "puzzle-progress", "mistakes", "shared-puzzle", "api:puzzles"}
FOR_THE_OWNER = {"give-up-puzzle", "api:give-up-puzzle", "api:puzzle", "api:mistakes"}


@pytest.fixture
def game():
    """An open rated try, of a player who has a mistake to solve."""
    make_puzzle(700), make_puzzle(900), make_puzzle(1100)
    player = review(fail(start_rated_puzzle(make_player("ann")))).player
    prepare_mistakes()
    return start_rated_puzzle(player)


def post(client, path, **body):
    response = client.post(f"/api/v1/{path}", body, content_type="application/json")
    assert response.status_code == 200, response.text
    return response.json()


@pytest.mark.parametrize("who", ["nobody", "stranger", "owner"])
def test_each_route_admits_exactly_whom_it_should_and_looking_stores_nothing(game, who):
    values, admitted = {"game_id": game.id, "code": Mistake.objects.get().deal.code}, set()
    listed = dict(routes(package="game.puzzles"))
    assert set(listed) == FOR_EVERYONE | FOR_THE_OWNER
    for name, needed in listed.items():
        url = reverse(name, kwargs={argument: values[argument] for argument in needed})
        for method in ("GET", "POST"):
            player = "ann" if who == "owner" else make_player()
            client = Client() if who == "nobody" else visitor(player)
            with transaction.atomic(), changes_made() as written:
                response = client.generic(method, url)
                transaction.set_rollback(True)
            assert response.status_code < 500, name
            assert not written or (method == "POST" and not is_refusal(response)), name
            if not is_refusal(response):
                admitted.add(name)
    assert admitted == (set(listed) if who == "owner" else FOR_EVERYONE)


def test_a_link_opens_only_once_the_rated_try_is_over_and_is_unrated(game, client):
    url = reverse("shared-puzzle", args=[game.deal.code])
    stocked = reverse("shared-puzzle", args=[make_puzzle().deal.code])
    assert {client.post(url).status_code, client.post(stocked).status_code} == {404}
    give_up(game.player, game.id)
    table = client.post(url, follow=True).text
    assert all(f'data-top="{card}"' in table for card in game.row.tops)
    assert not Attempt.objects.latest("pk").is_rated
    assert client.get(reverse("shared-puzzle", args=["none"])).status_code == 404


def test_an_open_try_shows_neither_its_link_nor_its_solution(game):
    client = visitor("ann")
    assert game.deal.code not in client.get("/puzzles/", follow=True).text
    shown = client.get(reverse("game-solution", args=[game.id]))
    assert "replay" not in shown.context
    assert outcome(game) == ""


def test_the_solution_ends_the_try_and_the_review_of_a_puzzle_leads_back_to_puzzles(game):
    client = visitor("ann")
    shown = client.post(reverse("game-solution", args=[game.id]), follow=True)
    assert "replay" in shown.context
    assert outcome(game) == "helped"
    reviewed = client.get(reverse("review", args=[Mistake.objects.get().game_id])).text
    assert "Next puzzle" in reviewed
    assert "is protected while" not in reviewed


def test_giving_up_leaves_the_table_open_and_offers_the_next(game):
    page = visitor("ann").post(reverse("give-up-puzzle", args=[game.id]), follow=True)
    assert "You gave up" in page.text
    assert "Next puzzle" in page.text
    assert not page.context["state"]["locked"]


def test_the_mistakes_page_counts_them_and_serves_one(game):
    client = visitor("ann")
    assert "1 left to solve" in client.get("/puzzles/mistakes/").text
    assert "You could still win from here" in client.post("/puzzles/mistakes/", follow=True).text


def test_the_api_plays_puzzles(client):
    puzzle, _ = make_puzzle(1000), make_puzzle(1200)
    game = post(client, "puzzles/")
    assert (game["level"], game["goal"], post(client, "puzzles/")) == ("puzzle", 1, game)
    for move in puzzle.deal.solution:
        game = post(client, f"games/{game['id']}/moves/", move=str(move), version=game["version"])
    rating = client.get("/api/v1/ratings/").json()["puzzles"]
    assert (game["status"], rating["played"]) == ("won", 1)
    assert client.get(f"/api/v1/games/{game['id']}/puzzle/").json() == {
        "rated": True,
        "outcome": "solved",
        "change": {"before": 1000, "after": rating["rating"]},
    }
    following = post(client, "puzzles/")
    given_up = post(client, f"games/{following['id']}/give-up/")
    assert given_up["outcome"] == "gave_up"
    assert given_up["change"]["after"] < rating["rating"]


@pytest.mark.django_db(transaction=True)
def test_the_calls_reply_as_the_schema_describes(game):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
    token = create_token(game.player.user)
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
    for name in ("get_puzzle", "give_up_puzzle", "start_mistake"):
        operation = schema.find_operation_by_id(name)
        path = {"game_id": str(game.id)} if "game_id" in operation.path else {}
        case = operation.Case(path_parameters=path)
        assert case.call_and_validate(headers=headers, checks=CHECKS).status_code == 200
