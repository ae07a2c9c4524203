from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.table import resume
from tests.helpers import make_daily, make_player, play_daily


def test_the_countdown_can_show_more_than_24_hours(phone, sign_in, settings, time_machine):
    settings.TIME_ZONE = "America/Los_Angeles"
    # Half past midnight, on the day when the clocks go back.
    time_machine.move_to(datetime(2041, 11, 3, 7, 30, tzinfo=UTC))
    resume(phone, sign_in, play_daily(make_player("ann"), make_daily(), 1))
    expect(phone.locator(".ending .countdown strong")).to_contain_text("24:29:")
