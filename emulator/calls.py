"""The record of one answered call."""

from dataclasses import dataclass
from datetime import datetime

from emulator.wire import Json


@dataclass(frozen=True)
class Call:
    method: str
    chat_id: int | None
    params: Json
    """The call's fields, decoded. Uploaded bytes are left out."""
    status: int
    description: str
    at: datetime
