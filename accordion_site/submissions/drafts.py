"""What was typed into a form that could not be taken, kept until its page is opened again."""

import re
import time

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.http import escape_leading_slashes

from accordion_site.submissions.stamps import STAMP_FIELD, sender_of

_KEY = "draft"
_KEPT_SECONDS = 60 * 60
_NEVER_KEPT = re.compile(f"password|secret|token|{STAMP_FIELD}")
_MAIN = re.compile(rb"<main\b[^>]*>")


def keep_draft(request: HttpRequest, sender: str, page: str) -> None:
    # allauth's forms for second factors hold a code or a signature, under names that we cannot set.
    if request.resolver_match and request.resolver_match.view_name.startswith("mfa_"):
        return
    request.session[_KEY] = {
        "sender": sender,
        "page": page,
        "action": escape_leading_slashes(request.get_full_path()),
        "fields": [field for field in request.POST.lists() if not _NEVER_KEPT.search(field[0])],
        "is_whole": not request.FILES and not any("password" in name for name in request.POST),
        "until": time.time() + _KEPT_SECONDS,
    }


def show_draft(request: HttpRequest, response: HttpResponse) -> None:
    """Add it to its page, whichever template drew that, if it is this person's own."""
    # A reply that did not need the session must not be made to read it.
    draft = request.session.get(_KEY) if request.session.accessed else None
    if not draft:
        return
    if draft["until"] < time.time():
        del request.session[_KEY]
        return
    is_page = request.method == "GET" and response.status_code == 200 and not response.streaming
    is_theirs = (draft["page"], draft["sender"]) == (request.get_full_path(), sender_of(request))
    if is_page and is_theirs and (main := _MAIN.search(response.content)):
        notice = render_to_string("submissions/_draft.html", {"draft": draft}, request).encode()
        response.content = response.content[: main.end()] + notice + response.content[main.end() :]
        add_never_cache_headers(response)
        del request.session[_KEY]
