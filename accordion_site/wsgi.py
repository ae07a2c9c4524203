import os
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "accordion_site.settings")

_django = get_wsgi_application()
# `charset=…`, and any `name*=…`, which names a charset of its own.
_CHARSET = re.compile(r";\s*(charset|[^;=]*\*)\s*=[^;]*", re.IGNORECASE)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Everything here is UTF-8. Django would try any codec that is named, before any middleware.
    environ["CONTENT_TYPE"] = _CHARSET.sub("", environ.get("CONTENT_TYPE", ""))
    return _django(environ, start_response)
