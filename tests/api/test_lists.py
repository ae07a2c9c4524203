"""Boards, groups, and the player's own games and statistics."""

from datetime import date, timedelta

import pytest

from accounts.groups import create_group
from game.play.models import Game
from game.rules import Level
from leaderboard import tasks
from tests.helpers import make_daily, make_player, play_daily, run

BOARDS = ["today", "week/today", "month/today", "all-time"]


def get(api, path, **query):
    return api.get(f"/api/v1/{path}/", query).json()


def walk(api, path):
    page = get(api, path)
    yield page
    while page["next"]:
        page = api.get(page["next"]).json()
        yield page


@pytest.fixture
def take_time(clock):
    """Play a daily slowly enough that fair play has no doubts."""

    def take_time(player, daily, piles):
        game = play_daily(player, daily, 51)
        for move in daily.deal.solution[1 : 52 - piles]:
            clock.shift(3)
            game = run(game, move)

    return take_time


@pytest.fixture
def ann(api, daily, take_time):
    player = make_player("ann")
    api.force_login(player.user)
    take_time(player, daily, 4)
    return player


def test_a_daily_board_lists_accounts_in_order_with_your_own_line(api, daily, ann):
    play_daily(make_player("<b>bob"), daily, 1)
    play_daily(make_player(), daily, 1)
    board = get(api, "leaderboards/today/classic")
    assert [(r["rank"], r["name"], r["piles"], r["takebacks"]) for r in board["results"]] == [
        (1, "<b>bob", 1, 0),
        (2, "ann", 4, 0),
    ]
    assert set(board["you"]) == {"rank", "name", "piles", "takebacks", "seconds", "simulated"}
    assert (board["you"]["name"], board["count"], board["next"]) == ("ann", 2, None)


def test_ties_are_each_listed_once_across_pages_with_one_rank(api, daily):
    names = [f"tie {number}" for number in range(101)]
    for name in names:
        play_daily(make_player(name), daily, 51)
    pages = list(walk(api, "leaderboards/today/classic"))
    assert [len(page["results"]) for page in pages] == [50, 50, 1]
    assert [(r["rank"], r["name"]) for p in pages for r in p["results"]] == [(1, n) for n in names]
    assert api.get(pages[1]["previous"]).json() == pages[0]


def test_seasons_and_all_time_add_results_up(api, ann, clock, take_time):
    clock.shift(timedelta(days=1))
    take_time(ann, make_daily(), 1)
    tasks.recount_changed_results()
    week = get(api, "leaderboards/week/today/classic")
    assert (week["first_day"], week["last_day"]) == ("2041-03-04", "2041-03-10")
    assert (week["you"]["piles"], week["you"]["played"]) == (5, 2)
    assert week["you"]["points"] == 19
    assert get(api, "leaderboards/month/today/classic")["you"]["piles"] == 5
    [best] = get(api, "leaderboards/all-time/classic")["results"]
    assert (best["goals"], best["mean_piles"]) == (1, 2.5)
    assert get(api, "streak") == {"current": 2, "longest": 2}


@pytest.mark.parametrize("board", BOARDS)
def test_a_groups_board_holds_its_members_and_is_theirs_alone(api, other, daily, ann, board):
    bob = make_player("bob")
    play_daily(bob, daily, 1)
    create_group(ann.user, "Aces")
    [group] = get(api, "groups")["results"]
    path = f"leaderboards/{board}/classic"
    assert [r["name"] for r in get(api, path, group=group["code"])["results"]] == ["ann"]
    unknown = get(other, path, group="\0")
    assert unknown["error"]["code"] == "not_found"
    assert get(other, path, group=group["code"]) == unknown
    other.force_login(bob.user)
    assert get(other, path, group=group["code"]) == unknown
    assert get(other, "groups")["results"] == []


@pytest.mark.parametrize("period", ["", "week/", "month/"])
def test_a_future_day_has_no_board(api, period):
    make_daily(date(2041, 3, 5))
    for day in ["2041-03-05", "9999-12-31"]:
        assert get(api, f"leaderboards/{period}{day}/classic")["error"]["code"] == "not_found"


@pytest.mark.parametrize(
    "path", ["games", "groups", *(f"leaderboards/{b}/classic" for b in BOARDS)]
)
def test_a_page_past_the_end_is_empty_and_a_bad_one_is_refused(api, daily, path):
    api.play(api.start(), daily.deal.solution[:1])
    assert get(api, path, page=10**30)["results"] == []
    for page in [0, "x", "9" * 5000]:
        assert get(api, path, page=page)["error"]["code"] == "malformed"


def test_your_games_are_paged_latest_first(api, other, daily, ann, django_assert_num_queries):
    Game.objects.bulk_create(
        Game(player=ann, deal=daily.deal, updated_at=daily.closes_at - timedelta(days=9))
        for _ in range(60)
    )
    games = [game for page in walk(api, "games") for game in page["results"]]
    assert len({game["id"] for game in games}) == 61
    assert (games[0]["daily"], games[0]["best_piles"]) == ("2041-03-04", 4)
    assert get(other, "games") == {"count": 0, "next": None, "previous": None, "results": []}
    with django_assert_num_queries(4):
        get(api, "games")


def test_statistics_are_your_own_for_each_level(api, other, ann):
    play_daily(ann, make_daily(level=Level.RELAXED), 5)
    figures = get(api, "statistics")
    assert (figures["classic"]["best_piles"], figures["classic"]["wins"]) == (4, 0)
    assert figures["relaxed"]["tallies"][0] == {"piles": 5, "unaided": 1, "assisted": 0}
    assert get(other, "statistics")["classic"]["best_piles"] is None
    assert get(other, "streak") == {"current": 0, "longest": 0}
