"""Each fault is injected for real, into a running site, while someone plays."""

import contextlib
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import psutil
import pytest
import redis
from celery import Celery

from accordion_site.stack.database import BUSY_SECONDS
from accordion_site.stack.variables import broker_url
from tests.stack.sites import PATIENCE, is_alive, kill
from tests.stack.visitors import Visitor


@pytest.fixture(scope="module")
def site(used_site):
    yield used_site.up()
    used_site.stop()


@pytest.fixture
def visitor(site):
    """An account with a game. Whatever the test does, each acknowledged action counts once."""
    site.wait_until_healthy()
    visitor = Visitor(site.url).sign_up().open_daily()
    yield visitor
    site.wait_until_healthy()
    assert visitor.get(visitor.path).json()["piles"] == visitor.game["piles"]
    log = "SELECT version FROM play_action WHERE game_id = %s ORDER BY version"
    versions = [version for (version,) in site.query(log, visitor.game["id"])]
    assert versions == list(range(1, visitor.game["version"] + 1))


@contextlib.contextmanager
def kept_down(site, *names):
    """Kill these, with `up` paused so that it cannot restart them yet."""
    processes = site.processes(*names)
    site.launcher.send_signal(signal.SIGSTOP)
    try:
        kill(*processes)
        yield
    finally:
        site.launcher.send_signal(signal.SIGCONT)


@contextlib.contextmanager
def frozen(site, name):
    """It keeps its sockets, and answers nothing."""
    leader = site.leader(name)
    leader.suspend()
    processes = site.processes(name)
    try:
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.resume()


def assert_a_worker_answers(site, visitor):
    site.query("DELETE FROM coach_storedverdict")
    tab = visitor.practising()
    hint = tab.hint()
    assert not hint["suggestion"]
    assert hint["move"] in tab.game["legal_moves"] or hint["verdict"] != "reachable"
    assert tab.get(tab.path).json()["assisted"]


def test_a_hint_comes_through_a_real_worker(site, visitor):
    assert_a_worker_answers(site, visitor)


def at_once(visitor, moves):
    """The status of each move, all sent together on connections of their own."""

    def send(move):
        twin = visitor.another_tab()
        body = {"move": move, "version": visitor.game["version"]}
        ready.wait(PATIENCE)
        return twin.post(f"{visitor.path}moves/", json=body).status_code

    ready = threading.Barrier(len(moves))
    with ThreadPoolExecutor(len(moves)) as pool:
        statuses = list(pool.map(send, moves))
    visitor.game = visitor.get(visitor.path).json()
    return statuses


def test_twenty_copies_of_one_move_all_succeed_and_count_once(visitor):
    assert at_once(visitor, visitor.game["legal_moves"][:1] * 20) == [200] * 20
    assert visitor.game["version"] == 1


def test_of_twenty_moves_at_once_only_the_one_that_was_made_is_acknowledged(visitor):
    moves = list(islice(cycle(visitor.game["legal_moves"]), 20))
    statuses = at_once(visitor, moves)
    (made,) = visitor.game["moves"]
    assert statuses == [200 if move == made else 409 for move in moves]


def test_killed_web_processes_are_replaced(site, visitor):
    with visitor.playing():
        kill(*site.leader("web").children())


def test_a_killed_web_server_is_replaced_and_leaves_no_workers_behind(site, visitor):
    with visitor.playing():
        leader, *workers = site.processes("web")
        kill(leader)
        site.wait(lambda: not any(map(is_alive, workers)))


def test_a_move_cut_off_in_its_transaction_counts_once_when_sent_again(site, visitor):
    with visitor.playing(), site.connect() as blocker, blocker.transaction():
        blocker.execute("LOCK TABLE play_action IN SHARE MODE")
        wait_until_blocked(site, "play_action")
        kill(*site.processes("web"))


def wait_until_blocked(site, table):
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = %s::regclass"
    site.wait(lambda: site.query(waiting, table))


def test_a_hint_is_answered_although_its_worker_was_killed_in_mid_task(site, visitor):
    assert_a_worker_answers(site, visitor)
    tab = visitor.practising()
    site.query("DELETE FROM coach_storedverdict")
    worker = site.processes("hints")
    for process in worker:
        process.suspend()
    asked = tab.post(f"{tab.path}hint/", json={"version": 0})
    with site.connect() as blocker, blocker.transaction():
        blocker.execute("LOCK TABLE coach_storedverdict")
        for process in worker:
            process.resume()
        assert asked.status_code == 202
        wait_until_blocked(site, "coach_storedverdict")
        kill(*worker)
    # Nobody asks again.
    answered = "SELECT 1 FROM coach_hint WHERE game_id = %s AND verdict <> ''"
    site.wait(lambda: site.query(answered, tab.game["id"]))


def test_a_worker_that_was_away_for_a_day_has_nothing_to_drain(site, visitor):
    """Any message that it did read would be logged, since there is no such task."""
    app = Celery(broker=broker_url(site.home.redis_url), set_as_current=False)
    with kept_down(site, "hints"), app:
        for _ in range(100):
            app.send_task("left.over", queue="hints")
    assert_a_worker_answers(site, visitor)
    assert site.output().count("unregistered task") == 0


def test_seasons_are_recounted_and_no_worker_is_called_dead_while_deals_take_long(site, visitor):
    searching = site.leader("batch").children()
    try:
        for process in searching:
            process.suspend()
        site.query("DELETE FROM owner_heartbeat")
        visitor.take_turn()
        standing = """
            SELECT 1 FROM leaderboard_seasonstanding
            JOIN accounts_user ON accounts_user.id = user_id
            WHERE username = %s
        """
        site.wait(lambda: site.query(standing, visitor.name))
        heard = "SELECT queue FROM owner_heartbeat ORDER BY queue"
        site.wait(
            lambda: site.query(heard) == [("batch",), ("hints",), ("prompt",), ("scheduler",)]
        )
    finally:
        for process in searching:
            process.resume()


def test_a_quiet_site_replaces_closed_connections_with_no_error(site, visitor):
    site.query("""
        SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid() AND state = 'idle'
    """)
    time.sleep(BUSY_SECONDS)
    assert {visitor.another_tab().get("/").status_code for _ in range(20)} == {200}


def test_a_column_can_change_its_type_on_a_live_site(site, visitor):
    """Each web thread has by then prepared the statements that read it."""

    def statuses():
        return {visitor.another_tab().get("/").status_code for _ in range(40)}

    assert statuses() == {200}
    with visitor.playing():
        site.query("ALTER TABLE deals_daily ALTER title TYPE varchar(300)")
        assert statuses() == {200}


def test_people_play_and_rank_without_redis_and_the_workers(site, visitor):
    with visitor.playing(), kept_down(site, "redis", "hints", "prompt", "batch", "beat"):
        newcomer = Visitor(site.url).open_daily().take_turn().sign_up().take_turn()
        assert newcomer.is_ranked()
        assert newcomer.hint()["suggestion"]
        assert newcomer.get("/").ok
        assert newcomer.get("/leaderboard/").ok
        assert site.health() == {
            "status": "degraded",
            "postgres": True,
            "dailies": True,
            "redis": False,
            "disk": True,
        }
    assert_a_worker_answers(site, visitor)


def test_the_workers_find_redis_again_after_it_is_killed(site, visitor):
    assert_a_worker_answers(site, visitor)
    worker = site.leader("hints")
    with visitor.playing():
        kill(*site.processes("redis"))
    assert_a_worker_answers(site, visitor)
    assert is_alive(worker)


def test_people_play_and_practise_while_redis_hangs(site, visitor):
    with visitor.playing(), frozen(site, "redis"):
        tab = visitor.practising().take_turn()
        site.query("DELETE FROM coach_storedverdict")
        assert tab.post(f"{tab.path}hint/", json={"version": 1}).status_code == 202
        assert site.health()["redis"] is False
    assert_a_worker_answers(site, visitor)


def test_no_move_is_lost_to_a_postgres_that_hangs_for_a_while(site, visitor):
    with visitor.playing(), frozen(site, "postgres"):
        # A new connection gives up, which also shows that it has hung for some seconds.
        assert (
            "Postgres did not answer"
            in site.run("showmigrations", check=False, DATABASE_URL=site.home.database_url).stderr
        )


def test_a_move_that_cannot_get_its_lock_is_refused_and_can_be_sent_again(site, visitor):
    move = {"move": visitor.game["legal_moves"][0], "version": 0}
    with site.connect() as blocker, blocker.transaction():
        blocker.execute("SELECT FROM play_game WHERE id = %s FOR UPDATE", [visitor.game["id"]])
        reply = visitor.post(f"{visitor.path}moves/", json=move)
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
    assert "too busy" in reply.json()["error"]["message"]
    visitor.take_turn()


def test_wiping_redis_loses_nothing(site, visitor):
    with visitor.playing(), redis.Redis.from_url(site.home.redis_url) as client:
        client.flushall()
    site.wait(visitor.is_ranked)
    assert_a_worker_answers(site, visitor)


def test_without_postgres_people_get_a_clear_page_and_lose_no_move(site, visitor):
    with visitor.playing(), kept_down(site, "postgres"):
        for path in ("/", "/leaderboard/", "/accounts/login/", "/admin/", "/no/such/page/"):
            page = visitor.get(path)
            assert (page.status_code, page.headers["Retry-After"]) == (503, "10"), path
            assert "cannot reach its database" in page.text
        reply = visitor.get(visitor.path)
        assert (reply.status_code, reply.json()["error"]["code"]) == (503, "unavailable")
        assert visitor.get("/healthz").status_code == 503
    assert_a_worker_answers(site, visitor)


def test_todays_deals_come_back_by_themselves_when_the_batch_worker_does(site):
    """As after a month of downtime, when the last daily is long past."""
    with kept_down(site, "batch"):
        without_guards = "SET session_replication_role = replica"
        site.query(f"""
            {without_guards};
            UPDATE deals_daily SET date = date - 1000;
            UPDATE deals_contest SET
                opens_at = opens_at - interval '1000 days',
                closes_at = closes_at - interval '1000 days'
        """)
        assert not site.health()["dailies"]
    site.wait_until_healthy()
