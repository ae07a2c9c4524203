"""Simulated people, who send what the site's own pages send."""

import json
import os
import random
import re
import time
from functools import partial
from pathlib import Path

from locust import FastHttpUser, between, events, task

from benchmarks.load.position import Position

PACE = 3
SESSIONS = os.environ.get("BENCHMARK_SESSIONS", "").split()
ADDRESS = os.environ.get("BENCHMARK_ADDRESS", "")


class Player(FastHttpUser):
    """Acts every 3 s. Half have accounts, and one in ten keeps the leaderboard open as well."""

    # Not constant_pacing, which would keep everyone in step with the second that spawned them.
    wait_time = between(PACE - 0.5, PACE + 0.5)

    def on_start(self):
        self.cookies = {"sessionid": SESSIONS.pop()} if SESSIONS and random.random() < 0.5 else {}
        self.level = random.choice(["classic", "relaxed"])
        self.is_watching = random.random() < 0.1
        time.sleep(random.random())  # Locust starts each second's users in one instant.
        self.arrive()

    def arrive(self):
        self.load()
        time.sleep(random.uniform(0, PACE))

    def load(self):
        page = self.send("GET", f"/{self.level}/", "page").text
        self.position = Position.read(page)
        return page

    @task
    def play(self):
        chance = random.random()
        if self.is_watching:
            self.send("GET", f"/leaderboard/today/{self.level}/", "leaderboard", htmx=True)
        if chance < 0.02 or self.position.status == "won":
            self.load()
        elif chance < 0.05:
            self.hint()
        if self.position.status == "stuck":
            self.send("GET", f"/leaderboard/ending/today/{self.level}/", "ending", htmx=True)
            self.press("undo", step="undo")
        elif chance > 0.9 and self.position.can_undo:
            self.press("undo", step="undo")
        elif moves := self.position.moves:
            self.press("move", move=random.choice(moves))

    def press(self, name, **form):
        form["version"] = self.position.version
        reply = self.send("POST", self.position.url(), name, htmx=True, data=form)
        self.position = self.position.after(reply.text)
        return reply

    def hint(self):
        """An open daily answers at once, with a suggestion."""
        form = {"version": self.position.version}
        self.send("POST", self.position.url("hint"), "hint", htmx=True, data=form)

    def send(self, method, path, name, htmx=False, **options):
        # A cookie jar would not take the session that the benchmark made for an account.
        headers = {
            "Cookie": "; ".join(f"{key}={value}" for key, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
            "Accept-Encoding": "gzip",
            "X-Forwarded-For": ADDRESS,
        } | ({"HX-Request": "true"} if htmx else {})
        ask = partial(self.client.request, method, path, name=name, headers=headers, **options)
        # It counts as an error, but the player stays: a thinner crowd would flatter the site.
        while (reply := ask()).status_code in (0, 503):
            time.sleep(1)
        self.cookies |= {cookie.name: cookie.value for cookie in self.client.cookiejar}
        self.client.cookiejar.clear()
        return reply


class Newcomer(Player):
    """A new guest with an empty cache, who moves as soon as the page and its files are in."""

    def arrive(self):
        page = self.load()
        for path in set(re.findall(r'"(/static/[^"#]+\.(?:css|js|woff2|svg))', page)):
            self.send("GET", path, "static")
        self.press("first move", move=random.choice(self.position.moves))
        time.sleep(PACE)


@events.user_error.add_listener
def count_a_crash_as_a_failure(user_instance, exception, **_):
    events.request.fire(
        request_type="", name="crash", response_time=0, response_length=0, exception=exception
    )


@events.init.add_listener
def time_the_full_crowd(environment, **_):
    """Locust's own figures include the time in which the crowd arrives. These begin after it."""
    times = []

    def note(response_time, **_):
        times.append(response_time)

    events.spawning_complete.add_listener(lambda **_: events.request.add_listener(note))

    @events.quitting.add_listener
    def write(**_):
        Path(f"{environment.parsed_options.csv_prefix}_full.json").write_text(json.dumps(times))
