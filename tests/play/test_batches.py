"""Commands that waited in a browser arrive in one request."""

import pytest
from django.urls import reverse

from game.play.models import Action, Game, Player
from game.play.table.forms import MOST_COMMANDS
from game.play.table.stamps import make_stamp
from leaderboard.moderation import fair_play
from tests.helpers import make_daily


@pytest.fixture
def daily(db, clock):
    return make_daily(seed=1)


@pytest.fixture
def line(daily):
    return daily.deal.solution


@pytest.fixture
def send(client, daily):
    def send(version, *commands, **fields):
        fields |= {"version": version, "commands": " ".join(map(str, commands))}
        url = reverse("daily-act", args=[daily.date, daily.level])
        return client.post(url, fields, headers={"HX-Request": "true"})

    return send


def test_every_kind_of_command_is_applied_in_order_and_the_best_on_the_way_counts(send, line):
    state = send(0, *line[:4], "undo", "redo", "restart", 2).json()

    assert (state["version"], state["cursor"], state["best"]) == (8, 2, 48)
    assert Game.objects.get().result[:2] == (48, 0)


def test_what_an_earlier_request_brought_is_skipped(send, line):
    send(0, *line[:2], "undo")

    assert send(0, *line[:2], "undo").json()["version"] == 3
    assert send(0, *line[:2], "undo", "undo").json()["version"] == 4
    assert Action.objects.count() == 4


def test_commands_that_part_from_the_log_are_stale(send, line):
    send(0, *line[:2])

    assert send(0, line[0], "undo", "redo").status_code == 409
    assert Game.objects.get().version == 2


def test_one_refused_command_leaves_nothing_of_the_others(send, line):
    assert send(0, line[0], "redo").status_code >= 400
    assert not Player.objects.exists()

    send(0, line[0])
    assert send(1, line[1], "redo").json()["version"] == 1


@pytest.mark.parametrize("commands", [[], ["sideways"], ["-1"], ["undo"] * (MOST_COMMANDS + 1)])
def test_a_malformed_batch_is_refused(send, commands):
    assert send(0, *commands).status_code == 400


def test_each_command_counts_towards_the_limit(send, line, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"move": {"player": "5/minute"}}

    assert [send(0, *line[:3]).status_code, send(3, *line[3:6]).status_code] == [200, 429]


@pytest.mark.parametrize("stamp", ["the page's", "none", "forged", "another deal's"])
def test_a_game_that_arrives_whole_gains_no_time_and_is_not_flagged(
    send, daily, line, clock, stamp
):
    own = make_stamp(daily.deal_id)
    stamps = {"the page's": own, "forged": "2" + own, "another deal's": make_stamp(0)}
    clock.shift(300)

    send(0, *line, stamp=stamps.get(stamp, ""))

    game = Game.objects.get()
    since_opening = 12 * 3600 + 300
    assert game.result == (1, 0, 300 if stamp == "the page's" else since_opening)
    assert not [flag for flag in fair_play.check([game.entry.pk]) if "faster" in flag.reason]


def test_a_fresh_stamp_does_not_excuse_a_fast_game(send, daily, line):
    send(0, *line, stamp=make_stamp(daily.deal_id))

    assert "faster" in fair_play.check([Game.objects.get().entry.pk])[0].reason
