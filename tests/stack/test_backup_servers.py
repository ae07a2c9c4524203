"""Backups on a full disk, and to and from servers of the operator's own."""

import io
import resource
import subprocess
import zipfile

import psycopg
import pytest

from accordion_site.stack import binaries, servers
from tests.helpers import in_a_thread
from tests.stack.sites import PATIENCE, Site
from tests.upgrade.released import FORMAT_1

FUNCTIONS = "SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace"


@pytest.fixture
def site(external_servers):
    with Site(**external_servers) as site:
        site.query("CREATE TABLE precious AS SELECT 1 AS id")
        yield site


def dumped(backup):
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        assert archive.read("secret_key")
        dump = archive.read("database.dump")
    return subprocess.check_output([binaries.program("pg_restore"), "--file=-"], input=dump)


def fill_disk(folder):
    with (folder / "filler").open("ab") as filler:
        subprocess.run(["cat", "/dev/zero"], stdout=filler, stderr=subprocess.DEVNULL)


def test_a_backup_needs_no_room_but_where_it_goes(site):
    site.run("check")  # Makes the home.
    done = subprocess.run(
        [*site.command, "backup", "-"],
        env=site.env,
        capture_output=True,
        timeout=PATIENCE,
        # No file may grow, as on a full disk.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert done.returncode == 0, done.stderr.decode()
    assert b"COPY public.precious (id) FROM stdin;\n1\n" in dumped(done.stdout)


@pytest.fixture
def small_site():
    """A home on a disk of its own."""
    with Site() as site:
        mount = ["mount", "-t", "tmpfs", "-o", "size=200m,mode=755", "tmpfs", site.home.path]
        if subprocess.call(mount):
            pytest.skip("only root on Linux can mount a small disk")
        yield site
        subprocess.run(["umount", "--lazy", site.home.path], check=True)


@pytest.mark.slow
def test_a_backup_works_after_a_full_disk_has_stopped_postgres(small_site, tmp_path):
    site = small_site
    site.run("check")  # Makes the home.
    with servers.Postgres(site.home).in_use():
        site.home.keep_reserve()
        site.query("CREATE TABLE precious AS SELECT 1 AS id")
        fill_disk(site.home.path)
        with pytest.raises(psycopg.OperationalError):  # Its log cannot start another file.
            site.query("SELECT pg_logical_emit_message(true, 'filler', repeat('x', 40000000))")
    fill_disk(site.home.path)
    assert "a disk is full" in site.run("showmigrations", check=False).stderr
    site.run("backup", tmp_path / "backup.zip")
    assert b"FROM stdin;\n1\n" in dumped((tmp_path / "backup.zip").read_bytes())


def test_a_backup_uses_the_options_in_the_database_url(site, servers):
    name = site.env["DATABASE_URL"].rpartition("/")[2]
    url = f"postgres:///{name}?host={servers.sockets}&user=accordion"
    assert b"precious" in dumped(site.run("backup", "-", text=False, DATABASE_URL=url).stdout)


def test_a_backup_that_failed_cannot_be_restored(site):
    role = site.env["DATABASE_URL"].rpartition("/")[2]
    site.query(f"CREATE ROLE {role} LOGIN")
    url = site.env["DATABASE_URL"].replace("accordion@", f"{role}@")
    failed = site.run("backup", "-", check=False, text=False, DATABASE_URL=url)
    assert failed.returncode == 1
    assert b"permission denied for table precious" in failed.stderr
    done = site.run("restore", "--replace", "-", input=failed.stdout, check=False, text=False)
    assert b"not a whole backup" in done.stderr


@pytest.mark.slow
def test_old_functions_are_dropped_only_when_told_and_an_extensions_stay(site):
    site.query("DROP TABLE precious")
    site.query("CREATE EXTENSION fuzzystrmatch")
    site.query("""CREATE FUNCTION "Left over"(int) RETURNS int RETURN 1""")
    assert "Add --replace" in site.run("restore", FORMAT_1.backup, check=False).stderr
    site.run("restore", "--replace", FORMAT_1.backup)
    functions = {name for (name,) in site.query(FUNCTIONS)}
    assert "Left over" not in functions
    assert {"levenshtein", "deals_guard_daily"} <= functions


@pytest.mark.slow
def test_a_backup_from_postgres_18_is_restored_to_15(site, monkeypatch, tmp_path):
    site.run("restore", "--replace", FORMAT_1.backup)
    site.run("backup", tmp_path / "new.zip")
    in_a_thread(binaries.client, "postgres", 15)  # Installs it, if it is missing.
    with Site(REDIS_URL=site.env["REDIS_URL"]) as old:
        old.home.prepare()
        old.env["DATABASE_URL"] = old.home.database_url
        monkeypatch.setattr(servers, "program", lambda name: binaries.client(name, 15))
        monkeypatch.setattr(servers, "LOCALE", ["--locale=C.UTF-8"])
        with servers.Postgres(old.home, durable=False).in_use():
            assert old.query("SHOW server_version")[0][0].startswith("15.")
            old.run("restore", tmp_path / "new.zip")
            games = "SELECT game::text FROM play_game game ORDER BY id"
            assert old.query(games) == site.query(games) != []
            assert sorted(old.query(FUNCTIONS)) == sorted(site.query(FUNCTIONS))
