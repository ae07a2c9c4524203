"""The web server: `python -m accordion_site.stack.web_server HOST PORT`, as `web` and `up` run it.

Waitress uses one process, so several of them share the port. It reads a whole request before it
gives it a thread, and buffers the reply, so a slow client holds up nobody.
"""

import gc
import resource
import socket
import sys
from functools import partial
from typing import NoReturn

import waitress
from django.conf import settings
from django.core.signals import request_started
from django.db import connection
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from accordion_site.stack import address, database
from accordion_site.stack.children import keep_running
from accordion_site.stack.errors import StackError
from accordion_site.wsgi import application
from common.waking import courier

# For each process, idle ones included: browsers keep theirs open.
CONNECTIONS = 4096
# A connection has a socket, and may have a file for a long request and one for a long reply.
FILES_A_CONNECTION = 3


def main(host: str, port: int) -> NoReturn:
    # They stay open here, so a visitor whose process has died waits for its replacement.
    listeners = address.listen(host, port, settings.WEB_PROCESSES)
    _prepare_django()
    keep_running({f"web process {n}": partial(_serve, each) for n, each in enumerate(listeners, 1)})


def _prepare_django() -> None:
    """Load now, and once for all processes, what Django would load during a visitor's request."""
    # They need the models, which exist only once the application does.
    from accordion_site.owner.identity.memory import keep_identity_fresh
    from game.deals.retiming import adopt_time_zone

    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            reverse("home")
    for file in settings.TEMPLATES_FOLDER.rglob("*.html"):
        get_template(str(file.relative_to(settings.TEMPLATES_FOLDER)))
    database.configure_for_requests()
    keep_identity_fresh()
    adopt_time_zone()
    request_started.connect(adopt_time_zone)
    # The children must not share a connection.
    connection.close()
    # What is loaded by now stays, so the collector need not go through it again.
    gc.freeze()
    # A request makes more objects than the default of 700, and nearly all are freed without it.
    gc.set_threshold(20_000)


def _serve(listener: socket.socket) -> None:
    courier.start()
    waitress.serve(
        application,
        sockets=[listener],
        threads=settings.WEB_THREADS,
        connection_limit=_raise_file_limit(CONNECTIONS * FILES_A_CONNECTION) // FILES_A_CONNECTION,
        asyncore_use_poll=True,
        # Waitress looks at every open connection on each turn of its loop, so idle ones must go.
        channel_timeout=30,
        cleanup_interval=5,
        # Django words the refusal of anything a little too large.
        max_request_body_size=2 * settings.MAX_ADMIN_BODY,
        inbuf_overflow=4 * settings.MAX_BODY,
        # A long download waits for its client in a file, and not in a thread.
        outbuf_high_watermark=2**30,
        # Django reads X-Forwarded-* itself, as far as TRUSTED_PROXIES allows.
        clear_untrusted_proxy_headers=False,
        # Or a proxy that sends no X-Forwarded-Proto would be redirected to HTTPS for ever.
        url_scheme=settings.PUBLIC_URL.partition(":")[0],
        log_socket_errors=False,
    )


def _raise_file_limit(wanted: int) -> int:
    """Returns how many of the wanted files the system lets this process open."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return allowed


if __name__ == "__main__":
    try:
        main(sys.argv[1], int(sys.argv[2]))
    except StackError as error:
        sys.exit(f"Error: {error}")
