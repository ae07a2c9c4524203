"""Passkeys, authenticator apps and the OpenID Connect provider."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from accordion_site.stack.variables import read

MFA_ADAPTER = "accounts.factors.adapter.Adapter"
MFA_FORMS = {
    "authenticate": "accounts.factors.forms.CodeForm",
    "activate_totp": "accounts.factors.forms.AddAppForm",
    "add_webauthn": "accounts.factors.forms.AddPasskeyForm",
}
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True
# A code still works while it is being typed, and on a phone whose clock is half a minute out.
MFA_TOTP_TOLERANCE = 1
# GUESS_LIMITS counts these, with room for a school behind one address.
MFA_RATE_LIMITS = {"webauthn_login": None}
# accounts/confirming.py asks instead, because allauth cannot ask an account with no password.
MFA_REAUTHENTICATION_REQUIRED = False


def _issuer(text: str) -> str:
    """the provider's https address, such as https://accounts.google.com"""
    url = urlsplit(text)
    is_local = url.scheme == "http" and url.hostname in {"localhost", "127.0.0.1", "::1"}
    is_safe = is_local or (url.scheme == "https" and url.hostname)
    if text and (not is_safe or url.port == 0 or url.query or url.fragment):
        raise ValueError
    return text.removesuffix("/.well-known/openid-configuration").rstrip("/")


OIDC_ISSUER = read("OIDC_ISSUER", _issuer)
OIDC_CLIENT_ID = read("OIDC_CLIENT_ID", str)
OIDC_CLIENT_SECRET = read("OIDC_CLIENT_SECRET", str)
OIDC_NAME = read("OIDC_NAME", str, urlsplit(OIDC_ISSUER).hostname or "")
if len({bool(OIDC_ISSUER), bool(OIDC_CLIENT_ID), bool(OIDC_CLIENT_SECRET)}) > 1:
    raise ImproperlyConfigured(
        "OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET must be set together."
    )

SOCIALACCOUNT_ADAPTER = "accounts.provider.adapter.Adapter"
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {"provider_class": "accounts.provider.protocol.Provider"}
}
SOCIALACCOUNT_FORMS = {"signup": "accounts.provider.forms.ChooseNameForm"}
# Names are public, so a newcomer chooses theirs.
SOCIALACCOUNT_AUTO_SIGNUP = False
# A web thread waits this long for each of the provider's answers.
SOCIALACCOUNT_REQUESTS_TIMEOUT = 3
