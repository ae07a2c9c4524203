"""`{% csrf_token %}`, which here also stamps a form with its reader, its page and a key."""

import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from common.secret_keys import short_signatures

STAMP_FIELD = "made_for"
GUEST = "guest"

register = template.Library()


@dataclass(frozen=True)
class Stamp:
    sender: str
    page: str


@register.inclusion_tag("site/_form_fields.html", takes_context=True)
def csrf_token(context: template.Context) -> dict[str, object]:
    """A form's hidden fields. Replacing Django's tag gives them to the admin's and allauth's."""
    request = getattr(context, "request", None)
    if request is None or not hasattr(request, "user"):
        return {}
    return {
        "token": context.get("csrf_token"),
        "stamp": f"{senders_of(request)[0]} {_page_of(request)}",
        "key": secrets.token_hex(8),
    }


@register.simple_tag(takes_context=True)
def made_for(context: template.RequestContext) -> str:
    """The query for a link that, like a form, must not serve someone else."""
    return f"{STAMP_FIELD}={senders_of(context.request)[0]}"


def senders_of(request: HttpRequest) -> list[str]:
    """What stamps call this request's sender: now, and on pages from before the key changed."""
    if not request.user.is_authenticated:
        return [GUEST]
    return short_signatures("made for", str(request.user.pk))


def read_stamp(request: HttpRequest) -> Stamp | None:
    sender, _, page = request.POST.get(STAMP_FIELD, "").partition(" ")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return Stamp(sender, page) if is_ours and page.isprintable() else None


def _page_of(request: HttpRequest) -> str:
    """An address that can be opened again, which that of a fragment or of a POST may not be."""
    shown = request.headers.get("HX-Current-URL")
    if url_has_allowed_host_and_scheme(shown, request.get_host()):
        return urlsplit(shown or "")._replace(scheme="", netloc="", fragment="").geturl()
    if request.method == "POST" and (stamp := read_stamp(request)):
        return stamp.page
    return request.get_full_path()
