"""Every change to a table, with all that must follow it: log, deadline, redraws and notices."""

import secrets
from datetime import datetime, timedelta
from typing import Self

from bot.play import seating
from bot.play.deadlines import Duty, next_deadline
from bot.play.tables import Board, Closure, Notice, Panel, Sitter, Table, drop_log, log_action
from bot.play.views import board_call, notice_call
from bot.players import Player
from bot.store import Transaction
from bot.telegram import hearing
from bot.telegram.letters import Removal
from bot.telegram.parcels import Delivery, Lane, Parcel
from bot.telegram.places import Place
from bot.telegram.receipts import Fate, Receipt
from bot.timers import Timer
from rules import Action, BySeat, Match, Opened, Ruling, Seat, Terms

STORY_LENGTH = 12
FREE_PAUSES = 8
"""Redraws in one decision that stop the clock. Without a bound, tapping would freeze it."""

_KEEP_UNPLAYED = timedelta(days=7)
_LOOK_AGAIN = timedelta(milliseconds=250)
_RETRY_REJECTED = timedelta(seconds=30)


def new_seed() -> str:
    return secrets.token_hex(32)


class Referee:
    def __init__(self, tx: Transaction, table: Table) -> None:
        self.tx = tx
        self.table = table

    @classmethod
    async def open(cls, tx: Transaction, terms: Terms, white: Player, black: Player) -> Self:
        table = Table(
            id=secrets.token_urlsafe(6),
            match=Match.new(terms, new_seed()),
            sitters=BySeat(Sitter(white.id, white.name), Sitter(black.id, black.name)),
            boards=[
                Board(place=Place(white.id), seat=Seat.WHITE),
                Board(place=Place(black.id), seat=Seat.BLACK),
            ],
            opened_at=tx.now,
        )
        await seating.sit_down(tx, table)
        referee = cls(tx, table)
        referee.redraw(*table.boards)
        return referee

    @classmethod
    async def at(cls, tx: Transaction, table_id: str) -> Self | None:
        """The table, with any time that an outage took already given back."""
        if (table := await tx.load(Table, table_id)) is None:
            return None
        referee = cls(tx, table)
        running_since = table.match.clock.started or table.waiting_since
        if table.live and running_since and await hearing.outage_since(tx, running_since):
            await referee.apply(Ruling.RESTORE_CLOCK, tx.now)
            table.cue += 1
            table.waiting_since, table.restored = None, table.match.actor is not None
            referee.clear_notices()
            referee.redraw(*table.boards)
        return referee

    async def apply(self, action: Action, at: datetime) -> None:
        table, before = self.table, self.table.match
        match = table.match = before.apply(action, at)
        log_action(self.tx, table, action, at)
        if match.decision != before.decision:
            table.cue += 1
            table.draft, table.pauses, table.waiting_since, table.restored = (), 0, None, False
            earlier = () if match.events and isinstance(match.events[0], Opened) else table.story
            table.story = (earlier + match.events)[-STORY_LENGTH:]
            # The opponent learns the dice along with the play, which saves an edit.
            just_rolled = match.actor is before.actor and not match.events
            boards = [table.board_of(match.actor)] if match.actor and just_rolled else table.boards
            for board in boards:
                board.panel = Panel.PLAY
            if not just_rolled:
                self.clear_notices()
            self.redraw(*boards)
            if match.result:
                await seating.stand_up(self.tx, table)
        elif match.ready != before.ready:
            self.redraw(*table.boards)
        self.save()

    async def refresh(self, board: Board, at: datetime) -> None:
        """Redraw within a decision. The player on turn is not charged for the wait."""
        table = self.table
        if table.awaits(board) and table.pauses < FREE_PAUSES:
            table.pauses += 1
            table.cue += 1
            await self.apply(Ruling.PAUSE_CLOCK, at)
        self.redraw(board)

    async def close(self, closure: Closure) -> None:
        self.table.closure = closure
        drop_log(self.tx, self.table)
        await seating.stand_up(self.tx, self.table)
        self.redraw(*self.table.boards)

    def repost(self, board: Board) -> None:
        """The clock runs on: the old board works until the new one is there."""
        board.reposts += 1
        board.panel = Panel.PLAY
        self.redraw(board)

    def redraw(self, *boards: Board) -> None:
        for board in boards:
            StaleBoard(place=board.place, table=self.table.id).post(self.tx)
        self.save()

    def notify(self, board: Board, notice: Notice) -> None:
        self._remove_notice(board)
        board.notice = notice
        DueNotice(place=board.place, table=self.table.id).post(self.tx)
        self.save()

    def clear_notices(self) -> None:
        for board in self.table.boards:
            self._remove_notice(board)

    def save(self) -> None:
        self.tx.save(self.table, _KEEP_UNPLAYED if self.table.closure else None)
        deadline = next_deadline(self.table)
        DEADLINE.set(self.tx, self.table.id, deadline.at if deadline else None)

    async def note_shown(self, board: Board, cue: int) -> None:
        """Time runs from the moment when Telegram accepts the board that asks the question."""
        table, match = self.table, self.table.match
        if not table.live or cue != table.cue or board.shown == cue:
            return
        if table.awaits(board):
            board.shown = cue
            await self.apply(Ruling.START_CLOCK, self.tx.now)
        elif match.actor is None:
            board.shown = cue
            if all(each.shown == cue for each in table.boards):
                table.waiting_since = self.tx.now
            self.save()

    async def check_deadline(self) -> None:
        table, now = self.table, self.tx.now
        if (deadline := next_deadline(table)) is None:
            return
        if deadline.at > now:
            DEADLINE.set(self.tx, table.id, deadline.at)
        elif deadline.duty is Duty.WARN and table.match.actor:
            self.notify(table.board_of(table.match.actor), Notice.HURRY)
        elif not await hearing.caught_up(self.tx, deadline.at):
            DEADLINE.set(self.tx, table.id, now + _LOOK_AGAIN)
        elif deadline.duty is Duty.FLAG:
            await self.apply(Ruling.FLAG, now)
        elif table.begun:
            await self.apply(Ruling.NEXT_GAME, now)
        else:
            await self.close(Closure.NOT_READY)

    def _remove_notice(self, board: Board) -> None:
        if board.notice_id:
            Removal(place=board.place, message_id=board.notice_id).post(self.tx)
        board.notice = board.notice_id = None


class _TableParcel(Parcel):
    lane = Lane.CLOCK

    table: str

    @property
    def subject(self) -> str:
        return self.table

    async def _find(self, tx: Transaction) -> tuple[Table, Board] | None:
        table = await tx.load(Table, self.table)
        board = table.board_at(self.place) if table else None
        return (table, board) if table and board else None


class StaleBoard(_TableParcel):
    """Drawn from the newest state when its turn comes."""

    kind = "board"

    async def prepare(self, tx: Transaction) -> Delivery | None:
        if (found := await self._find(tx)) is None:
            return None
        table, board = found
        editing = board.message_id if board.reposted == board.reposts else None
        cue, reposts = table.cue, board.reposts

        async def settle(tx: Transaction, receipt: Receipt) -> None:
            if (found := await self._find(tx)) is None:
                return
            referee, board = Referee(tx, found[0]), found[1]
            if editing and receipt.fate in (Fate.GONE, Fate.REJECTED):
                referee.repost(board)
                return
            if receipt.fate is Fate.REJECTED:
                REDRAW.set(tx, self.table, tx.now + _RETRY_REJECTED)
                return
            if receipt.message_id and not editing:
                if board.message_id:
                    Removal(place=board.place, message_id=board.message_id).post(tx)
                board.message_id, board.reposted = receipt.message_id, reposts
                referee.save()
            # A player who has blocked the bot is charged as if they had seen it.
            await referee.note_shown(board, cue)

        return Delivery(await board_call(tx, table, board, editing), settle)


class DueNotice(_TableParcel):
    kind = "notice"

    async def prepare(self, tx: Transaction) -> Delivery | None:
        if (found := await self._find(tx)) is None:
            return None
        table, board = found
        if (notice := board.notice) is None or board.notice_id:
            return None

        async def settle(tx: Transaction, receipt: Receipt) -> None:
            found = await self._find(tx)
            if found and found[1].notice is notice and not found[1].notice_id:
                found[1].notice_id = receipt.message_id
                Referee(tx, found[0]).save()
            elif receipt.message_id:
                Removal(place=self.place, message_id=receipt.message_id).post(tx)

        return Delivery(await notice_call(tx, table, board), settle)


async def _check_deadline(tx: Transaction, table_id: str) -> None:
    if referee := await Referee.at(tx, table_id):
        await referee.check_deadline()


async def _redraw(tx: Transaction, table_id: str) -> None:
    if (referee := await Referee.at(tx, table_id)) and referee.table.live:
        referee.redraw(*referee.table.boards)


async def recheck_tables(tx: Transaction) -> None:
    """After an outage: have every running clock looked at, and so restored, at once."""
    for table_id in await seating.timed_tables(tx):
        DEADLINE.set(tx, table_id, tx.now - _LOOK_AGAIN)


DEADLINE = Timer("table", _check_deadline)
REDRAW = Timer("redraw", _redraw)
