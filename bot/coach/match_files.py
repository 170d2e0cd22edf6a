"""A `.mat` file sent for review. It is fetched and read away from the inbox."""

from hashlib import blake2b

from bot.child_process import ChildTooSlow, Pool
from bot.coach import match_reading, own_errors
from bot.coach.review_jobs import show_progress, start_review
from bot.coach.reviewed_match import FILE_PREFIX, SentMatch, entries_to_review, no_such_file
from bot.coach.reviews import KEEP, Review, ReviewQueue
from bot.engines import require_engine
from bot.errors import Declined
from bot.locales import Translator
from bot.matches import fair_play
from bot.storage import Job, Task, Transaction
from bot.text import apology, shortened
from bot.users import Caller, Player, data_index, tell
from bot.users.sent_files import Fetch, FileRefused, SentFile
from rules import Seat
from rules.mat_reader import LONGEST_MATCH, MOST_ENTRIES, BadMatchFile, Fault, MatchFile

OTHER_FORMATS = (".sgf", ".xg", ".xgp", ".gam", ".bgf")

_LARGEST_KB = 200
_MOST_WAITING = 3


async def receive(caller: Caller, file: SentFile) -> None:
    tx, tr, player = caller.tx, caller.tr, caller.player
    if file.name.lower().endswith(OTHER_FORMATS):
        raise tr.refusal("I read matches in the .mat format. Export it as that, and send it.")
    if file.size > _LARGEST_KB * 1000:
        raise tr.refusal("That is too large for a match: the limit is {n} KB.", n=_LARGEST_KB)
    await fair_play.require_allowed(caller)
    unread = sum(not each.text for each in await data_index.find(tx, player.id, SentMatch))
    if unread + len((await tx.load_or_new(ReviewQueue, player.id)).matches) >= _MOST_WAITING:
        raise tr.refusal("I am still reviewing your earlier matches. Send it after those.")
    mark = blake2b(f"{player.id}:{file.content_id}".encode(), digest_size=8).hexdigest()
    sent = await tx.load(SentMatch, FILE_PREFIX + mark) or SentMatch(
        id=FILE_PREFIX + mark, sender=player.id, file_id=file.id
    )
    tx.save(sent, KEEP)
    data_index.note(tx, player.id, sent)
    Job.MATCH_FILE.post(tx, sent.id)


async def claim_side(caller: Caller, match_id: str, seat: Seat | None) -> None:
    """Say which side of a sent match was one's own, so that it counts for one's error rate and
    blunders. None takes that back, even once the file itself is gone."""
    tx, me = caller.tx, caller.player
    sent = await tx.load(SentMatch, match_id)
    if not (seat or sent) and await own_errors.drop_file(tx, me.id, match_id):
        return
    if not (sent and sent.text and sent.sender == me.id):
        raise no_such_file(caller.tr)
    if seat is sent.claimed:
        return
    entries = await entries_to_review(tx, match_id)
    if seat and await own_errors.was_played_here(tx, me.id, entries):
        raise caller.tr.refusal("You played that match here, so it counts already.")
    await own_errors.drop_file(tx, me.id, match_id)
    sent.claimed = seat
    tx.save(sent, KEEP)
    data_index.note(tx, me.id, sent)
    if (review := await tx.load(Review, match_id)) and review.finished:
        await own_errors.note_review(tx, review, entries)


async def forget(tx: Transaction, player_id: int) -> None:
    for sent in await data_index.find(tx, player_id, SentMatch):
        tx.delete(sent)
        tx.erase(Review, sent.id)


async def plan_reading(fetch: Fetch, tx: Transaction, file_id: str) -> Task | None:
    sent = await tx.load(SentMatch, file_id)
    if not (sent and (sender := await tx.load(Player, sent.sender))):
        return None
    tr = sender.tr

    async def read(_: Pool) -> MatchFile | FileRefused:
        try:
            sent.text = await match_reading.read_file(await fetch(tr, sent.file_id))
            return await sent.read()
        except Declined as failure:
            return FileRefused(str(failure))
        except BadMatchFile as bad:
            quote = shortened(" ".join(bad.text.split()), 90)
            return FileRefused(_fault_text(tr, bad), bad.line, quote)
        except ChildTooSlow:
            slow = tr(
                "Reading the file took over {n} s, so I stopped. Send fewer games at a time.",
                n=match_reading.READING_SECONDS,
            )
            return FileRefused(slow)

    async def done(tx: Transaction, file: MatchFile | FileRefused | None) -> None:
        if (stored := await tx.load(SentMatch, sent.id)) is None:
            return
        sent.claimed = stored.claimed or await own_errors.counted_side(tx, sender.id, sent.id)
        if isinstance(file, MatchFile):
            try:
                require_engine(tr, file.variant)
                await fair_play.require_allowed(Caller(tx, sender, tx.now))
            except Declined as refusal:
                file = FileRefused(str(refusal))
            else:
                tx.save(sent, KEEP)
                await start_review(tx, sender.id, sent.id, sum(map(len, file.games)))
                await show_progress(tx, sender.id, sent.id)
                return
        tx.delete(sent)
        await tell(tx, sender.id, file or FileRefused(apology(tr)))

    return Task(read, done)


def _fault_text(tr: Translator, bad: BadMatchFile) -> str:
    return {
        Fault.NO_MATCH: tr("I found no match in that file. Export it as .mat, and send it again."),
        Fault.UNREADABLE: tr("I cannot read it."),
        Fault.OTHER_GAME: tr("I review only long nardy, short nardy and sprint."),
        Fault.ILLEGAL_PLAY: tr("That is no legal move with those dice."),
        Fault.OUT_OF_TURN: tr("A move is out of turn, or one before it is missing."),
        Fault.ILLEGAL_DOUBLE: tr("That double is not allowed here."),
        Fault.WRONG_SCORE: tr("At that score the match is already over."),
        Fault.TOO_LONG: tr(
            "The match is too long: the limits are {points} points and {moves} moves.",
            points=LONGEST_MATCH,
            moves=MOST_ENTRIES,
        ),
    }[bad.fault]
