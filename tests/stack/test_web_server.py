"""The real web server, with one thread, so that whatever held a thread would hold up everyone."""

import json
import logging
import socket
from contextlib import ExitStack

import psutil
import pytest

from accordion_site.stack.logs import LongQueues
from tests.stack.sites import PATIENCE, Site, is_alive, kill
from tests.stack.visitors import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(used_site):
    with used_site.up_with(WEB_PROCESSES="1", WEB_THREADS="1", TRUSTED_PROXIES="1"):
        yield used_site


@pytest.fixture
def visitor(site):
    return Visitor(site.url).open_daily()


def send_move(visitor, content_type, wrap=bytes):
    body = json.dumps({"version": 0, "move": visitor.game["legal_moves"][0]}).encode()
    headers = {"X-CSRFToken": visitor.session.cookies["csrftoken"], "Content-Type": content_type}
    url = f"{visitor.url}{visitor.path}moves/?page=1"
    return visitor.session.post(url, wrap(body), headers=headers, timeout=PATIENCE)


def test_stalled_uploads_hold_up_nobody(site, visitor):
    head = b"POST /admin/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n\r\n"
    with ExitStack() as uploads:
        for _ in range(8):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            upload.sendall(head + b"a" * 100_000)
        visitor.take_turn()
        assert visitor.get("/").ok


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_another_apps_cookie_hides_no_games(visitor, encoding):
    cookies = f"city=Zürich; sessionid={visitor.session.cookies['sessionid']}"
    assert visitor.get(visitor.path, headers={"Cookie": cookies.encode(encoding)}).ok


def test_a_chunked_body_is_read_up_to_the_usual_limit(visitor):
    too_long = send_move(visitor, "application/json", lambda body: iter([body, b" " * 20_000]))
    assert (too_long.status_code, too_long.json()["error"]["code"]) == (413, "too_large")
    reply = send_move(visitor, "application/json", lambda body: iter([body[:5], body[5:]]))
    assert reply.json()["version"] == 1


@pytest.mark.parametrize("charset", ["charset=hex", "charset=utf-16", "charset*=nonsense''%41"])
def test_a_named_charset_is_ignored(visitor, charset):
    assert send_move(visitor, f"application/json; {charset}").json()["version"] == 1
    assert visitor.get("/?page=1", headers={"Content-Type": f"text/plain; {charset}"}).ok


def test_a_trusted_proxy_is_believed(visitor):
    def is_taken_for_https(**headers):
        """Over HTTPS, and only then, Django's CSRF check asks where a form came from."""
        headers["X-CSRFToken"] = visitor.session.cookies["csrftoken"]
        url = f"{visitor.url}{visitor.path}undo/"
        return visitor.session.post(url, json={"version": 0}, headers=headers).status_code == 403

    assert not is_taken_for_https()
    assert is_taken_for_https(**{"X-Forwarded-Proto": "https"})


def test_web_is_refused_a_port_that_another_site_holds(site):
    servers = {"DATABASE_URL": site.home.database_url, "REDIS_URL": site.home.redis_url}
    with Site(SECRET_KEY="only for tests " * 4, **servers) as other:
        refused = other.run("web", "--port", site.port, check=False)
    assert refused.returncode
    assert "Cannot listen" in refused.stderr


def test_the_web_processes_end_with_a_parent_that_nobody_supervises(site):
    servers = {"DATABASE_URL": site.home.database_url, "REDIS_URL": site.home.redis_url}
    with Site(SECRET_KEY="only for tests " * 4, **servers) as other:
        parent = psutil.Process(other.start("web", "--port", other.port).pid)
        other.wait(lambda: len(parent.children()) == 2)
        children = parent.children()
        kill(parent)
        other.wait(lambda: not any(map(is_alive, children)))


def test_only_a_long_queue_is_logged_and_not_for_each_request():
    long_queues = LongQueues()

    def is_logged(depth, second):
        return long_queues.filter(logging.makeLogRecord({"args": (depth,), "created": second}))

    times = [(3, 0), (50, 1), (51, 2), (51, 11)]
    assert [is_logged(*each) for each in times] == [False, True, False, True]
