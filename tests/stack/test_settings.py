import os
import re
import runpy

import kombu
import pytest
import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from accordion_site import celery_app
from accordion_site.stack.address import export_address
from tests.stack.sites import CHECKOUT, Site

ENVIRONMENT = CHECKOUT / "accordion_site/settings/environment.py"


@pytest.fixture
def load(monkeypatch):
    """The settings that these variables, and these options of `up`, would give."""

    def load(*options, **variables):
        monkeypatch.setattr(os, "environ", {"ACCORDION_HOME": "/no/such/home", **variables})
        if options:
            export_address(list(options))
        return runpy.run_path(str(ENVIRONMENT))

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "accordion.example.org"),
        ("PUBLIC_URL", "https://example.org/accordion"),
        ("PUBLIC_URL", "https://example.org:hunter2"),
        ("PUBLIC_URL", "https://me:hunter2@example.org"),
        ("PUBLIC_URL", "https://"),
        ("ALLOWED_HOSTS", "https://example.org"),
        ("DATABASE_URL", "mysql://me:hunter2@db/accordion"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db/accordion"),
        ("DATABASE_URL", "postgres://me:hunter2@db"),
        ("DATABASE_URL", "postgres://me:hunter2@db/accordion?ssl=yes"),
        ("REDIS_URL", "redis://cache/accordion"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@cache:port"),
        ("REDIS_URL", "redis://:hunter2@cache/0?socket_timeout=5"),
        ("REDIS_URL", "redis://cache/0?password=hunter2"),
        ("REDIS_URL", "redis://:hunter2;x@cache/0"),
        ("REDIS_URL", "redis://cache/0?ssl_cert_reqs=required"),
        ("REDIS_URL", "rediss://cache/0?ssl_cert_reqs=sometimes"),
        ("REDIS_URL", "rediss://cache/0?ssl_unheard_of=1"),
        ("REDIS_URL", "unix:///r.sock?socket_timeout=5"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2@"),
        ("EMAIL_FROM", "Accordion"),
        ("ADMINS", "me@example.org; you@example.org"),
        ("SECRET_KEY", "hunter2"),
        ("TRUSTED_PROXIES", "10.0.0.1"),
        ("TRUSTED_PROXIES", "-1"),
        ("WEB_THREADS", "0"),
        ("LOG_LEVEL", "loud"),
        ("DEBUG", "maybe"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_repeated(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be ") as error:
        load(**{name: value})
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("command", "variables", "message"),
    [
        ("up", {"PUBLIC_URL": "example.org"}, "PUBLIC_URL must be"),
        ("up", {"ACCORDION_HOME": "/dev/null/home"}, "ACCORDION_HOME"),
        ("migrate", {"DATABASE_URL": "postgres://me@%2Fno%2Fsockets/db"}, "check DATABASE_URL"),
        ("web", {"DATABASE_URL": "postgres:///db", "REDIS_URL": "unix:///x"}, "SECRET_KEY must be"),
    ],
)
def test_a_bad_setting_stops_the_start_without_a_traceback(command, variables, message):
    with Site(**variables) as site:
        done = site.run(command, check=False)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_help_needs_no_database_and_leaves_nothing_behind():
    with Site() as site:
        assert "--public-url" in site.run("up", "--help").stdout
        assert "restore" in site.run("--help").stdout
        assert not list(site.home.path.iterdir())


def test_the_public_url_is_read_as_a_browser_would_send_it(load):
    found = load(PUBLIC_URL=" HTTPS://Bücher.Example:443/ ")
    assert found["PUBLIC_URL"] == "https://xn--bcher-kva.example"
    assert found["CSRF_TRUSTED_ORIGINS"] == [found["PUBLIC_URL"]]
    assert "xn--bcher-kva.example" in found["ALLOWED_HOSTS"]


@pytest.mark.parametrize(
    ("options", "variables", "proxies"),
    [
        (["--port=8001"], {}, 0),
        (["--public-url=http://example.org"], {}, 0),
        (["--public-url=https://example.org"], {}, 1),
        (["--public-url=https://example.org"], {"TRUSTED_PROXIES": "0"}, 0),
        (["--public-url=https://example.org", "--host=0.0.0.0"], {}, 0),
    ],
)
def test_a_proxy_is_trusted_unasked_only_where_nothing_else_can_connect(
    load, options, variables, proxies
):
    found = load(*options, **variables)
    assert found["TRUSTED_PROXIES"] == proxies
    assert bool(found["SECURE_PROXY_SSL_HEADER"]) == bool(proxies)


def test_mail_is_off_until_a_server_is_named(load):
    assert not load(EMAIL_URL="")["MAIL_ENABLED"]
    found = load(EMAIL_URL="smtp+tls://me%40example.org:p%2Fss@mail.example.org")
    names = [
        "MAIL_ENABLED",
        "EMAIL_USE_TLS",
        "EMAIL_PORT",
        "EMAIL_HOST_USER",
        "EMAIL_HOST_PASSWORD",
    ]
    assert [found[name] for name in names] == [True, True, 587, "me@example.org", "p/ss"]


def test_celery_checks_certificates_and_uses_the_same_redis_database(load):
    assert (
        load(REDIS_URL="rediss://cache/1")["CELERY_BROKER_URL"]
        == "rediss://cache/1?ssl_cert_reqs=required"
    )
    assert (
        load(REDIS_URL="unix:///r.sock?db=2")["CELERY_BROKER_URL"]
        == "redis+socket:///r.sock?virtual_host=2"
    )


@pytest.mark.parametrize(
    "url",
    ["redis://cache?db=2", "redis://:p%3Bss@cache/0?db=2", "rediss://cache/2?ssl_ca_certs=/a"],
)
def test_celery_and_the_cache_read_a_redis_url_alike(load, url):
    broker = kombu.Connection(load(REDIS_URL=url)["CELERY_BROKER_URL"])
    cache = redis.ConnectionPool.from_url(url).connection_kwargs
    assert (int(broker.virtual_host), broker.password) == (cache["db"], cache.get("password"))


def test_every_variable_is_documented_and_kept_from_the_tests():
    source = "".join(file.read_text() for file in ENVIRONMENT.parent.glob("*.py"))
    variables = {"ACCORDION_HOME", *re.findall(r'read\("(\w+)"', source)}
    page = (CHECKOUT / "docs/settings.md").read_text()
    assert set(re.findall(r"^\| `(\w+)`", page, re.MULTILINE)) == variables
    assert variables <= set(settings.SITE_VARIABLES)


def test_every_scheduled_or_routed_task_exists():
    celery_app.loader.import_default_modules()
    named = {*settings.CELERY_BEAT_SCHEDULE, *settings.CELERY_TASK_ROUTES}
    assert named - set(celery_app.tasks) == set()
