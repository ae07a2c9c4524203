import gzip
from urllib.parse import urlsplit

from accordion_site.stack.static_files import as_served
from tests.helpers import make_daily

# benchmarks/table measures the real thing. This stands in for its headers, which vary by server.
HEADER_BYTES = 500


def weight_of(reply):
    name = urlsplit(reply.url).path.removeprefix("/static/")
    return len(gzip.compress(as_served(name, reply.body()))) + HEADER_BYTES


def test_the_first_load_is_under_100_kb_and_all_from_this_site(phone, live_server):
    make_daily(seed=1)
    replies = []
    phone.on("response", lambda reply: replies.append(reply))
    phone.goto("/", wait_until="networkidle")
    assert {urlsplit(reply.url).netloc for reply in replies} == {urlsplit(live_server.url).netloc}
    weights = {reply.url: weight_of(reply) for reply in replies}
    assert sum(weights.values()) < 100_000, weights


def test_only_whole_lines_of_comment_are_dropped_and_only_from_our_own_files():
    code = b'go("http://a"); // Stays.\n/* Stays. */ go(); /* So does this. */\n'
    source = b"// Goes.\n  /** Goes. */\n" + code

    assert as_served("js/a.js", source) == b"\n\n" + code
    assert as_served("vendor/a.js", source) == source
