"""The owner's accent colours the whole table."""

from io import BytesIO

from PIL import Image

from tests.helpers import make_daily
from tests.owner.identities import forget_identity, set_identity


def teal_share(element):
    picture = Image.open(BytesIO(element.screenshot())).convert("RGB")
    colours = picture.getcolors(picture.width * picture.height)
    teal = sum(count for count, (red, green, blue) in colours if min(green, blue) > red + 24)
    return teal / (picture.width * picture.height)


def test_no_teal_is_left_on_a_red_table(desktop, request):
    request.addfinalizer(forget_identity)
    make_daily()
    desktop.goto("/classic/")
    row = desktop.locator(".marking.scripted #row")
    assert teal_share(row) > 0.1

    set_identity(accent="#aa3300")
    desktop.reload()

    for theme in ("light", "dark"):
        desktop.emulate_media(color_scheme=theme)
        assert teal_share(row) < 0.0005
