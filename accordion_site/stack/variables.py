"""Reads settings from the environment. A bad value is refused with a message that names it.

No message repeats a value, since most of them hold a password.
"""

import os
import re
from collections.abc import Callable
from email.utils import parseaddr
from typing import Any, TypeVar
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import environ
import kombu
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email
from django.http.request import split_domain_port
from psycopg import ProgrammingError
from psycopg.conninfo import make_conninfo
from redis import ConnectionPool, RedisError

from common import zones

T = TypeVar("T")


def read(name: str, parse: Callable[[str], T], default: str = "") -> T:
    """An empty value counts as unset. `parse` says in its docstring what it expects."""
    try:
        return parse(os.environ.get(name, "").strip() or default)
    except (ValueError, KeyError, ValidationError, ImproperlyConfigured):
        expected = " ".join(str(parse.__doc__).split())
        raise ImproperlyConfigured(f"{name} must be {expected}.") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def switch(text: str) -> bool:
    """true or false"""
    return {"true": True, "1": True, "false": False, "0": False}[text.lower()]


def count(text: str) -> int:
    """a whole number from 0 to 100"""
    _require(0 <= int(text) <= 100)
    return int(text)


def positive_count(text: str) -> int:
    """a whole number from 1 to 100"""
    _require(count(text))
    return int(text)


def log_level(text: str) -> str:
    """DEBUG, INFO, WARNING or ERROR"""
    _require(text.upper() in {"DEBUG", "INFO", "WARNING", "ERROR"})
    return text.upper()


def time_zone(text: str) -> str:
    """the name of a time zone, such as America/Los_Angeles"""
    return zones.current_name(text)


def secret_key(text: str) -> str:
    """at least 50 random characters; `openssl rand -hex 32` makes one"""
    _require(not text or (len(text) >= 50 and len(set(text)) >= 5))
    return text


def secret_keys(text: str) -> list[str]:
    """earlier values of SECRET_KEY, separated by commas"""
    # Django's own generator leaves out the comma, as do ours and openssl's.
    return [secret_key(key) for key in _items(text)]


def token(text: str) -> str:
    """ASCII with no spaces; `openssl rand -hex 32` makes one"""
    _require(re.fullmatch(r"[!-~]*", text))
    return text


def site_url(text: str) -> str:
    """the site's address with no path, such as https://accordion.example.org"""
    url = urlsplit(text.lower())
    _require(url.scheme in {"http", "https"} and url.path in {"", "/"} and url.port != 0)
    _require(not url.query and not url.fragment)
    # The form that browsers send in Host and Origin.
    host = (
        url.netloc.encode("idna").decode().removesuffix(":443" if url.scheme == "https" else ":80")
    )
    _require(split_domain_port(host)[0])
    return f"{url.scheme}://{host}"


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def host_names(text: str) -> list[str]:
    """host names separated by commas, with no scheme or port"""
    _require(all(split_domain_port(name) == (name, "") for name in _items(text.lower())))
    return _items(text.lower())


def hosts_with_ports(text: str) -> list[str]:
    """host names separated by commas, with no scheme, such as chat.example.org:8443"""
    hosts = [host.removesuffix(":443") for host in _items(text.lower())]
    _require(all(re.fullmatch(r"[a-z0-9.-]+(:[0-9]{1,5})?", host) for host in hosts))
    return hosts


def mail_addresses(text: str) -> list[str]:
    """email addresses separated by commas"""
    for address in _items(text):
        validate_email(address)
    return _items(text)


def sender(text: str) -> str:
    """an email address, alone or as Name <address>"""
    validate_email(parseaddr(text)[1])
    return text


def database(text: str) -> dict[str, Any]:
    """like postgres://user:password@host:5432/name, with special characters percent-encoded"""
    url = urlsplit(text)
    _require(url.scheme in {"postgres", "postgresql"} and url.port != 0)
    config: dict[str, Any] = environ.Env.db_url_config(text)
    _require(config["NAME"])
    try:
        make_conninfo(**config.get("OPTIONS", {}))
    except ProgrammingError:
        raise ValueError from None
    # A folder of sockets is written as a percent-encoded host, as for psql.
    return config | {"HOST": unquote(config["HOST"])}


def redis_url(text: str) -> str:
    """like redis://host:6379/0, rediss://:password@host:6379/0 or unix:///path/to/socket, with
    special characters percent-encoded, and no options but db and, for rediss, ssl_*"""
    url = urlsplit(text)
    # Celery reads other options as its own, and fails on most only when it first connects.
    for option, _ in parse_qsl(url.query):
        _require(option == "db" or (url.scheme == "rediss" and option.startswith("ssl_")))
    _require(url.scheme == "unix" or re.fullmatch(r"/?\d*", url.path))
    _require(";" not in text)  # Celery would take it for a list of servers.
    try:
        # Neither connects.
        ConnectionPool.from_url(text).make_connection()
        kombu.Connection(broker_url(text))
    except (TypeError, RedisError):
        raise ValueError from None
    return text


def broker_url(redis: str) -> str:
    """The same server in Celery's spelling. Left alone, Celery would accept any certificate."""
    address, _, query = redis.partition("?")
    options = dict(parse_qsl(query))
    if address.startswith("rediss:"):
        options.setdefault("ssl_cert_reqs", "required")
    if address.startswith("unix:"):
        address = address.replace("unix:", "redis+socket:", 1)
        if "db" in options:
            options["virtual_host"] = options.pop("db")
    elif "db" in options:
        address = urlsplit(address)._replace(path=options.pop("db")).geturl()
    return f"{address}?{urlencode(options)}" if options else address


def mail_server(text: str) -> dict[str, Any]:
    """like smtp+tls://user:password@host:587 (or smtp+ssl://, or smtp:// with no encryption)"""
    if not text:
        return {}
    url = urlsplit(text)
    usual_port = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[url.scheme]
    _require(url.hostname)
    config: dict[str, Any] = environ.Env.email_url_config(text)
    return config | {"EMAIL_PORT": url.port or usual_port}
