"""Invites that their own token describes, under a signature.

Inline mode makes several with every letter typed, so one is stored only when it is accepted.
"""

import hmac
import secrets
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode

from bot.games import GAMES
from bot.matches.lobby.invites import LIFETIME, Invite, InviteChannel
from bot.matches.lobby.match_setup import Setup
from bot.storage.link_secret import link_secret
from bot.timekeeping import from_millis
from bot.users import Caller

_PREFIX = "q-"
_FIELDS = struct.Struct("!QBB?I3s")
"""What a token carries: host, game, length, whether it is rated, expiry and a nonce."""
_SIGNATURE_BYTES = 12


async def new_token(caller: Caller, setup: Setup) -> str:
    expiry = int((caller.at + LIFETIME).timestamp())
    game, nonce = GAMES.index(setup.variant), secrets.token_bytes(3)
    fields = _FIELDS.pack(caller.player.id, game, setup.length, setup.rated, expiry, nonce)
    return _token(await link_secret(caller.tx), fields)


async def find_invite(caller: Caller, token: str) -> Invite | None:
    """The stored invite with that token, or else the one that it describes, if it is ours."""
    tx = caller.tx
    if stored := await tx.load(Invite, token):
        return stored
    try:
        fields = urlsafe_b64decode(token.removeprefix(_PREFIX))[: _FIELDS.size]
        host, game, length, rated, expiry, _ = _FIELDS.unpack(fields)
    except (ValueError, struct.error):
        return None
    # The bot's token signed the cards that were sent before there was a secret.
    keys = await link_secret(tx), tx.settings.require_token()
    if not any(hmac.compare_digest(_token(key, fields).encode(), token.encode()) for key in keys):
        return None
    return Invite(
        id=token,
        channel=InviteChannel.INLINE,
        owner=host,
        host=host,
        language=caller.tr.language,
        setup=Setup(GAMES[game], length, rated=rated),
        delay=tx.settings.delay,
        expires_at=from_millis(expiry * 1000),
        cards=[],
    )


def _token(key: str, fields: bytes) -> str:
    signature = hmac.digest(key.encode(), b"invite" + fields, "sha256")[:_SIGNATURE_BYTES]
    return _PREFIX + urlsafe_b64encode(fields + signature).decode()
