"""Firefox 115 and WebKitGTK, driven over WebDriver. docs/browsers.md says how to install them."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver


def require(is_installed, what):
    if not is_installed:
        stop = pytest.fail if os.environ.get("REQUIRE_ALL_BROWSERS") else pytest.skip
        stop(f"{what} must be on the PATH: see docs/browsers.md")


def firefox(*, script):
    binary, driver = shutil.which("firefox"), shutil.which("geckodriver")
    version = subprocess.check_output([binary, "--version"], text=True) if binary else ""
    require(driver and " 115." in version, "Firefox 115 and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    options.set_preference("javascript.enabled", script)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextmanager
def webkit():
    driver = shutil.which("WebKitWebDriver")
    require(driver and shutil.which("Xvfb"), "WebKitWebDriver and Xvfb")
    with ExitStack() as stack:
        # Xvfb picks a free display, and prints its number once it is ready.
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        yield stack.enter_context(webdriver.WebKitGTK(service=service))


BROWSERS = {
    "firefox": lambda: firefox(script=True),
    "firefox-without-script": lambda: firefox(script=False),
    "webkit": webkit,
}


@pytest.fixture(scope="module", params=BROWSERS)
def browser_window(request):
    with BROWSERS[request.param]() as window:
        window.set_window_size(500, 900)
        window.has_script = "without-script" not in request.param
        yield window


@pytest.fixture
def window(browser_window, live_server):
    """A narrow window. Each test has a new database, so it is a new guest's."""
    yield browser_window
    browser_window.get("about:blank")
