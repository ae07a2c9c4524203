"""The API does what its schema and its page in docs/ say."""

import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from accounts import groups
from accounts.credentials import create_token
from game.deals.models import Deal
from game.play.games import get_game, open_contest
from game.play.models import Game
from game.puzzles.bands import BANDS
from game.puzzles.stocking import add_rows, find_rows
from game.rules import DAILY_LEVELS, Level
from game.solver.bands import Difficulty
from leaderboard import upkeep
from tests.helpers import answer_waiting, make_daily, make_deal, make_player, run
from tests.puzzles.builders import make_puzzle
from tests.races.builders import stock_deals

EXAMPLES = 10
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
]
# These succeed only in a world of their own, which their package's tests have.
APART = re.compile("/(races|challenges|mistakes|puzzle|give-up)/|/v1/runs/")


def test_the_schema_is_valid_and_describes_every_view(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert "/api/v1/games/{game_id}/moves/" in (tmp_path / "schema.yml").read_text()


@pytest.fixture
def game(transactional_db, daily, clock):
    """A listed player's game, far enough on that the solver answers at once."""
    ann = make_player("ann")
    game = open_contest(ann, daily)
    for move in daily.deal.solution[:44]:
        clock.shift(3)
        game = run(game, move)
    groups.create_group(ann.user, "Aces")
    upkeep.recount_changed_results()
    return game


@pytest.fixture
def operations(game):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
    return [result.ok() for result in schema.get_all_operations()]


@pytest.fixture
def send(game):
    # Its WSGI client asks for gzip, but cannot read it.
    headers = {
        "Authorization": f"Bearer {create_token(game.player.user)}",
        "Accept-Encoding": "identity",
    }
    return lambda case: case.call_and_validate(headers=headers, checks=CHECKS)


def real_path(operation, game):
    """Generated ids and days would only ever find a 404."""
    known = {"game_id": str(game.id), "day": game.daily.date.isoformat(), "level": "classic"}
    return {name: value for name, value in known.items() if f"{{{name}}}" in operation.path}


def test_every_call_succeeds_with_the_reply_that_the_schema_describes(
    game, operations, send, clock
):
    assert len(operations) > 15
    # Only once a daily has closed does every call have an answer.
    clock.move_to(game.contest.closes_at)
    make_daily(), make_puzzle()
    # A restart comes last, because a game at its start has nothing to review.
    for operation in sorted(operations, key=lambda operation: "restart" in operation.path):
        if APART.search(operation.path):
            continue
        game = get_game(game.player, game.id)
        move = str(game.deal.solution[game.cursor])
        body = {"version": game.version, "move": move, "level": "classic", "daily": "today"}
        sent = {"body": body} if operation.body else {}
        case = operation.Case(path_parameters=real_path(operation, game), **sent)
        while (response := send(case)).status_code == 202:
            answer_waiting()
        assert response.status_code == 200, operation.label


def test_generated_requests_find_no_server_error_and_no_mismatch(game, operations, send):
    for level in DAILY_LEVELS:
        for difficulty in Difficulty:
            make_deal(level, use=Deal.Use.POOL, difficulty=difficulty)
    add_rows(find_rows(BANDS[0], EXAMPLES) + find_rows(BANDS[1], 4 * EXAMPLES))
    # Each challenge that is made takes a deal.
    for level in (*DAILY_LEVELS, Level.SPRINT):
        stock_deals(EXAMPLES, level)
    statuses = set()

    for operation in operations:
        cases = [
            operation.as_strategy(mode, path_parameters=path)
            for mode in GenerationMode
            for path in [real_path(operation, game), None]
        ]

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
        @given(st.one_of(cases))
        def check(case):
            statuses.add(send(case).status_code)

        check()
    assert statuses >= {200, 400, 404, 409}


def test_the_client_in_the_docs_wins_a_game(live_server):
    page = (Path(__file__).parents[2] / "docs/api.md").read_text()
    program = re.search("```python\n(.*?)```", page, re.DOTALL)[1]
    make_deal(Level.RELAXED, seed=1, use=Deal.Use.POOL)
    environment = {"ACCORDION_TOKEN": create_token(make_player("ann").user)}
    command = [sys.executable, "-c", program, live_server.url]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as client:
        while client.poll() is None:
            answer_waiting()
            time.sleep(0.1)
        assert client.stdout.read() == "won with 5 piles\n"
    assert Game.objects.values_list("player__user__username", "status").get() == ("ann", "won")
