import base64
import logging
from io import BytesIO
from typing import Any

import segno
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.credentials import factors_of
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
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return _cipher().decrypt(encrypted_text).decode()
        except InvalidToken:
            logger.error("A second factor cannot be read, because SECRET_KEY has changed.")
            message = _(
                "This site can no longer check your codes. Use a passkey, or ask whoever runs it."
            )
            raise Illegal(message) from None

    def get_totp_issuer(self) -> str:
        return site_name()

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": site_name()}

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


def _cipher() -> Fernet:
    # Stored secrets depend on these two words.
    key = salted_hmac("second factors", "key", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
