"""The owner's accent colours the whole table."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.helpers import make_daily
from tests.owner.identities import set_identity


def teal_share(element):
    picture = Image.open(BytesIO(element.screenshot())).convert("RGB")
    colours = picture.getcolors(picture.width * picture.height)
    teal = sum(count for count, (red, green, blue) in colours if min(green, blue) > red + 24)
    return teal / (picture.width * picture.height)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_teal_is_left_on_a_red_table(open_page, theme):
    make_daily()
    page = open_page(color_scheme=theme)
    page.goto("/classic/")
    row = page.locator(".marking.scripted #row")
    assert teal_share(row) > 0.1

    set_identity(accent="#aa3300")
    page.reload()

    expect(row).to_be_visible()
    assert teal_share(row) < 0.0005
