"""The buttons under a board, in six rows at most.

One row holds only harmless buttons. It parts Double from Roll and Pass from Take, and goes where
the player has just pressed if a move would otherwise stand there.
"""

from functools import partial

from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.page_links import PageKind, page_url
from bot.history.matches import match_keys
from bot.matches.board_message import Panel
from bot.play import board_menu
from bot.play.board_menu import board_key, help_key, take_back_row, talk_row
from bot.play.board_view import BoardView
from bot.play.choices import Choice, encode
from bot.play.move_keys import MOST_ROWS, move_rows, undo_row
from bot.play.presses import ACCEPTING, BoardAction, TablePress
from bot.telegram.double_taps import keep_clear, with_row_at
from bot.telegram.screens import Row, Style, button, fits, keyboard, link
from rules import Call, Phase


def board_keyboard(view: BoardView) -> InlineKeyboardMarkup:
    table, opener = view.table, view.opener
    if not table.live:
        rows = _finished(view)
    elif opener and not (view.acting and view.public.actor is not opener):
        rows = board_menu.rows(view, opener)
    elif not table.begun:
        rows = _lobby(view)
    elif table.adjournment:
        resume = board_key(view, view.tr("▶️ Continue"), BoardAction.RESUME, style="success")
        rows = [_harmless_row(view), [resume]]
    elif view.public.phase is Phase.READY:
        rows = [_harmless_row(view), _ready(view, view.tr("▶️ Next game"))]
    elif view.acting and view.public.phase is Phase.MOVE:
        return keyboard(*_move_rows(view))
    elif view.acting:
        usual, rash = _answers(view)
        rows = [take_back_row(view), [rash], _harmless_row(view), [usual]]
    else:
        rows = [_harmless_row(view)]
    return keep_clear(keyboard(*rows), view.board.pressed_row)


def rematch_button(view: BoardView) -> InlineKeyboardButton:
    choice = ACCEPTING if view.table.rematch else ""
    return board_key(view, view.tr("🔁 Rematch"), BoardAction.REMATCH, choice, "primary")


def _lobby(view: BoardView) -> list[Row]:
    tr = view.tr
    return [
        _page_row(view, tr("👆 Move by touch"), tr("👁 Watch on a page")),
        [] if view.table.owner else [board_key(view, tr("Cancel"), BoardAction.LEAVE)],
        [help_key(view), board_key(view, tr("🔒 Fair dice"), BoardAction.DICE)],
        _ready(view, tr("✅ Ready")),
    ]


def _finished(view: BoardView) -> list[Row]:
    tr, table = view.tr, view.table
    if table.owner:
        onward = button(tr("🏁 Tournament"), Go(page=Page.TOURNAMENT), "primary")
    elif table.closure or table.rematched or view.is_reader(table.rematch):
        onward = button(tr("🎲 New match"), Go(page=Page.PLAY))
    else:
        onward = rematch_button(view)
    watch = tr("👁 Watch on a page")
    return [
        _page_row(view, watch, watch) if view.public.result else [],
        [onward],
        *(match_keys(tr, table.id) if view.public.result else []),
        [help_key(view), *talk_row(view), *([] if view.shared else [menu_button(tr)])],
    ]


def _page_row(view: BoardView, private_label: str, shared_label: str) -> Row:
    """A group cannot have a Mini App button, so it gets a plain link."""
    if (url := page_url(PageKind.MATCH, view.table.id)) is None:
        return []
    if view.shared:
        return [link(shared_label, url)]
    return [InlineKeyboardButton(text=private_label, web_app=WebAppInfo(url=url))]


def _ready(view: BoardView, label: str) -> Row:
    if not view.shared and view.public.ready[view.near]:
        return []
    return [board_key(view, label, BoardAction.SAY, Call.READY, "success")]


def _harmless_row(view: BoardView) -> Row:
    """Undo takes the place of Help, so that nothing in the row shifts within a turn."""
    tr, table, undo = view.tr, view.table, _undo(view)
    if view.opener:
        # On a shared board one player's menu must not hide or shift the other's moves.
        return [*undo, *board_menu.one_row(view, view.opener)]
    hint = table.computer and view.acting and view.public.phase is not Phase.RESIGNATION
    clock = table.awaited and (table.timed or not table.computer)
    row = [
        *(undo or [help_key(view)]),
        *([board_key(view, tr("💡 Hint"), BoardAction.HINT)] if hint else []),
        *_page_row(view, tr("👆 Touch"), tr("👁 Live")),
        *([board_key(view, tr("⏱ Clock"), BoardAction.CLOCK)] if clock else []),
        board_key(view, tr("☰ More"), BoardAction.PANEL, Panel.MENU),
    ]
    return [_narrowed(key, len(row)) for key in row]


def _narrowed(key: InlineKeyboardButton, in_row: int) -> InlineKeyboardButton:
    """The button without its sign, or with its sign alone, if its whole label would be cut."""
    sign, _, word = key.text.partition(" ")
    if fits([key.text] * in_row):
        return key
    return key.model_copy(update={"text": word if fits([word] * in_row) else sign})


def _answers(view: BoardView) -> tuple[InlineKeyboardButton, InlineKeyboardButton]:
    """The answer that lets the game go on, and the one that would be regretted more."""
    tr = view.tr

    def say(label: str, call: Call, style: Style | None = None) -> InlineKeyboardButton:
        return board_key(view, label, BoardAction.SAY, call, style)

    if view.public.phase is Phase.ROLL:
        return say(tr("🎲 Roll"), Call.ROLL, "primary"), say(tr("Double"), Call.DOUBLE)
    if view.public.phase is Phase.TAKE:
        return say(tr("Take"), Call.TAKE, "success"), say(tr("Pass"), Call.PASS, "danger")
    return say(tr("Play on"), Call.REFUSE), say(tr("Accept"), Call.ACCEPT, "success")


def _move_rows(view: BoardView) -> list[Row]:
    legal, draft, habits = view.public.game.legal, view.table.draft, view.habits
    moves: list[Row] = move_rows(
        view.tr,
        legal,
        draft,
        partial(_choose, view),
        stepwise=habits.stepwise,
        taps=view.taps,
        confirm=habits.confirm,
    )
    if not legal.next_steps(draft):
        confirm = board_key(view, view.tr("✅ Confirm"), BoardAction.MOVE, encode(draft), "success")
        return with_row_at(view.board.pressed_row, _harmless_row(view), [[confirm]])
    if not draft and len(moves) < MOST_ROWS - 1 and (take_back := take_back_row(view)):
        moves.insert(0, take_back)
    return with_row_at(view.board.pressed_row, _harmless_row(view), moves)


def _undo(view: BoardView) -> Row:
    if not (view.acting and (draft := view.table.draft)):
        return []
    legal, press = view.public.game.legal, partial(_choose, view)
    return undo_row(view.tr, legal, draft, press, stepwise=view.habits.stepwise, taps=view.taps)


def _choose(view: BoardView, choice: Choice) -> TablePress:
    final = choice.final and not view.habits.confirm
    return TablePress(
        table=view.table.id,
        decision=view.public.decision,
        act=BoardAction.MOVE if final else BoardAction.DRAFT,
        choice=choice.taps.lower() if final else choice.taps,
    )
