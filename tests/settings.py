"""The real settings, on throwaway servers that conftest.py starts when a test needs them."""

import os
import secrets
from pathlib import Path

from accordion_site.stack.home import Home, cache_folder

# In /tmp itself, where the servers' user can reach it. Each process of a parallel run has its own
# servers, and its subprocesses inherit them.
_run = os.environ.setdefault(
    "ACCORDION_TEST_SERVERS", f"/tmp/accordion-test-{secrets.token_hex(6)}"
)
SERVERS_HOME = Home(Path(_run + os.environ.get("PYTEST_XDIST_WORKER", "")))

# Nothing that the shell says about a real site may reach the tests.
SITE_VARIABLES = """
    ACCORDION_HOME ADMINS ALLOWED_HOSTS DATABASE_URL DEBUG EMAIL_FROM EMAIL_URL LOG_LEVEL
    PREPARED_STATEMENTS PUBLIC_URL REDIS_URL SECRET_KEY TRUSTED_PROXIES WEB_PROCESSES WEB_THREADS
    METRICS_TOKEN OIDC_CLIENT_ID OIDC_CLIENT_SECRET OIDC_ISSUER OIDC_NAME OUTBOX_HOSTS TIME_ZONE
    SECRET_KEY_FALLBACKS
    CELERY_BROKER_URL CELERY_BROKER_READ_URL CELERY_BROKER_WRITE_URL CELERY_RESULT_BACKEND
""".split()  # noqa: SIM905
for _name in [*SITE_VARIABLES, *(name for name in os.environ if name.startswith("PG"))]:
    os.environ.pop(_name, None)
os.environ.update(
    # This home outlasts the run, and holds only the compiled solver.
    ACCORDION_HOME=str(cache_folder() / "tests"),
    DATABASE_URL=SERVERS_HOME.database_url,
    # As in a home with its own Postgres. tests/stack also runs sites without them.
    PREPARED_STATEMENTS="true",
    REDIS_URL=SERVERS_HOME.redis_url,
    SECRET_KEY="only for tests " * 4,
)

from accordion_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
# On a busy machine the real quarter of a second could pass for Redis being away.
CACHES["fast"]["OPTIONS"] = {"socket_timeout": 10}  # noqa: F405
