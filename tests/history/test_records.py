import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from common.visitors import GUEST_KEY
from game.deals.models import Deal
from game.history.bests import best_piles, statistics
from game.play.exposures import start_test_play
from game.play.games import open_contest, practise_deal
from game.play.models import Game, Player
from game.rules import DAILY_LEVELS, Level
from tests.helpers import (
    NOON,
    give_help,
    make_contest,
    make_daily,
    make_deal,
    make_player,
    play_daily,
    run,
)

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _at_noon(time_machine):
    time_machine.move_to(NOON, tick=False)


@pytest.fixture
def guest(client):
    player = make_player()
    session = client.session
    session[GUEST_KEY] = player.pk
    session.save()
    return player


def record(player, unaided, best=None, level=Level.CLASSIC, assisted=False, **fields):
    deal = make_deal(level, use=Deal.Use.PRACTICE)
    figures = {"unaided_piles": unaided, "best_piles": best or unaided}
    game = Game.objects.create(player=player, deal=deal, kind="practice", **figures, **fields)
    if assisted:
        give_help(game)
    return game


def words(html):
    return " ".join(strip_tags(html).split())


def calendar(client, path="/archive/"):
    """What each day's link says, by the date that it opens."""
    links = re.findall(
        r'class="day[^>]*href="/daily/(.*?)/[^>]*>(.*?)</a>', client.get(path).text, re.S
    )
    return {day: words(text) for day, text in links}


def test_bests_keep_help_and_levels_apart(guest):
    record(guest, 4)
    record(guest, 6, 1, assisted=True)
    record(guest, None, 2, assisted=True)
    record(guest, 20)
    record(guest, None)
    record(guest, 5, level=Level.RELAXED)
    record(make_player(), 1)
    classic = statistics(guest, Level.CLASSIC)
    assert (classic.games, classic.wins, classic.assisted_wins) == (4, 0, 1)
    assert (classic.best_piles, classic.assisted_best_piles, classic.mean_piles) == (4, 1, 4)
    drawn = [tally for tally in classic.tallies if tally.unaided or tally.assisted]
    assert drawn == [(1, 0, 1), (2, 0, 1), (4, 1, 0), (12, 1, 0)]
    assert statistics(guest, Level.RELAXED).wins == 1
    assert [best_piles(guest, level) for level in DAILY_LEVELS] == [4, 5]


def test_the_average_is_of_games_that_were_played_out(guest):
    record(guest, 1, status="won")
    record(guest, 51)
    assert statistics(guest, Level.CLASSIC).mean_piles == 1
    record(guest, 15, status="stuck")
    assert statistics(guest, Level.CLASSIC).mean_piles == 8


def test_a_saved_game_says_with_help_only_if_help_took_it_lower(client, guest):
    record(guest, 6, assisted=True)
    assert "with help" not in client.get("/games/").text
    record(guest, 6, 3, assisted=True)
    assert client.get("/games/").text.count("with help") == 1


def test_reviewing_a_win_does_not_take_it_away(guest):
    record(guest, 1, assisted=True)
    assert statistics(guest, Level.CLASSIC).wins == 1


def test_a_win_with_an_early_hint_is_a_win_with_help_and_in_no_unaided_figure(client, guest):
    game = play_daily(guest, make_daily(), 49)
    give_help(game)
    run(game, *game.deal.solution[3:])
    classic = statistics(guest, Level.CLASSIC)
    assert (classic.best_piles, classic.mean_piles, classic.assisted_wins) == (None, None, 1)
    assert calendar(client) == {"2041-03-04": "4 March, still open: 1 pile, won, with help"}


def test_a_practice_win_is_marked_as_won(client, guest):
    play_daily(guest, make_daily(date(2041, 3, 1)), 1)
    assert calendar(client) == {"2041-03-01": "1 March: 1 pile, won, practice"}


def test_puzzles_and_races_keep_to_their_own_records(client, guest, time_machine):
    Game.objects.filter(pk=record(guest, 1).pk).update(kind="puzzle")
    for kind, piles in [("round", 3), ("challenge", 9)]:
        play_daily(guest, make_contest(kind, Level.CLASSIC), piles)
    classic = statistics(guest, Level.CLASSIC)
    assert (classic.games, classic.best_piles) == (1, 9)
    page = client.get("/games/").text
    assert sorted(re.findall(r"Classic (\w+)", words(page))) == ["challenge", "race"]
    assert "/share/" not in page
    time_machine.shift(timedelta(hours=1))
    assert "Nothing to pick up" in client.get("/games/").text


def test_only_ones_own_practice_game_can_be_removed_and_its_help_is_remembered(client, guest):
    practice, daily = record(guest, 9, assisted=True), play_daily(guest, make_daily(), 50)
    others = record(make_player(), 9)
    assert len(client.get("/games/").context["page"]) == 2
    assert "Remove this game?" in client.get(f"/games/{practice.id}/remove/").text
    replies = [client.post(f"/games/{game.id}/remove/") for game in (daily, others, practice)]
    assert [reply.status_code for reply in replies] == [422, 404, 302]
    assert set(Game.objects.all()) == {daily, others}
    assert practise_deal(guest, practice.deal).assisted


def test_help_alone_makes_no_personal_best(guest):
    record(guest, None, 1, assisted=True)
    assert best_piles(guest, Level.CLASSIC) is None


def test_an_account_sees_its_trend_and_rating_with_its_bests(client):
    client.force_login(play_daily(make_player("ada"), make_daily(), 4).player.user)
    assert re.search(
        "Piles left, last 30 days.*4.0.*Puzzle rating", words(client.get("/bests/").text)
    )


def test_a_guest_sees_their_bests_and_chart(client, guest):
    record(guest, 3)
    record(guest, 7, 3, assisted=True)
    page = words(client.get("/bests/").text)
    assert "Fewest piles3" in page
    assert "3 piles 1 + 1 with help" in page


@pytest.mark.parametrize("path", ["/bests/", "/games/", "/games/?show=won", "/archive/"])
def test_a_visitor_gets_an_empty_state_and_leaves_no_trace(client, path):
    response = client.get(path)
    assert re.search(r'class="(panel )?empty"|no dailies|Play today’s Classic', response.text)
    assert not response.cookies
    assert not Player.objects.exists()


def test_saved_games_are_the_players_own_on_any_device_newest_first(client, time_machine):
    player = make_player("traveller")
    older = play_daily(player, make_daily(), 50)
    time_machine.shift(timedelta(minutes=1))
    newer, won = record(player, 40, updated_at=timezone.now()), record(player, 1, status="won")
    record(make_player(), 30)
    open_contest(player, make_daily(level=Level.RELAXED))
    test_game = start_test_play(player.user_id, make_deal())
    run(test_game, test_game.deal.solution[0])
    client.force_login(player.user)

    def listed(path):
        return re.findall(r'href="/games/([^/]+)/"', client.get(path).text)

    assert listed("/games/") == [str(newer.id), str(older.id)]
    assert listed("/games/?show=won") == [str(won.id)]


@pytest.mark.parametrize("number", ["2", "9" * 5000, "x", "\0"], ids=["2", "huge", "x", "NUL"])
def test_saved_games_come_in_pages_at_a_fixed_cost(
    client, guest, number, django_assert_max_num_queries
):
    for _ in range(21):
        record(guest, 30)
    client.get("/games/")
    with django_assert_max_num_queries(4):
        assert re.search("Page [12] of 2", client.get("/games/", {"page": number}).text)


def test_the_calendar_tells_ranked_from_practice_and_help(client, guest, time_machine):
    dailies = [make_daily(date(2041, 3, day)) for day in range(1, 7)]
    time_machine.move_to(NOON - timedelta(days=3))
    ranked = play_daily(guest, dailies[0], 50)
    time_machine.move_to(NOON + timedelta(days=1))
    run(ranked, *ranked.deal.solution[2:5])
    play_daily(guest, dailies[1], 51)
    run(practise_deal(guest, dailies[1].deal), *dailies[1].deal.solution[:3])
    helped = open_contest(guest, dailies[2])
    give_help(helped)
    run(helped, helped.deal.solution[0])
    play_daily(make_player(), dailies[3], 50)
    assert calendar(client) == {
        "2041-03-01": "1 March: 50 piles, ranked",
        "2041-03-02": "2 March: 49 piles, practice",
        "2041-03-03": "3 March: 51 piles, with help",
        "2041-03-04": "4 March: not played",
        "2041-03-05": "5 March, still open: not played",
    }
    assert calendar(client, "/archive/relaxed/2041/3/") == {}


def test_the_calendar_and_the_countdown_turn_at_the_same_instant(client, time_machine):
    make_daily(date(2041, 3, 31))
    make_daily(date(2041, 4, 1), title="A secret")
    midnight = datetime(2041, 4, 1, tzinfo=UTC)
    time_machine.move_to(midnight - timedelta(seconds=1), tick=False)
    assert client.get("/clock/").json()["next_daily_at"] == "2041-04-01T00:00:00Z"
    assert list(calendar(client)) == ["2041-03-31"]
    assert "/2041/4/" not in client.get("/archive/").text
    assert client.get("/archive/classic/2041/4/").status_code == 404
    time_machine.move_to(midnight, tick=False)
    assert client.get("/clock/").json()["next_daily_at"] == "2041-04-02T00:00:00Z"
    assert list(calendar(client)) == ["2041-04-01"]
    assert 'href="/archive/classic/2041/3/"' in client.get("/archive/").text


@pytest.mark.parametrize("month", ["2041/2", "2041/13", "0/1", "9999/12", f"{'9' * 40}/1"])
def test_a_month_outside_the_archive_is_not_found(client, month):
    make_daily()
    assert client.get(f"/archive/classic/{month}/").status_code == 404
