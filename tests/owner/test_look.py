"""The owner's colour and logo."""

import struct

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from accordion_site.owner.identity import colours, logos
from accordion_site.owner.identity.colours import contrast
from tests.owner.identities import picture, set_identity


def test_contrast_agrees_with_known_values():
    assert (contrast("#000", "#fff"), round(contrast("#777", "#fff"), 2)) == (21, 4.48)


@given(st.integers(0, 0xFFFFFF))
@example(0)
@example(0xFFFFFF)
@example(0xFFFF00)
@example(0x0000FF)
def test_text_is_readable_whatever_colour_is_chosen(number):
    for palette, grounds, muted in [
        (colours.light_palette(f"#{number:06x}"), ["#fffdf8", "#f8f2e6", "#efe6d4"], "#58605e"),
        (colours.dark_palette(f"#{number:06x}"), ["#192629", "#10191b", "#223236"], "#a7b5b3"),
    ]:
        pairs = [
            (palette.accent, each) for each in (*grounds, palette.accent_soft, palette.on_accent)
        ]
        pairs += [(palette.felt, colours.ON_FELT), (palette.accent_soft, muted)]
        assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_the_colour_reaches_pages_and_the_installed_app(client, db):
    assert "/logo/" not in client.get("/about/").text
    url, felt = set_identity(accent="#aa3300").accent_url, colours.light_palette("#aa3300").felt
    assert url in client.get("/about/").text
    assert f"--felt: var(--light, {felt})" in client.get(url).text
    assert client.get("/manifest.webmanifest").json()["theme_color"] == felt


@pytest.mark.parametrize(("colour", "is_dark"), [("#102040", True), ("#f0e0a0", False)])
def test_only_a_dark_logo_gets_a_light_ground(client, db, colour, is_dark):
    set_identity(**logos.redraw(picture(Image.new("RGB", (300, 100), colour))))
    assert ("dark-logo" in client.get("/about/").text) == is_dark


def test_a_photo_is_turned_upright_although_another_exif_tag_is_bad():
    # The orientation is 6. The second tag, a resolution, holds text where a fraction belongs.
    tags = struct.pack("<HHII", 0x0112, 3, 1, 6) + struct.pack("<HHI4s", 0x011A, 2, 4, b"abc")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    photo = picture(Image.new("RGB", (300, 100), "red"), "JPEG", exif=exif)
    assert logos._read(photo).size == (100, 300)


def test_a_site_in_its_own_colour_is_not_previewed_in_the_standard_one(client, db):
    assert "link-preview" in client.get("/about/").text
    set_identity(accent="#aa3300")
    assert "link-preview" not in client.get("/about/").text
