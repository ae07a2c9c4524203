"""Just enough of an SMTP server, on loopback."""

import email
import email.policy
import socketserver
import threading

REFUSALS_BEFORE_HANGING_UP = 20
_REFUSED = {b"<gone@": b"550 no such mailbox", b"<full@": b"452 try later"}


class _Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n" if self.server.is_up else b"421 away\r\n")
        refusals = 0
        for line in self.rfile:
            if refusals == REFUSALS_BEFORE_HANGING_UP:
                return
            reply = next((no for who, no in _REFUSED.items() if who in line), b"250 ok")
            refusals += reply != b"250 ok"
            if line.upper() == b"DATA\r\n":
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(email.message_from_bytes(text, policy=email.policy.SMTP))
            self.wfile.write(reply + b"\r\n")


class MailServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Conversation)
        self.inbox, self.is_up = [], True
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
