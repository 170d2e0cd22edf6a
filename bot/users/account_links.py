"""Single-use links between a person's account and their browsers."""

import secrets
from datetime import datetime, timedelta
from enum import StrEnum

from bot.storage import Record
from bot.users import guest_limits, sessions
from bot.users.caller import Caller
from bot.users.guest_limits import Limited
from bot.users.players import Player

LIFETIME = timedelta(minutes=10)


class Purpose(StrEnum):
    SIGN_IN = "in"
    """Opened in a browser, it signs that browser in as the link's maker."""
    JOIN = "join"
    """Opened in Telegram, it joins the guest who made it to that account."""


class AccountLink(Record):
    """Its id is the hash of its token. It works only while its maker's `SiteAccount` names it."""

    kind = "accountlink"

    id: str
    purpose: Purpose
    player: int
    expires_at: datetime


async def make(caller: Caller, purpose: Purpose) -> str:
    """The address of a new link, which ends the caller's earlier one."""
    await guest_limits.spend(caller, Limited.LINKS)
    tx, token, me = caller.tx, secrets.token_urlsafe(18), caller.player.id
    account = await sessions.account_of(tx, me)
    tx.erase(AccountLink, account.link)
    account.link = sessions.token_id(token)
    tx.save(account)
    link = AccountLink(id=account.link, purpose=purpose, player=me, expires_at=tx.now + LIFETIME)
    tx.save(link, LIFETIME)
    if purpose is Purpose.JOIN:
        return tx.links.to_bot(f"{purpose}-{token}")
    return tx.links.on_site(f"{purpose}/{token}")


async def maker(caller: Caller, purpose: Purpose, token: str) -> Player:
    """Whose link it is."""
    tx, link = caller.tx, await caller.tx.load(AccountLink, sessions.token_id(token))
    if link and link.purpose is purpose and caller.at < link.expires_at:
        account, player = (
            await sessions.account_of(tx, link.player),
            await tx.load(Player, link.player),
        )
        if player and account.link == link.id:
            return player
    raise caller.tr.refusal("That link has been used, or is over 10 minutes old. Make a new one.")


async def use(caller: Caller, purpose: Purpose, token: str) -> Player:
    player = await maker(caller, purpose, token)
    caller.tx.erase(AccountLink, sessions.token_id(token))
    return player
