import gzip
from urllib.parse import urlsplit

from tests.helpers import make_daily

# benchmarks/table measures the real thing. This stands in for its headers, which vary by server.
HEADER_BYTES = 500


def test_the_first_load_is_under_100_kb_and_all_from_this_site(phone, live_server):
    make_daily(seed=1)
    replies = []
    phone.on("response", lambda reply: replies.append(reply))
    phone.goto("/", wait_until="networkidle")
    assert {urlsplit(reply.url).netloc for reply in replies} == {urlsplit(live_server.url).netloc}
    weights = {reply.url: len(gzip.compress(reply.body())) + HEADER_BYTES for reply in replies}
    assert sum(weights.values()) < 100_000, weights
