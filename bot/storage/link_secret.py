"""The secret that signs links. It is stored, so links outlive a change of the bot's token."""

import secrets

from bot.storage.store import Transaction

KEY = "links:secret"


async def link_secret(tx: Transaction) -> str:
    """The secret, which the first transaction to ask for it makes."""
    if not (secret := (await tx.read(KEY)).decode()):
        tx.command("SET", KEY, secret := secrets.token_hex(32))
    return secret
