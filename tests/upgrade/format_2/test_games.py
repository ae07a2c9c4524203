import pytest

from tests.races.builders import call
from tests.upgrade.format_2.released import (
    ANSWERS,
    FORMAT_2,
    SITE,
    OldGame,
    check_that_the_daily_plays_on,
    check_that_the_puzzle_plays_on,
    then_and_now,
    visitor,
)
from tests.upgrade.releases import cut_to, without_averages

pytestmark = pytest.mark.usefixtures("upgraded")


def cards_of(game):
    games = ANSWERS[game.owner]["/accounts/data/"]["games"]
    return next(each["cards"] for each in games if each["id"] == game.id).split()


@pytest.mark.parametrize("name", ANSWERS)
def test_the_api_tells_an_old_session_what_it_did(name):
    """Games, dailies, boards, races, challenges, ratings, tries at puzzles, and groups."""
    then, now = then_and_now(name, "/api/")
    assert without_averages(now) == without_averages(then)


@pytest.mark.parametrize("name", SITE["sessions"])
def test_a_data_download_holds_all_that_it_did(name):
    def by_id(data):
        """Games that were last played in the same instant come in any order."""
        return data | {"games": {game["id"]: game for game in data["games"]}}

    then = by_id(ANSWERS[name]["/accounts/data/"])
    now = by_id(visitor(name).get("/accounts/data/").json())
    assert now["games"].keys() == then["games"].keys()
    assert cut_to(now, then) == then


@pytest.mark.parametrize("name", ["host", "solver", "guest"])
def test_the_pages_of_a_player_and_their_games_open(name):
    games = [f"/games/{game['id']}/" for game in ANSWERS[name]["/api/v1/games/"]["results"]]
    paths = [*games, "/games/", "/races/", "/puzzles/progress/", "/players/host/", "/accounts/"]
    client = visitor(name)
    statuses = {path: client.get(path, follow=True).status_code for path in paths}
    assert statuses == dict.fromkeys(statuses, 200)


def test_an_open_daily_can_be_won():
    check_that_the_daily_plays_on()


def test_a_closed_result_does_not_improve():
    game = OldGame("closed daily")
    line = game.board_line()
    game.improve()
    assert game.board_line() == line


def test_an_open_puzzle_is_resumed_and_rated():
    check_that_the_puzzle_plays_on()


def test_a_mistake_is_served_and_its_review_needs_no_solver():
    lost = OldGame("lost puzzle")
    then = FORMAT_2.answers["reviews"][lost.id]
    assert cut_to(lost.post("review").json(), then) == then
    mistake = call(lost.client, "puzzles/mistakes").json()
    assert [pile["top"] for pile in mistake["piles"]] == cards_of(lost)


def test_a_puzzles_link_deals_its_cards():
    friend = visitor("stranger")
    game = friend.get(f"/api/v1{friend.post(SITE['puzzle_link']).url}").json()
    assert [pile["top"] for pile in game["piles"]] == cards_of(OldGame("lost puzzle"))


def test_the_course_cookie_keeps_its_lesson():
    client = visitor("anyone")
    client.cookies["course"] = SITE["course"]
    assert [each.slug for each in client.get("/course/").context["finished"]] == ["order"]
