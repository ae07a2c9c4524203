import os
import socket
import stat
import subprocess

import psutil
import pytest

from accordion_site.stack.daemons import Daemon
from accordion_site.stack.home import RESERVE_BYTES, is_root
from tests.stack.sites import DAEMONS, PATIENCE, Site, is_alive, kill
from tests.stack.visitors import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shared(used_site):
    yield used_site
    used_site.stop()


@pytest.fixture
def stopped(shared):
    shared.stop()
    return shared


@pytest.fixture
def site(shared):
    return shared if shared.launcher.poll() is None else shared.up()


def make_admin(site, name):
    site.run("createsuperuser", "--no-input", f"--username={name}", "--email=a@example.org")


def nothing_runs(site):
    return not any(Daemon(site.home, name).leader() for name in DAEMONS)


def test_the_first_run_shows_progress_the_url_and_how_to_make_an_admin(used_site):
    for text in (
        "Creating the database",
        "Solving today's deals",
        used_site.url,
        "createsuperuser",
    ):
        assert text in used_site.first_output
    assert "Traceback" not in used_site.first_output


def test_every_kind_of_practice_starts_as_soon_as_up_says_ready(used_site):
    assert set(used_site.first_practice.values()) == {200}, used_site.first_practice


def test_up_sets_room_aside_for_a_backup_from_a_full_disk(used_site):
    assert used_site.home.reserve.stat().st_size == RESERVE_BYTES


def test_a_taken_port_is_named_and_nothing_starts(stopped):
    # As another site's web server would, this one lets others share its port.
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        done = stopped.run("up", "--port", port, check=False)
    assert done.returncode == 1
    assert f"port {port}: Address already in use" in done.stderr
    assert nothing_runs(stopped)


def test_a_command_starts_postgres_and_stops_it_again(stopped):
    make_admin(stopped, "early_admin")
    assert nothing_runs(stopped)
    stopped.up()
    assert stopped.query("SELECT 1 FROM accounts_user WHERE username = 'early_admin'")
    assert "createsuperuser" not in stopped.output()


def test_a_command_beside_up_leaves_postgres_running(site):
    postgres = site.leader("postgres")
    make_admin(site, "late_admin")
    assert is_alive(postgres)


def test_the_defaults_are_private(site):
    ours = {process.pid for process in site.processes()}
    listening = [each for each in psutil.net_connections() if each.status == psutil.CONN_LISTEN]
    assert {each.laddr for each in listening if each.pid in ours} == {("127.0.0.1", site.port)}
    assert stat.S_IMODE(site.home.secret_key.stat().st_mode) == 0o600
    assert stat.S_IMODE(site.home.sockets.stat().st_mode) == 0o700
    assert site.leader("postgres").uids().real != 0
    assert site.leader("redis").uids().real != 0
    visitor = Visitor(site.url)
    assert "URLconf" not in visitor.get("/no/such/page/").text
    assert visitor.get("/", headers={"Host": "other.example"}).status_code == 400


def test_only_workers_load_the_solver(site):
    def has_solver(process):
        return any("llvmlite" in each.path for each in process.memory_maps())

    visitor = Visitor(site.url).open_daily().take_turn()
    visitor.hint()
    visitor.practising().hint()
    assert visitor.get("/").ok
    assert all(map(has_solver, site.processes("hints")))
    assert not any(map(has_solver, site.processes("web")))


def test_batch_work_yields_to_hints(site):
    site.wait(lambda: len(site.processes("batch")) > 1)
    assert {each.nice() for each in site.processes("batch")} == {min(os.nice(0) + 10, 19)}
    assert {each.nice() for each in site.processes("hints")} == {os.nice(0)}


def test_a_second_up_says_where_the_first_is(site):
    done = site.run("up", "--port", site.port, check=False)
    assert done.returncode == 1
    assert f"process {site.launcher.pid}, at {site.url}" in done.stderr
    assert site.health()["status"] == "ok"


def test_a_backup_cannot_be_restored_under_a_running_site(site):
    assert "already running" in site.run("restore", "--replace", "any.zip", check=False).stderr


def test_up_takes_over_from_one_that_was_killed(site):
    visitor = Visitor(site.url).open_daily().take_turn()
    left_behind = site.processes("web", "hints", "prompt", "batch", "beat", "redis")
    site.launcher.kill()
    site.launcher.wait()
    site.up()
    assert not any(map(is_alive, left_behind))
    assert visitor.get(visitor.path).json() == visitor.game


def test_up_starts_after_everything_was_killed_with_data_and_sessions_intact(site):
    visitor = Visitor(site.url).open_daily().take_turn()
    kill(psutil.Process(site.launcher.pid), *site.processes())
    # After a reboot, any process may have the id that Postgres had.
    lock = site.home.path / "postgres" / "postmaster.pid"
    user = lock.stat().st_uid if is_root() else None
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=user) as bystander:
        lock.write_text(f"{bystander.pid}\n" + lock.read_text().partition("\n")[2])
        (site.home.run / "web.json").write_text(f'{{"pid": {bystander.pid}, "arguments": ["-m"]}}')
        site.up()
        assert bystander.poll() is None
    assert visitor.get(visitor.path).json() == visitor.game


def test_ctrl_c_stops_everything(site):
    processes = site.processes()
    assert site.stop() == 0
    assert not any(map(is_alive, processes))


def test_commands_work_in_a_new_home_and_postgres_stays_until_the_last_one_ends():
    with Site() as site:
        waiting = "print('waiting', flush=True); input(); print(User.objects.get(), 'found')"
        shell = site.start("shell", "-c", waiting, stdin=subprocess.PIPE)
        site.wait(lambda: "waiting" in site.output())
        make_admin(site, "first_admin")
        shell.communicate(b"\n", timeout=PATIENCE)
        assert "first_admin found" in site.output()
        assert nothing_runs(site)


@pytest.mark.skipif(not is_root(), reason="only root's servers run as another user")
def test_a_home_that_the_servers_cannot_reach_is_explained(tmp_path):
    tmp_path.chmod(0o700)
    with Site(ACCORDION_HOME=str(tmp_path / "home")) as site:
        done = site.run("up", "--port", site.port, check=False)
    assert "Set ACCORDION_HOME to a folder outside any private one" in done.stderr
