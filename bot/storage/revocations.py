"""What a restored backup must not bring back: erased people, spent links and removed organisers.

Each is listed by a fingerprint, so the list holds no id and no token. A job copies it to a file
beside the backups, where it outlives Redis.
"""

from datetime import timedelta
from enum import StrEnum
from hashlib import sha256

from bot.storage.jobs import Job
from bot.storage.store import Transaction
from bot.storage.timers import Timer
from bot.timekeeping import to_millis

KEY = "revoked"
"""A hash of each fingerprint, with when it was last revoked."""


class Revoked(StrEnum):
    ACCOUNT = "account"
    ORGANISER = "organiser"
    ORGANISER_LINK = "organiser link"
    JOIN_LINK = "join link"
    SESSION = "session"
    CALENDAR = "calendar"

    def fingerprint(self, subject: str | int) -> str:
        return sha256(f"{self}:{subject}".encode()).hexdigest()[:32]

    def note(self, tx: Transaction, subject: str | int, keep: timedelta | None = None) -> None:
        """`keep` is for what ends by itself within that time, in a restored backup too."""
        tx.command("HSET", KEY, fingerprint := self.fingerprint(subject), to_millis(tx.now))
        Job.REVOCATIONS.post(tx, fingerprint)
        if keep:
            EXPIRY.set(tx, fingerprint, tx.now + keep)

    async def holds(self, tx: Transaction, subject: str | int) -> bool:
        return bool(await tx.fetch("HEXISTS", KEY, self.fingerprint(subject)))


async def _expire(tx: Transaction, fingerprint: str) -> None:
    tx.command("HDEL", KEY, fingerprint)


EXPIRY = Timer("revoked", _expire)
