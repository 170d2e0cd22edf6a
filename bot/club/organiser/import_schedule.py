"""Loading a schedule from a file: a preview first, and then one change."""

import asyncio
import secrets
from datetime import timedelta

from aiogram import Bot
from aiogram.exceptions import AiogramError
from aiogram.types import Document
from aiohttp import ClientError

from bot.chat.navigation import Go, Page
from bot.chat.visit import Declined, Visit
from bot.club import events, files, schedule_changes
from bot.club.clubfile import Club
from bot.club.events import MOST_DATES, Details, Source
from bot.club.files import Entry
from bot.club.organiser import import_diff
from bot.club.organiser.import_diff import Comparison
from bot.club.presses import ApplyImport
from bot.club.wording import EventFormatter
from bot.locales import Translator
from bot.storage.records import Record
from bot.telegram.screens import Screen, button, keyboard, lines, paragraphs, plain, shortened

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


async def preview(visit: Visit, club: Club, bot: Bot, document: Document) -> None:
    tr = visit.tr
    try:
        if (document.file_size or 0) > files.LARGEST_FILE:
            raise files.too_large(tr)
        raw = await _download(visit, bot, document)
        listing = await asyncio.to_thread(files.read_schedule, tr, raw, visit.at, club.zone)
    except files.Unusable as error:
        raise Declined(str(error)) from None
    upload = Upload(
        id=visit.player.id,
        token=secrets.token_urlsafe(6),
        file=document.file_name or "",
        entries=listing.entries,
        whole=listing.whole,
    )
    comparison = await _compare(visit, club, upload)
    visit.tx.save(upload, timedelta(days=1))
    problems = [plain(problem) for problem in listing.problems]
    text = paragraphs(
        _summary(await EventFormatter.of(visit.tx, tr), comparison),
        tr("Past events skipped: {n}", n=listing.past) if listing.past else "",
        _section(tr, tr("⚠️ Problems"), problems, _PROBLEMS_SHOWN),
    )
    keys = [button(tr("‹ Schedule"), Go(page=Page.SCHEDULE))]
    if comparison.new or comparison.changed or comparison.gone:
        keys.insert(0, button(tr("✅ Import"), ApplyImport(token=upload.token), "success"))
    visit.show(Screen(text, keyboard(keys)))


async def apply(visit: Visit, club: Club, token: str) -> None:
    tx, upload = visit.tx, await visit.tx.load(Upload, visit.player.id)
    if upload is None or upload.token != token:
        raise Declined(visit.tr("That preview is closed. Send the file again."))
    async with schedule_changes.revising(tx) as revision:
        comparison = await _compare(visit, club, upload)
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


async def _download(visit: Visit, bot: Bot, document: Document) -> bytes:
    try:
        stream = await bot.download(document)
    except (AiogramError, ClientError, TimeoutError):
        # The error would quote the address, which holds the token.
        raise Declined(visit.tr("I could not download the file. Send it again.")) from None
    return stream.read() if stream else b""


async def _compare(visit: Visit, club: Club, upload: Upload) -> Comparison:
    listed = await events.upcoming(visit.tx)
    entries = [entry for entry in upload.entries if entry.details.closes_at > visit.at]
    comparison = import_diff.compare(entries, upload.whole, upload.file, listed, club.zone)
    if comparison.new and len(listed) + len(comparison.new) > MOST_DATES:
        raise Declined(visit.tr("The schedule holds at most {n} dates.", n=MOST_DATES))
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
