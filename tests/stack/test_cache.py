from django.core.cache import caches

from accordion_site.stack.cache import FailOpenRedisCache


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
