"""What the site finds on its host: users, processors and somebody else's Postgres."""

import os
import pwd
import secrets
import subprocess

import psycopg
import pytest
from django.db import connection

from accordion_site.stack.cpus import usable_cores
from accordion_site.stack.errors import StackError
from accordion_site.stack.fitness import require_fit_database
from accordion_site.stack.home import is_root
from accordion_site.stack.server_user import SERVERS_USER
from accordion_site.stack.servers import Postgres
from tests.stack.sites import Site


@pytest.mark.skipif(not is_root(), reason="only root runs the servers as another user")
def test_a_home_whose_servers_ran_as_nobody_is_taken_from_nobody(tmp_path):
    (outside := tmp_path / "outside").touch()
    with Site() as site:
        site.home.prepare()
        postgres = Postgres(site.home, durable=False)
        with postgres.in_use():
            site.query("CREATE TABLE precious AS SELECT 1 AS id")
        (postgres.data / "link").symlink_to(outside)
        subprocess.run(["chown", "-Rh", "nobody", postgres.data, site.home.sockets], check=True)
        with postgres.in_use():
            assert postgres.daemon.leader().username() == SERVERS_USER
            assert site.query("SELECT id FROM precious") == [(1,)]
            paths = [postgres.data, site.home.sockets, *postgres.data.rglob("*")]
            assert {pwd.getpwuid(path.lstat().st_uid).pw_name for path in paths} == {SERVERS_USER}
            assert not (postgres.data.stat().st_mode | site.home.sockets.stat().st_mode) & 0o077
        assert outside.owner() == "root"


@pytest.mark.parametrize(
    ("group", "files", "cores"),
    [
        ("0::/", {"cpu.max": "max 100000"}, 8),
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/a/b", {"a/cpu.max": "50000 100000", "a/b/cpu.max": "300000 100000"}, 1),
        ("2:cpu:/docker/a", {"cpu/cpu.cfs_quota_us": "300", "cpu/cpu.cfs_period_us": "100"}, 3),
        ("2:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, 8),
    ],
)
def test_cores_are_counted_within_the_cpu_limit(tmp_path, monkeypatch, group, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(8), raising=False)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": group}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert usable_cores(tmp_path) == cores


@pytest.mark.parametrize(("encoding", "fault"), [("UTF8", "Жук and жук"), ("LATIN1", "is LATIN1")])
def test_a_database_that_cannot_compare_names_is_refused(servers, encoding, fault):
    name = f"site_{secrets.token_hex(6)}"
    url = f"{servers.database_url.rpartition('/')[0]}/{name}"
    with psycopg.connect(servers.database_url, autocommit=True) as server:
        options = f"TEMPLATE template0 ENCODING {encoding} LOCALE_PROVIDER libc LOCALE 'C'"
        server.execute(f"CREATE DATABASE {name} {options}")
        with Site(DATABASE_URL=url) as site:
            done = site.run("migrate", check=False)
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    assert done.returncode == 1
    assert fault in done.stderr


def test_postgres_14_is_refused(db, monkeypatch):
    require_fit_database()
    monkeypatch.setattr(connection, "get_database_version", lambda: (14, 12))
    with pytest.raises(StackError, match="Postgres 14 lacks"):
        require_fit_database()
