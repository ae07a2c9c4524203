"""Midnight, the close and a new week, month and year, on a running site with its workers."""

import time
from datetime import UTC, datetime

import pytest

from tests.stack.sites import Site
from tests.stack.visitors import Visitor

# Python runs this in each of the site's processes, so that they all share a clock that can jump.
CLOCK = """
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

ahead = Path(__file__).with_name("ahead")
timezone.now = lambda: datetime.now(UTC) + timedelta(seconds=float(ahead.read_text()))
"""
SUNDAY, MONDAY = "2034-12-31", "2035-01-01"


def win(visitor, site, day):
    """Play the Relaxed daily to its end. Hints are sealed, so the line comes from the database."""
    start = {"level": "relaxed", "daily": day}
    game = visitor.post("/api/v1/games/", json=start).json()
    ((line,),) = site.query(
        "SELECT deal.line FROM deals_deal deal JOIN play_game game ON deal_id = deal.id"
        " WHERE game.id = %s",
        game["id"],
    )
    for version, move in enumerate(line.split()):
        reply = visitor.post(
            f"/api/v1/games/{game['id']}/moves/", json={"move": move, "version": version}
        )
        assert reply.ok, reply.text


@pytest.mark.slow
def test_the_turn_of_a_year_that_ends_on_a_sunday(tmp_path):
    def move_to(moment):
        ahead = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() - time.time()
        (tmp_path / "next").write_text(str(ahead))
        (tmp_path / "next").replace(tmp_path / "ahead")

    (tmp_path / "sitecustomize.py").write_text(CLOCK)
    move_to(f"{SUNDAY} 23:00")
    with Site(PYTHONPATH=str(tmp_path)) as site:
        site.up()
        ada, bob, cyd = (Visitor(site.url).sign_up() for _ in range(3))
        # So quick a game is held off the public boards, but counts among friends.
        group = ada.post("/groups/", data={"name": "Friends"}).url.split("/")[-2]
        ((invitation,),) = site.query("SELECT invitation FROM accounts_group")
        for friend in (bob, cyd):
            assert friend.post(f"/join/{invitation}/").ok

        def board(address, figure="points"):
            reply = ada.get(f"/api/v1/leaderboards/{address}/relaxed/", params={"group": group})
            return {line["name"]: line[figure] for line in reply.json()["results"]}

        win(ada, site, SUNDAY)
        site.wait(lambda: board("week/today") == board("month/today") == {ada.name: 7})
        assert board("month/today", "piles") == {ada.name: 5}
        assert ada.get(f"/api/v1/dailies/{MONDAY}/relaxed/").status_code == 404
        tomorrows = "SELECT level FROM deals_daily WHERE date = %s"
        site.wait(lambda: len(site.query(tomorrows, MONDAY)) == 2)

        move_to(f"{MONDAY} 00:00")
        assert ada.get("/api/v1/dailies/today/relaxed/").json()["date"] == MONDAY
        assert board("today", "piles") == board("week/today") == board("month/today") == {}
        assert "#2 " in ada.get("/leaderboard/").text
        # Sunday's daily is still open, and belongs to the old week, month and year.
        win(bob, site, SUNDAY)
        win(ada, site, MONDAY)
        old = {ada.name: 7, bob.name: 7}
        site.wait(lambda: board(f"week/{SUNDAY}") == board(f"month/{SUNDAY}") == old)
        site.wait(lambda: board("week/today") == board("month/today") == {ada.name: 7})
        replay = f"/leaderboard/{SUNDAY}/relaxed/{bob.name}/"
        assert ada.get(replay).status_code == 403
        assert "winners-heading" not in ada.get(f"/groups/{group}/").text

        move_to(f"{MONDAY} 12:00")
        assert ada.get(replay).ok
        assert "Week of 31 Dec, Relaxed" in ada.get(f"/groups/{group}/").text
        win(cyd, site, SUNDAY)
        win(cyd, site, MONDAY)
        site.wait(lambda: board("all-time", "goals") == {ada.name: 2, bob.name: 1, cyd.name: 1})
        assert board(f"week/{SUNDAY}") == board(f"month/{SUNDAY}") == old

        move_to("2035-01-02 12:00")
        streaks = [each.get("/api/v1/streak/").json()["current"] for each in (ada, bob, cyd)]
        assert streaks == [2, 0, 1]
        assert "Traceback" not in site.output()
