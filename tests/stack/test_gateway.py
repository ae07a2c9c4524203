"""The gateway, between a stand-in for the web server and small WSGI applications."""

import asyncio
import json
import re
import threading
import uuid

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse
from django.urls import reverse

from accordion_site.stack import gateway, middleware
from accordion_site.stack.gateway import Gateway
from common.limits import client_address
from tests.helpers import in_a_thread


def run(coroutine):
    return in_a_thread(asyncio.run, coroutine, timeout=60)


async def ask(server, path="/", headers=(), pieces=(b"",), leaves=False):
    scope = {
        "method": "POST",
        "raw_path": path.encode(),
        "query_string": b"page=1",
        "http_version": "1.1",
        "scheme": "http",
        "server": ("127.0.0.1", 80),
        "client": ("127.0.0.1", 1234),
        "headers": headers,
    }
    incoming = [{"type": "http.request", "body": piece, "more_body": True} for piece in pieces]
    incoming.append({"type": "http.disconnect" if leaves else "http.request"})
    sent = []

    async def receive():
        return incoming.pop(0)

    async def send(message):
        sent.append(message)

    await server(scope, receive, send)
    if sent:
        assert not sent[-1]["more_body"]
        return sent[0]["status"], b"".join(message["body"] for message in sent[1:])


def serving(view, threads=1):
    def application(environ, start_response):
        start_response("200 OK", [])
        yield view(WSGIRequest(environ))

    return Gateway(application, threads)


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_byte_that_is_not_ascii_hides_no_cookie_and_no_address(settings, encoding):
    settings.TRUSTED_PROXIES = 1
    headers = [
        (b"cookie", "city=Zürich; sessionid=abc".encode(encoding)),
        (b"cookie", b"csrftoken=def"),
        (b"x-forwarded-for", "é, 192.0.2.7".encode(encoding)),
        (b"x_forwarded_for", b"192.0.2.8"),
    ]

    def view(request):
        seen = request.COOKIES["sessionid"], request.COOKIES["csrftoken"], client_address(request)
        return " ".join(seen).encode()

    assert run(ask(serving(view), headers=headers)) == (200, b"abc def 192.0.2.7")


@pytest.mark.parametrize("size", [0, 10, gateway.PIECE_BYTES // 2, gateway.PIECE_BYTES + 1])
def test_a_body_of_any_size_arrives_and_leaves_whole(size):
    pieces = [b"a" * size, b"b" * size]
    headers = [(b"content-length", b"%d" % (2 * size))]
    reply = run(ask(serving(lambda request: request.body), headers=headers, pieces=pieces))
    assert reply == (200, b"".join(pieces))


def test_a_chunked_body_is_read():
    chunked = {"headers": [(b"transfer-encoding", b"chunked")], "pieces": [b"{", b"}"]}
    assert run(ask(serving(lambda request: request.body), **chunked)) == (200, b"{}")


def test_a_named_charset_cannot_break_the_query():
    headers = [(b"content-type", b"text/plain; charset=hex")]
    reply = run(ask(serving(lambda request: request.GET["page"].encode()), headers=headers))
    assert reply == (200, b"1")


@pytest.mark.parametrize("route", ["game-act", "api:moves", "api:undo", "api:redo", "api:restart"])
def test_a_move_passes_a_crowd_of_slow_requests(route):
    move, free = reverse(route, args=[uuid.uuid4()]), threading.Event()

    def view(request):
        if request.path != move:
            free.wait(60)
        return b""

    async def crowd():
        server = serving(view, threads=2)
        slow = asyncio.gather(*(ask(server, "/slow/") for _ in range(5)))
        await asyncio.sleep(0)
        try:
            return await ask(server, move)
        finally:
            free.set()
            await slow

    assert run(crowd()) == (200, b"")


@pytest.mark.parametrize("route", ["account-download", "provider-sign-in"])
def test_a_page_passes_a_crowd_of_downloads_or_sign_ins(route):
    slow_path, free = reverse(route), threading.Event()

    def view(request):
        if request.path == slow_path:
            free.wait(60)
        return b""

    async def crowd():
        server = serving(view, threads=3)
        slow = asyncio.gather(*(ask(server, slow_path) for _ in range(5)))
        await asyncio.sleep(0)
        page = await ask(server, "/tips/")
        free.set()
        return {page, *await slow}

    assert run(crowd()) == {(200, b"")}


def test_pages_and_moves_are_served_in_the_order_in_which_they_came():
    move, served = reverse("game-act", args=[uuid.uuid4()]), []
    jammed, free = threading.Event(), threading.Event()
    paths = [move, "/1/", "/2/", "/3/", move, move, "/4/", move]

    def view(request):
        served.append(request.path)
        if len(served) == 1:
            jammed.wait(60)
        elif len(served) == 2:
            free.wait(60)
        return b""

    async def crowd():
        server = serving(view, threads=2)
        first = asyncio.create_task(ask(server, move))
        while not served:
            await asyncio.sleep(0.01)
        rest = asyncio.gather(*(ask(server, path) for path in paths))
        await asyncio.sleep(0)
        # One thread is left to work through the whole line.
        free.set()
        await rest
        jammed.set()
        await first

    run(crowd())
    assert served[1:] == paths


def test_a_request_that_raises_gives_its_thread_back():
    async def two():
        server = serving(lambda request: {"/": b""}[request.path])
        with pytest.raises(KeyError):
            await ask(server, "/broken/")
        return await ask(server)

    assert run(two()) == (200, b"")


def test_a_paused_reply_waits_but_holds_no_thread():
    def view(request):
        if request.path == "/paused/":
            gateway.pause_reply(request, 30)
        return b""

    async def two():
        server = serving(view, threads=1)
        paused = asyncio.create_task(ask(server, "/paused/"))
        await asyncio.sleep(0)
        return await ask(server), paused.done()

    assert run(two()) == ((200, b""), False)


def test_half_a_form_is_never_acted_on():
    seen = []
    headers = [(b"content-length", b"10")]
    assert run(ask(serving(seen.append), headers=headers, pieces=[b"half"], leaves=True)) is None
    assert not seen


def test_overload_turns_scripts_away_and_the_log_shows_the_wait(monkeypatch, caplog, db):
    monkeypatch.setattr(gateway, "SCRIPT_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(middleware, "SLOW_SECONDS", 0.05)
    free, served = threading.Event(), []

    @middleware.log_requests
    def view(request):
        served.append(request.path)
        free.wait(60)
        return HttpResponse()

    async def crowd():
        server = serving(lambda request: view(request).content)
        pages = asyncio.gather(ask(server, "/tips/"), ask(server, "/archive/"))
        scripts = await asyncio.gather(
            ask(server, "/api/v1/games/"), ask(server, "/act/", [(b"hx-request", b"true")])
        )
        free.set()
        while "Overload" not in caplog.text:
            await asyncio.sleep(0.05)
        return await pages, scripts

    pages, (api, table) = run(crowd())
    assert [status for status, _ in (*pages, api, table)] == [200, 200, 503, 503]
    assert json.loads(api[1])["error"]["code"] == "unavailable"
    assert b"too busy" in table[1]
    assert served == ["/tips/", "/archive/"]
    assert "2 requests in one second got a 503" in caplog.text
    assert int(re.search(r"/archive/ gave 200 .* waited (\d+) ms", caplog.text)[1]) >= 50


def test_a_page_that_waited_too_long_says_so(monkeypatch):
    monkeypatch.setattr(gateway, "PAGE_WAIT_SECONDS", 0.05)
    begun, free = threading.Event(), threading.Event()

    def view(request):
        begun.set()
        free.wait(60)
        return b""

    async def two():
        server = serving(view)
        first = asyncio.create_task(ask(server))
        await asyncio.to_thread(begun.wait, 60)
        second = await ask(server)
        free.set()
        return await first, second

    first, second = run(two())
    assert (first[0], second[0]) == (200, 503)
    assert b"Reload this page to send your form again." in second[1]
