import gc
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from accordion_site.stack.postgres.watchdog import watchdog
from common.waking import courier

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "accordion_site.settings")

_django = get_wsgi_application()
# It needs the models, which exist only now.
from accordion_site.owner.identity.memory import keep_identity_fresh  # noqa: E402

# Django would load every view, language and template during a visitor's request.
for _code, _name in settings.LANGUAGES:
    with translation.override(_code):
        reverse("home")
for _file in settings.TEMPLATES_FOLDER.rglob("*.html"):
    get_template(str(_file.relative_to(settings.TEMPLATES_FOLDER)))
# What is loaded by now stays, so the collector need not go through it again.
gc.freeze()
courier.start()
watchdog.start(connection.get_connection_params())
keep_identity_fresh()
_scheme = settings.PUBLIC_URL.partition(":")[0]


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Visitors use the public URL's scheme unless a trusted proxy says otherwise. Without this, a
    # proxy that sends no X-Forwarded-Proto would be redirected to HTTPS for ever.
    environ["wsgi.url_scheme"] = _scheme
    with watchdog.timing_request():
        return _django(environ, start_response)
