"""Naming a submission, and keeping its reply so that only the same submission can read it."""

import base64
import hashlib
import json
import zlib
from dataclasses import dataclass
from functools import partial
from http.cookies import SimpleCookie

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.files import File
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac


@dataclass(frozen=True)
class Reply:
    response: HttpResponse
    browsers: list[list[str]]
    """The cookies that told the sender's browser from others, before the reply and after it."""


class Seal:
    """Django masks the CSRF token afresh for each page, so address and fields name a submission.

    They also make the key to its reply. The token is stored nowhere, so the database can neither
    open a reply nor test guesses at a password that was among the fields.
    """

    def __init__(self, request: HttpRequest) -> None:
        files = [
            (field, upload.name, _digest(upload))
            for field, uploads in request.FILES.lists()
            for upload in uploads
        ]
        sent = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
        secret = salted_hmac(__name__, sent, algorithm="sha512").digest()
        self.fingerprint = secret[:32].hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(secret[32:]))

    def close(self, request: HttpRequest, response: HttpResponse) -> bytes:
        given = {name: cookie.value for name, cookie in response.cookies.items()}
        head = {
            "status": response.status_code,
            "headers": dict(response.headers),
            "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
            "browsers": [browser_of(request.COOKIES), browser_of(request.COOKIES | given)],
        }
        text = json.dumps(head).encode() + b"\n" + response.content
        return self._cipher.encrypt(zlib.compress(text))

    def open(self, sealed: bytes) -> Reply:
        line, _, content = zlib.decompress(self._cipher.decrypt(sealed)).partition(b"\n")
        head = json.loads(line)
        location = head["headers"].get("Location")
        kind = partial(HttpResponseRedirect, location) if location else HttpResponse
        response = kind(content=content, status=head["status"], headers=head["headers"])
        for cookie in head["cookies"]:
            response.cookies.update(SimpleCookie(cookie))
        return Reply(response, head["browsers"])


def browser_of(cookies: dict[str, str]) -> list[str]:
    names = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME]
    return [cookies.get(name, "") for name in names]


def _digest(upload: "File[bytes]") -> str:
    digest = hashlib.sha256(upload.read()).hexdigest()
    upload.seek(0)
    return digest
