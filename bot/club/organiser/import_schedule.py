"""Loading a schedule from a file: a preview first, and then one change."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from hashlib import blake2b

from aiogram import Bot
from aiogram.types import Document
from pydantic import BaseModel
from pydantic_core import to_json

from bot.chat.navigation import Go, Page
from bot.chat.visit import Declined, Visit
from bot.club import events, files, last_import, schedule_changes
from bot.club.clubfile import Club
from bot.club.details import Details
from bot.club.events import MOST_DATES, ClubEvent
from bot.club.files import Entry
from bot.club.last_import import ImportedChange, LastImport
from bot.club.organiser import import_diff
from bot.club.organiser.import_diff import Comparison
from bot.club.organiser.import_matching import answer_key
from bot.club.organiser.import_screens import preview_page, question_screen
from bot.club.presses import ImportAction, ImportPress
from bot.club.schedule_changes import Revision
from bot.club.wording import EventFormatter
from bot.locales import Translator
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.screens import Screen, button, keyboard
from bot.timekeeping import to_millis
from bot.users.players import Player

QUEUE = "jobs:files"

_MOST_WAITING = 5
_KEEP = timedelta(days=1)


class Upload(Record):
    """An organiser's last file, kept until they confirm or drop the import."""

    kind = "upload"

    id: int
    token: str
    file: str
    entries: list[Entry]
    whole: list[str]
    problems: list[str] = []
    past: int = 0
    answers: dict[str, bool] = {}
    """Whether an entry is a listed event, for each pair that the organiser was asked about."""
    shown: str = ""
    """The digest of the effect that was last previewed."""


class SentFile(BaseModel):
    id: str
    name: str


class SentFiles(Record):
    """An organiser's files that have yet to be read. `file_jobs` takes them in order."""

    kind = "sentfiles"

    id: int
    waiting: list[SentFile] = []

    def queue(self, tx: Transaction) -> None:
        tx.save(self, timedelta(days=1))
        tx.command("ZADD", QUEUE, to_millis(tx.now), self.id, signal=QUEUE)


async def preview(visit: Visit, club: Club, bot: Bot, document: Document) -> None:
    """Have a file read. Its preview comes as a new message."""
    if (document.file_size or 0) > files.LARGEST_FILE:
        raise Declined(str(files.too_large(visit.tr)))
    sent = await visit.tx.load_or_new(SentFiles, visit.player.id)
    if len(sent.waiting) >= _MOST_WAITING:
        raise Declined(visit.tr("I am still reading your earlier files."))
    sent.waiting.append(SentFile(id=document.file_id, name=document.file_name or ""))
    sent.queue(visit.tx)


async def preview_screen(
    tx: Transaction, organiser: Player, club: Club, name: str, listing: files.Listing
) -> Screen:
    """Keep what was read from a file, and show what importing it would change."""
    upload = Upload(
        id=organiser.id,
        token=secrets.token_urlsafe(6),
        file=name,
        entries=listing.entries,
        whole=listing.whole,
        problems=listing.problems,
        past=listing.past,
    )
    screen = await _screen(tx, organiser.tr, club, upload)
    tx.save(upload, _KEEP)
    return screen


async def press_preview(visit: Visit, club: Club, press: ImportPress) -> None:
    tx, upload = visit.tx, await _upload(visit, press.token)
    with _declining():
        if press.action in (ImportAction.SAME, ImportAction.DIFFERENT):
            key = answer_key(press.n, press.event)
            upload.answers.setdefault(key, press.action is ImportAction.SAME)
        elif press.action is ImportAction.ALL_SAME:
            asked = (await _compare(tx, visit.tr, club, upload)).questions
            upload.answers |= {question.key: True for question in asked}
        elif press.action is ImportAction.ASK_AGAIN:
            upload.answers = {}
        tx.save(upload, _KEEP)
        page = press.n if press.action is ImportAction.PAGE else 0
        visit.show(await _screen(tx, visit.tr, club, upload, page))


async def apply(visit: Visit, club: Club, token: str) -> None:
    tx, tr, upload = visit.tx, visit.tr, await _upload(visit, token)
    with _declining():
        comparison = await _compare(tx, tr, club, upload)
    if comparison.questions or upload.shown not in ("", _digest(comparison)):
        visit.toast = tr("The schedule has changed since that preview. Look at it again.")
        visit.show(await _screen(tx, tr, club, upload))
        tx.save(upload, _KEEP)
        return
    async with schedule_changes.revising(tx) as revision:
        done = await _import(revision, comparison, upload, club)
    tx.save(done, last_import.KEEP)
    tx.delete(upload)
    undo = button(
        tr("↩️ Undo the import"), ImportPress(action=ImportAction.ASK_TO_UNDO, token=token)
    )
    schedule = button(tr("🗓 Schedule"), Go(page=Page.SCHEDULE), "primary")
    visit.show(Screen(tr("The schedule is updated."), keyboard([undo], [schedule])))


async def _import(
    revision: Revision, comparison: Comparison, upload: Upload, club: Club
) -> LastImport:
    tx, done = revision.tx, LastImport(id="club", token=upload.token, file=upload.file)

    def note(event: ClubEvent, before: Details, **flags: bool) -> None:
        change = ImportedChange(
            event=event.id, before=before, after=event.details, source=event.source, **flags
        )
        done.changes.append(change)

    series: dict[str | None, str | None] = {}
    for entry, event in comparison.paired:
        before, reinstated = event.details, event.dropped
        revision.change(event, import_diff.changes(entry, event, club.zone))
        if reinstated:
            revision.reinstate(event)
        note(event, before, reinstated=reinstated)
        if entry.series and event.series:
            # The further dates of a series that was made in the bot join it.
            series[entry.series] = event.series
    added = [(e, revision.add(e.details, series.get(e.series, e.series))) for e in comparison.new]
    done.added = [event.id for _, event in added]
    for entry, event in comparison.paired + added:
        event.source = import_diff.source_after(entry, event, upload.file, club.zone)
        events.save(tx, event)
    for event in comparison.gone:
        event.dropped = True
        revision.cancel(event)
        note(event, event.details, cancelled=True)
    return done


async def _screen(
    tx: Transaction, tr: Translator, club: Club, upload: Upload, page: int = 0
) -> Screen:
    comparison, almanac = await _compare(tx, tr, club, upload), await EventFormatter.of(tx, tr)
    upload.shown = _digest(comparison)
    if comparison.questions:
        return question_screen(almanac, upload.token, comparison.questions, upload.entries)
    return preview_page(
        almanac,
        upload.token,
        comparison,
        upload.problems,
        past=upload.past,
        answered=bool(upload.answers),
        page=page,
    )


async def _compare(tx: Transaction, tr: Translator, club: Club, upload: Upload) -> Comparison:
    listed = await events.upcoming(tx)
    comparison = import_diff.compare(
        upload.entries, upload.whole, upload.file, listed, club.zone, upload.answers
    )
    comparison.new = [entry for entry in comparison.new if entry.details.closes_at > tx.now]
    if comparison.new and len(listed) + len(comparison.new) > MOST_DATES:
        raise files.Unusable(tr("The schedule holds at most {n} dates.", n=MOST_DATES))
    return comparison


def _digest(comparison: Comparison) -> str:
    """A mark of what an import would do, by which it is known to be what was previewed."""
    changed = [
        (event.id, import_diff.changes(entry, event, comparison.zone))
        for entry, event in comparison.changed
    ]
    effect = (
        [entry.fingerprint for entry in comparison.new],
        changed,
        [each.id for each in comparison.gone],
    )
    return blake2b(to_json(effect), digest_size=8).hexdigest()


async def _upload(visit: Visit, token: str) -> Upload:
    upload = await visit.tx.load(Upload, visit.player.id)
    if upload is None or upload.token != token:
        raise Declined(visit.tr("That preview is closed. Send the file again."))
    return upload


@contextmanager
def _declining() -> Iterator[None]:
    try:
        yield
    except files.Unusable as refusal:
        raise Declined(str(refusal)) from None
