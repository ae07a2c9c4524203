"""What the upgrade makes of cases that the released sites in tests/data do not hold."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from game.play.models import Game
from game.puzzles.attempts import start_rated_puzzle
from game.puzzles.models import Attempt, Mistake
from game.ratings.models import RatingChange
from game.rules import Level, format_line
from tests.helpers import make_deal, make_player
from tests.puzzles.builders import make_puzzle, solve

pytestmark = pytest.mark.django_db


def migrate(name):
    """Inside the test's transaction, which takes it all back."""
    connection.check_constraints()
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    return MigrationExecutor(connection).migrate([("puzzles", name)]).apps


def test_an_open_try_on_a_shared_row_is_replaced_and_a_mistake_is_kept_once():
    shared, own = (make_deal(Level.SPRINT, seed=seed, use="puzzle") for seed in (1, 2))
    ann, bob, cat = (make_player(name) for name in ("ann", "bob", "cat"))
    tries = [
        Game.objects.create(player=player, deal=deal, kind=Game.Kind.PUZZLE)
        for player, deal in ((ann, shared), (bob, shared), (cat, own))
    ]
    again = Game.objects.create(player=ann, deal=shared, kind=Game.Kind.PUZZLE)
    old = migrate("0002_mistakes_so_far").get_app_config("puzzles").get_model
    for deal in (shared, own):
        old("Puzzle").objects.create(deal_id=deal.pk, chance=0.1, mean=1170, is_fresh=False)
    for game in tries:
        old("Attempt").objects.create(game_id=game.pk, player_id=game.player_id, purpose="rated")
    for game in (tries[0], again):
        old("Mistake").objects.create(game_id=game.pk, opening=format_line(shared.solution[:3]))
    migrate("0005_rows_are_dealt_once")

    fresh = make_puzzle()
    assert start_rated_puzzle(ann).deal == fresh.deal
    assert start_rated_puzzle(cat) == tries[2]
    assert not Attempt.objects.get(game=solve(tries[1])).is_rated
    assert not RatingChange.objects.exists()
    puzzles = [(deal.puzzle.state, deal.puzzle.band, deal.puzzle.points) for deal in (shared, own)]
    assert puzzles == [("public", 4, 1170), ("dealt", 4, 1170)]
    position = str(shared.row.replay(shared.solution[:3]))
    assert Mistake.objects.values_list("player", "cards").get() == (ann.pk, position)
