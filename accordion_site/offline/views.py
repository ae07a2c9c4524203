"""The service worker. docs/offline.md says what it stores."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only the addresses below its own, so this is no static file."""
    return HttpResponse(render_to_string("offline/sw.js"), "text/javascript; charset=utf-8")
