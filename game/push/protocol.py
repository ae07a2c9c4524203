"""Web Push: a message is encrypted for one browser (RFC 8291) and signed by the site (RFC 8292)."""

from datetime import timedelta
from email.utils import parseaddr
from functools import cache
from urllib.parse import urlsplit

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from common import outbox
from common.outbox.failures import AddressGone, Undeliverable
from common.secret_keys import secret_keys
from game.push.models import Subscription

# Those of Chrome and its relatives, Firefox, Safari and Edge.
SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
)


def public_key(secret: str | None = None) -> str:
    """What a browser subscribes with, as its `applicationServerKey`."""
    key = _signing_key(secret or settings.SECRET_KEY).public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def are_usable_keys(p256dh: str, auth: str) -> bool:
    try:
        point = urlsafe_base64_decode(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return len(point) == 65 and len(urlsafe_base64_decode(auth)) == 16
    except ValueError:
        return False


def send(subscription: Subscription, content: bytes, seconds_to_live: int) -> None:
    body = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(subscription.p256dh),
        auth_secret=urlsafe_base64_decode(subscription.auth),
    )
    headers = {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(seconds_to_live),
    }
    # A service takes only the key that the browser subscribed with, which may be an earlier one.
    for secret in secret_keys():
        proof = f"vapid t={_token(subscription.endpoint, secret)}, k={public_key(secret)}"
        try:
            outbox.post(subscription.endpoint, body, headers | {"Authorization": proof}, SERVICES)
        except Undeliverable as refusal:
            if isinstance(refusal, AddressGone) or secret == secret_keys()[-1]:
                raise
        else:
            return


def _token(endpoint: str, secret: str) -> str:
    is_public = settings.PUBLIC_URL.startswith("https:")
    mailbox = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    claims = {
        "aud": f"https://{urlsplit(endpoint).netloc}",
        "exp": timezone.now() + timedelta(hours=12),
        "sub": settings.PUBLIC_URL if is_public else f"mailto:{mailbox}",
    }
    return jwt.encode(claims, _signing_key(secret), "ES256")


@cache
def _signing_key(secret: str) -> ec.EllipticCurvePrivateKey:
    """Derived from the site's secret, so every host has the same one with nothing to set up."""
    digest = salted_hmac("push signing key", "", secret, algorithm="sha256").digest()
    # One bit fewer keeps the number below the curve's order.
    return ec.derive_private_key(int.from_bytes(digest) // 2 + 1, ec.SECP256R1())
