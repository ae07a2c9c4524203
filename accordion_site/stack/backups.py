"""A backup is a zip file of two things: pg_dump's archive, and the secret key.

The key signs every session, and a guest's session is their only way back to their games.
"""

import os
import subprocess
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection

from accordion_site.stack.binaries import client
from accordion_site.stack.errors import StackError
from accordion_site.stack.models import CacheEntry

DUMP = "database.dump"
KEY = "secret_key"


def write(target: IO[bytes]) -> None:
    """pg_dump reads one snapshot, so people can go on playing."""
    with tempfile.TemporaryDirectory(dir=settings.ACCORDION_HOME) as folder:
        dump = Path(folder, DUMP)
        skipped = f"--exclude-table-data={CacheEntry._meta.db_table}"
        _run("pg_dump", "--format=custom", f"--file={dump}", skipped)
        with zipfile.ZipFile(target, "w") as archive:
            archive.write(dump, DUMP)
            archive.writestr(KEY, settings.SECRET_KEY)


def restore(source: IO[bytes]) -> str:
    """Replace every table in one transaction, and return the backup's secret key."""
    with tempfile.TemporaryDirectory(dir=settings.ACCORDION_HOME) as folder:
        try:
            with zipfile.ZipFile(source) as archive:
                key = archive.read(KEY).decode()
                dump = archive.extract(DUMP, folder)
        except (zipfile.BadZipFile, zlib.error, KeyError) as error:
            raise StackError(f"This is not a whole backup, so nothing changed: {error}") from error
        script = Path(folder, "restore.sql")
        anywhere = ["--no-owner", "--no-privileges", "--clean", "--if-exists"]
        _run("pg_restore", *anywhere, f"--file={script}", dump, connect=False)
        # --clean alone would leave, and trip over, the tables of a newer version.
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
        atomic = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        _run("psql", *atomic, *drops, f"--file={script}")
    return key


def _run(name: str, *arguments: str, connect: bool = True) -> None:
    # The password travels in the environment, where other users cannot read it.
    (_, *server), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    major = connection.get_database_version()[0]
    done = subprocess.run(
        [client(name, major), *arguments, *(server if connect else [])],
        env={**os.environ, **(secrets or {}), "PGOPTIONS": "--client-min-messages=error"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise StackError(f"{name} failed, and nothing changed:\n{done.stderr}")
