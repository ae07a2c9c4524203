"""Every route of the Run, asked by its owner and by others, and the calls behind them."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.credentials import create_token
from game.coach.models import Hint
from game.play.models import Exposure
from game.runs import runs
from tests.api.test_description import CHECKS
from tests.helpers import make_player
from tests.helpers import run as play
from tests.leaderboard.builders import visitor
from tests.puzzles.builders import fail
from tests.puzzles.test_routes import post
from tests.runs.builders import fold, in_play, run_out, stock_rows
from tests.test_routes import changes_made, is_refusal, routes

pytestmark = pytest.mark.django_db

BOARDS = {f"{api}{span}-run-board" for api in ("", "api:") for span in ("day", "week", "all-time")}
FOR_EVERYONE = {"runs", "api:runs", "run-board", *BOARDS}
FOR_THE_OWNER = {"run", "skip-row", "missed-row", "api:run"}
# It refuses its owner too, once the time is up.
CLOSED = {"api:skip-row"}


@pytest.fixture
def run():
    stock_rows()
    return runs.start_run(make_player("ann"))


@pytest.mark.parametrize("who", ["nobody", "stranger", "owner"])
def test_each_route_admits_exactly_whom_it_should_and_looking_stores_nothing(run, who):
    values, admitted = {"run_id": run_out(run).id, "day": run.day}, set()
    listed = dict(routes(package="game.runs")) | dict(routes(package="leaderboard.runs"))
    assert set(listed) == FOR_EVERYONE | FOR_THE_OWNER | CLOSED
    for name, needed in listed.items():
        url = reverse(name, kwargs={argument: values[argument] for argument in needed})
        for method in ("get", "post"):
            player = "ann" if who == "owner" else make_player()
            client = Client() if who == "nobody" else visitor(player)
            body, as_json = {"game": in_play(run).id}, {"content_type": "application/json"}
            with transaction.atomic(), changes_made() as written:
                response = getattr(client, method)(url, body, **as_json if "api:" in name else {})
                transaction.set_rollback(True)
            assert response.status_code < 500, name
            assert not written or (method == "post" and not is_refusal(response)), name
            if not is_refusal(response):
                admitted.add(name)
    assert admitted == FOR_EVERYONE | (FOR_THE_OWNER if who == "owner" else set())


@pytest.mark.parametrize("rung", [0, 1])
def test_the_solver_says_nothing_of_the_row_in_play_or_of_the_next(run, rung):
    play(in_play(run), in_play(run).deal.solution[0])
    game, client = runs.game_on(run, rung), visitor("ann")
    asked = {"version": game.version}
    for name in ("api:hint", "api:review"):
        reply = client.post(reverse(name, args=[game.id]), asked, content_type="application/json")
        assert reply.status_code == 403
    for name in ("game-hint", "game-solution", "game-again"):
        assert client.post(reverse(name, args=[game.id]), asked).status_code in (403, 422, 425)
    assert client.post(reverse("shared-puzzle", args=[game.deal.code])).status_code == 404
    assert not Hint.objects.exists()
    assert not Exposure.objects.exists()


def test_without_a_script_a_run_is_played_skipped_and_resumed(client):
    stock_rows()
    run = client.post("/runs/", follow=True).context["run"]
    game = in_play(run)
    for version, move in enumerate(game.deal.solution):
        sent = {"version": version, "move": str(move)}
        page = client.post(f"/games/{game.id}/act/", sent, follow=True)
    assert (page.context["table"], page.context["run"].score) == (in_play(run), 1)
    fail(in_play(run))
    page = client.get("/runs/", follow=True)
    assert "No moves left. Undo" in page.text
    assert not page.context["parts"]["ending"]
    client.post(f"/runs/{run.id}/skip/", {"game": in_play(run).id})
    ending = client.get(f"/runs/{run_out(run).id}/").context["parts"]["ending"]
    assert ending.count('name="game"') == 2
    assert "I folded 1 row in three minutes." in ending


def test_the_ending_tells_a_new_best_from_an_old_one(run):
    client = visitor("ann")
    assert "Your best: 2" in client.get(f"/runs/{run_out(fold(run, 2)).id}/").text
    for rows, words in ((1, "Your best: 2"), (3, "Your best yet")):
        later = run_out(fold(runs.start_run(run.player), rows))
        assert words in client.get(f"/runs/{later.id}/").text


def test_the_api_plays_a_run(client):
    stock_rows()
    started = post(client, "runs/")
    assert (started["score"], post(client, "runs/")) == (0, started)
    run, path = runs.Run.objects.get(), f"runs/{started['id']}/"
    for version, move in enumerate(in_play(run).deal.solution):
        post(client, f"games/{started['game']}/moves/", move=str(move), version=version)
    climbed = client.get(f"/api/v1/{path}").json()
    assert climbed == started | {"score": 1, "game": str(in_play(run).id)}
    skipped = client.post(f"/api/v1/{path}skip/").json()
    assert skipped["game"] == str(in_play(run).id) != climbed["game"]
    assert skipped["ends_at"] < started["ends_at"]
    run_out(run)
    assert client.get(f"/api/v1/{path}").json()["game"] is None


@pytest.mark.django_db(transaction=True)
def test_the_calls_reply_as_the_schema_describes(run):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
    token = create_token(fold(run).player.user)
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
    own = {"run_id": str(run.id)}
    calls = {"get_run": own, "skip_row": own, "day_run_board": {"day": str(run.day)}}
    for name, path in (calls | {"start_run": {}}).items():
        case = schema.find_operation_by_id(name).Case(path_parameters=path)
        assert case.call_and_validate(headers=headers, checks=CHECKS).status_code == 200
