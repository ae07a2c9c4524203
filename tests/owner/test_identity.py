import io
import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.template.loader import render_to_string
from django.test import Client
from PIL import Image

from accordion_site.owner.identity import logos, memory
from accordion_site.owner.models import Identity
from accordion_site.stack.outage import Outage
from accordion_site.stack.views import unavailable
from tests.curation.helpers import staff
from tests.helpers import NOON, make_daily
from tests.owner.identities import noise, picture, set_identity

PAGE = "/admin/identity/"
NAME = "Tom & <b>Jo’s</b>"
ESCAPED = "Tom &amp; &lt;b&gt;Jo’s&lt;/b&gt;"


def save(owner, **fields):
    seen = owner.get(PAGE).context["form"]["seen"].value()
    return owner.post(PAGE, {"seen": seen, "accent": "#0f5d5c", **fields})


def mark_url(client):
    return re.search(r'rel="icon" href="(.*?)"', client.get("/about/").text)[1]


def test_with_nothing_set_the_site_is_whole(client, db):
    page = client.get("/about/").text
    assert "About Accordion" in page
    assert "old game of solitaire" in page
    for absent in ("run by", "Contact:", "/terms/", "banner", "identity.css"):
        assert absent not in page
    assert client.get("/terms/").status_code == 404
    assert client.get("/logo/0/mark.webp").status_code == 404


def test_the_name_reaches_every_place_as_text(owner):
    make_daily()
    assert save(owner, name=NAME).status_code == 302
    for path in ("/", "/about/", "/archive/", "/nowhere/", "/admin/", "/admin/auth/group/"):
        page = owner.get(path).text
        assert ESCAPED in re.search("<title>(.*?)</title>", page, re.DOTALL)[1], path
        assert f">{ESCAPED}</span>" in page, path
        assert NAME not in page, path
    assert f'og:site_name" content="{ESCAPED}"' in owner.get("/").text
    assert owner.get("/manifest.webmanifest").json()["name"] == NAME
    assert render_to_string("owner/shortage.txt").startswith(NAME)
    assert LogEntry.objects.get().change_message == "Changed: name."
    assert "Changed: name." in owner.get("/admin/history/").text


def test_a_name_is_one_line(owner):
    save(owner, name="Club\r\nBcc: x")
    assert Identity.objects.get().name == "Club Bcc: x"


def test_reading_it_needs_no_database(client, db, rf, django_assert_num_queries):
    identity = set_identity(name="Club", banner="Back at noon", **logos.redraw(picture()))
    with django_assert_num_queries(0):
        assert "About Club" in client.get("/about/").text
        assert client.get(identity.logo_url("mark.webp")).content == identity.mark
        for page in (unavailable(rf.get("/"), Outage.AWAY).text, render_to_string("500.html")):
            assert "· Club</title>" in page
            assert "Back at noon" in page


def test_the_copy_outlasts_an_outage(db, monkeypatch):
    def fail():
        raise OperationalError

    set_identity(name="Club")
    monkeypatch.setattr(memory, "refresh_identity", fail)
    monkeypatch.setattr(memory, "_checked_at", float("-inf"))
    memory._refresh_if_old()
    assert memory.current_identity().name == "Club"


@pytest.mark.parametrize("role", ["Curator", "Moderator"])
def test_other_staff_cannot_change_it(db, role):
    client = staff("sam", role)
    assert client.post(PAGE, {"name": "Mine"}).status_code == 403
    assert PAGE not in client.get("/admin/").text


def test_a_second_tab_does_not_undo_the_first_unasked(owner):
    seen = owner.get(PAGE).context["form"]["seen"].value()
    save(owner, about="From the first tab")
    reply = owner.post(PAGE, {"seen": seen, "about": "From the second"})
    assert "Somebody saved this page" in reply.text
    assert "From the second" in reply.text
    assert Identity.objects.get().about == "From the first tab"
    seen = reply.context["form"]["seen"].value()
    owner.post(PAGE, {"seen": seen, "about": "From the second"})
    assert "The about was: From the first tab" in owner.get("/admin/history/").text
    assert Identity.objects.get().about == "From the second"


def test_markdown_is_rendered_and_html_is_not(client, db):
    text = "# Rules\n## Small\n**Be kind** <script>x</script> [a](javascript:x) ![b](//x.org/b.png)"
    set_identity(about=text, terms=text, privacy=text)
    pages = [client.get(path).text for path in ("/about/", "/terms/")]
    for page in (*pages, render_to_string("owner/_privacy.html")):
        assert "<h2>Rules</h2>\n<h3>Small</h3>" in page
        assert "<strong>Be kind</strong> &lt;script&gt;x" in page
        assert 'href="javascript' not in page
        assert 'src="//x.org' not in page
    assert 'href="/terms/"' in pages[0]


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("help@example.org", "mailto:help@example.org"),
        ("mailto:help@example.org", "mailto:help@example.org"),
        ("https://example.org/help", "https://example.org/help"),
    ],
)
def test_the_contact_is_a_link(owner, typed, link):
    save(owner, operator=NAME, contact=typed)
    page = Client().get("/about/").text
    assert f"run by {ESCAPED}" in page
    assert f'href="{link}"' in page


@pytest.mark.parametrize("typed", ["javascript://example.org/%0aalert(1)", "ask Olive"])
def test_another_contact_is_refused_and_nothing_typed_is_lost(owner, typed):
    page = save(owner, contact=typed, about="A long story").text
    assert "Give an email address" in page
    assert "A long story" in page
    assert not memory.current_identity().about


def test_the_banner_keeps_to_its_dates(db, clock):
    hour = timedelta(hours=1)
    banner = "[Cup](/tips/) <i>day"
    set_identity(banner=banner, banner_from=NOON + hour, banner_until=NOON + 2 * hour)
    shown = []
    for hours in range(3):
        clock.move_to(NOON + hours * hour, tick=False)
        shown.append('<a href="/tips/">Cup</a> &lt;i&gt;day' in Client().get("/about/").text)
    assert shown == [False, True, False]


def test_a_banner_cannot_end_before_it_starts(owner):
    reply = save(owner, banner_from="2041-03-05T10:00", banner_until="2041-03-04T10:00")
    assert "must end after it starts" in reply.text


@pytest.mark.parametrize(
    ("mode", "format"),
    [("RGBA", "PNG"), ("P", "GIF"), ("CMYK", "JPEG"), ("RGB", "WEBP"), ("1", "PNG")],
)
def test_a_logo_is_redrawn_for_the_header_and_the_manifest(owner, client, mode, format):
    upload = picture(Image.new("RGB", (900, 3), "red").convert(mode), format, "logo.html")
    upload.seek(0, io.SEEK_END)
    upload.write(b"<script>alert(1)</script>")
    upload.seek(0)
    save(owner, logo=upload)
    icons = [icon["src"] for icon in client.get("/manifest.webmanifest").json()["icons"]]
    for url, size in zip([mark_url(client), *icons], [64, 192, 192, 512, 512], strict=True):
        reply = client.get(url)
        image = Image.open(io.BytesIO(reply.content))
        assert (image.size, image.get_format_mimetype()) == ((size, size), reply["Content-Type"])
        assert b"<script" not in reply.content
        assert reply["X-Content-Type-Options"] == "nosniff"
        assert "immutable" in reply["Cache-Control"]


def test_a_logo_is_upright_grey_stays_grey_and_the_mark_is_small():
    def mark(*args, **options):
        return Image.open(io.BytesIO(logos.redraw(picture(*args, **options))["mark"]))

    (exif := Image.Exif())[0x0112] = 6
    left, top, right, bottom = mark(format="JPEG", exif=exif).getbbox()
    assert bottom - top > right - left
    assert mark(Image.new("I;16", (9, 9), 0x8080)).getpixel((32, 32))[0] == pytest.approx(128, 0.05)
    assert len(logos.redraw(picture(noise()))["mark"]) <= logos.MARK_BYTES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "Export an SVG as PNG"),
        (lambda: picture(noise()).read()[:999], "not a whole PNG"),
        (lambda: b"", "empty"),
        (lambda: bytes(logos.MAX_BYTES + 1), "over 5 MB"),
        (lambda: picture(Image.new("1", (6000, 6000))).read(), "25 million pixels"),
        (lambda: picture(Image.new("RGBA", (9, 9))).read(), "wholly transparent"),
    ],
)
def test_a_bad_logo_is_named_and_the_old_one_stays(owner, content, message):
    before = set_identity(**logos.redraw(picture())).mark
    assert message in save(owner, logo=SimpleUploadedFile("logo.png", content())).text
    assert Identity.objects.get().mark == before


def test_a_logo_is_kept_replaced_and_removed(owner, client):
    save(owner, logo=picture())
    first = mark_url(client)
    save(owner, name="Club")
    assert mark_url(client) == first
    save(owner, logo=picture(noise()))
    old, new = client.get(first), client.get(mark_url(client))
    assert old.content == new.content
    assert "no-store" in old["Cache-Control"]
    save(owner, remove_logo="on")
    assert mark_url(client) == "/static/img/logo.svg"


def test_a_stale_page_of_a_player_does_not_take_back_a_colleagues_change(owner):
    player = staff("ann", "Curator").user
    page = f"/admin/accounts/user/{player.pk}/change/"
    seen = owner.get(page).context["adminform"].form["seen"].value()
    player.groups.clear()
    curator = Group.objects.get(name="Curator").pk
    form = {"seen": seen, "username": "ann", "groups": curator, "is_active": "on"}
    assert "Somebody saved this page" in owner.post(page, form).text
    assert not player.groups.exists()
