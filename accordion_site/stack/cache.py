"""The `fast` cache: Redis, which the site can do without."""

from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.dummy import DummyCache
from django.core.cache.backends.redis import RedisCache

from common.breaker import breaker

_EMPTY = DummyCache("", {})


def _failing_open(name: str) -> Callable[..., Any]:
    def method(self: "FailOpenRedisCache", *args: Any, **kwargs: Any) -> Any:
        return self.breaker.call(
            lambda: getattr(RedisCache, name)(self, *args, **kwargs),
            otherwise=lambda: getattr(_EMPTY, name)(*args, **kwargs),
        )

    return method


class FailOpenRedisCache(RedisCache):
    """While Redis is away this is a cache that keeps nothing: reads miss and writes are dropped."""

    def __init__(self, server: list[str], params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.breaker = breaker(server[0])

    add = _failing_open("add")
    clear = _failing_open("clear")
    delete = _failing_open("delete")
    delete_many = _failing_open("delete_many")
    get = _failing_open("get")
    get_many = _failing_open("get_many")
    has_key = _failing_open("has_key")
    incr = _failing_open("incr")
    set = _failing_open("set")
    set_many = _failing_open("set_many")
    touch = _failing_open("touch")


def redis_answers() -> bool:
    caches["fast"].set("healthz", True)
    return bool(caches["fast"].get("healthz"))
