import pytest

from game.play.models import Player
from tests.featured.builders import make_featured
from tests.featured.other_site import line_to_paste, other_site
from tests.other_browsers.test_playing import find, find_all, until

pytestmark = pytest.mark.slow


def test_the_puzzle_is_played_in_another_sites_page_and_no_other_page_is_framed(
    window, live_server, settings
):
    settings.PUBLIC_URL = live_server.url
    deal = make_featured(size=12).deal
    with other_site(f'{line_to_paste()}<iframe src="{live_server.url}/tips/"></iframe>') as host:
        window.get(host)
        window.switch_to.frame(0)
        until(window, lambda: len(find_all(window, ".pile")) == 12)
        if not window.has_script:
            assert find(window, "noscript a").get_attribute("href").endswith("/puzzles/")
            return
        until(window, lambda: window.execute_script("return document.readyState") == "complete")
        assert window.execute_script("return document.documentElement.scrollWidth") == 300
        for card in (card for move in deal.solution for card in move):
            find(window, f'[data-top="{card}"]').click()
            until(window, lambda: window.execute_script("return !document.getAnimations().length"))
        assert find(window, "#onward").is_displayed()
        assert window.execute_script("return document.cookie") == ""
        assert not Player.objects.exists()
        window.switch_to.default_content()
        window.switch_to.frame(1)
        assert not find_all(window, ".site-header")
