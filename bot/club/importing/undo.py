"""Undoing the last import. What has been done since, by hand or by signing up, is kept."""

from typing import NamedTuple

from bot.club import events, schedule_changes
from bot.club.events import ClubEvent
from bot.club.importing.last_import import ImportedChange, LastImport
from bot.club.schedule_changes import Revision
from bot.users import Caller


class Undoing(NamedTuple):
    file: str
    deleted: int
    cancelled: int
    changed: int


async def undo_import(caller: Caller, token: str, *, dry_run: bool = False) -> Undoing:
    caller.require_organiser()
    tx, tr = caller.tx, caller.tr
    if (last := await tx.load(LastImport, "club")) is None or last.token != token:
        raise tr.refusal("Only the last import can be undone, once, and within a week.")
    added = [each for each in await tx.load_all(ClubEvent, last.added) if _is_to_come(caller, each)]
    entered = [each for each in added if not (each.is_empty or each.cancelled)]
    empty = [each for each in added if each.is_empty]
    changed = sum(c.before != c.after or c.cancelled or c.reinstated for c in last.changes)
    if not dry_run:
        async with schedule_changes.revising(tx) as revision:
            for event in empty:
                await revision.delete(event)
            for event in entered:
                event.dropped = True
                revision.cancel(event)
            await tx.load_all(ClubEvent, [change.event for change in last.changes])
            for change in last.changes:
                if (each := await tx.load(ClubEvent, change.event)) and _is_to_come(caller, each):
                    _take_back(revision, each, change)
        tx.delete(last)
    return Undoing(last.file, len(empty), len(entered), changed)


def _is_to_come(caller: Caller, event: ClubEvent) -> bool:
    return not event.started and event.details.closes_at > caller.at


def _take_back(revision: Revision, event: ClubEvent, change: ImportedChange) -> None:
    old = change.before.changes_from(change.after)
    untouched = {n: old[n] for n in old if getattr(event.details, n) == getattr(change.after, n)}
    if change.reinstated and not event.cancelled:
        event.dropped = True
        revision.cancel(event)
    revision.change(event, untouched)
    if change.cancelled and event.dropped:
        revision.reinstate(event)
    event.source = change.source
    events.save(revision.tx, event)
