import gc
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse

from accordion_site.stack.postgres.watchdog import watchdog
from game.common.waking import courier

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "accordion_site.settings")

_django = get_wsgi_application()
# Django would import every view during the first visitor's request.
reverse("home")
# What is loaded by now stays, so the collector need not go through it again.
gc.freeze()
courier.start()
watchdog.start(connection.get_connection_params())
_scheme = settings.PUBLIC_URL.partition(":")[0]


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Visitors use the public URL's scheme unless a trusted proxy says otherwise. Without this, a
    # proxy that sends no X-Forwarded-Proto would be redirected to HTTPS for ever.
    environ["wsgi.url_scheme"] = _scheme
    with watchdog.timing_request():
        return _django(environ, start_response)
