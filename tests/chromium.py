"""Finds a browser for the tests, and installs one if there is none."""

import os
import shutil
import subprocess
import sys


def on_path():
    # The shell comes first: a whole browser spends much of its time drawing its own windows.
    names = [
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
    ]
    return next(filter(None, map(shutil.which, names)), None)


def find_or_install():
    """The browser's path, or None for Playwright's own download."""
    if not on_path() and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], env=quietly)
        packages = ["chromium-headless-shell", "fonts-dejavu-core"]
        subprocess.run(
            ["apt-get", "install", "-qq", "--no-install-recommends", *packages], env=quietly
        )
    if not on_path() and subprocess.call(
        [sys.executable, "-m", "playwright", "install", "chromium"]
    ):
        raise RuntimeError(
            "No browser could be installed. Install Chromium and put it on the PATH."
        )
    return on_path()
