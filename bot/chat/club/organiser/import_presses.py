"""An import in the chat: its preview, the buttons under that, and undoing it."""

from bot.chat import Page, Visit, bold
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.organiser.import_screens import import_screen
from bot.chat.club.presses import ApplyImport, ImportAction, ImportPress
from bot.club.importing import uploads
from bot.club.importing.matching import answer_key
from bot.club.importing.undo import undo_import
from bot.club.importing.uploads import FileRead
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
    if press.action in (ImportAction.SAME, ImportAction.DIFFERENT):
        key = answer_key(press.n, press.event)
        upload.answers.setdefault(key, press.action is ImportAction.SAME)
    elif press.action is ImportAction.ALL_SAME:
        asked = (await uploads.compare(visit, upload)).questions
        upload.answers |= {question.key: True for question in asked}
    elif press.action is ImportAction.ASK_AGAIN:
        upload.answers = {}
    dates, page = await EventFormatter.of(visit.tx, visit.tr), press.action is ImportAction.PAGE
    return import_screen(dates, upload, await uploads.preview(visit, upload), press.n * page)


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
