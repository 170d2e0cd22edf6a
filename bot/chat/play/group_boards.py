"""Which matches have a shared board in a group: one in each topic, and one timed at most."""

from bot.matches.table import Table
from bot.storage import Place, Record, Transaction


class Room(Record):
    kind = "room"

    id: int
    tables: dict[int, str] = {}
    """The table in each topic. Topic 0 is the chat itself."""
    timed: str | None = None
    """The group's one timed table. Telegram's limit for a group has no room for a second."""


async def table_at(tx: Transaction, place: Place) -> str | None:
    return (await tx.load_or_new(Room, place.chat_id)).tables.get(place.thread_id or 0)


async def tables_in(tx: Transaction, chat_id: int) -> list[str]:
    return list((await tx.load_or_new(Room, chat_id)).tables.values())


async def occupy(tx: Transaction, place: Place, table: Table) -> bool:
    """Give a table the board of a group or topic. Returns False if there is no room."""
    room = await tx.load_or_new(Room, place.chat_id)
    if await table_at(tx, place) or (table.timed and room.timed):
        return False
    room.tables[place.thread_id or 0] = table.id
    if table.timed:
        room.timed = table.id
    tx.save(room)
    return True


async def vacate(tx: Transaction, table: Table) -> None:
    if table.shared is None:
        return
    room = await tx.load_or_new(Room, table.shared.place.chat_id)
    room.tables = {topic: each for topic, each in room.tables.items() if each != table.id}
    if room.timed == table.id:
        room.timed = None
    if room.tables:
        tx.save(room)
    else:
        tx.delete(room)
