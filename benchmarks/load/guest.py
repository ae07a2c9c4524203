"""A light HTTP client, so that timings hold little of the client's own work."""

import gzip
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from benchmarks.load.position import Position


class Guest:
    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = {}
        self.position = Position.read(self.send("GET", "/").text)

    def send(self, method, path, **form):
        headers = {
            "Cookie": "; ".join(f"{key}={value}" for key, value in self.cookies.items()),
            "Accept-Encoding": "gzip",
        }
        if method == "POST":
            headers |= {
                "HX-Request": "true",
                "X-CSRFToken": self.cookies["csrftoken"],
                "Content-Type": "application/x-www-form-urlencoded",
            }
        self.connection.request(method, path, urlencode(form).encode() or None, headers)
        reply = self.connection.getresponse()
        body = reply.read()
        reply.text = (gzip.decompress(body) if reply.headers["Content-Encoding"] else body).decode()
        if reply.status >= 400:
            raise RuntimeError(f"{method} {path} gave {reply.status}")
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {key: morsel.value for key, morsel in SimpleCookie(header).items()}
        return reply

    def press(self, **form):
        reply = self.send("POST", self.position.action, version=self.position.version, **form)
        self.position = Position.read(reply.text)
        return reply

    def hint(self):
        return self.send("POST", self.position.url("hint"), version=self.position.version)

    @property
    def game_id(self):
        return self.position.action.split("/")[2]


def timed(call, *arguments, **options):
    """Milliseconds until the call gives anything but "ask again"."""
    start = time.perf_counter()
    while call(*arguments, **options).status == 202:
        time.sleep(0.05)
    return 1000 * (time.perf_counter() - start)
