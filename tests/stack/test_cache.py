import threading

import pytest
from celery import Celery
from django.core.cache import caches
from redis import TimeoutError

from accordion_site.stack.cache import FailOpenRedisCache
from common import waking
from common.breaker import Breaker
from tests.stack.sites import eventually


def test_both_caches_keep_what_they_are_given(db):
    for name in ("default", "fast"):
        caches[name].set("piles", 5)
        assert caches[name].incr("piles") == 6


def test_the_fast_cache_keeps_nothing_while_redis_is_away(tmp_path):
    cache = FailOpenRedisCache([f"unix://{tmp_path}/gone"], {})
    cache.set("piles", 5)
    cache.set_many({"piles": 5})
    cache.delete_many(["piles"])
    assert cache.get("piles", "missing") == "missing"
    assert cache.get_many(["piles"]) == {}
    assert cache.get_or_set("piles", 7) == 7
    assert "piles" not in cache


def test_after_one_failure_nobody_waits_for_redis_until_it_answers_again(servers, tmp_path):
    link, tries = tmp_path / "redis", []
    breaker = Breaker(f"unix://{link}")

    def hang():
        tries.append(1)
        raise TimeoutError

    assert [breaker.call(hang, lambda: "without") for _ in range(3)] == ["without"] * 3
    assert len(tries) == 1
    link.symlink_to(servers.redis_url.removeprefix("unix://").partition("?")[0])
    eventually(lambda: breaker.call(lambda: True, lambda: False))


def test_a_web_thread_does_not_wait_for_its_message_to_a_worker(monkeypatch):
    free, sent = threading.Event(), []

    def send_task(task, args):
        free.wait(60)
        sent.append(args)
        raise ConnectionError

    monkeypatch.setattr(waking.current_app, "send_task", send_task)
    courier = waking.Courier()
    courier.start()
    for number in range(2):
        courier.send("task", (number,))
    assert not sent
    free.set()
    eventually(lambda: sent == [(0,), (1,)])


@pytest.mark.django_db(transaction=True)
def test_a_command_wakes_workers_in_silence_while_the_site_is_stopped(monkeypatch, caplog):
    app = Celery(broker="redis+socket:///nonexistent/redis.sock", set_as_current=False)
    app.conf.update(task_publish_retry=False, broker_transport_options={"max_retries": 0})
    monkeypatch.setattr(waking, "current_app", app)

    waking.wake("game.deals.tasks.fill_pool")

    assert not caplog.records
