import random
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.core.cache.backends.dummy import DummyCache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from game.play.games import open_contest, practise_deal
from game.play.models import Player
from game.rules import RESTART, UNDO, Level
from leaderboard import tasks, upkeep
from leaderboard.boards import counts, ranking
from leaderboard.boards.orders import daily_board
from leaderboard.profiles.privacy import set_hidden
from tests.helpers import make_daily, make_player, play_daily, run
from tests.leaderboard.builders import (
    DAY,
    MONDAY,
    SPANS,
    account,
    board_url,
    group_of,
    listed,
    names,
    score,
    visitor,
    words,
)


def test_piles_then_takebacks_then_seconds_and_equals_share_a_rank():
    score("slow", 3, 1, 61)
    score("twin-a", 3, 1, 60)
    score("careless", 3, 2, 5)
    score("twin-b", 3, 1, 60)
    score("best", 2, 99, 9999)
    score("other-level", 5, level=Level.RELAXED)
    score("other-day", 1, day=MONDAY - DAY)
    assert listed() == [
        (1, "best", 2),
        (2, "twin-a", 3),
        (2, "twin-b", 3),
        (4, "slow", 3),
        (5, "careless", 3),
    ]


def test_a_move_is_on_the_board_at_once_with_no_task(daily):
    play_daily(make_player("ada"), daily, 51)
    assert listed() == [(1, "ada", 51)]


def test_guests_and_late_results_are_not_listed():
    score(make_player(), 1)
    score("late", 1, late=True)
    assert listed() == []


def test_of_500_ties_each_is_listed_once_across_pages_with_one_rank():
    score("best", 1)
    for n in range(500):
        score(f"tie-{n}", 4)
    lines = [line for page in range(1, 22) for line in listed(page=page)]
    assert len(lines) == len({name for _, name, _ in lines}) == 501
    assert {rank for rank, _, _ in lines[1:]} == {2}


@pytest.mark.parametrize("band_rows", [1, 9, 200])
def test_every_page_place_and_would_be_rank_agrees_with_a_plain_sort(daily, monkeypatch, band_rows):
    monkeypatch.setattr(ranking, "BAND_ROWS", band_rows)
    chance = random.Random(1)
    keys = {f"p{n}": tuple(chance.randint(1, 3) for _ in range(3)) for n in range(40)}
    for name, key in keys.items():
        score(name, *key)

    def rank(key):
        return 1 + sum(other < key for other in keys.values())

    expected = [(rank(keys[name]), name) for name in sorted(keys, key=keys.get)]
    board = daily_board(daily)
    for size in (1, 7, 40):
        pages = [board.page(number, size) for number in range(1, board.pages(size) + 1)]
        assert [(e.rank, e.name) for page in pages for e in page.listings] == expected
        assert [page.has_next for page in pages] == [True] * (len(pages) - 1) + [False]
    for position, line in enumerate(expected):
        place = board.place_of(account(line[1]).pk)
        assert ((place.listing.rank, place.listing.name), place.position) == (line, position)
        near = expected[max(position - 2, 0) : position + 3]
        assert [(e.rank, e.name) for e in place.neighbours] == near
    for key in [(0, 0, 0), (2, 0, 9), (2, 2, 2), (2, 9, 0), (9, 9, 9)]:
        assert board.rank_of(*key) == rank(key)


@pytest.fixture
def kept_count(daily, monkeypatch):
    """A board of three that passes for a long one, and has been counted."""
    monkeypatch.setattr(counts, "LONG_BOARD", 3)
    monkeypatch.setattr(counts, "FRESH_SECONDS", 600)
    for piles in (3, 5, 7):
        score(f"p{piles}", piles)
    assert daily_board(daily).total == 3


def test_a_long_boards_kept_count_never_loses_a_newcomer(daily, kept_count):
    for name, piles, rank in [("last", 9, 4), ("first", 1, 1)]:
        score(name, piles)
        assert daily_board(daily).place_of(account(name).pk).listing.rank == rank
    assert daily_board(daily).total == 3
    assert names()[0] == "first"


def test_while_one_visitor_counts_a_long_board_again_the_others_do_not(daily, kept_count):
    score("newcomer", 9)
    caches["fast"].delete(f"fresh-bands:{daily_board(daily).name}")
    seen_meanwhile = []

    def visit_during_the_count(execute, *query):
        seen_meanwhile.append(daily_board(daily).total)
        return execute(*query)

    with connection.execute_wrapper(visit_during_the_count):
        assert daily_board(daily).total == 4
    assert seen_meanwhile == [3]
    assert daily_board(daily).total == 4


def counts_made(**address):
    with CaptureQueriesContext(connection) as captured:
        total = visitor().get(board_url(**address)).context["total"]
    return total, sum("GROUP BY" in query["sql"] for query in captured)


@pytest.mark.parametrize("span", SPANS)
def test_the_worker_counts_long_boards_so_that_a_lone_visitor_does_not(monkeypatch, span):
    monkeypatch.setattr(counts, "LONG_BOARD", 2)
    for total, name in enumerate(["ada", "bob", "cyd"], 1):
        score(name, 3)
        tasks.recount_changed_results()
        assert counts_made(span=span) == (total, 0 if total > 1 else 1)
    caches["fast"].clear()
    assert counts_made(span=span) == (3, 1)


def test_a_closed_boards_count_holds_until_the_past_changes_even_while_redis_is_away(monkeypatch):
    monkeypatch.setattr(counts, "LONG_BOARD", 2)
    day = MONDAY - 20 * DAY
    for name in ("ada", "bob", "cyd"):
        score(name, 3, day=day)
    assert [counts_made(day=day), counts_made(day=day)] == [(3, 1), (3, 0)]
    with monkeypatch.context() as outage:
        outage.setattr(counts, "caches", {"fast": DummyCache("", {})})
        set_hidden(account("ada").pk, True)
    assert counts_made(day=day) == (2, 1)


def test_a_player_sees_their_rank_and_page_and_the_chart():
    for n in range(30):
        score(f"p{n}", 2, seconds=n)
    score("ada", 3, 4, 3725)
    score("worst", 40)
    response = visitor("ada").get(reverse("leaderboard"))
    assert "You are 31st of 32 Show" in words(response)
    assert "You are 8th of 32 #" in words(visitor("p7").get(reverse("leaderboard")))
    assert [
        (bar.piles, bar.players, bar.own) for bar in response.context["bars"] if bar.players
    ] == [
        (2, 30, False),
        (3, 1, True),
        (10, 1, False),
    ]
    assert "31 ada 3 4 1:02:05" in words(visitor("ada").get(response.context["own_page"]))


def test_a_guest_sees_where_they_would_rank(daily):
    score("ada", 10)
    score("bob", 45)
    guest = make_player()
    play_daily(guest, daily, 40)
    ending = reverse("ending-rank", args=["today", "classic"])
    for url in (board_url(), ending):
        assert "You would be 2nd of 3" in words(visitor(guest).get(url))


def test_an_archive_player_sees_where_they_would_have_ranked(daily, clock):
    score("quicker", 49, 1, 29)
    score("slower", 49, 1, 31)
    clock.shift(3 * DAY)
    first, second, third = daily.deal.solution[:3]
    game = run(open_contest(make_player("ada"), daily), first, UNDO, first, second)
    clock.shift(30)
    run(game, third, RESTART)
    said = words(visitor("ada").get(board_url(day=MONDAY)))
    assert "In practice, you would be 2nd of 3" in said
    assert "49 piles, 1 takeback, 0:30" in said
    assert names(day=MONDAY) == ["quicker", "slower"]


def test_an_archive_games_ending_has_its_own_rank_and_not_the_latest_games(daily, clock):
    score("bob", 10)
    clock.shift(3 * DAY)
    won = play_daily(make_player("ada"), daily, 1)
    clock.shift(1)
    again = run(practise_deal(won.player, daily.deal), daily.deal.solution[0])
    ending = reverse("ending-rank", args=[MONDAY, "classic"])
    assert f"{ending}?practice={won.id}" in visitor("ada").get(f"/games/{won.id}/").text
    for game, said in [(won, "1st of 2"), (again, "2nd of 2")]:
        assert said in words(visitor("ada").get(ending, {"practice": game.id}))
    assert "would be" not in words(visitor("bob").get(ending, {"practice": won.id}))


def test_a_replay_opens_at_the_close_and_shows_the_line_that_earned_the_result(daily, clock):
    game = play_daily(make_player("ada"), daily, 49)
    run(game, RESTART)
    url = reverse("result-replay", args=[MONDAY, "classic", "ada"])
    clock.move_to(daily.closes_at - timedelta(seconds=1), tick=False)
    assert visitor("bob").get(url).status_code == 403
    assert url not in visitor().get(board_url(day=MONDAY)).text
    clock.shift(1)
    assert url in visitor().get(board_url(day=MONDAY)).text
    end = visitor().get(url, {"step": 3}).context["replay"]
    assert (end["last"], end["row"]) == (3, game.row)


def test_future_days_are_refused_on_every_route():
    tomorrow = make_daily(MONDAY + DAY).date
    score("ada", 1)
    for day in (tomorrow, "9999-12-31", "0001-01-01", "2041-02-30"):
        urls = [board_url(span, day) for span in SPANS[:3]] + [
            reverse("ending-rank", args=[day, "classic"]),
            reverse("result-replay", args=[day, "classic", "ada"]),
            reverse("profile", args=["ada", day]),
        ]
        assert {url: visitor("ada").get(url).status_code for url in urls} == dict.fromkeys(
            urls, 404
        )


@pytest.mark.parametrize("page", ["0", "-1", "2", "x", "²", "\0", "9" * 5000])
def test_a_page_that_does_not_exist_shows_one_that_does(page):
    score("ada", 1)
    assert names(page=page) == ["ada"]


@pytest.mark.parametrize("span", SPANS)
def test_an_empty_site_has_boards_and_looking_stores_nothing(span):
    assert visitor().get(board_url(span)).status_code == 200
    assert not Player.objects.exists()
    assert not Session.objects.exists()


@pytest.mark.parametrize("span", SPANS)
def test_the_number_of_queries_does_not_grow_with_the_board(span):
    def queries(**query):
        upkeep.recount_changed_results()
        client = visitor("ada")
        client.get(board_url(span))
        with CaptureQueriesContext(connection) as captured:
            client.get(board_url(span, **query))
        return len(captured)

    score("ada", 6)
    alone = queries()
    for n in range(60):
        score(f"p{n}", n % 11 + 1)
    assert queries() == queries(page=3) == alone <= 15


def test_only_an_open_board_refreshes_and_it_fetches_only_itself(daily, clock):
    fragment = visitor().get(board_url(), headers={"HX-Request": "true"})
    assert 'hx-trigger="every 3s"' in fragment.text
    assert "<html" not in fragment.text
    assert "HX-Request" in fragment["Vary"]
    clock.move_to(daily.closes_at)
    assert "hx-trigger" not in visitor().get(board_url(day=MONDAY)).text


def test_a_name_stays_text():
    score("<img src=x>&", 1)
    upkeep.recount_changed_results()
    for url in [*map(board_url, SPANS), reverse("profile", args=["<img src=x>&"])]:
        page = visitor("<img src=x>&").get(url).text
        assert "&lt;img src=x&gt;&amp;" in page
        assert "<img src=x" not in page


def test_a_group_of_everyone_has_the_public_boards_pages_and_places(daily):
    players = [f"player-{letter}" for letter in "abcdefgh"]
    for number, name in enumerate(players):
        score(name, 2 + number % 3, seconds=number % 2)
    public, private = daily_board(daily), daily_board(daily, group_of(*players))
    assert [private.page(n, 3) for n in (1, 2, 3, 4)] == [public.page(n, 3) for n in (1, 2, 3, 4)]
    for name in players:
        assert private.place_of(account(name).pk) == public.place_of(account(name).pk)
    assert private.place_of(account("outsider").pk) is None
