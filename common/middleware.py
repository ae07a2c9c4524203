from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from common.refusals import Limited, Refusal


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that a page has no better place for."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return render_refusal(request, error) if isinstance(error, Refusal) else None


def is_htmx(request: HttpRequest) -> bool:
    """`request.htmx`, which the type checker does not know of."""
    return bool(getattr(request, "htmx", False))


def render_refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if is_htmx(request):
        response = HttpResponse(str(refusal), "text/plain; charset=utf-8", refusal.status)
    else:
        template = "429.html" if isinstance(refusal, Limited) else "refused.html"
        response = render(request, template, {"message": str(refusal)}, status=refusal.status)
    for name, value in refusal.headers.items():
        response[name] = value
    return response
