"""A site behind a real PgBouncer in transaction mode, with fewer sessions than it has threads."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from accordion_site.stack.home import is_root
from accordion_site.stack.server_user import SERVERS_USER
from accordion_site.stack.servers import Postgres
from tests.stack.sites import PATIENCE, eventually, free_port
from tests.stack.visitors import Visitor

SESSIONS = 6
CONFIGURATION = """
[databases]
accordion = host={sockets} user=accordion
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {sessions}
server_round_robin = 1
"""


def answers(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


@pytest.fixture(scope="module")
def pooler_url(used_site):
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("PgBouncer is missing: Debian's pgbouncer package has it")
    home, port = used_site.home, free_port()
    file = home.path / "pgbouncer.ini"
    file.write_text(CONFIGURATION.format(sockets=home.sockets, port=port, sessions=SESSIONS))
    user = ["--user", SERVERS_USER] if is_root() else []
    url = f"postgres://accordion@127.0.0.1:{port}/accordion"
    with Postgres(home).in_use(), subprocess.Popen([program, "--quiet", *user, file]) as pooler:
        try:
            eventually(lambda: pooler.poll() is not None or answers(url))
            assert pooler.poll() is None
            yield url
        finally:
            pooler.terminate()


@pytest.fixture(scope="module")
def site(used_site, pooler_url):
    with used_site.up_with(DATABASE_URL=pooler_url):
        yield used_site


def test_a_crowd_plays_with_no_error(site):
    def play(_):
        visitor = Visitor(site.url).sign_up().open_daily()
        paths = ["/", "/leaderboard/", visitor.path] * 4
        statuses = {visitor.take_turn().get(path).status_code for path in paths}
        return statuses | {visitor.get("/accounts/data/").status_code}

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(8), timeout=PATIENCE)) == [{200}] * 8


def test_locks_time_out_for_requests_and_for_no_other_client(site):
    visitor = Visitor(site.url).open_daily()
    move = {"move": visitor.game["legal_moves"][0], "version": 0}
    with site.connect() as blocker, blocker.transaction():
        blocker.execute("LOCK TABLE play_game")
        # One waits inside a transaction, and the other outside any.
        replies = [visitor.post(f"{visitor.path}moves/", json=move), visitor.get(visitor.path)]
    assert [(each.status_code, each.headers["Retry-After"]) for each in replies] == [(503, "1")] * 2
    visitor.take_turn()
    assert {site.query("SHOW lock_timeout")[0] for _ in range(3 * SESSIONS)} == {("0",)}
