import logging
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import segno
from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import InvalidToken
from django.conf import settings
from django.http.request import split_domain_port
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.credentials import factors_of
from accounts.factors.encryption import cipher
from accounts.models import User
from common.refusals import Illegal
from common.site_name import site_name

logger = logging.getLogger(__name__)


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": gettext_lazy("That code is wrong, or has been used."),
        "cannot_generate_recovery_codes": gettext_lazy("Add a passkey or an app first."),
    }

    def encrypt(self, text: str) -> str:
        return cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return cipher().decrypt(encrypted_text).decode()
        except InvalidToken:
            logger.error(
                "A second factor cannot be read, because SECRET_KEY has changed. "
                "Put the old key in SECRET_KEY_FALLBACKS."
            )
            message = _(
                "This site can no longer check your codes. Use a passkey, or ask whoever runs it."
            )
            raise Illegal(message) from None

    def get_totp_issuer(self) -> str:
        return site_name()

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        host, _port = split_domain_port(context.request.get_host())
        public = urlsplit(settings.PUBLIC_URL)
        # A proxy may send the address that it forwards to as the Host header.
        if public.scheme == "https" and host in {"127.0.0.1", "localhost", "[::1]"}:
            host = str(public.hostname)
        return {"id": host, "name": site_name()}

    def get_totp_label(self, user: User) -> str:
        """allauth would use the email, which a family may share."""
        return user.username

    def get_public_key_credential_user_entity(self, user: User) -> dict[str, Any]:
        return {**super().get_public_key_credential_user_entity(user), "name": user.username}

    def generate_authenticator_name(self, user: User, type: str) -> str:
        number = factors_of(user).filter(type=type).count() + 1
        return _("Passkey %(number)d") % {"number": number}

    def build_totp_svg(self, url: str) -> str:
        """The QR code, on a white ground of its own so that it scans in a dark theme."""
        picture = BytesIO()
        segno.make_qr(url).save(picture, kind="svg", light="#fff", omitsize=True)
        return picture.getvalue().decode()
