"""A press on a board: checked for seat, decision and legality, then handed to the referee."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum
from typing import TypeVar

from bot.chat.visit import Declined, Visit
from bot.chat.vocabulary import span_text
from bot.locales import Translator
from bot.matches.referee import Referee
from bot.matches.table import AbortReason, BoardMessage, Panel, Table
from bot.play import choices, relocation
from bot.play.presses import ANSWERS, BoardAction, TablePress
from bot.play.rematches import offer_rematch
from rules import (
    Call,
    Ending,
    IllegalPlay,
    Move,
    NotYourTurn,
    OutOfPlace,
    Phase,
    Refusal,
    ResignGame,
    Say,
    Seat,
    WinKind,
)

E = TypeVar("E", bound=Enum)

_IN_MENU = (BoardAction.AUTO_ROLL, BoardAction.RESIGN, BoardAction.CONFIRM_RESIGN)


async def press_board(visit: Visit, press: TablePress) -> None:
    tr = visit.tr
    if (referee := await Referee.at(visit.tx, press.table)) is None:
        raise Declined(tr("That match is no longer here. Start a new one from /start."))
    table = referee.table
    if (seat := table.seat_of(visit.player.id)) is None:
        raise Declined(tr("Only the two players can press here."))
    if not (visit.place.private or table.shared):
        visit.toast, visit.jump = tr("The board is in your private chat with me."), table.link
        return
    if press.act is BoardAction.REMATCH and table.match.result:
        await offer_rematch(visit, referee, seat)
        return
    if not table.live:
        raise Declined(tr("This match is over."))
    referee.note_press(seat, visit.at)
    try:
        await _PressHandler(visit, referee, seat, table.board_of(seat)).press(press)
    except NotYourTurn:
        raise Declined(tr("It is not your turn.")) from None
    except IllegalPlay:
        raise Declined(tr("That move is not legal.")) from None
    except Refusal:
        raise Declined(tr("The game has moved on since that button.")) from None
    if table.match.result and table.match.result.ending is Ending.TIME:
        visit.toast = tr("Time is up")


@dataclass(frozen=True)
class _PressHandler:
    """One of the two players, at their board."""

    visit: Visit
    referee: Referee
    seat: Seat
    board: BoardMessage

    @property
    def table(self) -> Table:
        return self.referee.table

    async def press(self, press: TablePress) -> None:
        # The menu stays valid while the opponent rolls, which does not redraw this board.
        if press.act in ANSWERS:
            if press.decision != self.table.match.decision or self.table.adjournment:
                raise OutOfPlace
        elif press.act in _IN_MENU and self.board.opener is self.seat.other:
            raise Declined(self.visit.tr("That menu is your opponent's. Back closes it."))
        match press.act:
            case BoardAction.SAY if (
                press.choice == Call.READY and self.table.match.ready[self.seat]
            ):
                raise Declined(self.visit.tr("Waiting for your opponent."))
            case BoardAction.SAY if press.choice != Call.RESIGN_MATCH:
                call = _read(Call, press.choice)
                await self.referee.apply(Say(self.seat, call), self.visit.at)
            case BoardAction.DRAFT | BoardAction.MOVE:
                await self._move(press)
            case BoardAction.CLOCK:
                self.visit.toast = _clock_toast(self.visit.tr, self.table, self.visit.at)
            case BoardAction.PANEL if press.choice != Panel.RESIGN and self.table.begun:
                await self._open(_read(Panel, press.choice), None)
            case BoardAction.RESIGN if self.board.panel is Panel.MENU:
                await self._open(Panel.RESIGN, self._resignation(press))
            case BoardAction.CONFIRM_RESIGN if self.board.panel is Panel.RESIGN:
                await self._resign(self._resignation(press))
            case BoardAction.AUTO_ROLL if (
                self.board.panel is Panel.MENU and not self.table.adjournment
            ):
                await self._set_auto_roll(press.choice == "on")
            case BoardAction.RESUME:
                await relocation.resume(self.visit, self.referee, self.seat)
            case BoardAction.LEAVE if not self.table.begun:
                await self.referee.close(AbortReason.CANCELLED)
            case _:
                raise OutOfPlace

    async def _move(self, press: TablePress) -> None:
        match = self.table.match
        if match.actor is not self.seat:
            raise NotYourTurn
        if match.phase is not Phase.MOVE:
            raise OutOfPlace
        steps = choices.decode(match.game.legal, press.choice)
        if press.act is BoardAction.MOVE:
            await self.referee.apply(Move(self.seat, steps), self.visit.at)
        elif steps == self.table.draft:
            raise OutOfPlace
        else:
            self.table.draft = steps
            await self.referee.refresh(self.board, self.seat, self.visit.at)

    async def _open(self, panel: Panel, resigning: WinKind | None) -> None:
        if panel is self.board.panel:
            raise OutOfPlace
        self.board.panel, self.board.opener, self.board.resigning = panel, self.seat, resigning
        await self.referee.refresh(self.board, self.seat, self.visit.at)

    async def _set_auto_roll(self, on: bool) -> None:
        tr = self.visit.tr
        self.table.auto_roll = self.table.auto_roll.set(self.seat, on)
        if on:
            self.visit.toast = tr("I will roll for you. To double, switch this off under More.")
        await self._open(Panel.PLAY, None)
        await self.referee.roll_unasked(self.visit.at)

    def _resignation(self, press: TablePress) -> WinKind | None:
        if not press.choice:
            return None
        if self.table.adjournment:
            raise OutOfPlace
        for kind in self.table.match.game.resignations(self.seat):
            if str(kind) == press.choice:
                return kind
        raise OutOfPlace

    async def _resign(self, kind: WinKind | None) -> None:
        if kind is not self.board.resigning:
            raise OutOfPlace
        action = ResignGame(self.seat, kind) if kind else Say(self.seat, Call.RESIGN_MATCH)
        await self.referee.apply(action, self.visit.at)


def _read(options: type[E], text: str) -> E:
    try:
        return options(text)
    except ValueError:
        raise OutOfPlace from None


def _clock_toast(tr: Translator, table: Table, now: datetime) -> str:
    clock = table.match.clock
    if not table.timed:
        return tr("Time left for this turn: {time}", time=span_text(tr, clock.delay_left(now)))
    lines = [f"{table.sitters[s].name}: {_tenths(clock.bank_left(s, now))}" for s in Seat]
    if clock.seat and (delay := clock.delay_left(now)):
        lines.append(tr("free time this turn: {time}", time=_tenths(delay)))
    return " · ".join(lines)


def _tenths(span: timedelta) -> str:
    minutes, tenths = divmod(span // timedelta(milliseconds=100), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
