"""A real web server with two processes, and the real promtool."""

import re
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.stack.conftest import external_servers  # noqa: F401
from tests.stack.sites import CHECKOUT, Site, browser, kill

pytestmark = pytest.mark.slow
RULES = CHECKOUT / "docs/alerts.yml"


@pytest.fixture
def promtool():
    if not (program := shutil.which("promtool")):
        pytest.skip("promtool is missing: Debian's prometheus package has it")

    def run(*arguments, input=None):
        done = subprocess.run([program, *arguments], input=input, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    return run


@pytest.fixture
def site(request):
    servers = request.getfixturevalue("external_servers")
    with Site(METRICS_TOKEN="s3cret", SECRET_KEY="only for tests " * 4, **servers) as site:
        site.run("migrate")
        web = site.start("web", "--port", site.port)
        site.wait(lambda: web.poll() is not None or site.health()["status"] != "unreachable")
        assert web.poll() is None, site.output()
        yield site


def get(site, path, **headers):
    """On a new connection, which either process may take."""
    with browser() as session:
        return session.get(site.url + path, headers=headers, timeout=60)


def scrape(site):
    return get(site, "/metrics", Authorization="Bearer s3cret").text


def total(site, name, **labels):
    samples = (s for family in text_string_to_metric_families(scrape(site)) for s in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def test_counts_and_the_name_hold_across_processes(site):
    def counters():
        return [
            f for f in site.home.run.glob("metrics/*/counter_*") if b"/about/" in f.read_bytes()
        ]

    pages = []
    site.wait(lambda: pages.append(get(site, "/about/")) or len(counters()) == 2)
    for number in range(3):
        get(site, f"/nowhere-{number}/")
    for _ in range(5):
        assert total(site, "accordion_responses_total", route="/about/") == len(pages)
    assert total(site, "accordion_responses_total", route="unmatched", status="404") == 3

    site.run("shell", "-c", "Identity.objects.create(pk=1, name='Club')")
    site.wait(lambda: all("About Club" in get(site, "/about/").text for _ in range(20)))

    before = total(site, "accordion_request_duration_seconds_count", route="/about/")
    kill(psutil.Process(int(counters()[0].stem.removeprefix("counter_"))))
    site.wait(lambda: site.health()["status"] != "unreachable")
    assert total(site, "accordion_request_duration_seconds_count", route="/about/") == before


def test_promtool_accepts_the_output_which_has_all_that_the_rules_ask_for(promtool, site):
    output = scrape(site)
    promtool("check", "metrics", input=output)
    for name in re.findall(r"accordion_\w+", RULES.read_text()):
        assert f"\n{name}{{" in output


def test_the_alert_rules_fire_when_they_should(promtool):
    promtool("check", "rules", RULES)
    promtool("test", "rules", Path(__file__).with_name("alert_cases.yml"))
