"""The buttons behind a board's More: help, phrases, the dice question and resigning."""

from aiogram.types import InlineKeyboardButton

from bot.chat.vocabulary import kind_name, points_text
from bot.matches.board_message import Panel
from bot.play.board_view import BoardView
from bot.play.presses import BoardAction, TablePress
from bot.telegram.screens import Row, Style, blank, button
from rules import Played, Seat


def board_key(
    view: BoardView, label: str, act: BoardAction, choice: str = "", style: Style | None = None
) -> InlineKeyboardButton:
    press = TablePress(table=view.table.id, decision=view.public.decision, act=act, choice=choice)
    return button(label, press, style)


def help_key(view: BoardView) -> InlineKeyboardButton:
    return board_key(view, view.tr("❓ Help"), BoardAction.HELP)


def talk_row(view: BoardView) -> Row:
    opponent = view.table.sitters[view.near.other].id and not view.shared
    return [board_key(view, view.tr("💬 Phrases"), BoardAction.TALK)] if opponent else []


def take_back_row(view: BoardView) -> Row:
    plays = (event for event in view.table.story if isinstance(event, Played))
    if (
        view.table.computer
        and view.acting
        and any(e.seat is view.near and not e.forced for e in plays)
    ):
        return [board_key(view, view.tr("⏪ Replay my move"), BoardAction.TAKE_BACK)]
    return []


def rows(view: BoardView, seat: Seat) -> list[Row]:
    """That player's open menu, or its question."""
    tr, table, game = view.tr, view.table, view.public.game
    kinds = [] if table.adjournment or view.public.terms.length == 1 else game.resignations(seat)
    if view.board.panel is Panel.RESIGN:
        less = kinds and view.board.resigning is None
        only_game = board_key(view, tr("Resign only this game"), BoardAction.PANEL, Panel.MENU)
        return [[_confirm(view)], [only_game] if less else [], [_back(view)]]
    listed: list[Row] = [
        [help_key(view), *talk_row(view), *take_back_row(view)],
        _auto_roll(view, seat),
    ]
    for kind in kinds:
        label = tr("Resign game: {points}", points=points_text(tr, kind * game.stake))
        label += f" ({kind_name(tr, kind)})" * (kind > 1)
        listed.append([board_key(view, label, BoardAction.RESIGN, str(kind))])
    return [*listed, [board_key(view, tr("🏳 Resign match"), BoardAction.RESIGN), _back(view)]]


def one_row(view: BoardView, seat: Seat) -> Row:
    """The menu of a player who is not on turn, squeezed in beside the other's buttons."""
    tr = view.tr
    if view.board.panel is Panel.RESIGN:
        return [_confirm(view), blank(), _back(view)]
    worst = str(view.public.game.worst_loss(seat))
    return [
        _back(view),
        board_key(view, tr("Resign game"), BoardAction.RESIGN, worst),
        board_key(view, tr("Resign match"), BoardAction.RESIGN),
    ]


def _auto_roll(view: BoardView, seat: Seat) -> Row:
    tr, terms = view.tr, view.public.terms
    if not terms.cube or terms.length == 1 or view.table.adjournment:
        return []
    if view.table.auto_roll[seat]:
        return [board_key(view, tr("Offer me the cube again"), BoardAction.AUTO_ROLL, "off")]
    return [board_key(view, tr("Throw the dice without asking"), BoardAction.AUTO_ROLL, "on")]


def _confirm(view: BoardView) -> InlineKeyboardButton:
    kind = str(view.board.resigning or "")
    return board_key(view, view.tr("Confirm"), BoardAction.CONFIRM_RESIGN, kind, "danger")


def _back(view: BoardView) -> InlineKeyboardButton:
    return board_key(view, view.tr("‹ Back"), BoardAction.PANEL, Panel.PLAY)
