"""The buttons under a board."""

from functools import partial

from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.page_links import PageKind, page_url
from bot.chat.vocabulary import kind_name, points_text
from bot.history.matches import match_keys
from bot.matches.board_message import Panel
from bot.play.board_view import BoardView
from bot.play.choices import Choice, encode
from bot.play.move_keys import move_rows, undo_row
from bot.play.presses import BoardAction, TablePress
from bot.telegram.screens import Row, Style, button, keyboard, link
from rules import Call, Phase, Played, Seat


def board_keyboard(view: BoardView) -> InlineKeyboardMarkup:
    keys = _match_keyboard(view)
    if (url := page_url(PageKind.MATCH, view.table.id)) and not (view.opener or view.table.closure):
        keys.inline_keyboard.insert(0, [_page_button(view, url)])
    return keys


def _page_button(view: BoardView, url: str) -> InlineKeyboardButton:
    """A group cannot have a Mini App button, so it gets a plain link."""
    tr = view.tr
    if view.shared:
        return link(tr("👁 Watch on a page"), url)
    label = tr("👆 Move by touch") if view.table.live else tr("👁 Watch on a page")
    return InlineKeyboardButton(text=label, web_app=WebAppInfo(url=url))


def _match_keyboard(view: BoardView) -> InlineKeyboardMarkup:
    tr, table = view.tr, view.table
    if not table.live:
        looks = match_keys(tr, table.id) if view.public.result else []
        return keyboard([*_play_again(view), *([] if view.shared else [menu_button(tr)])], *looks)
    answers = _answers(view) if view.acting else []
    if seat := view.opener:
        # On a shared board one player's menu must not hide the other's moves.
        kept = [] if view.public.actor is seat else [*answers, _undo(view)]
        panel = _menu(view, seat) if view.board.panel is Panel.MENU else [_confirmation(view)]
        return keyboard(*kept, *panel)
    if not table.begun:
        cancel = [] if table.owner else [_key(view, tr("Cancel"), BoardAction.LEAVE)]
        return keyboard([*_ready(view, tr("✅ Ready")), *cancel], _phrase(view))
    more = _key(view, tr("☰ More"), BoardAction.PANEL, Panel.MENU)
    if table.adjournment:
        return keyboard([_key(view, tr("▶️ Continue"), BoardAction.RESUME, style="success")], [more])
    if view.public.phase is Phase.READY:
        return keyboard(_ready(view, tr("▶️ Next game")), [more])
    clock = (
        [_key(view, tr("⏱ Clock"), BoardAction.CLOCK)] if table.timed or not table.computer else []
    )
    return keyboard(*answers, _coaching(view), [*_undo(view), *clock, more])


def rematch_button(view: BoardView) -> InlineKeyboardButton:
    return _key(view, view.tr("🔁 Rematch"), BoardAction.REMATCH, style="primary")


def _key(
    view: BoardView, label: str, act: BoardAction, choice: str = "", style: Style | None = None
) -> InlineKeyboardButton:
    press = TablePress(table=view.table.id, decision=view.public.decision, act=act, choice=choice)
    return button(label, press, style)


def _back(view: BoardView) -> InlineKeyboardButton:
    return _key(view, view.tr("‹ Back"), BoardAction.PANEL, Panel.PLAY)


def _ready(view: BoardView, label: str) -> Row:
    if not view.shared and view.public.ready[view.near]:
        return []
    return [_key(view, label, BoardAction.SAY, Call.READY, "success")]


def _coaching(view: BoardView) -> Row:
    table, tr = view.table, view.tr
    if not (table.computer and view.acting):
        return []
    hinted = table.computer.hint_asked or view.public.phase is Phase.RESIGNATION
    hint = [] if hinted else [_key(view, tr("💡 Hint"), BoardAction.HINT)]
    moved = any(isinstance(e, Played) and e.seat is view.near and not e.forced for e in table.story)
    return [*hint, _key(view, tr("⏪ Replay my move"), BoardAction.TAKE_BACK)] if moved else hint


def _phrase(view: BoardView) -> Row:
    phrases = view.public.phrases
    if all(phrases.values()) if view.shared else phrases[view.near]:
        return []
    return [_key(view, view.tr("✍️ Mix a phrase into the dice"), BoardAction.PHRASE)]


def _play_again(view: BoardView) -> Row:
    table = view.table
    if table.owner:
        return [button(view.tr("🏁 Tournament"), Go(page=Page.TOURNAMENT), "primary")]
    if table.closure or table.rematched or view.is_reader(table.rematch):
        return [button(view.tr("🎲 New match"), Go(page=Page.PLAY))]
    return [rematch_button(view)]


def _menu(view: BoardView, seat: Seat) -> list[Row]:
    tr, game, terms = view.tr, view.public.game, view.public.terms
    rows: list[Row] = []
    if terms.cube and terms.length > 1 and not view.table.adjournment:
        if view.table.auto_roll[seat]:
            rows.append([_key(view, tr("Offer me the cube again"), BoardAction.AUTO_ROLL, "off")])
        else:
            rows.append(
                [_key(view, tr("Throw the dice without asking"), BoardAction.AUTO_ROLL, "on")]
            )
    for kind in [] if view.table.adjournment else game.resignations(seat):
        label = tr("Resign game: {points}", points=points_text(tr, kind * game.stake))
        if kind > 1:
            label += f" ({kind_name(tr, kind)})"
        rows.append([_key(view, label, BoardAction.RESIGN, str(kind))])
    return [*rows, [_key(view, tr("🏳 Resign match"), BoardAction.RESIGN)], [_back(view)]]


def _confirmation(view: BoardView) -> Row:
    kind = str(view.board.resigning or "")
    return [_key(view, view.tr("Confirm"), BoardAction.CONFIRM_RESIGN, kind, "danger"), _back(view)]


def _answers(view: BoardView) -> list[Row]:
    tr = view.tr

    def say(label: str, call: Call, style: Style | None = None) -> InlineKeyboardButton:
        return _key(view, label, BoardAction.SAY, call, style)

    match view.public.phase:
        case Phase.ROLL:
            return [[say(tr("🎲 Roll"), Call.ROLL, "primary"), say(tr("Double"), Call.DOUBLE)]]
        case Phase.TAKE:
            return [[say(tr("Take"), Call.TAKE, "success"), say(tr("Pass"), Call.PASS, "danger")]]
        case Phase.RESIGNATION:
            accept = say(tr("Accept"), Call.ACCEPT, "success")
            return [[accept, say(tr("Play on"), Call.REFUSE)]]
        case _:
            return _moves(view)


def _moves(view: BoardView) -> list[Row]:
    legal, draft = view.public.game.legal, view.table.draft
    if not legal.next_steps(draft):
        return [[_key(view, view.tr("✅ Confirm"), BoardAction.MOVE, encode(draft), "success")]]
    return move_rows(view.tr, legal, draft, partial(_choose, view), stepwise=view.habits.stepwise)


def _undo(view: BoardView) -> Row:
    if not (view.acting and (draft := view.table.draft)):
        return []
    legal = view.public.game.legal
    return undo_row(view.tr, legal, draft, partial(_choose, view), stepwise=view.habits.stepwise)


def _choose(view: BoardView, choice: Choice) -> TablePress:
    act = BoardAction.MOVE if choice.final and not view.habits.confirm else BoardAction.DRAFT
    return TablePress(
        table=view.table.id, decision=view.public.decision, act=act, choice=encode(choice.steps)
    )
