"""A home for a benchmark that runs Django in its own process."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from accordion_site.stack.home import Home
from accordion_site.stack.servers import Postgres, Redis


@contextmanager
def running_home(kept: Path | None = None) -> Iterator[Home]:
    """Start Postgres and Redis as `up` would, and point the settings at them.

    Set Django up inside the block. The home is removed afterwards, unless it is the folder `kept`.
    """
    home = Home((kept or Path(tempfile.mkdtemp(prefix="accordion-benchmark-"))).resolve())
    with ExitStack() as cleanup:
        if not kept:
            cleanup.callback(shutil.rmtree, home.path)
        home.prepare()
        os.environ.update(
            ACCORDION_HOME=str(home.path),
            DATABASE_URL=home.database_url,
            REDIS_URL=home.redis_url,
            DJANGO_SETTINGS_MODULE="accordion_site.settings",
        )
        cleanup.enter_context(Postgres(home).in_use())
        redis = Redis(home)
        cleanup.callback(redis.daemon.stop)
        redis.start()
        yield home
