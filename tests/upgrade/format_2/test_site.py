"""What the owner and the curators stored."""

import io

import pytest
from PIL import Image

from accordion_site.owner.identity.memory import refresh_identity
from tests.owner.identities import forget_identity
from tests.upgrade.format_2.released import FORMAT_2, SITE, visitor
from tests.upgrade.schedules import COLUMNS, days_in, export, send_schedule

pytestmark = pytest.mark.usefixtures("upgraded")
SCHEDULE = (FORMAT_2.folder / "schedule.csv").read_bytes()


@pytest.fixture
def identity(upgraded):
    refresh_identity()
    yield SITE["identity"]
    forget_identity()


def test_the_site_keeps_its_words_and_logo(identity):
    client = visitor("anyone")
    pages = " ".join(client.get(path).text for path in ("/about/", "/terms/", "/privacy/"))
    assert [words for words in identity.values() if words not in pages] == []
    icon = client.get("/manifest.webmanifest").json()["icons"][0]["src"]
    picture = Image.open(io.BytesIO(client.get(icon).content)).convert("RGB")
    assert picture.getpixel((picture.width // 2, picture.height // 2)) == (255, 0, 0)


def test_the_whole_schedule_is_as_it_was():
    columns, exported = [*COLUMNS, "source"], export(visitor("admin"), "2026-12-25", "2026-12-31")
    assert days_in(exported, columns) == days_in(SCHEDULE, columns)


def test_an_old_export_changes_nothing_on_its_own_site():
    assert "All of this is already in place." in send_schedule(visitor("admin"), SCHEDULE).text


@pytest.mark.parametrize(("day", "title"), [(29, ""), (30, "Chosen")])
def test_a_coming_day_opens_on_time(clock, day, title):
    path = f"/api/v1/dailies/2026-12-{day}/classic/"
    assert visitor("anyone").get(path).status_code == 404
    clock.move_to(FORMAT_2.now.replace(day=day))
    assert visitor("anyone").get(path).json()["title"] == title


def test_a_day_with_no_daily_keeps_its_title():
    page = visitor("admin").get("/admin/calendar/2026-12-31/classic/")
    assert "Hogmanay" in page.text
    assert "It has no deal yet." in page.text
