"""Keeps daemons running: one that dies is cleared away, with its workers, and started again."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from accordion_site.stack.daemons import Daemon
from accordion_site.stack.errors import StackError

logger = logging.getLogger(__name__)

LONGEST_PAUSE = 15


@dataclass
class Watched:
    daemon: Daemon
    start: Callable[[], None]
    restarts: int = 0
    _pause: float = 1
    _started: float = float("-inf")

    def revive(self) -> None:
        """Restart it if it is dead: at once, then less eagerly while it keeps dying."""
        since = time.monotonic() - self._started
        if self.daemon.leader() or since < self._pause:
            return
        self._pause = 1 if since > 2 * LONGEST_PAUSE else min(2 * self._pause, LONGEST_PAUSE)
        self._started = time.monotonic()
        self.restarts += 1
        logger.warning("%s stopped; starting it again", self.daemon.name)
        try:
            self.start()
        except (StackError, OSError) as error:
            logger.warning("%s", error)
