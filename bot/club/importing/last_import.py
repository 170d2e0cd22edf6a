"""What the last import did to the schedule, kept for a while so that it can be undone."""

from datetime import timedelta

from pydantic import BaseModel

from bot.club.details import Details
from bot.club.events import Source
from bot.storage import Record

KEEP = timedelta(days=7)


class ImportedChange(BaseModel):
    event: str
    before: Details
    after: Details
    source: Source | None
    """What was known of the event's files before."""
    cancelled: bool = False
    reinstated: bool = False


class LastImport(Record):
    """The club has one, whichever organiser made it."""

    kind = "lastimport"

    id: str
    token: str = ""
    file: str = ""
    added: list[str] = []
    changes: list[ImportedChange] = []
