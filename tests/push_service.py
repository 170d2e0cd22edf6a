"""A push service on loopback, with a browser's keys. It checks and decrypts as RFC 8291 says."""

import json
import os
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import asynccontextmanager

import jwt
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class PushService:
    def __init__(self):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.origin, self.status, self.calls, self.shown, self.senders = "", 201, [], [], set()

    @property
    def subscription(self):
        keys = {"p256dh": self.public, "auth": self.auth}
        encoded = {name: urlsafe_b64encode(raw).decode().rstrip("=") for name, raw in keys.items()}
        return {"endpoint": f"{self.origin}/phone", **encoded}

    async def take(self, request):
        self.calls.append(request.path)
        token, key = re.fullmatch("vapid t=(.+), k=(.+)", request.headers["Authorization"]).groups()
        claims = jwt.decode(
            token, _point(urlsafe_b64decode(key + "==")), ["ES256"], audience=self.origin
        )
        assert request.headers["Content-Encoding"] == "aes128gcm" and int(request.headers["TTL"])
        if self.status == 201:
            self.senders.add((claims["sub"], key))
            self.shown.append(self._opened(await request.read()))
        return web.Response(status=self.status, headers={"Location": "/elsewhere"})

    def _opened(self, body):
        assert len(body) <= 4096
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        info = b"WebPush: info\0" + self.public + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(
            self.key.exchange(ec.ECDH(), _point(sender))
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).removesuffix(b"\2"))


@asynccontextmanager
async def push_service(monkeypatch):
    """For as long as it runs, it is the only service that the bot knows."""
    service, app = PushService(), web.Application()
    app.router.add_route("*", "/{name}", service.take)
    async with TestServer(app) as server:
        service.origin = str(server.make_url("").origin())
        known = re.compile(re.escape(service.origin) + r"/\w+")
        monkeypatch.setattr("bot.web.notices.push.KNOWN_SERVICES", known)
        yield service
