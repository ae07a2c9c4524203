import random
from functools import partial

import pytest

from common.refusals import Illegal, NotAllowed, Unavailable
from game.play.kinds import TimeUp
from game.races import lobbies, rounds, settling, sprints, stock
from game.races.models import Race, Round, Spare
from game.races.standings import standings_of
from game.rules import RESTART, Level
from game.rules.suggestions import follow_suggestions
from game.solver.exact import odds_of
from tests.helpers import at_once, make_player, run
from tests.races.builders import accounts, fold, fresh, game_of, lobby, run_out, start, stock_deals


def table(race):
    return [(each.rank, each.name, each.piles, each.seconds) for each in standings_of(fresh(race))]


def test_rounds_add_up_by_piles_then_seconds_and_takebacks_are_free(commits, clock):
    ann, bob, cy = players = accounts("ann bob cy")
    race = start(lobby(*players, rounds=2), ann, clock)
    clock.shift(10)
    run(fold(race, bob, 9), RESTART)
    fold(race, bob, 3)
    clock.shift(5)
    fold(race, ann, 3)
    assert run_out(race, clock).state == "between"
    assert table(race) == [(1, "bob", 3, 10), (2, "ann", 3, 15), (3, "cy", 12, 120)]

    start(race, ann, clock)
    clock.shift(7)
    fold(race, ann, 2)
    run(fold(race, cy, 2), RESTART)
    assert run_out(race, clock).state == "finished"
    assert table(race) == [(1, "ann", 5, 22), (2, "cy", 14, 127), (3, "bob", 15, 130)]


def test_equal_results_share_a_rank(commits, clock):
    ann, bob, _ = players = accounts("ann bob cy")
    race = start(lobby(*players), ann, clock)
    fold(race, ann, 4), fold(race, bob, 4)
    assert [rank for rank, *_ in table(race)] == [1, 1, 3]


def test_a_move_after_the_limit_is_refused(db, clock):
    (ann,) = accounts("ann")
    race = start(lobby(ann), ann, clock)
    fold(race, ann, 6)
    run_out(race, clock)
    with pytest.raises(TimeUp):
        fold(race, ann, 1)
    assert table(race) == [(1, "ann", 6, 0)]


def test_a_round_ends_when_everyone_has_won_or_given_up(commits, clock):
    ann, bob, cy = players = accounts("ann bob cy")
    race = start(lobby(*players, rounds=2), ann, clock)
    clock.shift(9)
    fold(race, ann, 1), fold(race, bob, 5)
    rounds.give_up(race, bob)
    with pytest.raises(NotAllowed, match="out of this round"):
        fold(race, bob, 4)
    assert fresh(race).state == "playing"
    fold(race, cy, 1)
    assert fresh(race).state == "between"

    start(race, ann, clock)
    rounds.give_up(race, bob, number=1)
    assert len(fold(race, bob, 4).row) == 4


def test_two_last_wins_at_once_end_the_round(transactional_db, clock):
    ann, bob = players = accounts("ann bob")
    race = start(lobby(*players), ann, clock)
    clock.shift(9)
    at_once(lambda: fold(race, ann, 1), lambda: fold(race, bob, 1))
    assert fresh(race).state == "finished"


def test_the_workers_end_a_round_whose_web_process_died_after_the_last_win(db, clock):
    (ann,) = accounts("ann")
    race = start(lobby(ann), ann, clock)
    clock.shift(9)
    fold(race, ann, 1)
    assert fresh(race).state == "playing"
    settling.settle_races()
    assert fresh(race).state == "finished"
    assert fresh(race).is_settled


def test_a_late_joiner_plays_on_everyones_clock(db, clock):
    ann, bob = accounts("ann bob")
    race = start(lobby(ann), ann, clock)
    clock.shift(50)
    lobbies.join_race(race, bob)
    assert fold(race, bob, 1).result.seconds == 50


def test_starting_twice_makes_one_round(transactional_db, clock):
    (ann,) = accounts("ann")
    race = lobby(ann, rounds=2)
    started = at_once(*[lambda: rounds.start_round(race, ann).round_number] * 3)
    assert started == [1, 1, 1]
    run_out(race, clock)
    rounds.start_round(race, ann, number=1)
    assert Round.objects.count() == 1


def test_only_the_host_starts_and_only_with_a_player(db, clock):
    ann, bob = accounts("ann bob")
    race = lobby(ann)
    lobbies.set_host_plays(race, ann, False)
    with pytest.raises(Illegal, match="Nobody has joined"):
        rounds.start_round(race, ann)
    lobbies.join_race(race, bob)
    with pytest.raises(NotAllowed):
        rounds.start_round(race, bob)
    start(race, ann, clock)
    assert game_of(race, ann) is None
    assert [name for _, name, *_ in table(race)] == ["bob"]


def test_a_race_keeps_its_deals_so_it_finishes_with_no_worker(db, clock, monkeypatch):
    monkeypatch.setattr(stock, "KEPT_FREE", 0)
    ann, bob = accounts("ann bob")
    race = start(lobby(ann, rounds=3), ann, clock)
    other = lobbies.create_race(bob, level="sprint", rounds=1, seconds=30)
    with pytest.raises(Unavailable):
        rounds.start_round(other, bob)
    for _ in range(2):
        start(run_out(race, clock), ann, clock)
    assert len({each.deal_id for each in race.rounds.all()}) == 3
    with pytest.raises(Illegal, match="finished"):
        rounds.start_round(run_out(race, clock), ann)


def test_what_was_abandoned_is_cleared(db, clock):
    ann, bob = accounts("ann bob")
    idle, halted = lobby(ann), start(lobby(bob, rounds=3), bob, clock)
    clock.shift(3 * 3600)
    settling.clear_abandoned()
    settling.settle_races()
    assert (fresh(idle).state, fresh(halted).state) == ("lobby", "finished")
    assert Spare.objects.filter(race=None).count() == 3
    clock.shift(24 * 3600)
    new = lobby(make_player())
    settling.clear_abandoned()
    assert set(Race.objects.all()) == {halted, new}


def test_a_sprint_is_in_the_band_and_its_line_wins():
    chance = random.Random(1)
    for deal in (sprints.new_sprint(chance) for _ in range(3)):
        assert (deal.size, len(deal.row.replay(deal.solution))) == (12, 1)
        assert 40 <= 1 / odds_of(deal.row).chance <= 600
        assert len(follow_suggestions(deal.row, 1)) > 1


@pytest.mark.django_db(transaction=True)
def test_twelve_hosts_who_start_ten_round_classic_races_at_once_all_get_their_cards():
    races = [
        (lobby(host, level=Level.CLASSIC, rounds=10), host)
        for host in accounts("a b c d e f g h i j k m")
    ]
    Spare.objects.all().delete()
    stock_deals(stock.STOCK[Level.CLASSIC], Level.CLASSIC)
    at_once(*[partial(rounds.start_round, race, host, None) for race, host in races])
    assert Round.objects.count() == 12


def test_the_workers_stock_whatever_level_is_short(db, monkeypatch):
    monkeypatch.setattr(stock, "STOCK", {Level.SPRINT: 2, Level.CLASSIC: 1})
    stock_deals(1, Level.CLASSIC)
    assert [stock.stock_one() for _ in range(3)] == [True, True, False]
    assert Spare.objects.filter(deal__level="sprint", deal__state="solved").count() == 2
