"""A board's button for each option, and the menu behind its More."""

from aiogram.types import InlineKeyboardButton

from bot.chat.play.board_view import BoardView
from bot.chat.play.presses import ACCEPTING, BoardAction, TablePress
from bot.matches.actions import AutoRoll, Request, Resign
from bot.matches.board_message import Panel
from bot.matches.options import Extra, Option, options
from bot.telegram.screens import Row, Style, blank, button
from rules import Call, Seat

_ACTIONS: dict[Option, BoardAction] = {
    Request.RESUME: BoardAction.RESUME,
    Request.CANCEL: BoardAction.LEAVE,
    Extra.REMATCH: BoardAction.REMATCH,
    Extra.TALK: BoardAction.TALK,
    Extra.HINT: BoardAction.HINT,
    Extra.TAKE_BACK: BoardAction.TAKE_BACK,
}
_STYLES: dict[Option, Style] = {
    **dict.fromkeys((Call.READY, Call.TAKE, Call.ACCEPT, Request.RESUME), "success"),
    **dict.fromkeys((Call.ROLL, Extra.REMATCH), "primary"),
    Call.PASS: "danger",
}


def board_key(
    view: BoardView, label: str, action: BoardAction, choice: str = "", style: Style | None = None
) -> InlineKeyboardButton:
    press = TablePress(
        table=view.match.id, decision=view.match.decision, action=action, choice=choice
    )
    return button(label, press, style)


def help_key(view: BoardView) -> InlineKeyboardButton:
    return board_key(view, view.tr("❓ Help"), BoardAction.HELP)


def option_key(view: BoardView, option: Option) -> InlineKeyboardButton:
    match option:
        case Call.RESIGN_MATCH:
            action, choice = BoardAction.RESIGN, ""
        case Call():
            action, choice = BoardAction.SAY, option
        case Resign(kind):
            action, choice = BoardAction.RESIGN, str(kind)
        case AutoRoll(on):
            action, choice = BoardAction.AUTO_ROLL, "on" if on else "off"
        case _:
            accepting = option is Extra.REMATCH and view.match.rematch
            action, choice = _ACTIONS[option], ACCEPTING if accepting else ""
    return board_key(view, view.label(option), action, choice, _STYLES.get(option))


def offered(view: BoardView, *wanted: Option) -> Row:
    """The buttons for those of the options that are open. Phrases are for private boards."""
    shown = (each for each in wanted if not (view.shared and each is Extra.TALK))
    return [option_key(view, each) for each in shown if each in view.options]


def rows(view: BoardView, seat: Seat) -> list[Row]:
    """That player's open menu, or its question."""
    own, tr = options(view.match, seat), view.tr
    games = [each for each in own if isinstance(each, Resign)]
    if view.board.panel is Panel.RESIGN:
        less = games and view.board.resigning is None
        only_game = board_key(view, tr("Resign only this game"), BoardAction.PANEL, Panel.MENU)
        return [[_confirm(view)], [only_game] if less else [], [_back(view)]]
    return [
        [help_key(view), *offered(view, Extra.TALK, Extra.TAKE_BACK)],
        [option_key(view, each) for each in own if isinstance(each, AutoRoll)],
        *([option_key(view, each)] for each in games),
        [option_key(view, Call.RESIGN_MATCH), _back(view)],
    ]


def one_row(view: BoardView, seat: Seat) -> Row:
    """The menu of a player who is not on turn, squeezed in beside the other's buttons."""
    tr = view.tr
    if view.board.panel is Panel.RESIGN:
        return [_confirm(view), blank(), _back(view)]
    if view.match.terms.one_game:
        return [_back(view), option_key(view, Call.RESIGN_MATCH)]
    worst = str(view.match.game.worst_loss(seat))
    return [
        _back(view),
        board_key(view, tr("Resign game"), BoardAction.RESIGN, worst),
        board_key(view, tr("Resign match"), BoardAction.RESIGN),
    ]


def _confirm(view: BoardView) -> InlineKeyboardButton:
    kind = str(view.board.resigning or "")
    return board_key(view, view.tr("Confirm"), BoardAction.CONFIRM_RESIGN, kind, "danger")


def _back(view: BoardView) -> InlineKeyboardButton:
    return board_key(view, view.tr("‹ Back"), BoardAction.PANEL, Panel.PLAY)
