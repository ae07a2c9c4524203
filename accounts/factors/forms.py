import base64
import secrets
from typing import Any

from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn.forms import AddWebAuthnForm
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.credentials import factors_of
from accounts.factors.encryption import keep_pending
from common.limits import refund, spend

MAX_PASSKEYS = 20
NEW_APP_SECRET = "new_app_secret"


def _code() -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})
    return forms.CharField(label=gettext_lazy("Code"), max_length=20, widget=widget)


class CodeForm(AuthenticateForm):  # type: ignore[misc]
    code = _code()

    def clean_code(self) -> Any:
        spend(context.request, "second_factor", str(self.user.pk))
        code = super().clean_code()
        refund(context.request, "second_factor", str(self.user.pk))
        return code


class AddAppForm(ActivateTOTPForm):  # type: ignore[misc]
    """allauth's secret changes with each load, and a phone reloads a page left for the app."""

    code = _code()

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        fresh = base64.b32encode(secrets.token_bytes(20)).decode()
        self.secret = keep_pending(context.request.session, NEW_APP_SECRET, fresh)

    @property
    def spaced_secret(self) -> str:
        return " ".join(self.secret[at : at + 4] for at in range(0, len(self.secret), 4))


class AddPasskeyForm(AddWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(
        label=gettext_lazy("Name of this passkey"),
        help_text=gettext_lazy("Only you see it. It could say which device this is."),
        max_length=40,
        required=False,
    )
    # Every passkey that can sign in by itself may.
    passwordless = None

    def clean(self) -> Any:
        if factors_of(self.user).filter(type=Authenticator.Type.WEBAUTHN).count() >= MAX_PASSKEYS:
            raise forms.ValidationError(_("You have too many passkeys. Remove one first."))
        try:
            return super().clean()
        except forms.ValidationError:
            raise forms.ValidationError(_("That passkey was not accepted. Try again.")) from None
