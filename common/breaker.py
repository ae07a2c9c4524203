"""Keeps requests from waiting, one after another, for a Redis that hangs."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from redis import Redis, RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")
PROBE_SECONDS = 1.0


class Breaker:
    """After one failure Redis is left alone, until it answers a ping from another thread."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._is_away = False
        self._probing = threading.Lock()

    def call(self, use_redis: Callable[[], T], otherwise: Callable[[], T]) -> T:
        if not self._is_away:
            try:
                return use_redis()
            except RedisError as error:
                was_away, self._is_away = self._is_away, True
                if not was_away:
                    logger.warning("Redis is away: %s", error)
        if self._probing.acquire(blocking=False):
            threading.Thread(target=self._probe, name="redis probe", daemon=True).start()
        return otherwise()

    def _probe(self) -> None:
        try:
            with Redis.from_url(self._url, socket_timeout=PROBE_SECONDS) as redis:
                redis.ping()
            self._is_away = False
        except RedisError:
            time.sleep(PROBE_SECONDS)
        finally:
            self._probing.release()


@cache
def breaker(url: str) -> Breaker:
    """The process's one breaker for that server, which all its threads share."""
    return Breaker(url)
