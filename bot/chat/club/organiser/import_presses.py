"""An import in the chat: its preview, the buttons under that, and undoing it."""

from bot.chat import Page, Visit, bold
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.organiser.import_questions import gap_question
from bot.chat.club.organiser.import_screens import import_screen
from bot.chat.club.presses import ApplyImport, ImportAction, ImportPress
from bot.club.details import EventKind
from bot.club.importing import gaps, uploads
from bot.club.importing.diff import Comparison
from bot.club.importing.matching import answer_key
from bot.club.importing.undo import undo_import
from bot.club.importing.uploads import FileRead, Upload
from bot.storage import Place, Transaction
from bot.telegram.messages import send_text
from bot.telegram.screens import Screen, button
from bot.text import lines, paragraphs
from bot.users import Player


async def deliver(tx: Transaction, read: FileRead, reader: Player) -> None:
    dates = await EventFormatter.of(tx, reader.tr)
    send_text(tx, Place(reader.id), import_screen(dates, read.upload, read.comparison))


async def press_preview(visit: Visit, press: ImportPress) -> Screen:
    if press.action in (ImportAction.ASK_TO_UNDO, ImportAction.UNDO):
        return await _undo(visit, press.token, confirmed=press.action is ImportAction.UNDO)
    upload = await uploads.find_upload(visit, press.token)
    try:
        _answer(upload, await uploads.compare(visit, upload), press)
    except (ValueError, IndexError):
        raise visit.stale_button() from None
    dates, comparison = (
        await EventFormatter.of(visit.tx, visit.tr),
        await uploads.preview(visit, upload),
    )
    on_kinds = press.action in (ImportAction.ASK_KINDS, ImportAction.KIND, ImportAction.VENUE)
    if on_kinds and comparison.gaps and not comparison.questions:
        return gap_question(dates, upload, comparison.gaps)
    return import_screen(dates, upload, comparison, press.n * (press.action is ImportAction.PAGE))


def _answer(upload: Upload, comparison: Comparison, press: ImportPress) -> None:
    entries = upload.entries
    match press.action:
        case ImportAction.SAME | ImportAction.DIFFERENT | ImportAction.KEEP_DATE:
            if (key := answer_key(press.n, press.event)) not in upload.answers:
                upload.answers[key] = press.action is not ImportAction.DIFFERENT
                entries[press.n].date_outdated = press.action is ImportAction.KEEP_DATE
        case ImportAction.ALL_SAME:
            for question in comparison.questions:
                upload.answers[question.key] = True
                entries[question.number].date_outdated = question.outdated
        case ImportAction.ASK_AGAIN:
            upload.answers = {}
            for entry in entries:
                entry.date_outdated = False
        case ImportAction.KIND:
            gaps.set_kind(entries, entries[press.n].details.plain_title, EventKind(press.event))
        case ImportAction.ALL_TOURNAMENTS:
            gaps.set_kind(entries, None, EventKind.TOURNAMENT)
        case ImportAction.VENUE:
            title = entries[press.n].details.plain_title
            gaps.set_venue(comparison.new, title, comparison.venues, press.event)


async def apply(visit: Visit, press: ApplyImport) -> Screen:
    tr, token = visit.tr, press.token
    if not await uploads.apply(visit, token):
        visit.toast = tr("The schedule has changed since that preview. Look at it again.")
        return await press_preview(visit, ImportPress(action=ImportAction.PAGE, token=token))
    undo = button(
        tr("↩️ Undo the import"), ImportPress(action=ImportAction.ASK_TO_UNDO, token=token)
    )
    schedule = Page.SCHEDULE.button(tr("🗓 Schedule"), "primary")
    return Screen.of(tr("The schedule is updated."), [undo], [schedule])


async def _undo(visit: Visit, token: str, *, confirmed: bool) -> Screen:
    tr, schedule = visit.tr, [Page.SCHEDULE.button(visit.tr("🗓 Schedule"))]
    file, deleted, cancelled, changed = await undo_import(visit, token, dry_run=not confirmed)
    if confirmed:
        return Screen.of(tr("The import is undone."), schedule)
    effects = lines(
        tr("Added dates to delete: {n}", n=deleted) * bool(deleted),
        tr("Added dates to cancel, as people have signed up: {n}", n=cancelled) * bool(cancelled),
        tr("Changes to take back: {n}", n=changed) * bool(changed),
        tr("Everyone concerned will be told.") * bool(cancelled or changed),
    )
    confirm = button(tr("Confirm"), ImportPress(action=ImportAction.UNDO, token=token), "danger")
    ask = tr("Undo the import of {file}?", file=bold(file))
    return Screen.of(paragraphs(ask, effects), [confirm], schedule)
