"""Simulated players, honest and not, play through the same services as people do."""

import json
import random
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from common.refusals import Illegal
from game.play.carry_over import carry_over
from game.play.games import open_contest
from game.rules import LEAP, REDO, RESTART, Command, Level, parse_move
from game.rules.suggestions import suggest
from leaderboard import upkeep
from leaderboard.moderation.fair_play import CONCLUSIVE_OPENING, QUEUED_AT_START
from leaderboard.moderation.models import Flag
from tests.helpers import make_daily, make_player, run
from tests.leaderboard.builders import board_url, group_of, names, visitor, words

HABITS = {
    "leftmost": lambda row: row.legal_moves()[0],
    "rightmost": lambda row: row.legal_moves()[-1],
    "leaps first": lambda row: max(row.legal_moves(), key=lambda m: row.distance(m) == LEAP),
    "suggestions": suggest,
}


def line_of(daily, habit):
    row, line = daily.deal.row, []
    while row.legal_moves():
        line.append(habit(row))
        row = row.play(line[-1])
    return line


@pytest.fixture
def play(daily, clock):
    def play(player, commands, pause=2.0):
        game = open_contest(player, daily)
        for command in commands:
            clock.shift(pause)
            game = run(game, command)
        return game

    return play


def flags():
    upkeep.recount_changed_results()
    return {flag.entry.user.username: flag.reason for flag in Flag.objects.all()}


def test_a_run_faster_than_a_person_is_held_and_its_owner_is_told_why(daily, play):
    group = group_of("bob", "bot")
    play(group.memberships.last().user.player, daily.deal.solution, pause=0.05)
    assert "The first 51 moves were made within 2.5 seconds" in flags()["bot"]
    assert names() == names("week") == names("month") == names("all-time") == []
    assert names(by="bob", group=group.code) == names("week", by="bob", group=group.code) == ["bot"]
    profile = reverse("profile", args=["bot"])
    for url in (board_url(), reverse("ending-rank", args=["today", "classic"]), profile):
        assert "faster than a person can move" in words(visitor("bot").get(url))
        assert "faster" not in words(visitor("bob").get(url))
    assert "No result yet" in words(visitor().get(profile))


def test_a_guests_run_is_checked_when_it_is_carried_over(daily, play):
    guest = make_player()
    play(guest, daily.deal.solution, pause=0.01)
    assert flags() == {}
    carry_over(guest.pk, make_player("bot").user_id)
    assert list(flags()) == ["bot"]


def test_four_moves_a_second_from_memory_is_not_flagged(daily, play):
    play(make_player("ada"), daily.deal.solution, pause=0.25)
    assert flags() == {}


def test_redo_and_jumps_are_instant_and_not_flagged(daily, play):
    ada = make_player("ada")
    play(ada, daily.deal.solution[:30], pause=0.25)
    play(ada, [RESTART, *[REDO] * 30, RESTART, Command.jump(30)] * 2, pause=0)
    play(ada, daily.deal.solution[30:31], pause=0.25)
    assert flags() == {}


def test_a_burst_after_reconnecting_is_not_flagged(daily, play, clock):
    ada, bob, line = make_player("ada"), make_player("bob"), daily.deal.solution
    play(ada, line[:1])
    clock.shift(50 * 0.25)
    play(ada, line[1:], pause=0)
    play(bob, line[:QUEUED_AT_START], pause=0)
    for move in line[QUEUED_AT_START:]:
        play(bob, [move], pause=0.25)
        assert flags() == {}


def test_a_held_result_stays_held_when_it_improves_after_a_pause(daily, play):
    ada = make_player("ada")
    play(ada, daily.deal.solution[:40], pause=0)
    held = flags()
    play(ada, daily.deal.solution[40:], pause=30)
    assert flags() == held
    assert list(held) == ["ada"]
    assert names() == names("week") == []


def test_a_pause_before_the_check_does_not_hide_a_fast_run(daily, play):
    ada = make_player("ada")
    play(ada, daily.deal.solution[:50], pause=0)
    play(ada, daily.deal.solution[50:], pause=600)
    assert "The first 50 moves were made within 0.0 seconds" in flags()["ada"]


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_a_fixed_habit_is_not_flagged(daily, play, habit):
    play(make_player("ada"), line_of(daily, habit))
    assert flags() == {}


def test_a_crowd_of_honest_players_is_not_flagged(daily, play):
    chance = random.Random(3)

    def waver(row):
        return chance.choice([*HABITS.values(), lambda row: chance.choice(row.legal_moves())])(row)

    for n in range(8):
        play(make_player(f"sim-{n}"), line_of(daily, waver), pause=chance.uniform(0.3, 3))
    assert flags() == {}
    assert len(names()) == 8


@pytest.fixture
def printed(daily, tmp_path):
    def printed(*options):
        """The line that the `solve` command prints for the daily's cards."""
        (file := tmp_path / "deal.txt").write_text(daily.deal.cards)
        call_command("solve", file, "--json", *options, stdout=(said := StringIO()))
        return list(map(parse_move, json.loads(said.getvalue())["moves"]))

    return printed


def test_the_opening_that_solve_prints_is_held_at_any_pace(play, printed):
    ada, line = make_player("ada"), printed()
    play(ada, line[: CONCLUSIVE_OPENING - 1], pause=9)
    assert flags() == {}
    play(ada, [line[CONCLUSIVE_OPENING - 1]], pause=9)
    assert "The first 20 moves are, move for move, the line" in flags()["ada"]
    play(ada, line[CONCLUSIVE_OPENING:], pause=9)
    assert list(flags()) == ["ada"]
    assert names() == names("week") == []


class TestOnARelaxedDaily:
    @pytest.fixture
    def daily(self, clock):
        return make_daily(level=Level.RELAXED, seed="boards")

    def test_the_line_to_one_pile_and_the_line_to_five_are_both_held(self, play, printed):
        to_one, to_five = (printed(*goal)[:CONCLUSIVE_OPENING] for goal in ([], ["--goal=5"]))
        assert to_one != to_five
        play(make_player("ada"), to_one)
        play(make_player("bob"), to_five)
        assert sorted(flags()) == ["ada", "bob"]


def test_one_move_of_ones_own_in_the_opening_is_no_flag(daily, play, printed):
    *shared, last = printed()[:CONCLUSIVE_OPENING]
    own = next(move for move in daily.deal.row.replay(shared).legal_moves() if move != last)
    play(make_player("ada"), [*shared, own])
    assert flags() == {}


def test_the_same_opening_in_another_order_is_no_flag(daily, play, printed):
    line = printed()

    def wins(moves):
        try:
            return len(daily.deal.row.replay(moves)) == 1
        except Illegal:
            return False

    swaps = (
        [*line[:n], line[n + 1], line[n], *line[n + 2 :]] for n in range(CONCLUSIVE_OPENING - 1)
    )
    play(make_player("ada"), next(filter(wins, swaps)))
    assert flags() == {}


def test_only_the_line_that_earned_the_result_is_judged(daily, play, printed):
    ada = make_player("ada")
    play(ada, [*daily.deal.solution[:40], RESTART, *printed()[:30]])
    assert flags() == {}
