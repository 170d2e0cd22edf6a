"""The buttons under a board, in six rows at most.

One row holds only harmless buttons. It parts Double from Roll and Pass from Take, and goes where
the player has just pressed if a move would otherwise stand there.
"""

from functools import partial

from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup

from bot.chat import Page, menu_button
from bot.chat.history.matches import match_keys
from bot.chat.play import board_menu
from bot.chat.play.board_menu import board_key, help_key, offered
from bot.chat.play.board_view import BoardView
from bot.chat.play.choices import Choice
from bot.chat.play.move_keys import MOST_ROWS, move_rows, undo_row, with_harmless_row
from bot.chat.play.presses import BoardAction, TablePress
from bot.chat.tournaments.presses import PlayerAction, press_of
from bot.links import PageKind
from bot.matches.actions import Request
from bot.matches.board_message import Panel
from bot.matches.options import Extra
from bot.matches.step_codes import encode
from bot.telegram.double_taps import keep_clear, with_row_at
from bot.telegram.screens import Row, Style, button, fits, fitted, keyboard, link, web_app
from rules import Call


def board_keyboard(view: BoardView) -> InlineKeyboardMarkup:
    match, opener = view.match, view.opener
    if not match.live:
        rows = _finished(view)
    elif opener and not (view.acting and match.actor is not opener):
        rows = board_menu.rows(view, opener)
    elif not match.begun:
        rows = _before_start(view)
    elif Extra.MOVE in view.options:
        return keyboard(*_move_rows(view))
    else:
        rows = [
            offered(view, Extra.TAKE_BACK),
            offered(view, Call.DOUBLE, Call.PASS, Call.ACCEPT),
            _harmless_row(view),
            offered(view, Call.ROLL, Call.TAKE, Call.REFUSE, Call.READY, Request.RESUME),
        ]
    return keep_clear(keyboard(*rows), view.board.pressed_row)


def _before_start(view: BoardView) -> list[Row]:
    """The lowest button is the green one: Ready, or for a newcomer the page."""
    tr, ready = view.tr, offered(view, Call.READY)
    page = _page_row(view, tr("👆 Open the board"), tr("👁 Watch on a page"))
    others = [
        offered(view, Request.CANCEL),
        [help_key(view), board_key(view, tr("🔒 Fair dice"), BoardAction.DICE)],
    ]
    if view.opens_on_page:
        return [*others, _styled(ready, None), _styled(page, "success")]
    return [page, *others, ready]


def _styled(row: Row, style: Style | None) -> Row:
    return [key.model_copy(update={"style": style}) for key in row]


def _finished(view: BoardView) -> list[Row]:
    """The next game, the review and the menu. All the rest stands behind More."""
    tr, match, watch = view.tr, view.match, view.tr("👁 Watch on a page")
    another = Page.PLAY.button(tr("🎲 New match"))
    another = Page.LOBBY.button(tr("🔎 Find an opponent")) if match.listed else another
    onward = offered(view, Extra.REMATCH) or [another]
    if match.owner:
        opening = press_of(PlayerAction.OPEN, match.owner.id)
        onward = [button(tr("🏁 Tournament"), opening, "primary")]
    elsewhere = view.shared or (match.listed and not match.owner)
    way_out = [another] * (another not in onward) if elsewhere else []
    way_out = way_out or [menu_button(tr)] * (not view.shared)
    if not match.archived:
        return [onward, *fitted([*offered(view, Extra.TALK), *way_out])]
    (review, replay), records = match_keys(tr, match.id)
    if view.board.panel is Panel.PLAY:
        more = board_key(view, tr("☰ More"), BoardAction.AFTERWARDS, Panel.MENU)
        return [onward, *fitted([review, *way_out, more])]
    return [
        *fitted([replay, *_page_row(view, watch, watch)]),
        records,
        [
            *offered(view, Extra.TALK),
            help_key(view),
            board_key(view, tr("‹ Back"), BoardAction.AFTERWARDS),
        ],
    ]


def _page_row(view: BoardView, private_label: str, shared_label: str) -> Row:
    """A group cannot have a Mini App button, so it gets a plain link."""
    if not (url := view.links.url(PageKind.MATCH, view.match.id)):
        return []
    if view.shared:
        return [link(shared_label, url)]
    return [web_app(private_label, url)]


def _harmless_row(view: BoardView) -> Row:
    """Undo takes the place of Help, so that nothing in the row shifts within a turn."""
    tr, match = view.tr, view.match
    undo = undo_row(tr, match.draft, view.taps, partial(_choose, view))
    if view.opener:
        # On a shared board one player's menu must not hide or shift the other's moves.
        return [*undo, *board_menu.one_row(view, view.opener)]
    clock = match.awaited and (match.timed or not match.computer)
    row = [
        *(undo or [help_key(view)]),
        *offered(view, Extra.HINT),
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


def _move_rows(view: BoardView) -> list[Row]:
    legal, draft, habits = view.match.game.legal, view.match.draft, view.habits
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
    if not draft and len(moves) < MOST_ROWS - 1 and (take_back := offered(view, Extra.TAKE_BACK)):
        moves.insert(0, take_back)
    stepped_row = view.board.stepped_row if draft else None
    return with_harmless_row(moves, _harmless_row(view), view.board.pressed_row, stepped_row)


def _choose(view: BoardView, choice: Choice) -> TablePress:
    final = choice.final and not view.habits.confirm
    return TablePress(
        table=view.match.id,
        decision=view.match.decision,
        action=BoardAction.MOVE if final else BoardAction.DRAFT,
        choice=choice.taps.lower() if final else choice.taps,
    )
