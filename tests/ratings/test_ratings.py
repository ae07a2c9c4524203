import json

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accordion_site.privacy.data import delete_account, export
from game.play.carry_over import carry_over
from game.ratings.models import Pool, Rating, RatingChange
from game.ratings.races import rate_race
from game.ratings.ratings import change_rating, lock_rating, rating_of
from game.ratings.scale import Strength
from tests.helpers import at_once, make_contest, make_deal, make_player

pytestmark = pytest.mark.django_db


def give_rating(player, mean, deal=None):
    rating = lock_rating(player.pk, Pool.PUZZLES)
    change_rating(rating, Strength(mean, 300), deal or make_deal(), timezone.now())


def test_a_race_moves_ratings_in_the_order_of_its_ranks_and_only_once():
    ann, bob, cy, di = players = [make_player(name) for name in ("ann", "bob", "cyd", "dia")]
    contest, ranks = make_contest(), {ann.pk: 4, bob.pk: 1, cy.pk: 2, di.pk: 2}
    changes = rate_race(contest, ranks)
    assert changes[bob.pk].gain > changes[cy.pk].gain == changes[di.pk].gain > changes[ann.pk].gain
    assert changes[bob.pk].gain > 0 > changes[ann.pk].gain
    assert rate_race(contest, ranks) == changes
    for player in players:
        rating = rating_of(player, Pool.RACES)
        assert (rating.points, rating.played) == (changes[player.pk].after, 1)


@pytest.mark.django_db(transaction=True)
def test_two_workers_rate_a_race_once():
    contest, ranks = make_contest(), {make_player("ann").pk: 1, make_player("bob").pk: 2}
    first, second = at_once(*[lambda: rate_race(contest, ranks)] * 2)
    assert first == second
    assert [rating.played for rating in Rating.objects.all()] == [1, 1]


def test_beating_guests_and_deleted_players_earns_nothing():
    assert rate_race(make_contest(), {make_player("ann").pk: 1, make_player().pk: 2, 0: 3}) == {}
    assert not Rating.objects.exists()


def test_a_rating_is_provisional_until_it_rests_on_ten_races():
    ann, bob = make_player("ann"), make_player("bob")
    provisional = []
    for race in range(20):
        rate_race(make_contest(), {ann.pk: race % 2, bob.pk: 1 - race % 2})
        provisional.append(rating_of(ann, Pool.RACES).is_provisional)
    assert provisional == [True] * 9 + [False] * 11


def test_the_database_refuses_a_second_change_for_one_deal():
    player, deal = make_player(), make_deal()
    give_rating(player, 1100, deal)
    with pytest.raises(IntegrityError), transaction.atomic():
        give_rating(player, 1200, deal)


@pytest.mark.parametrize(("own", "expected"), [(None, 1300), (900, 900)])
def test_a_guests_rating_carries_over_unless_the_account_has_earned_one(own, expected):
    guest, account = make_player(), make_player("ann")
    give_rating(guest, 1300)
    lock_rating(account.pk, Pool.PUZZLES)
    if own:
        give_rating(account, own)
    carry_over(guest.pk, account.user_id)
    rating = rating_of(account, Pool.PUZZLES)
    assert [rating.points] == [change.after for change in rating.changes.all()] == [expected]


def test_ratings_are_downloaded_and_deleted_with_the_account():
    ann, bob = make_player("ann"), make_player("bob")
    gained = rate_race(make_contest(), {ann.pk: 1, bob.pk: 2})[ann.pk]
    [rating] = json.loads("".join(export(ann.user, ann)))["ratings"]
    assert (rating["pool"], rating["changes"][0]["after"]) == ("races", gained.after)
    delete_account(ann.user)
    assert RatingChange.objects.get().rating.player == bob


def test_the_api_gives_both_ratings(client):
    newcomer = {"rating": 1000, "played": 0, "provisional": True}
    assert client.get("/api/v1/ratings/").json() == {"puzzles": newcomer, "races": newcomer}
    ann = make_player("ann")
    give_rating(ann, 1234.4)
    client.force_login(ann.user)
    assert client.get("/api/v1/ratings/").json() == {
        "puzzles": {"rating": 1234, "played": 1, "provisional": True},
        "races": newcomer,
    }
