"""What depends on where the site runs. docs/settings.md describes every variable read here."""

import os
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from accordion_site.stack import variables
from accordion_site.stack.cpus import usable_cores
from accordion_site.stack.home import Home
from accordion_site.stack.variables import read

_home = Home.from_environment()
ACCORDION_HOME = _home.path
DEBUG = read("DEBUG", variables.switch, "false")
SECRET_KEY = read("SECRET_KEY", variables.secret_key, _home.read_secret_key())
# Where the site's day begins. game/deals/days.py has the rule.
TIME_ZONE = CELERY_TIMEZONE = read("TIME_ZONE", variables.time_zone, "UTC")
SECRET_KEY_FALLBACKS = read("SECRET_KEY_FALLBACKS", variables.secret_keys)

# The address

PUBLIC_URL = read("PUBLIC_URL", variables.site_url, "http://127.0.0.1:8000")
_host, _ = split_domain_port(urlsplit(PUBLIC_URL).netloc)
ALLOWED_HOSTS = [
    _host,
    "localhost",
    "127.0.0.1",
    "[::1]",
    *read("ALLOWED_HOSTS", variables.host_names),
]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
TRUSTED_PROXIES = read("TRUSTED_PROXIES", variables.count, "0")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None

_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# HSTS for subdomains, and preloading, would bind other sites under the same name for years.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The web server

WEB_PROCESSES = read("WEB_PROCESSES", variables.positive_count, str(min(usable_cores(), 4)))
WEB_THREADS = read("WEB_THREADS", variables.positive_count, "4")
STATIC_ROOT = ACCORDION_HOME / "static"
STORAGES = {"staticfiles": {"BACKEND": "accordion_site.stack.static_files.Storage"}}

# Postgres and Redis

_database = read("DATABASE_URL", variables.database, _home.database_url)
_is_own_database = not os.environ.get("DATABASE_URL")
# Another's Postgres may stand behind a pooler, which gives each transaction any of its sessions.
PREPARED_STATEMENTS = read("PREPARED_STATEMENTS", variables.switch, str(_is_own_database))
# Each web thread keeps its own connection. That is as quick as a pool, and unlike a pool it fails
# at once while Postgres is away and works on the first request after it is back.
_database |= {
    "CONN_MAX_AGE": 600,
    "CONN_HEALTH_CHECKS": True,
    "DISABLE_SERVER_SIDE_CURSORS": not PREPARED_STATEMENTS,
}
_database["OPTIONS"] = {
    "connect_timeout": 3,
    # Or a thread would wait for a quarter of an hour or more on a host that has vanished.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 20_000,
    **({"server_side_binding": True, "prepare_threshold": 2} if PREPARED_STATEMENTS else {}),
    **_database.get("OPTIONS", {}),
}
DATABASES = {"default": _database}
OWN_DATABASE_FOLDER = _home.path / "postgres" if _is_own_database else None

REDIS_URL = read("REDIS_URL", variables.redis_url, _home.redis_url)
CELERY_BROKER_URL = variables.broker_url(REDIS_URL)

CACHES = {
    # For what must hold while Redis is away, such as the limits on signing in.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "stack_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "fast": {
        "BACKEND": "accordion_site.stack.cache.FailOpenRedisCache",
        "LOCATION": [REDIS_URL],
        "OPTIONS": {"socket_timeout": 0.1, "socket_connect_timeout": 0.25},
    },
}

# Mail

_mail = read("EMAIL_URL", variables.mail_server)
MAIL_ENABLED = bool(_mail)
SMTP_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
EMAIL_HOST = _mail.get("EMAIL_HOST", "")
EMAIL_PORT = _mail.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
_domain = _host if _host[-1].isalpha() and "." in _host else "localhost"
DEFAULT_FROM_EMAIL = SERVER_EMAIL = read("EMAIL_FROM", variables.sender, f"accordion@{_domain}")
ADMINS = [("", address) for address in read("ADMINS", variables.mail_addresses)]

# Push and chat

OUTBOX_HOSTS = read("OUTBOX_HOSTS", variables.hosts_with_ports)

# Logs and metrics

METRICS_TOKEN = read("METRICS_TOKEN", variables.token)
_level = read("LOG_LEVEL", variables.log_level, "INFO")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "tidy": {"()": "accordion_site.stack.logs.Tidy"},
        "long_queues": {"()": "accordion_site.stack.logs.LongQueues"},
    },
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["tidy"]},
    },
    # Below this level Celery logs its tasks' arguments, and Django its queries.
    "root": {"handlers": ["console"], "level": "ERROR" if _level == "ERROR" else "WARNING"},
    "loggers": {
        # Django's own handlers would mail whole requests to ADMINS.
        "django": {"handlers": [], "level": "NOTSET"},
        "waitress.queue": {"filters": ["long_queues"]},
        **{
            name: {"level": _level}
            for name in ("accordion_site", "accounts", "common", "game", "leaderboard")
        },
    },
}
