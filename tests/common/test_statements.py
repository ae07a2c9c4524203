"""Prepared statements store what the ORM would."""

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.forms.models import model_to_dict
from django.utils import timezone

from common.statements import WRITES_A_STATEMENT, Snapshot, is_write, store
from game.play.games import get_game
from game.play.models import Action, Game, Player
from tests.helpers import make_daily, make_player, play_daily

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return play_daily(make_player(), make_daily(), 50)


def test_any_changed_field_is_saved_and_no_other(game):
    snapshot = Snapshot(game)
    Game.objects.update(takebacks=9)
    game.sweeper, game.started_at, game.line = "K", None, "'; %s"
    store([snapshot])
    assert model_to_dict(Game.objects.get()) == model_to_dict(game) | {"takebacks": 9}


def test_a_value_is_converted_as_its_field_says(game):
    snapshot = Snapshot(game.player)
    game.player.preferences = {"theme": "dark"}
    store([snapshot])
    assert Player.objects.get().preferences == {"theme": "dark"}


def test_no_change_costs_no_query(game, django_assert_num_queries):
    with django_assert_num_queries(0):
        store([Snapshot(game)])


def test_a_change_to_a_deleted_row_is_an_error(game):
    snapshot = Snapshot(game)
    Game.objects.all().delete()
    game.version += 1
    with pytest.raises(ObjectDoesNotExist):
        store([snapshot])


@pytest.mark.parametrize("count", [0, 1, 2 * WRITES_A_STATEMENT + 1])
def test_rows_are_inserted_whole(game, count):
    log = [
        Action(game=game, version=10 + turn, kind="undo", cursor=turn, at=timezone.now())
        for turn in range(count)
    ]
    store([], log)
    stored = game.log.filter(version__gte=10)
    assert [model_to_dict(action) | {"id": None} for action in stored] == [*map(model_to_dict, log)]


def test_changes_and_a_new_row_take_one_query(game, django_assert_num_queries):
    snapshots = [Snapshot(game), Snapshot(game.entry)]
    game.sweeper, game.entry.seconds = "K", 77
    with django_assert_num_queries(1):
        store(snapshots, [Action(game=game, version=10, kind="undo", cursor=0, at=timezone.now())])
    stored = Action.objects.values_list("game__sweeper", "game__entry__seconds").get(version=10)
    assert stored == ("K", 77)


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ('\n  UPDATE "play_game" SET cursor = %s', True),
        ("WITH first AS (INSERT INTO t VALUES (1) RETURNING 1) TABLE first", True),
        ("WITH old AS (SELECT 1) DELETE FROM t", True),
        ("WITH board AS (SELECT updated_at FROM t) SELECT (updated_at) FROM board", False),
        ('SELECT 1 FROM t WHERE (id = %s) FOR UPDATE OF "t"', False),
    ],
)
def test_a_write_is_told_from_a_read(sql, expected):
    assert is_write(sql) == expected


def test_postgres_keeps_a_lookups_plan_and_none_of_the_orms(game):
    get_game(game.player, game.id, lock=True)
    for _ in range(10):
        Action.objects.count()
    with connection.cursor() as cursor:
        cursor.execute("SELECT string_agg(statement, ' ') FROM pg_prepared_statements")
        [kept] = cursor.fetchone()
    assert 'FOR UPDATE OF "play_game"' in kept
    assert "COUNT(" not in kept
