"""Undoing the last import. What has been done since, by hand or by signing up, is kept."""

from bot.chat.navigation import Go, Page
from bot.chat.visit import Declined, Visit
from bot.club import events, schedule_changes
from bot.club.events import ClubEvent
from bot.club.last_import import ImportedChange, LastImport
from bot.club.presses import ImportAction, ImportPress
from bot.club.schedule_changes import Revision
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines, paragraphs
from bot.users.names import bold


async def undo(visit: Visit, token: str, *, confirmed: bool) -> None:
    tx, tr = visit.tx, visit.tr
    if (last := await tx.load(LastImport, "club")) is None or last.token != token:
        raise Declined(tr("Only the last import can be undone, once, and within a week."))
    added = [each for each in await tx.load_all(ClubEvent, last.added) if _is_to_come(visit, each)]
    entered = [each for each in added if not (each.is_empty or each.cancelled)]
    empty = [each for each in added if each.is_empty]
    changed = sum(c.before != c.after or c.cancelled or c.reinstated for c in last.changes)
    schedule = [button(tr("🗓 Schedule"), Go(page=Page.SCHEDULE))]
    if not confirmed:
        effects = lines(
            tr("Added dates to delete: {n}", n=len(empty)) if empty else "",
            tr("Added dates to cancel, as people have signed up: {n}", n=len(entered))
            if entered
            else "",
            tr("Changes to take back: {n}", n=changed) if changed else "",
            tr("I will tell everyone concerned.") if entered or changed else "",
        )
        confirm = button(
            tr("Confirm"), ImportPress(action=ImportAction.UNDO, token=token), "danger"
        )
        ask = tr("Undo the import of {file}?", file=bold(last.file))
        visit.show(Screen(paragraphs(ask, effects), keyboard([confirm], schedule)))
        return
    async with schedule_changes.revising(tx) as revision:
        for event in empty:
            await revision.delete(event)
        for event in entered:
            event.dropped = True
            revision.cancel(event)
        await tx.load_all(ClubEvent, [change.event for change in last.changes])
        for change in last.changes:
            if (changed_event := await tx.load(ClubEvent, change.event)) and _is_to_come(
                visit, changed_event
            ):
                _take_back(revision, changed_event, change)
    tx.delete(last)
    visit.show(Screen(tr("The import is undone."), keyboard(schedule)))


def _is_to_come(visit: Visit, event: ClubEvent) -> bool:
    return not event.started and event.details.closes_at > visit.at


def _take_back(revision: Revision, event: ClubEvent, change: ImportedChange) -> None:
    old = change.before.changes_from(change.after)
    untouched = {
        name: value
        for name, value in old.items()
        if getattr(event.details, name) == getattr(change.after, name)
    }
    revision.change(event, untouched)
    if change.cancelled and event.dropped:
        revision.reinstate(event)
    elif change.reinstated and not event.cancelled:
        event.dropped = True
        revision.cancel(event)
    event.source = change.source
    events.save(revision.tx, event)
