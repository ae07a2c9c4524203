"""A light HTTP client, so that timings hold little of the client's own work."""

import gzip
import json
import time
import uuid
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from select import select
from urllib.parse import urlencode

from django.contrib.auth import get_user_model
from django.test import Client

from benchmarks.load.position import Position


class Refused(Exception):
    def __init__(self, request, reply):
        is_page = "text/html" in reply.headers["Content-Type"]
        super().__init__(f"{request} gave {reply.status} {'' if is_page else reply.text[:300]}")
        self.status = reply.status


class Guest:
    """Given a user, it is signed in."""

    def __init__(self, port, user=None, table="/classic/"):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = {"sessionid": session_of(user)} if user else {}
        self.open(table)

    def open(self, path):
        self.position = Position.read(self.send("GET", path).text)

    def send(self, method, path, *, is_script=True, **form):
        is_api = path.startswith("/api/")
        headers = {
            "Cookie": "; ".join(f"{key}={value}" for key, value in self.cookies.items()),
            "Accept-Encoding": "gzip",
        }
        if method == "POST":
            headers |= {
                "X-CSRFToken": self.cookies["csrftoken"],
                "Content-Type": f"application/{'json' if is_api else 'x-www-form-urlencoded'}",
            } | ({"HX-Request": "true"} if is_script and not is_api else {})
        if self.connection.sock and select([self.connection.sock], [], [], 0)[0]:
            # The server has closed an idle connection. A browser would open another too.
            self.connection.close()
        content = json.dumps(form) if is_api else urlencode(form)
        self.connection.request(method, path, content.encode() if form else None, headers)
        reply = self.connection.getresponse()
        body = reply.read()
        reply.text = (gzip.decompress(body) if reply.headers["Content-Encoding"] else body).decode()
        if reply.status >= 400:
            raise Refused(f"{method} {path}", reply)
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {key: morsel.value for key, morsel in SimpleCookie(header).items()}
        return reply

    def submit(self, path, **form):
        """A plain form, which answers with where to go next."""
        return self.send("POST", path, is_script=False, **form).headers["Location"]

    def practise(self, level="classic", difficulty="medium"):
        self.open(self.submit("/practice/", level=level, difficulty=difficulty))

    def press(self, **form):
        reply = self.send("POST", self.position.url(), version=self.position.version, **form)
        self.position = self.position.after(reply.text)
        return reply

    def hint(self):
        return self.send("POST", self.position.url("hint"), version=self.position.version)

    @property
    def game_id(self):
        return self.position.state["game"]


def new_user(password=None):
    return get_user_model().objects.create_user(f"sim-{uuid.uuid4().hex[:12]}", password=password)


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def timed(call, *arguments, give_up_after=60, **options):
    """Milliseconds until the call gives anything but "ask again". It polls as the table does."""
    start, pause = time.perf_counter(), 0.04
    while (reply := call(*arguments, **options)).status == 202:
        time.sleep(max(pause, int(reply.headers.get("Retry-After", 0))))
        pause = min(1.5 * pause, 0.4)
        if time.perf_counter() - start > give_up_after:
            break
    return 1000 * (time.perf_counter() - start)
