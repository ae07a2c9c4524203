"""A running site moves 26 hours west, and its workers push a reminder there."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.common.web_service import web_service  # noqa: F401
from tests.push.browsers import Browser
from tests.stack.sites import Site
from tests.stack.visitors import Visitor

FAR_EAST, FAR_WEST = "Pacific/Kiritimati", "Etc/GMT+12"


@pytest.mark.slow
def test_every_process_keeps_the_day_that_had_begun(web_service, settings):  # noqa: F811
    phone = Browser(web_service)
    with Site(SECRET_KEY=settings.SECRET_KEY, OUTBOX_HOSTS=settings.OUTBOX_HOSTS[0]) as site:
        with site.up_with(TIME_ZONE=FAR_EAST):
            earliest = str(datetime.now(ZoneInfo(FAR_EAST)).date())
            visitor = Visitor(site.url).open_daily()
            assert visitor.day >= earliest
            fields = {**phone.details, "hour": 8, "zone": "Asia/Calcutta"}
            assert visitor.post("/reminder/", data=fields).status_code == 204
            site.query("UPDATE push_subscription SET remind_at = now()")

        with site.up_with(TIME_ZONE=FAR_WEST):
            daily = Visitor(site.url).get("/api/v1/dailies/today/classic/").json()
            assert daily["date"] >= visitor.day
            next_at = visitor.get("/clock/").json()["next_daily_at"]
            assert datetime.fromisoformat(daily["closes_at"]) > datetime.fromisoformat(next_at)
            (message,) = site.wait(lambda: phone.notifications)
            assert message["title"] == "Today’s daily is waiting"
            ((reminded_on,),) = site.query("SELECT reminded_on FROM push_subscription")
            assert str(reminded_on) >= visitor.day
            assert "Traceback" not in site.output()
