"""The list of a match's actions, which replays to the same match."""

from datetime import datetime

from bot.matches.table import KEEP_FINISHED, Table
from bot.storage import Transaction, Versioned
from rules import Action


class LogEntry(Versioned):
    action: Action
    at: datetime


def log_action(tx: Transaction, table: Table, action: Action, at: datetime) -> None:
    tx.command("RPUSH", _key(table), LogEntry(action=action, at=at).model_dump_json())


def cut_log(tx: Transaction, table: Table, length: int) -> None:
    tx.command("LTRIM", _key(table), 0, length - 1)


def expire_log(tx: Transaction, table: Table) -> None:
    tx.command("EXPIRE", _key(table), int(KEEP_FINISHED.total_seconds()))


async def read_log(tx: Transaction, table: Table) -> list[tuple[Action, datetime]]:
    """Every action so far, those of this transaction included."""
    stored = await tx.fetch("LRANGE", _key(table), 0, -1)
    entries = map(LogEntry.model_validate_json, [*stored, *tx.appended(_key(table))])
    return [(entry.action, entry.at) for entry in entries]


def _key(table: Table) -> str:
    return f"log:{table.id}"
