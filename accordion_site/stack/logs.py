"""Keeps secrets out of the logs: reset links and invitations carry theirs in the path."""

import logging
import math

from django.http import HttpRequest
from django.urls import Resolver404, resolve

from accordion_site.stack.outage import outage_behind


def safe_path(request: HttpRequest) -> str:
    """The route's pattern, such as /games/<uuid:game_id>/, in place of the path."""
    try:
        return "/" + (request.resolver_match or resolve(request.path_info)).route
    except Resolver404:
        # This may be a secret link with a slip in it, so only its start is shown.
        first, _, rest = request.path[1:].partition("/")
        return f"/{_escaped(first[:20])}{'/...' if rest else ''}"


def _escaped(text: str) -> str:
    return text.encode("unicode_escape").decode()


class Tidy(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        message = record.getMessage()
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            # A failed CSRF check quotes the page that the request came from.
            if referer := request.headers.get("Referer"):
                message = message.replace(_escaped(referer), "the referring page")
            message = message.replace(_escaped(request.path), safe_path(request))
        if record.exc_info and (outage := outage_behind(error := record.exc_info[1])):
            # One line, since every request and task fails in this way for as long as it lasts.
            message += " ({}: {})".format(outage.value, str(error).partition("\n")[0])
            record.exc_info = None
        if record.name.startswith("django.security."):
            # The message says it all, and any scanner can cause one.
            record.exc_info = None
        record.msg, record.args = message, ()
        return True


class LongQueues(logging.Filter):
    """Waitress warns of every request that waits for a thread. Only an overload is worth a line."""

    DEPTH, QUIET_SECONDS = 50, 10
    _last = -math.inf

    def filter(self, record: logging.LogRecord) -> bool:
        depth = record.args[0] if isinstance(record.args, tuple) and record.args else 0
        is_long = isinstance(depth, int) and depth >= self.DEPTH
        if is_due := is_long and record.created - self._last >= self.QUIET_SECONDS:
            self._last = record.created
        return is_due
