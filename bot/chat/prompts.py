"""A question whose answer is the player's next message. Any command or button drops it."""

from datetime import timedelta

from bot.storage.records import Record
from bot.storage.store import Transaction

_KEEP = timedelta(days=1)


class Prompt(Record):
    kind = "prompt"

    id: int
    topic: str
    subject: str = ""


def ask(tx: Transaction, player_id: int, topic: str, subject: str = "") -> None:
    tx.save(Prompt(id=player_id, topic=topic, subject=subject), _KEEP)


async def take(tx: Transaction, player_id: int) -> Prompt | None:
    if prompt := await tx.load(Prompt, player_id):
        tx.delete(prompt)
    return prompt
