"""Loading a schedule from a file: it is read, previewed, and then applied as one change."""

import secrets
import signal
from dataclasses import dataclass
from datetime import timedelta
from hashlib import blake2b

from pydantic_core import to_json

from bot.child_process import ChildFailed, ChildTooSlow, Pool, call_in_child
from bot.club import events, files, schedule_changes
from bot.club.club_record import load_venues
from bot.club.details import Details
from bot.club.events import MOST_DATES, ClubEvent
from bot.club.files import Entry, limited
from bot.club.importing import diff, last_import
from bot.club.importing.diff import Comparison
from bot.club.importing.last_import import ImportedChange, LastImport
from bot.club.schedule_changes import Revision
from bot.errors import Declined
from bot.locales import Translator
from bot.storage import Job, Record, Task, Transaction
from bot.text import apology
from bot.users import Caller, Notice, Player, tell
from bot.users.quiet_hours import home_zone
from bot.users.sent_files import LARGEST_SENT, Fetch, FileRefused, MatchSent, SentFile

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
    zone: str = ""
    """The club's time zone, in which it was read."""
    answers: dict[str, bool] = {}
    """Whether an entry is a listed event, for each pair that the organiser was asked about."""
    shown: str = ""
    """The digest of the effect that was last previewed."""


class SentFiles(Record):
    """An organiser's files that have yet to be read. They are taken in order."""

    kind = "sentfiles"

    id: int
    waiting: list[SentFile] = []

    def queue(self, tx: Transaction) -> None:
        tx.save(self, timedelta(days=1))
        Job.SCHEDULE_FILE.post(tx, str(self.id))


@dataclass(frozen=True)
class FileRead(Notice):
    upload: Upload
    comparison: Comparison


async def receive(caller: Caller, file: SentFile) -> None:
    """Have a file read. The organiser is then told what it would change, unless it turns out
    to be a match."""
    caller.require_organiser()
    if file.size > LARGEST_SENT:
        raise _as_photo(caller.tr) if file.picture else Declined(str(files.too_large(caller.tr)))
    sent = await caller.tx.load_or_new(SentFiles, caller.player.id)
    if len(sent.waiting) >= _MOST_WAITING:
        raise caller.tr.refusal("I am still reading your earlier files.")
    sent.waiting.append(file)
    sent.queue(caller.tx)


async def plan_reading(fetch: Fetch, tx: Transaction, sender: str) -> Task | None:
    if not (waiting := (await tx.load_or_new(SentFiles, int(sender))).waiting):
        return None
    file, player, now = waiting[0], await tx.load_or_new(Player, int(sender)), tx.now
    tr, zone, seconds = player.tr, await home_zone(tx), limited.READING_SECONDS

    async def read(_: Pool) -> object:
        try:
            request = limited.ReadRequest(tr.language, await fetch(tr, file.id), now, zone, seconds)
            # The reader's own limit comes first, since it can say how far it had got.
            return await call_in_child(limited.read_unless_match, request, seconds=seconds + 2)
        except ChildTooSlow:
            return limited.too_slow(tr)
        except ChildFailed as failure:
            # This is how the workbooks' library ends when it is refused memory.
            if failure.status != -signal.SIGABRT:
                raise
            return limited.out_of_memory(tr)
        except Declined as failure:
            return failure

    async def done(
        tx: Transaction, listing: files.Listing | Declined | limited.Found | None
    ) -> None:
        if (sent := await tx.load_or_new(SentFiles, player.id)).waiting[:1] != [file]:
            return
        del sent.waiting[0]
        sent.queue(tx)
        if listing is limited.Found.MATCH:
            await tx.emit(MatchSent(player, file))
            return
        try:
            if file.picture and isinstance(listing, files.Unusable):
                raise _as_photo(tr)
            if not isinstance(listing, files.Listing):
                raise listing or Declined(apology(tr))
            upload = Upload(
                id=player.id,
                token=secrets.token_urlsafe(6),
                file=file.name,
                entries=listing.entries,
                whole=listing.whole,
                problems=listing.problems,
                past=listing.past,
                zone=zone.key,
            )
            await tell(
                tx, player.id, FileRead(upload, await preview(Caller(tx, player, tx.now), upload))
            )
        except Declined as refusal:
            await tell(tx, player.id, FileRefused(str(refusal)))

    return Task(read, done)


def _as_photo(tr: Translator) -> Declined:
    return tr.refusal("Send a picture as a photo, not as a file.")


async def preview(caller: Caller, upload: Upload) -> Comparison:
    """Compare, and keep the upload with a mark of what its organiser is about to be shown."""
    upload.shown = _digest(comparison := await compare(caller, upload))
    caller.tx.save(upload, _KEEP)
    return comparison


async def apply(caller: Caller, token: str) -> bool:
    """Import a file. False if that would not do what was previewed, and then nothing changes."""
    tx, upload = caller.tx, await find_upload(caller, token)
    comparison = await compare(caller, upload)
    asks = comparison.questions or any(each.pressing for each in comparison.gaps)
    if asks or upload.shown not in ("", _digest(comparison)):
        return False
    async with schedule_changes.revising(tx) as revision:
        tx.save(await _import(revision, comparison, upload), last_import.KEEP)
    tx.delete(upload)
    return True


async def _import(revision: Revision, comparison: Comparison, upload: Upload) -> LastImport:
    tx, done = revision.tx, LastImport(id="club", token=upload.token, file=upload.file)

    def note(event: ClubEvent, before: Details, **flags: bool) -> None:
        change = ImportedChange(
            event=event.id, before=before, after=event.details, source=event.source, **flags
        )
        done.changes.append(change)

    series: dict[str | None, str | None] = {}
    for entry, event in comparison.paired:
        before, reinstated = event.details, event.dropped
        revision.change(event, comparison.changes(entry, event))
        if reinstated:
            revision.reinstate(event)
        note(event, before, reinstated=reinstated)
        if entry.series and event.series:
            # The further dates of a series that was made in the bot join it.
            series[entry.series] = event.series
    added = [
        (e, revision.add(comparison.as_added(e), series.get(e.series, e.series)))
        for e in comparison.new
    ]
    done.added = [event.id for _, event in added]
    for entry, event in comparison.paired + added:
        event.source = diff.source_after(entry, event, upload.file, comparison.zone)
        events.save(tx, event)
    for event in comparison.gone:
        event.dropped = True
        revision.cancel(event)
        note(event, event.details, cancelled=True)
    return done


async def compare(caller: Caller, upload: Upload) -> Comparison:
    """What importing the file would change now."""
    tx, tr, zone = caller.tx, caller.tr, await home_zone(caller.tx)
    listed = await events.upcoming(tx)
    if upload.zone not in ("", zone.key):
        raise tr.refusal("The club's time zone has changed since. Send the file again.")
    venues = await load_venues(tx)
    comparison = diff.compare(
        upload.entries, upload.whole, upload.file, listed, zone, upload.answers, venues, tx.now
    )
    if comparison.new and len(listed) + len(comparison.new) > MOST_DATES:
        raise tr.refusal("The schedule holds at most {n} dates.", n=MOST_DATES)
    return comparison


def _digest(comparison: Comparison) -> str:
    """A mark of what an import would do, by which it is known to be what was previewed."""
    changed = [(event.id, comparison.changes(entry, event)) for entry, event in comparison.changed]
    new = [*map(comparison.as_added, comparison.new)]
    effect = new, changed, [each.id for each in comparison.gone]
    return blake2b(to_json(effect), digest_size=8).hexdigest()


async def find_upload(caller: Caller, token: str) -> Upload:
    caller.require_organiser()
    upload = await caller.tx.load(Upload, caller.player.id)
    if upload is None or upload.token != token:
        raise caller.tr.refusal(
            "That preview is already imported or closed. If /schedule lacks its dates, send the "
            "file again."
        )
    return upload
