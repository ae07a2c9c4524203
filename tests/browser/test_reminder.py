"""The reminder's page. The browser's PushManager is replaced, so no real push service is asked."""

import json
import re

import pytest
from playwright.sync_api import expect

from game.push.models import Subscription
from tests.browser.conftest import PHONE
from tests.common.web_service import web_service  # noqa: F401
from tests.push.browsers import Browser

PUSH_MANAGER = """({ endpoint, ...keys }, permission) => {
  const stored = () => localStorage.key64 ? {
    options: { applicationServerKey: Uint8Array.from(atob(localStorage.key64), (c) => c.charCodeAt()).buffer },
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => localStorage.removeItem("key64"),
  } : null;
  const pushManager = {
    getSubscription: async () => stored(),
    async subscribe({ applicationServerKey }) {
      localStorage.key64 = applicationServerKey.replaceAll("-", "+").replaceAll("_", "/");
      return stored();
    },
  };
  Object.defineProperty(navigator.serviceWorker, "ready", { value: Promise.resolve({ pushManager }) });
  navigator.serviceWorker.getRegistration = async () => ({ pushManager });
  Notification.requestPermission = async () => permission;
}"""  # noqa: E501


@pytest.fixture
def open_reminder(open_page, web_service):  # noqa: F811
    def open_reminder(permission="granted"):
        page = open_page(**PHONE, timezone_id="Asia/Calcutta")
        arguments = json.dumps([Browser(web_service).details, permission])
        page.add_init_script(f"({PUSH_MANAGER})(...{arguments})")
        page.goto("/reminder/")
        return page, page.get_by_label("Remind me"), page.locator("#push-status")

    return open_reminder


def test_one_switch_turns_it_on_at_the_devices_hour_and_off(open_reminder, check_accessibility):
    page, switch, status = open_reminder()
    switch.check()
    expect(status).to_have_text("Set for 08:00.")
    page.get_by_label("Hour").select_option("19")
    expect(status).to_have_text("Set for 19:00.")
    stored = Subscription.objects.get()
    assert (stored.zone, f"{stored.remind_at:%H:%M}") == ("Asia/Kolkata", "13:30")
    check_accessibility(page)

    page.reload()
    expect(page.get_by_label("Hour")).to_have_value("19")
    expect(switch).to_be_checked()
    with page.expect_response("**/reminder/"):
        switch.uncheck()
    assert not Subscription.objects.exists()


def test_the_switch_shows_only_what_is_true(open_reminder):
    page, switch, status = open_reminder("denied")
    switch.click()
    expect(status).to_contain_text("Allow notifications")
    expect(switch).not_to_be_checked()

    page, switch, status = open_reminder()
    page.context.set_offline(True)
    switch.click()
    expect(status).to_contain_text("could not be changed")
    expect(switch).not_to_be_checked()
    page.context.set_offline(False)
    switch.click()
    expect(status).to_contain_text("Set for")

    # As after a change of SECRET_KEY.
    page.evaluate("localStorage.key64 = btoa('another key')")
    page.reload()
    expect(switch).not_to_be_checked()
    assert not Subscription.objects.exists()


def test_without_push_the_calendar_starts_from_the_devices_zone(open_page, check_accessibility):
    page = open_page(timezone_id="Asia/Katmandu")
    page.add_init_script("delete window.PushManager")
    page.goto("/reminder/")
    expect(page.get_by_label("Remind me")).to_be_hidden()
    page.get_by_label("Hour").select_option("19")
    page.get_by_role("button", name="Make the link").click()
    address = re.compile(r"\.ics\?hour=19&zone=Asia%2FKathmandu&lang=en$")
    expect(page.locator("#feed")).to_have_value(address)
    check_accessibility(page)


def test_the_service_worker_shows_a_push_and_a_tap_opens_its_page(open_page):
    page = open_page(service_workers="allow")
    with page.context.expect_event("serviceworker") as started:
        page.goto("/reminder/")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    message = {"title": "Hallo", "body": "♠", "lang": "de", "path": "/"}
    # A headless browser has nowhere to show one, so this records what the worker asks for.
    asked = started.value.evaluate(
        """(data) => {
          const asked = {};
          ExtendableEvent.prototype.waitUntil = () => {};
          registration.showNotification = (title, options) => (asked.shown = { title, ...options });
          clients.openWindow = (path) => (asked.opened = path);
          dispatchEvent(new PushEvent("push", { data }));
          const notification = { data: asked.shown.data, close() {} };
          dispatchEvent(Object.assign(new ExtendableEvent("notificationclick"), { notification }));
          return asked;
        }""",
        json.dumps(message),
    )
    shown = asked["shown"]
    assert [shown["title"], shown["body"], shown["lang"], asked["opened"]] == [*message.values()]
