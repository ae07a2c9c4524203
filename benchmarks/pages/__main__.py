"""Times every page and API call, for a new player and for a veteran: python -m benchmarks.pages

The veteran has 5,000 puzzles and 1,000 races. It starts its own Postgres and Redis, and removes
them afterwards. It fails if a route is neither timed nor left out with a reason in calls.py.
"""

import argparse
import re

import django
import time_machine
from django.conf import settings
from django.core.management import call_command

from benchmarks.homes import running_home


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each call, after one to warm up")
    parser.add_argument("--only", default="", help="a regular expression for the calls' labels")
    parser.add_argument("--sql", action="store_true", help="show each call's dearest statements")
    options = parser.parse_args()
    with running_home():
        adjust_settings()
        django.setup()
        from benchmarks.pages import calls, history, timing
        from tests.helpers import NOON

        calls.require_every_route()
        call_command("migrate", verbosity=0)
        with time_machine.travel(NOON, tick=False) as clock:
            timing.compare(history.load_players(), clock, **vars(options))


def adjust_settings():
    """A password's hash would hide the rest of a sign-in. Limits are counted, but never reached."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.STORAGES = {
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
    }
    settings.STATIC_ROOT, settings.MAIL_ENABLED, settings.METRICS_TOKEN = None, True, "benchmark"
    settings.OUTBOX_HOSTS = ["chat.invalid"]  # No worker runs, so nothing is posted.
    for rates in settings.RATE_LIMITS.values():
        rates.update({per: re.sub(r"^\d+", "1000000", rate) for per, rate in rates.items()})


main()
