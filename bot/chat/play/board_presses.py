"""A press on a board. It becomes an action in the match, or opens one of the board's own menus."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum
from typing import TypeVar

from bot.chat import Visit
from bot.chat.history.handlers import open_match
from bot.chat.history.presses import MatchAction
from bot.chat.play import tips
from bot.chat.play.board_delivery import keep_row_clear, redraw
from bot.chat.play.lobby import invite_messages
from bot.chat.play.presses import ACCEPTING, BoardAction, TablePress
from bot.chat.play.table_listener import adapt_new_board
from bot.locales import Translator
from bot.matches import actions, step_codes
from bot.matches.actions import AutoRoll, PlayerAction, Request, Resign, Steps
from bot.matches.board_message import BoardMessage, Panel
from bot.matches.lobby.rematches import offer_rematch
from bot.matches.on_page import leave_page
from bot.matches.referee import Referee
from bot.matches.table import AbortReason, Table, save_table
from bot.wording.refusals import declining
from bot.wording.terms import span_text
from rules import Call, Ending, MatchOver, OutOfPlace, Seat, WinKind

E = TypeVar("E", bound=Enum)

_IN_MENU = (BoardAction.AUTO_ROLL, BoardAction.RESIGN, BoardAction.CONFIRM_RESIGN)


async def press_board(visit: Visit, press: TablePress) -> None:
    tr = visit.tr
    with declining(tr):
        if press.action is BoardAction.CLOCK and await _tell_spectator_the_time(visit, press.table):
            return
        referee, seat = await actions.find_seat(visit.tx, press.table, visit.player.id)
        table, earlier = referee.table, referee.table.draft
        if not table.has_board(seat):
            raise visit.stale_button()
        if not (visit.place.private or table.shared):
            visit.jump = table.link
            return
        if press.action is BoardAction.REMATCH and table.match.result:
            await _rematch(visit, table, accepting=press.choice == ACCEPTING)
        elif not table.live:
            raise MatchOver
        elif table.pages[seat] and press.decision != table.match.decision:
            await leave_page(referee, seat)
            visit.toast = tr("The game has moved on since that button.")
        else:
            await leave_page(referee, seat)
            await _PressHandler(visit, referee, seat, table.board_of(seat)).press(press)
            if table.match.result and table.match.result.ending is Ending.TIME:
                visit.toast = tr("Time is up")
        if len(table.draft) > len(earlier) and table.match.game.legal.next_steps(table.draft):
            table.board_of(seat).stepped_row = visit.pressed_row
        elif _changes_the_keyboard(table, press):
            keep_row_clear(visit.tx, table, seat, visit.pressed_row)


async def cancel_as_admin(visit: Visit, table_id: str) -> bool:
    """Call off a match on a group's board for an admin. False if this is no such case."""
    referee = await Referee.at(visit.tx, table_id)
    if referee is None or (table := referee.table).seat_of(visit.player.id):
        return False
    if table.begun or table.owner or not (table.live and table.board_at(visit.place)):
        return False
    if not visit.is_admin():
        raise visit.tr.refusal("Only the two players or an admin can call this match off.")
    await referee.close(AbortReason.CANCELLED)
    return True


async def turn_finished_board(visit: Visit, press: TablePress) -> None:
    """Open or close a finished board's More. Once its table is gone, the history has the match."""
    table = await visit.tx.load(Table, press.table)
    if not (table and table.match.result and (board := table.board_at(visit.place))):
        await open_match(visit, MatchAction.CARD, press.table)
    else:
        board.panel, board.pressed_row = (
            Panel.MENU if press.choice else Panel.PLAY,
            visit.pressed_row,
        )
        redraw(visit.tx, table, board)
        save_table(visit.tx, table)


async def _rematch(visit: Visit, table: Table, *, accepting: bool) -> None:
    if again := await offer_rematch(visit, table.id, accepting=accepting):
        adapt_new_board(visit, again)
        if again.origin and not again.shared:
            visit.send(invite_messages.taken_up(visit.tr, again))
    else:
        visit.toast = visit.tr("You have offered a rematch.")


async def _tell_spectator_the_time(visit: Visit, table_id: str) -> bool:
    referee = await Referee.at(visit.tx, table_id)
    if referee is None or (table := referee.table).seat_of(visit.player.id):
        return False
    if watched := table.live and table.board_at(visit.place) is not None:
        visit.toast = _clock_toast(visit.tr, table, visit.at)
    return watched


def _changes_the_keyboard(table: Table, press: TablePress) -> bool:
    """False if the next screen has the same buttons there."""
    answered = press.decision != table.match.decision
    own_actions = (BoardAction.SAY, BoardAction.RESUME, BoardAction.REMATCH)
    one_of_two = table.shared and press.action in own_actions
    return press.action is not BoardAction.CLOCK and bool(answered or not one_of_two)


@dataclass(frozen=True)
class _PressHandler:
    """Handles a press by one of the two players of a live match."""

    visit: Visit
    referee: Referee
    seat: Seat
    board: BoardMessage

    @property
    def table(self) -> Table:
        return self.referee.table

    async def press(self, press: TablePress) -> None:
        panel = self.board.panel
        if press.action in _IN_MENU and self.board.opener is self.seat.other:
            raise self.visit.tr.refusal("That menu is your opponent's. “Back” closes it.")
        if press.action in (BoardAction.SAY, BoardAction.MOVE):
            tips.note_read(self.visit.tx, self.table, self.seat, self.visit.player)
        match press.action:
            case BoardAction.SAY if press.choice != Call.RESIGN_MATCH:
                await self._act(_read(Call, press.choice), press.decision)
            case BoardAction.MOVE:
                await self._act(Steps(step_codes.parse(press.choice)), press.decision)
            case BoardAction.DRAFT:
                await self._act(Steps(step_codes.parse(press.choice), final=False), press.decision)
                self.board.taps = press.choice
                await self.referee.pause_for_redraw(self.seat, self.visit.at)
            case BoardAction.CLOCK:
                self.referee.note_press(self.seat, self.visit.at)
                self.visit.toast = _clock_toast(self.visit.tr, self.table, self.visit.at)
            case BoardAction.PANEL if press.choice != Panel.RESIGN and self.table.begun:
                await self._open(_read(Panel, press.choice), None)
            case BoardAction.RESIGN if panel is Panel.MENU:
                await self._open(Panel.RESIGN, self._resignation(press))
            case BoardAction.CONFIRM_RESIGN if panel is Panel.RESIGN:
                await self._resign(self._resignation(press))
            case BoardAction.AUTO_ROLL if panel is Panel.MENU:
                await self._set_auto_roll(press.choice == "on")
            case BoardAction.RESUME:
                await self._act(Request.RESUME, press.decision)
            case BoardAction.LEAVE:
                await self._act(Request.CANCEL, press.decision)
            case _:
                raise OutOfPlace

    async def _act(self, action: PlayerAction, decision: int) -> None:
        seated = actions.SeatAtTable(self.referee, self.seat)
        await actions.act_from(seated, action, decision=decision, at=self.visit.at)

    async def _act_from_menu(self, action: PlayerAction) -> None:
        """Act on the present decision, whichever one the button names.

        A menu stays open while the opponent rolls, and any other new decision closes it.
        """
        await self._act(action, self.table.match.decision)

    async def _open(self, panel: Panel, resigning: WinKind | None) -> None:
        if panel is self.board.panel:
            raise OutOfPlace
        self.board.panel, self.board.opener, self.board.resigning = panel, self.seat, resigning
        self.referee.note_press(self.seat, self.visit.at)
        await self.referee.pause_for_redraw(self.seat, self.visit.at)
        redraw(self.visit.tx, self.table, self.board)

    async def _set_auto_roll(self, on: bool) -> None:
        tr = self.visit.tr
        await self._act_from_menu(AutoRoll(on))
        if on:
            self.visit.toast = tr("I will roll for you. To double, switch this off under “More”.")
        if self.board.panel is Panel.MENU:
            await self._open(Panel.PLAY, None)

    def _resignation(self, press: TablePress) -> WinKind | None:
        """The kind of loss that the button offers. None stands for the whole match."""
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
        await self._act_from_menu(Resign(kind) if kind else Call.RESIGN_MATCH)


def _read(options: type[E], text: str) -> E:
    try:
        return options(text)
    except ValueError:
        raise OutOfPlace from None


def _clock_toast(tr: Translator, table: Table, now: datetime) -> str:
    clock = table.match.clock
    if not table.timed:
        return tr("Time left for this turn: {time}", time=span_text(tr, clock.delay_left(now)))
    lines = [f"{table.players[s].name}: {_tenths(clock.bank_left(s, now))}" for s in Seat]
    if clock.seat and (delay := clock.delay_left(now)):
        lines.append(tr("free time this turn: {time}", time=_tenths(delay)))
    return " · ".join(lines)


def _tenths(span: timedelta) -> str:
    minutes, tenths = divmod(span // timedelta(milliseconds=100), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
