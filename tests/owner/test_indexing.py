import json
import re
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.test import Client

from game.rules import DAILY_LEVELS
from tests.helpers import make_daily, make_player, play_daily
from tests.owner.identities import set_identity

SITE = "https://cards.example.org"


@pytest.fixture
def daily(db, settings):
    settings.PUBLIC_URL = SITE
    return [make_daily(level=level) for level in DAILY_LEVELS][0]  # noqa: RUF015


def listed():
    sitemap = ElementTree.fromstring(Client().get("/sitemap.xml").content)
    return [location.text for location in sitemap.iterfind("{*}url/{*}loc")]


def test_the_front_page_says_what_it_is(client, daily):
    set_identity(name="</script>Club", operator="Olive")
    page = client.get("/").text
    assert "<title>Accordion Solitaire" in page
    site, game = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])["@graph"]
    assert (site["name"], site["url"]) == ("</script>Club", f"{SITE}/")
    assert (site["publisher"]["name"], game["name"]) == ("Olive", "Accordion Solitaire")


def test_every_page_in_the_sitemap_opens_and_is_its_own_canonical(client, daily):
    assert f"{SITE}/terms/" not in listed()
    set_identity(terms="Be kind.")
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.site_maps() == [f"{SITE}/sitemap.xml"]
    assert not robots.can_fetch("*", f"{SITE}/admin/")
    assert {f"{SITE}/", f"{SITE}/about/", f"{SITE}/terms/"} < set(listed())
    for url in listed():
        reply = Client().get(url.removeprefix(SITE), {"utm_source": "x"})
        assert reply.status_code == 200, url
        assert f'<link rel="canonical" href="{url}">' in reply.text
        assert "noindex" not in reply.text
        assert robots.can_fetch("*", url)


def test_private_and_endless_pages_are_not_indexed(client, daily):
    game = play_daily(player := make_player("ann"), daily, 50)
    client.force_login(player.user)
    for path in (
        f"/games/{game.pk}/",
        f"/daily/{daily.date}/classic/",
        f"/archive/classic/{daily.date.year}/{daily.date.month}/",
        *("/leaderboard/", "/players/ann/", "/groups/", "/bests/", "/preferences/", "/nowhere/"),
    ):
        page = client.get(path, follow=True).text
        assert '<meta name="robots" content="noindex, nofollow">' in page, path
        assert "canonical" not in page, path
