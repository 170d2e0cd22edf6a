"""A `.mat` file sent for review. It is fetched and read away from the inbox."""

from hashlib import blake2b

from aiogram import Bot
from aiogram.types import Document

from bot.chat.navigation import menu_button
from bot.chat.sent_files import fetch_file
from bot.chat.visit import Declined, Visit
from bot.child_process import ChildTooSlow
from bot.computer import match_reading
from bot.computer.review_jobs import start_review
from bot.computer.reviewed_match import FILE_PREFIX, SentMatch
from bot.computer.reviews import KEEP, Review, ReviewQueue
from bot.locales import Translator
from bot.matches import fair_play
from bot.play.engine_check import require_engine
from bot.settings import Settings
from bot.storage.job_queues import JobLoop
from bot.storage.places import Place
from bot.storage.store import Store, Transaction
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen, keyboard
from bot.text import lines, plain, shortened
from bot.timekeeping import to_millis
from bot.users import data_index
from bot.users.players import Player
from rules.mat_reader import LONGEST_MATCH, MOST_ENTRIES, BadMatchFile, Fault, MatchFile

QUEUE = "jobs:matchfile"
OTHER_FORMATS = (".sgf", ".xg", ".xgp", ".gam", ".bgf")

_LARGEST_KB = 200
_MOST_WAITING = 3


async def receive(visit: Visit, document: Document) -> None:
    tx, tr, player = visit.tx, visit.tr, visit.player
    if (document.file_name or "").lower().endswith(OTHER_FORMATS):
        raise Declined(tr("I read matches in the .mat format. Export it as that, and send it."))
    if (document.file_size or 0) > _LARGEST_KB * 1000:
        raise Declined(tr("That is too large for a match: the limit is {n} KB.", n=_LARGEST_KB))
    if why := await fair_play.why_no_analysis(tx, player):
        raise Declined(why)
    unread = sum(not each.text for each in await data_index.find(tx, player.id, SentMatch))
    if unread + len((await tx.load_or_new(ReviewQueue, player.id)).matches) >= _MOST_WAITING:
        raise Declined(tr("I am still reviewing your earlier matches. Send it after those."))
    mark = blake2b(f"{player.id}:{document.file_unique_id}".encode(), digest_size=8).hexdigest()
    sent = await tx.load(SentMatch, FILE_PREFIX + mark) or SentMatch(
        id=FILE_PREFIX + mark, sender=player.id, file_id=document.file_id
    )
    tx.save(sent, KEEP)
    data_index.note(tx, player.id, sent)
    tx.command("ZADD", QUEUE, to_millis(tx.now), sent.id, signal=QUEUE)


async def forget(tx: Transaction, player_id: int) -> None:
    for sent in await data_index.find(tx, player_id, SentMatch):
        tx.delete(sent)
        tx.erase(Review, sent.id)


class MatchFileWorker(JobLoop):
    signal = QUEUE
    capacity = 1

    def __init__(self, store: Store, bot: Bot, settings: Settings) -> None:
        super().__init__(store)
        self._bot, self._settings = bot, settings

    async def run_job(self, queue: str, subject: str) -> None:
        if found := await self.store.transact(lambda tx: _find(tx, subject)):
            sent, outcome = await self._read(found[1].tr, found[0])
            await self.store.transact(lambda tx: _answer(tx, found[1], sent, outcome))

    async def give_up(self, queue: str, subject: str) -> None:
        async def refuse(tx: Transaction) -> None:
            if found := await _find(tx, subject):
                sent, player = found
                apology = player.tr("Something went wrong on our side. Please try again.")
                await _answer(tx, player, sent, apology)

        await self.store.transact(refuse)

    async def _read(self, tr: Translator, sent: SentMatch) -> tuple[SentMatch, MatchFile | str]:
        """The record with its text, and the match or what is wrong, as HTML."""
        try:
            raw = await fetch_file(tr, self._bot, self._settings, sent.file_id)
            sent = sent.model_copy(update={"text": await match_reading.read_file(raw)})
            return sent, await sent.read()
        except Declined as failure:
            return sent, plain(str(failure))
        except BadMatchFile as bad:
            return sent, _fault_text(tr, bad)
        except ChildTooSlow:
            return sent, tr(
                "Reading the file took over {n} s, so I stopped. Send fewer games at a time.",
                n=match_reading.READING_SECONDS,
            )


async def _find(tx: Transaction, subject: str) -> tuple[SentMatch, Player] | None:
    """A job's file and its sender. If either is gone, so is the job."""
    sent = await tx.load(SentMatch, subject)
    if sent and (player := await tx.load(Player, sent.sender)):
        return sent, player
    tx.command("ZREM", QUEUE, subject)
    return None


async def _answer(tx: Transaction, player: Player, sent: SentMatch, file: MatchFile | str) -> None:
    tx.command("ZREM", QUEUE, sent.id)
    if await tx.load(SentMatch, sent.id) is None:
        return
    problem = file if isinstance(file, str) else await _why_not(tx, player, file)
    if problem or isinstance(file, str):
        tx.delete(sent)
        screen = Screen(problem, keyboard([menu_button(player.tr)]))
        TextMessage(place=Place(player.id), screen=screen).post(tx)
        return
    tx.save(sent, KEEP)
    await start_review(tx, player.id, sent.id, sum(map(len, file.games)))


async def _why_not(tx: Transaction, player: Player, file: MatchFile) -> str:
    try:
        require_engine(player.tr, file.variant)
    except Declined as refusal:
        return str(refusal)
    return await fair_play.why_no_analysis(tx, player)


def _fault_text(tr: Translator, bad: BadMatchFile) -> str:
    cause = {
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
    if not bad.line:
        return cause
    quoted = plain(shortened(" ".join(bad.text.split()), 90))
    return lines(tr("Line {n}: <code>{text}</code>", n=bad.line, text=quoted), cause)
