"""A lookup gives what the ORM would."""

from operator import attrgetter

import pytest
from django.db import connection
from django.db.transaction import TransactionManagementError
from django.forms.models import model_to_dict

from common.lookups import Lookup, Query
from game.deals.models import Deal
from game.play.actions import record_commands
from game.play.games import get_game, practise_deal
from game.play.models import Game, Player
from tests.helpers import make_daily, make_deal, make_player, play_daily

pytestmark = pytest.mark.django_db

RELATED = ["player", "deal", "deal__contest", "deal__contest__daily", "entry"]
find = Lookup(Game, ["version", "pk"], RELATED)


def test_every_value_is_the_orms_in_one_query(django_assert_num_queries):
    Player.objects.update_or_create(pk=make_player("ann").pk, defaults={"preferences": {"a": 1}})
    play_daily(Player.objects.get(), make_daily(), 50)
    expected = Game.objects.select_related(*RELATED).get()
    with django_assert_num_queries(1):
        found = find(2, expected.pk)
        assert model_to_dict(found) == model_to_dict(expected)
        for name in RELATED:
            related = attrgetter(name.replace("__", "."))
            assert model_to_dict(related(found)) == model_to_dict(related(expected))
        assert found.entry.game is found


def test_a_missing_relation_is_known_to_be_missing(django_assert_num_queries):
    game = practise_deal(make_player(), make_deal(use=Deal.Use.PRACTICE))
    with django_assert_num_queries(1):
        found = find(0, game.pk)
        assert found.daily is None
        assert not hasattr(found, "entry")


def test_every_value_must_match():
    game = play_daily(make_player(), make_daily(), 50)
    assert find(1, game.pk) is None


def test_a_query_is_built_once_and_takes_each_calls_values():
    built = []

    @Query
    def versions(first, last):
        built.append(None)
        return game.log.filter(version__range=(first, last)).values_list("version", "kind")

    game = play_daily(make_player(), make_daily(), 49)
    assert versions(2, 3) == [(2, "move"), (3, "move")]
    assert versions(0, 1) == [(1, "move")]
    assert versions(4, 9) == []
    assert len(built) == 1


def test_a_lock_takes_only_the_row_itself(django_assert_num_queries):
    game = play_daily(make_player(), make_daily(), 50)
    with django_assert_num_queries(1):
        Lookup(Game, ["pk"], RELATED, lock=True)(game.pk)
        assert connection.queries[-1]["sql"].endswith('FOR UPDATE OF "play_game"')


@pytest.mark.django_db(transaction=True)
def test_a_lock_and_a_write_refuse_to_run_outside_a_transaction(django_assert_num_queries):
    game = play_daily(make_player(), make_daily(), 50)
    assert get_game(game.player, game.id) == game
    with django_assert_num_queries(0):
        with pytest.raises(TransactionManagementError):
            get_game(game.player, game.id, lock=True)
        with pytest.raises(TransactionManagementError):
            record_commands(game, [])
