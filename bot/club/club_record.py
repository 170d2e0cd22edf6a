"""The club as it is stored."""

from datetime import datetime

from bot.club.clubfile import Club, text_in
from bot.locales import Translator
from bot.storage import Record, Transaction

PROFILE_TIMER = "profile"
"""Brings the bot's descriptions and its menus of commands up to date."""


class StoredClub(Record):
    kind = "clubinfo"

    id: str
    club: Club = Club()
    from_file: Club = Club()
    """The club file as it was last read."""
    logo: str = ""
    """A photo's id at Telegram."""


async def load_stored(tx: Transaction) -> StoredClub:
    return await tx.load_or_new(StoredClub, "club")


async def current_club(tx: Transaction) -> Club:
    return (await load_stored(tx)).club


async def usual_venue(tx: Transaction, tr: Translator) -> str:
    """The club's address if it has just one, or else nothing."""
    venues = (await current_club(tx)).venues
    return text_in(tr, venues[0].address) if len(venues) == 1 else ""


class LastBackup(Record):
    """How the last nightly backup went."""

    kind = "lastbackup"

    id: str
    made_at: datetime | None = None
    failed: bool = False
