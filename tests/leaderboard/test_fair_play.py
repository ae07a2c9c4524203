"""Simulated players, honest and not, play through the same services as people do."""

import random

import pytest
from django.urls import reverse

from game.coach.hints import ask_hint
from game.coach.models import Hint, StoredVerdict
from game.play.carry_over import carry_over
from game.play.games import open_contest
from game.rules import LEAP, REDO, RESTART, Command
from leaderboard import upkeep
from leaderboard.moderation.fair_play import QUEUED_AT_START
from leaderboard.moderation.models import Flag
from tests.helpers import make_player, run
from tests.leaderboard.builders import board_url, group_of, names, visitor, words


def most_matches(row):
    return max(row.legal_moves(), key=lambda move: len(row.play(move).legal_moves()))


HABITS = {
    "leftmost": lambda row: row.legal_moves()[0],
    "rightmost": lambda row: row.legal_moves()[-1],
    "leaps first": lambda row: max(row.legal_moves(), key=lambda m: row.distance(m) == LEAP),
    "most matches": most_matches,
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


@pytest.fixture
def take_hints(daily, play):
    def take_hints(player, line):
        """Ask for a hint before each move. Verdicts are stored first, so they give this line."""
        for row, move in zip(daily.deal.row.positions(line), line, strict=False):
            verdict = {"verdict": "reachable", "move": str(move), "piles": 1}
            StoredVerdict.objects.update_or_create(row=str(row), goal=1, defaults=verdict)
            game = open_contest(player, daily)
            play(player, [ask_hint(player, game.id, game.version, confirmed=True).move])

    return take_hints


def flags():
    upkeep.keep_up()
    return {flag.result.user.username: flag.reason for flag in Flag.objects.all()}


def test_a_run_faster_than_a_person_is_held_and_its_owner_is_told_why(daily, play):
    group = group_of("bob", "bot")
    play(group.memberships.last().user.player, daily.deal.solution, pause=0.05)
    assert "All 51 moves were made within 2.5 seconds" in flags()["bot"]
    assert names() == names("week") == names("month") == names("all-time") == []
    assert names(by="bob", group=group.code) == names("week", by="bob", group=group.code) == ["bot"]
    profile = reverse("profile", args=["bot"])
    for url in (board_url(), reverse("standing", args=["today", "classic"]), profile):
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


def test_a_held_result_is_judged_afresh_when_it_improves(daily, play):
    ada = make_player("ada")
    play(ada, daily.deal.solution[:40], pause=0)
    assert list(flags()) == ["ada"]
    play(ada, daily.deal.solution[40:], pause=30)
    assert flags() == {}
    assert names("week") == ["ada"]


def test_following_hints_from_a_second_window_is_flagged(daily, play, take_hints):
    take_hints(make_player(), daily.deal.solution[:25])
    Hint.objects.filter(version__lt=2).delete()
    play(make_player("copier"), daily.deal.solution)
    assert "23 moves in a row were the very hints" in flags()["copier"]


def test_hints_from_several_windows_add_up(daily, play, take_hints):
    line, second = daily.deal.solution, make_player()
    take_hints(make_player(), line[:24])
    Hint.objects.filter(version__gte=12).update(game=open_contest(second, daily))
    play(make_player("copier"), line)
    assert list(flags()) == ["copier"]


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_a_fixed_habit_is_not_flagged_even_if_every_hint_agreed(daily, play, take_hints, habit):
    line = line_of(daily, habit)
    take_hints(make_player(), line)
    play(make_player("ada"), line)
    assert flags() == {}


def test_a_crowd_of_honest_players_is_not_flagged(daily, play, take_hints):
    take_hints(make_player(), daily.deal.solution)
    chance = random.Random(3)

    def waver(row):
        return chance.choice([*HABITS.values(), lambda row: chance.choice(row.legal_moves())])(row)

    for n in range(8):
        play(make_player(f"sim-{n}"), line_of(daily, waver), pause=chance.uniform(0.3, 3))
    assert flags() == {}
    assert len(names()) == 8


def test_agreeing_with_a_few_hints_or_with_the_endgames_is_not_flagged(daily, play, take_hints):
    take_hints(make_player(), daily.deal.solution)
    Hint.objects.filter(version__range=(14, 29)).delete()
    play(make_player("ada"), daily.deal.solution)
    assert flags() == {}


def test_hints_given_after_the_moves_were_first_made_prove_nothing(daily, play, take_hints):
    ada, line = make_player("ada"), daily.deal.solution
    play(ada, [*line[:36], RESTART])
    take_hints(make_player(), line[:36])
    play(ada, line)
    assert flags() == {}


def test_hints_that_were_never_delivered_prove_nothing(daily, play, take_hints):
    take_hints(make_player(), daily.deal.solution[:25])
    Hint.objects.update(delivered_at=None)
    play(make_player("ada"), daily.deal.solution)
    assert flags() == {}


def test_ones_own_hints_as_a_guest_are_not_someone_elses(daily, play, take_hints):
    guest, ada = make_player(), make_player("ada")
    take_hints(guest, daily.deal.solution[:25])
    play(ada, daily.deal.solution[:30])
    carry_over(guest.pk, ada.user_id)
    assert flags() == {}
