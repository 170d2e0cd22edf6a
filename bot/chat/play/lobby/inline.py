"""Invite cards for any chat, through inline mode.

A query comes with every letter typed, so nothing is stored for one. A card's link carries the whole
invite under a signature, and becomes a record when it is accepted.
"""

import hmac
import secrets
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode

from aiogram.methods import AnswerInlineQuery
from aiogram.types import (
    InlineQuery,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)

from bot.chat import Visit, bold
from bot.chat.play.lobby import invite_messages
from bot.games import GAMES, games_named
from bot.matches.lobby.invites import LIFETIME, Invite, InviteChannel
from bot.matches.lobby.match_setup import LENGTHS, Setup
from bot.storage.link_secret import link_secret
from bot.telegram.screens import keyboard, link
from bot.text import paragraphs
from bot.timekeeping import from_millis
from bot.wording.terms import conditions_text, match_title

_PREFIX = "q-"
_FIELDS = struct.Struct("!QBB?I3s")
"""What a link carries: host, game, length, whether it is rated, expiry and a nonce."""
_SIGNATURE_BYTES = 12


async def answer(visit: Visit, query: InlineQuery) -> AnswerInlineQuery:
    """Answer an inline query with invites. It may name the length, and a game to list first."""
    numbers = (Setup().with_typed(word).length for word in query.query.split())
    length = next((number for number in numbers if number in LENGTHS), Setup().length)
    rated = Setup().with_typed(query.query).rated
    games = dict.fromkeys([*games_named(query.query), *GAMES])
    start = InlineQueryResultsButton(text=visit.tr("Open the bot"), start_parameter="go-menu")
    secret = await link_secret(visit.tx)
    return query.answer(
        [_article(visit, secret, Setup(variant, length, rated=rated)) for variant in games],
        cache_time=0,
        is_personal=True,
        button=None if visit.player.reachable else start,
    )


async def redeem(visit: Visit, token: str) -> Invite | None:
    """The invite that a link describes, if the link is one of ours."""
    try:
        fields = urlsafe_b64decode(token.removeprefix(_PREFIX))[: _FIELDS.size]
        host, game, length, rated, expiry, _ = _FIELDS.unpack(fields)
    except (ValueError, struct.error):
        return None
    # The bot's token signed the cards that were sent before there was a secret.
    keys = await link_secret(visit.tx), visit.tx.settings.require_token()
    if not any(hmac.compare_digest(_token(key, fields).encode(), token.encode()) for key in keys):
        return None
    return Invite(
        id=token,
        channel=InviteChannel.INLINE,
        owner=host,
        host=host,
        language=visit.tr.language,
        setup=Setup(GAMES[game], length, rated=rated),
        delay=visit.tx.settings.delay,
        link=visit.tx.links.to_bot(token),
        expires_at=from_millis(expiry * 1000),
        cards=[],
    )


def _article(visit: Visit, secret: str, setup: Setup) -> InlineQueryResultArticle:
    tr, terms = visit.tr, setup.terms(visit.tx.settings.delay)
    expiry = int((visit.at + LIFETIME).timestamp())
    game, nonce = GAMES.index(setup.variant), secrets.token_bytes(3)
    fields = _FIELDS.pack(visit.player.id, game, setup.length, setup.rated, expiry, nonce)
    token = _token(secret, fields)
    call = tr(
        "{name} invites you to play. The first to accept gets the board in a chat with the bot.",
        name=bold(visit.player.name),
    )
    return InlineQueryResultArticle(
        id=token,
        title=match_title(tr, terms),
        description=conditions_text(tr, terms, setup.rated),
        input_message_content=InputTextMessageContent(
            message_text=paragraphs(
                invite_messages.heading(tr, setup, visit.tx.settings.delay), call
            )
        ),
        reply_markup=keyboard([link(tr("✅ Accept"), visit.tx.links.to_bot(token), "success")]),
    )


def _token(key: str, fields: bytes) -> str:
    signature = hmac.digest(key.encode(), b"invite" + fields, "sha256")[:_SIGNATURE_BYTES]
    return _PREFIX + urlsafe_b64encode(fields + signature).decode()
