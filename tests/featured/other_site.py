"""A page on another site, with the line that the admin gives pasted into it."""

import html
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.curation.helpers import staff


def line_to_paste():
    page = staff("publisher", "Curator").get("/admin/embed/").text
    return html.unescape(re.search(r"<textarea.*?>(.*)</textarea>", page)[1])


@contextmanager
def other_site(markup):
    """Its address. To a browser, 127.0.0.1 and the live server's localhost are different sites."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            head = '<!DOCTYPE html><meta name="viewport" content="width=device-width">'
            self.wfile.write(f'{head}<div style="width: 300px">{markup}</div>'.encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
