"""A form that is sent twice changes nothing twice, and gets the first reply again.

Only a reply that followed a change to the database is kept, so a form that failed, a preview and
a poll simply run again.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from accordion_site.stack.gateway import pause_reply
from accordion_site.stack.models import CacheEntry
from accordion_site.submissions.models import Submission
from accordion_site.submissions.replies import Reply, Seal, browser_of
from accordion_site.submissions.scope import is_form
from common.middleware import is_htmx
from common.statements import is_write

Handler = Callable[[HttpRequest], HttpResponse]

RECEIPT_COOKIE = "receipt"
"""The number of the latest submission whose reply reached this browser."""
KEPT = timedelta(days=1)
# On a slow line the form stays on the screen, to be tapped again, while the next page loads.
LOADING = timedelta(seconds=15)
# While the first is running, a repeat is sent round again by redirects. Browsers give up after 16
# to 20 of those, so the pause before each grows from the shortest to the longest.
REDIRECTING = timedelta(seconds=10)
PAUSE_SECONDS = (0.2, 2.0)
# By then the process that took it must have died.
ABANDONED = timedelta(minutes=2)


@dataclass
class _First:
    submission: Submission
    seal: Seal
    has_changed: bool = False


class RepeatMiddleware:
    """It stands outside the session's and the CSRF middleware, to keep the cookies that they set.

    A browser drops the first reply at a second tap, and with it the session of a new account.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        match vars(request).get("submission"):
            case Reply() as reply:
                return reply.response
            case _First() as first:
                # The change is made, so its reply must go out even if it cannot be kept.
                with suppress(DatabaseError):
                    _finish(request, first, response)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not is_form(request):
            return None
        seal = Seal(request)
        while True:
            submission, is_new = Submission.objects.get_or_create(fingerprint=seal.fingerprint)
            if is_new:
                vars(request)["submission"] = _First(submission, seal)
                return None
            reply = seal.open(bytes(submission.reply)) if submission.reply else None
            if not _is_repeat(request, submission, reply):
                submission.delete()
            elif reply:
                vars(request)["submission"] = reply
                # A stand-in: the middleware within would change the real one's cookies.
                return HttpResponse()
            else:
                return _ask_again(request, submission)


def watch_for_changes(get_response: Handler) -> Handler:
    """It stands last, so that it sees the view's statements and no middleware's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            if isinstance(first := vars(request).get("submission"), _First):
                first.has_changed |= _is_change(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            return get_response(request)

    return middleware


def _is_change(sql: str) -> bool:
    """Counting an attempt towards a limit is none."""
    return is_write(str(sql)) and CacheEntry._meta.db_table not in str(sql)


def _is_repeat(request: HttpRequest, submission: Submission, reply: Reply | None) -> bool:
    """Someone who saw the outcome, went back and pressed again means it: a second deal, say."""
    age = timezone.now() - submission.at
    if reply is None:
        return age < ABANDONED
    if age > KEPT or browser_of(request.COOKIES) not in reply.browsers:
        return False
    if reply.response.status_code == HTTPStatus.OK and not is_htmx(request):
        return True  # The reply is itself the page, so a reload sends the form again.
    receipt = request.COOKIES.get(RECEIPT_COOKIE, "")
    received = int(receipt) if receipt.isdecimal() and len(receipt) < 20 else 0
    return received < submission.pk or (received == submission.pk and age < LOADING)


def _finish(request: HttpRequest, first: _First, response: HttpResponse) -> None:
    submission = Submission.objects.filter(pk=first.submission.pk)
    is_done = response.status_code < 400 and response.status_code != HTTPStatus.ACCEPTED
    if not (first.has_changed and is_done) or response.streaming:
        submission.delete()
        return
    response.set_cookie(
        RECEIPT_COOKIE,
        str(first.submission.pk),
        max_age=KEPT,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    submission.update(reply=first.seal.close(request, response), at=timezone.now())
    Submission.objects.filter(at__lt=timezone.now() - KEPT).delete()


def _ask_again(request: HttpRequest, submission: Submission) -> HttpResponse:
    if (age := timezone.now() - submission.at) < REDIRECTING:
        shortest, longest = PAUSE_SECONDS
        pause_reply(request, min(max(age.total_seconds(), shortest), longest))
        address = escape_leading_slashes(request.get_full_path())
        return HttpResponseRedirect(address, preserve_request=True)
    # Plain text, because a page would touch the session, which the first may be replacing.
    message = _("This is still being done. Reload in a moment: it will not be done twice.")
    return HttpResponse(message, "text/plain; charset=utf-8", 503, headers={"Retry-After": "5"})
