"""A browser's half of Web Push, written from the RFCs so that it checks the site's library."""

import json
import os

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from game.push.models import Subscription
from game.push.protocol import public_key


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Browser:
    """It is subscribed at the `web_service` fixture."""

    def __init__(self, service):
        self.service, self.path = service, f"/push/{os.urandom(8).hex()}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.details = {
            "endpoint": service.url + self.path,
            "p256dh": urlsafe_base64_encode(self._public),
            "auth": urlsafe_base64_encode(self._auth),
        }

    def subscribe(self, player, language="en"):
        Subscription.objects.create(player=player, language=language, **self.details)
        return self

    @property
    def notifications(self):
        return [self._open(post) for post in self.service.posts if post.path == self.path]

    def _open(self, post):
        token, key = post.headers["Authorization"].removeprefix("vapid t=").split(", k=")
        assert (key, post.headers["Content-Encoding"]) == (public_key(), "aes128gcm")
        signer, options = _point(urlsafe_base64_decode(key)), {"verify_exp": False}
        claims = jwt.decode(token, signer, ["ES256"], options, audience=self.service.url)
        assert claims["sub"].startswith(("https://", "mailto:"))

        salt, sender, sealed = post.body[:16], post.body[21:86], post.body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self._public + sender
        material = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        secret = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return json.loads(AESGCM(secret).decrypt(nonce, sealed, None).removesuffix(b"\2"))
