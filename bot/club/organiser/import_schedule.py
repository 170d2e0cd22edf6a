"""Loading a schedule from a file: a preview first, and then one change."""

import secrets
from datetime import timedelta

from aiogram import Bot
from aiogram.types import Document
from pydantic import BaseModel

from bot.chat.navigation import Go, Page
from bot.chat.visit import Declined, Visit
from bot.club import events, files, schedule_changes
from bot.club.clubfile import Club
from bot.club.details import Details
from bot.club.events import MOST_DATES, Source
from bot.club.files import Entry
from bot.club.organiser import import_diff
from bot.club.organiser.import_diff import Comparison
from bot.club.presses import ApplyImport
from bot.club.wording import EventFormatter
from bot.locales import Translator
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines, paragraphs, plain, shortened
from bot.timekeeping import to_millis
from bot.users.players import Player

QUEUE = "jobs:files"

_MOST_WAITING = 5
_DATES_SHOWN = 8
_PROBLEMS_SHOWN = 12


class Upload(Record):
    """An organiser's last file, kept until they confirm or drop the import."""

    kind = "upload"

    id: int
    token: str
    file: str
    entries: list[Entry]
    whole: list[str]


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
    tr = organiser.tr
    upload = Upload(
        id=organiser.id,
        token=secrets.token_urlsafe(6),
        file=name,
        entries=listing.entries,
        whole=listing.whole,
    )
    comparison = await _compare(tx, tr, club, upload)
    tx.save(upload, timedelta(days=1))
    problems = [plain(problem) for problem in listing.problems]
    text = paragraphs(
        _summary(await EventFormatter.of(tx, tr), comparison),
        tr("Past events skipped: {n}", n=listing.past) if listing.past else "",
        _section(tr, tr("⚠️ Problems"), problems, _PROBLEMS_SHOWN),
    )
    keys = [button(tr("‹ Schedule"), Go(page=Page.SCHEDULE))]
    if comparison.new or comparison.changed or comparison.gone:
        keys.insert(0, button(tr("✅ Import"), ApplyImport(token=upload.token), "success"))
    return Screen(text, keyboard(keys))


async def apply(visit: Visit, club: Club, token: str) -> None:
    tx, upload = visit.tx, await visit.tx.load(Upload, visit.player.id)
    if upload is None or upload.token != token:
        raise Declined(visit.tr("That preview is closed. Send the file again."))
    async with schedule_changes.revising(tx) as revision:
        try:
            comparison = await _compare(tx, visit.tr, club, upload)
        except files.Unusable as refusal:
            raise Declined(str(refusal)) from None
        for entry, tournament in comparison.paired:
            revision.change(tournament, import_diff.changes(entry, tournament))
            if tournament.dropped:
                revision.reinstate(tournament)
        added = [(entry, revision.add(entry.details, entry.series)) for entry in comparison.new]
        for entry, tournament in comparison.paired + added:
            tournament.source = Source(file=upload.file, uid=entry.uid, details=entry.details)
            events.save(tx, tournament)
        for tournament in comparison.gone:
            tournament.dropped = True
            revision.cancel(tournament)
    tx.delete(upload)
    keys = keyboard([button(visit.tr("🗓 Schedule"), Go(page=Page.SCHEDULE), "primary")])
    visit.show(Screen(visit.tr("The schedule is updated."), keys))


async def _compare(tx: Transaction, tr: Translator, club: Club, upload: Upload) -> Comparison:
    listed = await events.upcoming(tx)
    entries = [entry for entry in upload.entries if entry.details.closes_at > tx.now]
    comparison = import_diff.compare(entries, upload.whole, upload.file, listed, club.zone)
    if comparison.new and len(listed) + len(comparison.new) > MOST_DATES:
        raise files.Unusable(tr("The schedule holds at most {n} dates.", n=MOST_DATES))
    return comparison


def _summary(almanac: EventFormatter, comparison: Comparison) -> str:
    tr = almanac.tr

    def line(details: Details, before: Details | None = None) -> str:
        moved = before and before.start != details.start
        was = f"<s>{almanac.brief(before)}</s> " if before and moved else ""
        title = plain(shortened(details.title, 40))
        if before and before.title != details.title:
            title = f"<s>{plain(shortened(before.title, 40))}</s> {title}"
        return f"{was}{almanac.brief(details)} · {title}"

    new = sorted((entry.details for entry in comparison.new), key=lambda details: details.start)
    changed = [
        line(each.details.model_copy(update=import_diff.changes(entry, each)), each.details)
        for entry, each in comparison.changed
    ]
    same = len(comparison.paired) - len(changed)
    text = paragraphs(
        _section(tr, tr("New"), [line(details) for details in new]),
        _section(tr, tr("Changed"), changed),
        _section(tr, tr("To be cancelled"), [line(each.details) for each in comparison.gone]),
        tr("Already in the schedule: {n}", n=same) if same else "",
    )
    return text or tr("There is nothing to import.")


def _section(tr: Translator, title: str, rows: list[str], most: int = _DATES_SHOWN) -> str:
    more = tr("…and {n} more.", n=len(rows) - most) if len(rows) > most else ""
    return lines(f"<b>{title}: {len(rows)}</b>", *rows[:most], more) if rows else ""
