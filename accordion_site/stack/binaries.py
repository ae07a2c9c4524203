"""The Postgres and Redis programs, installed from conda-forge on first use."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from accordion_site.stack.errors import StackError
from accordion_site.stack.home import cache_folder, locked

PACKAGES = ["postgresql 18.*", "redis-server 8.*"]
FOLDER = "postgresql-18-redis-8"


def program(name: str) -> str:
    prefix = cache_folder() / FOLDER
    done = prefix / "installed"
    if not done.exists():
        # The servers may run as another user, who must be able to read their programs.
        umask = os.umask(0o022)
        try:
            prefix.mkdir(parents=True, exist_ok=True)
            with locked(prefix / "install.lock"):
                if not done.exists():
                    print("Downloading Postgres and Redis (about 55 MB, once)", file=sys.stderr)
                    asyncio.run(_install(prefix))
                    done.touch()
        except Exception as error:  # rattler's errors have no common base.
            raise StackError(
                f"Postgres and Redis could not be installed from conda-forge into {prefix}: {error}"
                "\nTry again, or set DATABASE_URL and REDIS_URL to use servers of your own."
            ) from error
        finally:
            os.umask(umask)
    return str(prefix / "bin" / name)


async def _install(prefix: Path) -> None:
    import rattler  # Slow to load, and needed only once.

    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        records = await rattler.solve(
            ["conda-forge"],
            PACKAGES,
            gateway=rattler.Gateway(cache_dir=Path(downloads)),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records, prefix, cache_dir=Path(downloads), show_progress=sys.stderr.isatty()
        )
