"""A day's title and note, wherever players meet the day."""

import pytest

from game.history.sharing import share_text
from game.rules import Level
from tests.helpers import make_daily, make_player, play_daily
from tests.leaderboard.builders import DAY, MONDAY, visitor
from tests.pages import texts

pytestmark = pytest.mark.usefixtures("db", "clock")
WORDS = {"title": "Royal <week>", "note": "Mind **the** <i>Kings</i> [x](javascript:go())"}
SERIES = f"/archive/series/{MONDAY}/classic/"


@pytest.mark.parametrize("path", ["/classic/", "/archive/", "/leaderboard/today/classic/", SERIES])
def test_the_words_are_shown_with_their_markdown_and_no_html(client, path):
    make_daily(**WORDS)
    make_daily(MONDAY + DAY, title=WORDS["title"], note="Secret")
    page = client.get(path).text.partition("<main")[2]
    assert "Royal &lt;week&gt;" in page
    assert "Mind <strong>the</strong> &lt;i&gt;Kings" in page
    assert not any(each in page for each in ("<week>", "**", 'href="javascript', "Secret"))
    assert path == SERIES or SERIES in page


def test_a_series_is_the_begun_days_of_one_title_with_the_readers_results():
    make_daily(MONDAY - 2 * DAY, title="Other")
    make_daily(MONDAY - DAY, title="Royal week")
    make_daily(level=Level.RELAXED, title="Royal week")
    make_daily(MONDAY + DAY, title="Royal week")
    play_daily(make_player("ann"), make_daily(title="Royal week"), 50)
    page = visitor("ann").get(SERIES).text
    assert texts(page, "ol", classes="panel") == [
        "Sun 3 Mar 2041 · Classic Mon 4 Mar 2041 · Classic 50 piles Mon 4 Mar 2041 · Relaxed"
    ]


def test_a_day_with_no_title_has_no_series(client):
    make_daily()
    assert client.get(SERIES).status_code == 404


def test_a_shared_result_has_the_title():
    game = play_daily(make_player(), make_daily(**WORDS), 50)
    assert share_text(game).splitlines()[0] == "Accordion #1, Classic: Royal <week>"
