"""Hands requests from the web server's event loop to Django's threads.

Granian can call WSGI itself, but it then blanks every header that holds a non-ASCII byte, and hides
how long a request waited for a thread. Django's own ASGI handler would start a thread, and so a
connection to Postgres, for each request. Here a slow client holds no thread either.
"""

import asyncio
import io
import logging
import re
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest

from accordion_site.stack.outage import Outage
from accordion_site.stack.threads import Job, Threads
from accordion_site.stack.views import is_from_script, unavailable

logger = logging.getLogger("accordion_site.requests")

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Reply = tuple[Message, IO[bytes]]

Meter = Callable[[str, int, float], None]
"""It is told each reply's route, status and seconds."""

ROUTE = "accordion.route"
"""Where `request.META` has the request's route, once Django has answered."""
ARRIVED = "accordion.arrived"
"""Where `request.META` has the `time.monotonic()` at which the wait for a thread began."""
_PAUSE = "accordion.pause"
# A script tries again by itself. A person would have to, so a page or a form is given longer.
SCRIPT_WAIT_SECONDS = 2.0
PAGE_WAIT_SECONDS = 10.0
# A reply up to this size goes out in one piece. A larger one waits for its client on disk.
PIECE_BYTES = 1024 * 1024
# How the paths of the table's and the API's moves end. Resolving a URL would hold up the loop.
_MOVE = re.compile(r"/(act|moves|undo|redo|restart)/$")
_NOT_A_MOVE = "not a move"
# These can take seconds, so each kind has one thread at most: waiting for the provider of single
# sign-on, and writing out someone's data.
_ONE_AT_A_TIME = ("/accounts/oidc/", "/accounts/data/")
_CHARSET = re.compile(r";\s*charset\*?\s*=[^;]*", re.IGNORECASE)


def pause_reply(request: HttpRequest, seconds: float) -> None:
    """Hold the reply back for that long. Under the gateway, no thread waits meanwhile."""
    request.META.get(_PAUSE, time.sleep)(seconds)


class Gateway:
    """An ASGI application."""

    def __init__(
        self, application: WSGIApplication, threads: int, meter: Meter | None = None
    ) -> None:
        self._application, self._meter = application, meter
        # One thread is kept for moves, so that no crowd of slow requests can stop play.
        shares = {_NOT_A_MOVE: max(threads - 1, 1), **dict.fromkeys(_ONE_AT_A_TIME, 1)}
        self._threads = Threads[Reply](threads, shares)
        self._turned_away = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        environ["wsgi.input"] = body = _Body(receive)
        # Django refuses most longer bodies unread.
        if int(environ.get("CONTENT_LENGTH", 0)) <= settings.MAX_BODY:
            await body.read_ahead(settings.MAX_BODY)
        if body.is_cut_off:
            return
        if body.length and environ.pop("HTTP_TRANSFER_ENCODING", None):
            # Django would read a chunked body as empty.
            environ["CONTENT_LENGTH"] = str(body.length)
        pauses: list[float] = []
        environ[_PAUSE] = pauses.append
        start, content = await self._answer(environ)
        if self._meter:
            seconds = time.monotonic() - environ[ARRIVED]
            self._meter(environ.get(ROUTE, "turned_away"), start["status"], seconds)
        with content:
            if pauses:
                await asyncio.sleep(sum(pauses))
            await send(start)
            has_more = True
            while has_more:
                piece = content.read(PIECE_BYTES)
                has_more = len(piece) == PIECE_BYTES
                await send({"type": "http.response.body", "body": piece, "more_body": has_more})

    async def _answer(self, environ: WSGIEnvironment) -> Reply:
        environ[ARRIVED] = time.monotonic()
        patience = SCRIPT_WAIT_SECONDS if is_from_script(environ) else PAGE_WAIT_SECONDS
        job = Job(partial(_call, self._application, environ), _kinds(environ["PATH_INFO"]))
        reply = asyncio.wrap_future(job.outcome)
        self._threads.submit(job)
        await asyncio.wait([reply], timeout=patience)
        if not reply.done() and self._threads.withdraw(job):
            return self._turn_away(environ)
        return await reply

    def _turn_away(self, environ: WSGIEnvironment) -> Reply:
        if not self._turned_away:
            asyncio.get_running_loop().call_later(1, self._log_overload)
        self._turned_away += 1
        return _call(_too_busy, environ)

    def _log_overload(self) -> None:
        logger.warning(
            "Overload: %s requests in one second got a 503, after waiting too long for a thread",
            self._turned_away,
        )
        self._turned_away = 0


class _Body(io.RawIOBase):
    """What was read ahead, and then whatever else the client sends."""

    def __init__(self, receive: Receive) -> None:
        self._receive, self._loop = receive, asyncio.get_running_loop()
        self._unread = bytearray()
        self._has_more, self.is_cut_off = True, False

    @property
    def length(self) -> int | None:
        """Known once it has all been read ahead."""
        return None if self._has_more else len(self._unread)

    async def read_ahead(self, size: int) -> None:
        while self._has_more and len(self._unread) < size:
            message = await self._receive()
            self._unread += message.get("body", b"")
            self._has_more = message.get("more_body", False)
            self.is_cut_off = message["type"] == "http.disconnect"

    def readinto(self, buffer: Any) -> int:
        if self._has_more and len(self._unread) < len(buffer):
            asyncio.run_coroutine_threadsafe(self.read_ahead(len(buffer)), self._loop).result()
        if self.is_cut_off:
            raise ConnectionResetError("The client left before it had sent everything.")
        size = min(len(buffer), len(self._unread))
        buffer[:size] = self._unread[:size]
        del self._unread[:size]
        return size


def _kinds(path: str) -> list[str]:
    if _MOVE.search(path):
        return []
    return [_NOT_A_MOVE, *filter(path.startswith, _ONE_AT_A_TIME)]


def _environ(scope: Message) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, content in scope["headers"]:
        # X_Forwarded_For would otherwise pass for the header that the proxy wrote.
        if b"_" in name:
            continue
        key, value = name.decode("latin-1").upper().replace("-", "_"), content.decode("latin-1")
        if key == "CONTENT_TYPE":
            # Everything here is UTF-8. Django would use any codec that is named, even "hex".
            environ[key] = _CHARSET.sub("", value)
        elif key == "CONTENT_LENGTH":
            environ[key] = value
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + value
        else:
            environ[key] = value
    if cookies := environ.get("HTTP_COOKIE"):
        # Django reads them as UTF-8, and would fail on another app's cookie in another encoding.
        environ["HTTP_COOKIE"] = cookies.encode("ascii", "replace").decode()
    return environ


def _call(application: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    start: Message = {"type": "http.response.start"}
    content = SpooledTemporaryFile(PIECE_BYTES)  # noqa: SIM115  The gateway closes it once sent.

    def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        start["status"] = int(status[:3])
        start["headers"] = [(name.encode(), v.strip().encode("latin-1")) for name, v in headers]
        return content.write

    pieces: Any = application(environ, start_response)
    try:
        for piece in pieces:
            content.write(piece)
    finally:
        # This is where Django ends the request, so it must happen in the request's thread.
        pieces.close()
    content.seek(0)
    return start, content


def _too_busy(environ: WSGIEnvironment, start_response: StartResponse) -> io.BytesIO:
    response = unavailable(WSGIRequest(environ), Outage.BUSY)
    start_response("503 Service Unavailable", list(response.items()))
    return io.BytesIO(response.content)
