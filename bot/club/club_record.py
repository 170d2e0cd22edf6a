"""The club as it is stored."""

from datetime import datetime

from pydantic import field_validator

from bot.club.clubfile import Club, with_ids
from bot.club.venues import FormerVenue, Venues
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
    former: list[FormerVenue] = []

    @field_validator("club")
    @classmethod
    def _venues_with_ids(cls, club: Club) -> Club:
        """In format 2 they had none."""
        return club.model_copy(update={"venues": with_ids(club.venues)})


async def load_stored(tx: Transaction) -> StoredClub:
    return await tx.load_or_new(StoredClub, "club")


async def current_club(tx: Transaction) -> Club:
    return (await load_stored(tx)).club


async def load_venues(tx: Transaction) -> Venues:
    stored = await load_stored(tx)
    return Venues(stored.club.venues, stored.former)


class LastBackup(Record):
    """How the last nightly backup went."""

    kind = "lastbackup"

    id: str
    made_at: datetime | None = None
    failed: bool = False
