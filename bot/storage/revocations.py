"""What a restored backup must not bring back: erased people, spent links and removed organisers.

Each is listed by a fingerprint, so the list holds no id and no token. A job copies it to a file
beside the backups, where it outlives Redis.
"""

from enum import StrEnum
from hashlib import sha256

from bot.storage.jobs import Job
from bot.storage.store import Transaction
from bot.timekeeping import to_millis

KEY = "revoked"
"""A hash of each fingerprint, with when it was last revoked."""


class Revoked(StrEnum):
    ACCOUNT = "account"
    ORGANISER = "organiser"
    ORGANISER_LINK = "organiser link"
    JOIN_LINK = "join link"

    def fingerprint(self, subject: str | int) -> str:
        return sha256(f"{self}:{subject}".encode()).hexdigest()[:32]

    def note(self, tx: Transaction, subject: str | int) -> None:
        tx.command("HSET", KEY, fingerprint := self.fingerprint(subject), to_millis(tx.now))
        Job.REVOCATIONS.post(tx, fingerprint)

    async def holds(self, tx: Transaction, subject: str | int) -> bool:
        return bool(await tx.fetch("HEXISTS", KEY, self.fingerprint(subject)))
