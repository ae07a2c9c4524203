import re
from datetime import date, timedelta

import pytest

from tests.curation.helpers import staff, text_of, work
from tests.helpers import make_daily
from tests.upgrade.released import FOLDER, NOW, SITE, OldGame, then_and_now, visitor
from tests.upgrade.schedules import COLUMNS, days_in, export, send_schedule

SCHEDULE = (FOLDER / "schedule.csv").read_bytes()
SPAN = "2026-11-01", "2026-12-10"


def test_each_daily_keeps_its_cards_words_and_close(upgraded):
    then, now = then_and_now("anyone", "/dailies/")
    assert now == then
    assert visitor("anyone").get("/api/v1/dailies/2026-12-08/classic/").status_code == 404


def test_the_whole_schedule_is_as_it_was(upgraded):
    columns = [*COLUMNS, "source"]
    assert days_in(export(visitor("curator"), *SPAN), columns) == days_in(SCHEDULE, columns)


def test_an_old_export_changes_nothing_on_its_own_site(upgraded):
    assert "All of this is already in place." in send_schedule(visitor("curator"), SCHEDULE).text


def test_an_old_export_schedules_its_days_on_a_new_site(db, clock):
    clock.move_to(NOW - timedelta(days=10))
    curator = staff("new-curator", "Curator")
    (stamp,) = re.findall(r'name="seen"\s+value="(\w+)"', send_schedule(curator, SCHEDULE).text)
    send_schedule(curator, SCHEDULE, seen=stamp)
    work()
    assert days_in(export(curator, *SPAN)) == days_in(SCHEDULE)


def test_a_chosen_day_opens_on_time_and_its_previewer_stays_unranked(upgraded, clock):
    clock.move_to(NOW.replace(day=8, hour=0))
    lines = {}
    for name in ("curator", "regular"):
        client, start = visitor(name), {"level": "classic", "daily": "today"}
        game = client.post("/api/v1/games/", start, content_type="application/json").json()
        move = {"version": 0, "move": game["legal_moves"][0]}
        client.post(f"/api/v1/games/{game['id']}/moves/", move, content_type="application/json")
        lines[name] = client.get("/api/v1/leaderboards/today/classic/").json()["you"]
    assert (lines["curator"], lines["regular"]["rank"]) == (None, 1)
    assert OldGame("test game").now["ranked"] is False
    assert "Fête d’hiver" in visitor("anyone").get("/").text


def test_a_new_day_can_be_added_after_the_old_ones(upgraded, clock):
    """The old ids were copied, so the next must not start again from one."""
    make_daily(date(2026, 12, 9), title="The first new day")
    clock.move_to(NOW.replace(day=9))
    assert "The first new day" in visitor("anyone").get("/").text


@pytest.mark.parametrize(("name", "is_shown"), [("curator", True), ("admin", False)])
def test_only_staff_who_had_looked_see_a_coming_deal_unasked(upgraded, name, is_shown):
    page = visitor(name).get(f"/admin/deal/{SITE['deals']['2026-12-08 classic']}/")
    assert ('name="confirm"' not in page.text) == is_shown


def test_a_waiting_upload_still_gets_its_day(upgraded):
    work()
    assert "Uploaded" in text_of(visitor("curator").get("/admin/calendar/2026-12-20/relaxed/"))


def test_the_curators_history_and_the_sites_health_are_kept(upgraded):
    admin = visitor("admin")
    history = text_of(admin.get("/admin/history/"))
    for entry in ("Asked for them.", "Rejected.", "Scheduled for Tue 8 Dec 2026"):
        assert entry in history
    overview = text_of(admin.get("/admin/"))
    assert "TimeoutError" in overview
    assert "3 times" in overview
    assert overview.count("Last answered") == 2
