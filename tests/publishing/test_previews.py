import io

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from PIL import Image, ImageChops
from PIL.ImageColor import getrgb

from accordion_site.owner.identity.colours import light_palette
from accordion_site.publishing.drawing import MARGIN, TEXT_WIDTH, Poster, draw
from game.deals.models import Contest, Daily
from game.play.models import Player
from game.races.models import Challenge, Race
from tests.helpers import make_contest, make_daily
from tests.leaderboard.builders import DAY, MONDAY, group_of
from tests.owner.identities import set_identity
from tests.pages import attribute
from tests.races.builders import accounts, lobby, stock_deals

pytestmark = pytest.mark.usefixtures("db", "clock")
DAILY = f"/daily/{MONDAY}/classic/"


def preview(path, **headers):
    """What a chat app reads. Its visit must leave nothing behind."""
    before = Player.objects.count(), Session.objects.count()
    page = Client().get(path, headers=headers, follow=True).text
    assert (Player.objects.count(), Session.objects.count()) == before
    names = ("title", "description", "image")
    return {name: attribute(page, "meta", "content", property=f"og:{name}") for name in names}


def picture(path, **headers):
    response = Client().get(preview(path, **headers)["image"].removeprefix(settings.PUBLIC_URL))
    return Image.open(io.BytesIO(response.content))


def drawn(title):
    return Image.open(io.BytesIO(draw(Poster("Accordion", 12, title, "Classic", "#175a5a"))))


def test_a_daily_has_its_title_and_its_note_as_plain_text():
    make_daily(title='"Royal" & <week>', note="Mind *the* [Kings](https://example.org) & <b>")
    shown = preview(DAILY)
    assert shown["title"] == '"Royal" & <week> · Accordion: the Classic daily for 4 March 2041'
    assert shown["description"] == "Mind the Kings & <b>"


def test_its_picture_follows_the_title_the_language_and_the_owner():
    make_daily()
    addresses, pictures = [], []

    def look(**headers):
        addresses.append(preview(DAILY, **headers)["image"])
        pictures.append(picture(DAILY, **headers))

    look()
    look(**{"accept-language": "de"})
    Daily.objects.update(title="Royal week")
    look()
    set_identity(name="Evening Post")
    look()
    set_identity(accent="#aa2200")
    look()
    assert len(set(addresses)) == len({each.tobytes() for each in pictures}) == 5
    assert pictures[-1].size == (1200, 630)
    assert pictures[-1].getpixel((0, 0)) == getrgb(light_palette("#aa2200").felt)


def test_a_coming_day_has_no_picture(client):
    make_daily(MONDAY + DAY)
    assert client.get(f"/daily/{MONDAY + DAY}/classic/preview.png").status_code == 404


@pytest.mark.parametrize("title", ["W" * 80, "i " * 20 + "W" * 40, "Königliche Woche"])
def test_any_title_stays_beside_the_cards(title):
    left, top, right, bottom = ImageChops.difference(drawn(title), drawn(".")).getbbox()
    assert MARGIN - 5 <= left < right <= MARGIN + TEXT_WIDTH + 5
    assert 320 <= top < bottom <= 525


def test_what_the_font_lacks_is_left_out_rather_than_drawn_as_boxes():
    assert drawn("Royal 👑 week") == drawn("Royal week") != drawn("")
    assert drawn("Неделя 1") == drawn("")


def test_an_invitation_names_the_group_and_no_member():
    group = group_of("olive", "mabel", name="Tea & cards")
    shown = preview(f"/join/{group.invitation}/")
    assert shown["title"] == "An invitation to Tea & cards · Accordion"
    assert not any(name in str(shown) for name in ("olive", "mabel"))
    assert group.memberships.count() == 2


def test_a_race_and_a_challenge_have_their_own_titles():
    stock_deals()
    race = lobby(*accounts("olive"))
    assert preview(race.invitation)["title"] == "Join the race · Accordion"
    Race.objects.update(title="Friday’s <cup>")
    assert preview(race.invitation)["title"] == "Friday’s <cup> · Accordion"
    assert race.racers.count() == 1
    challenge = make_contest(Contest.Kind.CHALLENGE)
    assert preview(challenge.get_absolute_url())["title"] == "Sprint challenge · Accordion"
    Challenge.objects.update(title="Spring open")
    assert preview(challenge.get_absolute_url())["title"] == "Spring open · Accordion"
    assert not challenge.challengers.exists()
