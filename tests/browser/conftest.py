"""Real Chromium against a live server. A script error or a CSP violation fails the test."""

import pytest
from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
# The rest of a report is long, and slow to fetch.
VIOLATIONS = "options => axe.run(options).then(({ violations }) => ({ violations }))"

# Generous, because only a failing test waits this long.
expect.set_options(timeout=20_000)


@pytest.fixture
def open_page(browser, live_server):
    """Makes a page in a fresh browser profile. It takes Playwright's context options."""
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        # A service worker would take requests past a test's routes. test_offline.py has one.
        usual = {"reduced_motion": "reduce", "service_workers": "block"}
        context = browser.new_context(**{"base_url": live_server.url, **usual, **options})
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_violation)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(open_page):
    return open_page(**PHONE)


@pytest.fixture
def desktop(open_page):
    return open_page(**DESKTOP)


@pytest.fixture
def sign_in(live_server):
    """Gives a page the session of an account."""

    def sign_in(page, user):
        client = Client()
        client.force_login(user)
        cookie = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
        page.context.add_cookies([cookie])

    return sign_in


@pytest.fixture(scope="session")
def check_accessibility():
    """Asserts that axe finds nothing on the page as it stands, in either theme."""
    axe = Axe()

    def check(page):
        page.evaluate(axe.axe_script)
        # A theme changes only colours, so the other rules need run only once.
        colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
        for theme, rules in (("dark", colours), ("light", {})):
            page.emulate_media(color_scheme=theme)
            # Preloading would inline the admin's imported styles, which the CSP reports.
            options = {"resultTypes": ["violations"], "preload": False, **rules}
            results = AxeResults(page.evaluate(VIOLATIONS, options))
            assert not results.violations_count, f"{theme}: {results.generate_report()}"

    return check


@pytest.fixture(params=["desktop", "phone"])
def either_page(request):
    """Runs the test on a desktop and again on a phone."""
    return request.getfixturevalue(request.param)
