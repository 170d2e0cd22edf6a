"""Guests: people who use the site with no Telegram account. Their first action makes one."""

import re
import secrets

from bot.errors import Declined
from bot.locales import Language, Translator
from bot.text import too_long_text
from bot.users import guest_limits
from bot.users.caller import Caller
from bot.users.guest_limits import Limited, TooMany
from bot.users.names import LONGEST_NAME, legible
from bot.users.players import FIRST_GUEST, Player

MOST_GUESTS = 100_000
KEY = "guests"
"""The ids of all guests."""


async def enrol(caller: Caller) -> None:
    """Store a visitor as a new guest. `caller.player` holds their language and their network."""
    tx, guest = caller.tx, caller.player
    if await tx.fetch("SCARD", KEY) >= MOST_GUESTS:
        raise TooMany(caller.tr("The site has no room for more guests. Tell an organiser."))
    guest.id = FIRST_GUEST + secrets.randbelow(FIRST_GUEST)
    guest.name = caller.tr("Guest {number}", number=1000 + guest.id % 9000)
    await guest_limits.spend(caller, Limited.NEW_GUESTS)
    tx.save(guest)
    tx.command("SADD", KEY, guest.id)


def has_chosen_name(player: Player) -> bool:
    given = (Translator(language)("Guest {number}", number=r"\d+") for language in Language)
    return bool(player.name) and not re.fullmatch("|".join(given), player.name)


def checked_name(tr: Translator, typed: str) -> str:
    if not (name := legible(typed)):
        raise tr.refusal("Type your name.")
    if len(name) > LONGEST_NAME:
        raise Declined(too_long_text(tr, LONGEST_NAME))
    return name
