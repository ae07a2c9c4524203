from datetime import timedelta

import pytest
from defusedxml import ElementTree
from django.test import Client

from accounts.models import Profile
from tests.helpers import NOON, make_daily
from tests.leaderboard.builders import DAY, MONDAY, account, score, visitor
from tests.pages import texts

pytestmark = pytest.mark.usefixtures("db", "clock")


def entries(query="", client=None):
    response = (client or Client()).get(f"/feed.atom{query}")
    assert response["Content-Type"].startswith("application/atom+xml")
    assert not response.cookies
    return [
        {child.tag.partition("}")[2]: child.text or child.get("href") for child in entry}
        for entry in ElementTree.fromstring(response.content).findall("{*}entry")
    ]


def test_it_lists_the_days_that_have_begun_with_their_words(settings):
    settings.PUBLIC_URL = "https://cards.example.org"
    make_daily(MONDAY - DAY)
    make_daily(title="Kings & <Queens>", note="Mind **the** <b>Kings</b>")
    make_daily(MONDAY + DAY, title="Secret")
    newest, older = entries()
    assert newest["title"] == "Accordion #2, Classic: Kings & <Queens>"
    assert newest["link"] == f"https://cards.example.org/daily/{MONDAY}/classic/"
    assert "Mind <strong>the</strong> &lt;b&gt;Kings" in newest["summary"]
    assert older["title"] == "Accordion #1, Classic"


def test_listed_winners_are_named_once_the_day_has_closed(clock):
    for name, piles in [("ann", 2), ("bob", 2), ("cy", 3), ("shy", 1)]:
        score(name, piles)
    Profile.objects.update_or_create(user=account("shy"), defaults={"hidden": True})
    (while_open,) = entries()
    assert "ann" not in while_open["summary"]
    clock.move_to(NOON + timedelta(hours=24), tick=False)
    (closed,) = entries()
    assert texts(closed["summary"], "li") == ["ann", "bob"]
    assert "2 piles · 0 takebacks · 1:40" in closed["summary"]
    assert closed["id"] == while_open["id"]
    assert closed["updated"] > while_open["updated"]


def test_its_address_keeps_the_language_of_the_page_that_gave_it(client):
    make_daily()
    assert '"/feed.atom?lang=de"' in client.get("/tips/", headers={"accept-language": "de"}).text
    assert "März" in entries("?lang=de")[0]["summary"]
    assert "March" in entries("?lang=nonsense", visitor("ann"))[0]["summary"]
