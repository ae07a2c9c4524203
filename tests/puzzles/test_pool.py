from random import Random

import pytest

from game.puzzles import pool, tasks
from game.puzzles.attempts import give_up, start_attempt, start_rated_puzzle
from game.puzzles.making import SIZES
from game.puzzles.models import Attempt, Puzzle
from game.ratings.models import Pool, Rating
from tests.helpers import make_player
from tests.puzzles.builders import make_puzzle

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(pool, "CHANCE", Random(1))


def rated_player(mean):
    player = make_player()
    Rating.objects.create(player=player, pool=Pool.PUZZLES, mean=mean, spread=60, played=50)
    return player


def fresh_bands():
    return sorted(pool.band_of(each.mean) for each in Puzzle.objects.filter(is_fresh=True))


def test_workers_stock_each_band_and_replace_what_is_served(monkeypatch):
    monkeypatch.setattr(pool, "BANDS", pool.BANDS[:4])
    stocked = sorted([*pool.BANDS] * pool.STOCK)
    while pool.stock_one():
        pass
    assert fresh_bands() == stocked
    start_rated_puzzle(rated_player(1100))
    assert len(fresh_bands()) == len(stocked) - 1
    tasks.fill_puzzles()
    assert fresh_bands() == stocked


def test_the_bands_call_for_every_size():
    ratings = range(pool.BANDS[0], pool.BANDS[-1] + 1, 10)
    assert {pool._size_for(rating) for rating in ratings} == set(SIZES)


@pytest.mark.parametrize(("mean", "expected"), [(1050, 1000), (1700, 1600), (3000, 1900)])
def test_the_next_puzzle_is_near_the_players_rating(mean, expected):
    for each in range(700, 2000, 300):
        make_puzzle(each)
    assert start_rated_puzzle(rated_player(mean)).deal.puzzle.mean == expected


def test_a_newcomer_starts_with_the_easiest():
    easiest, _ = make_puzzle(650), make_puzzle(940)
    assert start_rated_puzzle(make_player()).deal == easiest.deal


def test_nobody_gets_a_puzzle_that_they_have_seen_and_the_pool_never_runs_dry():
    player, linked = rated_player(1000), make_puzzle(1000)
    make_puzzle(1000), make_puzzle(1400)
    deals = [start_attempt(player, linked.deal, Attempt.Purpose.UNRATED).deal]
    for _ in range(4):
        game = start_rated_puzzle(player)
        give_up(player, game.id)
        deals.append(game.deal)
    assert len(set(deals)) == 5
    assert all(len(deal.row.replay(deal.solution)) == 1 for deal in deals)
