import stat
import zipfile

import pytest

from tests.stack.sites import Site
from tests.stack.visitors import Visitor


def contents(site):
    """Every row of every table, and where each sequence stands."""
    dump = """
from django.db import connection
with connection.cursor() as cursor:
    for table in sorted(set(connection.introspection.table_names()) - {"stack_cacheentry"}):
        cursor.execute(f'SELECT t::text FROM "{table}" t ORDER BY 1')
        print(table, cursor.fetchall())
    cursor.execute("SELECT sequencename, last_value FROM pg_sequences ORDER BY 1")
    # Migrating again may draw an id and not use it.
    apps = ("play", "coach", "deals", "accounts")
    print([each for each in cursor.fetchall() if each[0].startswith(apps)])
"""
    return site.run("shell", "--no-imports", "-c", dump).stdout


@pytest.fixture(scope="module")
def original(used_site, tmp_path_factory):
    site = used_site.up()
    site.account = Visitor(site.url).sign_up().open_daily().take_turn().take_turn()
    site.guest = Visitor(site.url).open_daily().take_turn()
    site.stop()
    folder = tmp_path_factory.mktemp("backups")
    site.run("backup", folder)
    (site.backup,) = folder.iterdir()
    site.contents = contents(site)
    assert site.account.name in site.contents
    return site


def test_a_backup_is_private_and_never_overwritten(original):
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600
    assert "exists already" in original.run("backup", original.backup, check=False).stderr


def test_a_restore_into_a_new_home_finds_everything_and_even_guests_play_on(original):
    with Site() as copy:
        copy.run("restore", original.backup)
        assert contents(copy) == original.contents
        copy.up()
        for visitor in (original.account, original.guest):
            visitor.url = copy.url
            assert visitor.get(visitor.path).json() == visitor.game
            visitor.take_turn()
        copy.wait(original.account.is_ranked)


def test_a_database_in_use_is_replaced_only_when_told_and_only_by_a_whole_backup(
    original, external_servers, tmp_path
):
    whole = original.run("backup", "-", text=False).stdout
    (tmp_path / "cut.zip").write_bytes(whole[: len(whole) // 2])
    with (
        zipfile.ZipFile(original.backup) as source,
        zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad,
    ):
        bad.writestr("secret_key", source.read("secret_key"))
        bad.writestr("database.dump", source.read("database.dump")[:-2000])
    with Site(**external_servers, SECRET_KEY="another key " * 5) as other:
        assert "The database is empty" in other.run("backup", check=False).stderr
        other.query("CREATE TABLE precious AS SELECT 1 AS id")
        assert "Add --replace" in other.run("restore", original.backup, check=False).stderr
        for damaged in ("cut.zip", "bad.zip"):
            done = other.run("restore", "--replace", tmp_path / damaged, check=False)
            assert "nothing changed" in done.stderr
        assert other.query("SELECT id FROM precious") == [(1,)]

        done = other.run("restore", "--replace", "-", input=whole, text=False)
        assert b"SECRET_KEY is not the one in the backup" in done.stderr
        changed = set(contents(other).splitlines()) ^ set(original.contents.splitlines())
        assert {line.split()[0] for line in changed} == {"django_session"}
        readable = (
            "from django.contrib.sessions.models import Session\n"
            "print({bool(each.get_decoded()) for each in Session.objects.all()})"
        )
        assert other.run("shell", "--no-imports", "-c", readable).stdout == "{True}\n"
