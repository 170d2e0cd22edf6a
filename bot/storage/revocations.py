"""What a restored backup must not bring back: erased people, spent links and removed organisers.

Each is listed by a fingerprint, so the list holds no id and no token. A job copies it to a file
beside the backups, where it outlives Redis.
"""

from enum import StrEnum
from hashlib import sha256

from bot.storage.store import Transaction
from bot.timekeeping import to_millis

KEY = "revoked"
"""A hash of each fingerprint, with when it was last revoked."""
QUEUE = "jobs:revoked"


class Revoked(StrEnum):
    ACCOUNT = "account"
    ORGANISER = "organiser"
    ORGANISER_LINK = "organiser link"
    JOIN_LINK = "join link"

    def fingerprint(self, subject: str | int) -> str:
        return sha256(f"{self}:{subject}".encode()).hexdigest()[:32]

    def note(self, tx: Transaction, subject: str | int) -> None:
        fingerprint, now = self.fingerprint(subject), to_millis(tx.now)
        tx.command("HSET", KEY, fingerprint, now)
        tx.command("ZADD", QUEUE, now, fingerprint, signal=QUEUE)

    async def holds(self, tx: Transaction, subject: str | int) -> bool:
        return bool(await tx.fetch("HEXISTS", KEY, self.fingerprint(subject)))
