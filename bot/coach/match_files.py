"""A match file sent for review, in the chat or on the site. A job fetches and reads it."""

from base64 import b64decode, b64encode
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from hashlib import blake2b

from bot.child_process import ChildTooSlow, Pool
from bot.coach import match_reading, own_errors
from bot.coach.match_faults import fault_text
from bot.coach.review_jobs import show_progress, start_review
from bot.coach.reviewed_match import (
    FILE_PREFIX,
    SentMatch,
    entries_to_review,
    names_in,
    no_such_file,
    own_file,
)
from bot.coach.reviews import KEEP, Review, ReviewQueue
from bot.engines import require_engine
from bot.errors import Declined
from bot.locales import Translator
from bot.matches import fair_play
from bot.storage import Job, Task, Transaction
from bot.text import apology, shortened
from bot.users import Caller, Notice, Player, data_index, tell
from bot.users.names import legible
from bot.users.sent_files import LARGEST_SENT, Fetch, FileRefused, MatchSent, SentFile
from rules import Seat
from rules.recorded_match import BadMatchFile, Fault, MatchFile

_MOST_WAITING = 3
_LONGEST_TITLE = 60
_KEEP_UNREAD = timedelta(days=1)


@dataclass(frozen=True)
class NoMatchFound(Notice):
    """A file that was sent in the chat is something else."""

    name: str


async def receive(caller: Caller, file: SentFile, *, quietly: bool = False) -> None:
    """Take a file from the chat. `quietly` leaves it unanswered if it is no match."""
    sent = await _admit(caller, file.name, file.size, file.content_id.encode())
    sent.file_id, sent.quiet = file.id, quietly
    Job.MATCH_FILE.post(caller.tx, sent.id)


async def take_over(tx: Transaction, found: MatchSent) -> None:
    """Take a file that was first tried as a schedule."""
    try:
        await receive(Caller(tx, found.sender, tx.now), found.file)
    except Declined as refusal:
        await tell(tx, found.sender.id, FileRefused(str(refusal)))


async def upload(caller: Caller, name: str, content: bytes) -> str:
    """Take a file from the site, and give its id. Nothing about it goes to the chat."""
    caller.require_account()
    await fair_play.require_allowed(caller)
    sent, seconds = await _admit(caller, name, len(content), content), _KEEP_UNREAD.total_seconds()
    caller.tx.command("SET", _upload_key(sent.id), b64encode(content).decode(), "EX", int(seconds))
    Job.MATCH_UPLOAD.post(caller.tx, sent.id)
    return sent.id


async def recent(caller: Caller) -> list[SentMatch]:
    """The caller's files that are read or waiting to be, the latest first."""
    kept = await data_index.find(caller.tx, caller.player.id, SentMatch)
    return [each for each in reversed(kept) if each.text or (each.unread and not each.file_id)]


async def claim_side(caller: Caller, match_id: str, seat: Seat | None) -> None:
    """Say which side of a sent match was one's own, so that it counts for one's error rate and
    blunders. None takes that back, even once the file itself is gone."""
    tx, me = caller.tx, caller.player
    gone = await tx.load(SentMatch, match_id) is None
    if gone and seat is None and await own_errors.drop_file(tx, me.id, match_id):
        return
    if not (sent := await own_file(tx, me, match_id)).text:
        raise no_such_file(caller.tr)
    if seat is sent.claimed:
        return
    entries = await entries_to_review(tx, match_id)
    if seat and await own_errors.was_played_here(tx, me.id, entries):
        raise caller.tr.refusal("You played that match here, so it counts already.")
    await own_errors.drop_file(tx, me.id, match_id)
    sent.claim(tx, seat)
    if (review := await tx.load(Review, match_id)) and review.finished:
        await own_errors.note_review(tx, review, entries)


async def forget(tx: Transaction, player_id: int) -> None:
    for sent in await data_index.find(tx, player_id, SentMatch):
        tx.delete(sent)
        tx.erase(Review, sent.id)
        tx.command("DEL", _upload_key(sent.id))


async def plan_reading(fetch: Fetch, tx: Transaction, match_id: str) -> Task | None:
    return await _plan(tx, match_id, lambda tr, sent: fetch(tr, sent.file_id))


async def plan_upload(tx: Transaction, match_id: str) -> Task | None:
    stored = await tx.fetch("GET", _upload_key(match_id))

    async def content(tr: Translator, _: SentMatch) -> bytes:
        if stored is None:
            raise no_such_file(tr)
        return b64decode(stored)

    return await _plan(tx, match_id, content)


def too_large_text(tr: Translator) -> str:
    return tr("That is too large for a match: the limit is {n} MB.", n=LARGEST_SENT // 1_000_000)


async def _admit(caller: Caller, name: str, size: int, content_mark: bytes) -> SentMatch:
    """The record of a file within the limits. The same file from the same person has one."""
    tx, tr, player = caller.tx, caller.tr, caller.player
    if size > LARGEST_SENT:
        raise Declined(too_large_text(tr))
    match_id = FILE_PREFIX + blake2b(b"%d " % player.id + content_mark, digest_size=8).hexdigest()
    waiting = {each.id for each in await data_index.find(tx, player.id, SentMatch) if each.unread}
    waiting |= {*(await tx.load_or_new(ReviewQueue, player.id)).matches}
    if len(waiting - {match_id}) >= _MOST_WAITING:
        raise tr.refusal("I am still reviewing your earlier matches. Send it after those.")
    sent = await tx.load(SentMatch, match_id) or SentMatch(id=match_id, sender=player.id)
    sent.at, sent.refusal = caller.at, None
    sent.name = sent.name if sent.text else legible(name)[-_LONGEST_TITLE:]
    tx.save(sent, KEEP if sent.text else _KEEP_UNREAD)
    data_index.note(tx, player.id, sent)
    return sent


async def _plan(
    tx: Transaction, match_id: str, content: Callable[[Translator, SentMatch], Awaitable[bytes]]
) -> Task | None:
    sent = await tx.load(SentMatch, match_id)
    if not (sent and (sender := await tx.load(Player, sent.sender))):
        return None
    tr = sender.tr

    async def read(_: Pool) -> tuple[str, MatchFile] | Notice:
        try:
            text = await match_reading.read_file(await content(tr, sent))
            return text, await match_reading.match_in(text)
        except Declined as failure:
            return FileRefused(str(failure))
        except BadMatchFile as bad:
            if bad.fault is Fault.NO_MATCH and sent.file_id:
                return NoMatchFound(sent.name)
            quote = shortened(" ".join(bad.text.split()), 90)
            return FileRefused(fault_text(tr, bad.fault), bad.line, quote)
        except ChildTooSlow:
            slow = tr(
                "Reading the file took over {n} s, so I stopped. Send fewer games at a time.",
                n=match_reading.READING_SECONDS,
            )
            return FileRefused(slow)

    async def done(tx: Transaction, outcome: tuple[str, MatchFile] | Notice | None) -> None:
        tx.command("DEL", _upload_key(match_id))
        if (sent := await tx.load(SentMatch, match_id)) is None:
            return
        if not isinstance(outcome, tuple):
            await _refuse(tx, sent, outcome or FileRefused(apology(tr)))
            return
        try:
            await _review(Caller(tx, sender, tx.now), sent, *outcome)
        except Declined as refusal:
            await _refuse(tx, sent, FileRefused(str(refusal)))

    return Task(read, done)


async def _review(sender: Caller, sent: SentMatch, text: str, file: MatchFile) -> None:
    tx, tr = sender.tx, sender.tr
    require_engine(tr, file.variant)
    await fair_play.require_allowed(sender)
    sent.text, sent.name = text, " – ".join(names_in(tr, file).values())
    sent.claimed = sent.claimed or await own_errors.counted_side(tx, sent.sender, sent.id)
    tx.save(sent, KEEP)
    await start_review(tx, sent.sender, sent.id, sum(map(len, file.games)))
    if sent.file_id:
        await show_progress(tx, sent.sender, sent.id)


async def _refuse(tx: Transaction, sent: SentMatch, why: Notice) -> None:
    """A file that was read before stays as it was."""
    if sent.file_id:
        if not sent.text:
            tx.delete(sent)
        if not (sent.quiet and isinstance(why, NoMatchFound)):
            await tell(tx, sent.sender, why)
    elif isinstance(why, FileRefused) and not sent.text:
        sent.refusal = why
        tx.save(sent, _KEEP_UNREAD)


def _upload_key(match_id: str) -> str:
    """A file from the site, in Base64, until it has been read."""
    return f"matchupload:{match_id}"
