"""Who runs a home's servers. Postgres refuses to run as root, so root gives them a system user."""

import os
import pwd
import subprocess
from contextlib import suppress
from pathlib import Path

from accordion_site.stack.errors import StackError

SERVERS_USER = "accordion-servers"


def servers_user() -> pwd.struct_passwd:
    """It is made on first use. Any program that shared it could read the database."""
    with suppress(KeyError):
        return pwd.getpwnam(SERVERS_USER)
    command = ["/usr/sbin/useradd", "--system", "--user-group", "--home-dir=/nonexistent"]
    command += ["--shell=/usr/sbin/nologin", SERVERS_USER]
    try:
        failure = subprocess.run(command, capture_output=True, text=True).stderr.strip()
    except OSError as error:
        failure = str(error)
    with suppress(KeyError):  # Another command may have made it first.
        return pwd.getpwnam(SERVERS_USER)
    raise StackError(
        f"Postgres refuses to run as root, and the user '{SERVERS_USER}' could not be made for it "
        f"({failure}). Make that user yourself, or run as an ordinary user."
    )


def has_former_owner(folder: Path) -> bool:
    """Whether it belongs to `nobody`, who used to run the servers, or to a user who is gone."""
    try:
        return pwd.getpwuid(folder.lstat().st_uid).pw_name == "nobody"
    except KeyError:
        return True
    except FileNotFoundError:
        return False


def hand_over(folder: Path) -> None:
    """Give the servers' user all that the folder's owner has in it.

    The folder itself goes last, so an interrupted hand-over is taken up again. Its owner could
    plant links in it, so none is followed.
    """
    former, user = folder.lstat().st_uid, servers_user()
    for _path, folders, files, parent in os.fwalk(folder, topdown=False):
        for name in folders + files:
            if os.stat(name, dir_fd=parent, follow_symlinks=False).st_uid == former:
                os.chown(name, user.pw_uid, user.pw_gid, dir_fd=parent, follow_symlinks=False)
    os.chown(folder, user.pw_uid, user.pw_gid, follow_symlinks=False)
