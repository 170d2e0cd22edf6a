"""The buttons under a board."""

from itertools import groupby

from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup

from bot.navigation import Go, Page, menu_button
from bot.play import wording
from bot.play.choices import Choice, choices, encode, undone
from bot.play.presses import Act, TablePress
from bot.play.tables import Panel
from bot.play.viewpoint import Viewpoint
from bot.telegram.screens import Row, Style, button, fitted, keyboard
from rules import Call, Phase


def board_keyboard(view: Viewpoint) -> InlineKeyboardMarkup:
    tr, table = view.tr, view.table
    if not table.live:
        return keyboard([*_play_again(view), menu_button(tr)])
    if view.board.panel is Panel.MENU:
        return keyboard(*_menu(view))
    if view.board.panel is Panel.RESIGN:
        kind = str(view.board.resigning or "")
        confirm = _key(view, tr("Confirm"), Act.CONFIRM_RESIGN, kind, "danger")
        return keyboard([confirm, _back(view)])
    if not table.begun:
        return keyboard([*_ready(view, tr("✅ Ready")), _key(view, tr("Cancel"), Act.LEAVE)])
    more = _key(view, tr("☰ More"), Act.PANEL, Panel.MENU)
    if view.match.phase is Phase.READY:
        return keyboard(_ready(view, tr("▶️ Next game")), [more])
    answers = _answers(view) if view.acting else []
    return keyboard(*answers, [*_undo(view), _key(view, tr("⏱ Clock"), Act.CLOCK), more])


def rematch_button(view: Viewpoint) -> InlineKeyboardButton:
    return _key(view, view.tr("🔁 Rematch"), Act.REMATCH, style="primary")


def _key(
    view: Viewpoint, label: str, act: Act, choice: str = "", style: Style | None = None
) -> InlineKeyboardButton:
    press = TablePress(table=view.table.id, decision=view.match.decision, act=act, choice=choice)
    return button(label, press, style)


def _back(view: Viewpoint) -> InlineKeyboardButton:
    return _key(view, view.tr("‹ Back"), Act.PANEL, Panel.PLAY)


def _ready(view: Viewpoint, label: str) -> Row:
    if view.match.ready[view.board.seat]:
        return []
    return [_key(view, label, Act.SAY, Call.READY, "success")]


def _play_again(view: Viewpoint) -> Row:
    table = view.table
    if table.closure or table.rematched or view.is_reader(table.rematch):
        return [button(view.tr("🎲 New match"), Go(page=Page.PLAY))]
    return [rematch_button(view)]


def _menu(view: Viewpoint) -> list[Row]:
    tr, game = view.tr, view.match.game
    rows: list[Row] = []
    for kind in game.resignations(view.board.seat):
        label = tr("Resign game: {points}", points=wording.points_text(tr, kind * game.stake))
        if kind > 1:
            label += f" ({wording.kind_name(tr, kind)})"
        rows.append([_key(view, label, Act.RESIGN, str(kind))])
    return [*rows, [_key(view, tr("🏳 Resign match"), Act.RESIGN)], [_back(view)]]


def _answers(view: Viewpoint) -> list[Row]:
    tr = view.tr

    def say(label: str, call: Call, style: Style | None = None) -> InlineKeyboardButton:
        return _key(view, label, Act.SAY, call, style)

    match view.match.phase:
        case Phase.ROLL:
            return [[say(tr("🎲 Roll"), Call.ROLL, "primary"), say(tr("Double"), Call.DOUBLE)]]
        case Phase.TAKE:
            return [[say(tr("Take"), Call.TAKE, "success"), say(tr("Pass"), Call.PASS, "danger")]]
        case Phase.RESIGNATION:
            accept = say(tr("Accept"), Call.ACCEPT, "success")
            return [[accept, say(tr("Play on"), Call.REFUSE)]]
        case _:
            return _moves(view)


def _moves(view: Viewpoint) -> list[Row]:
    legal, draft = view.match.game.legal, view.table.draft
    rows: list[Row] = []
    for _, group in groupby(choices(legal, draft), key=lambda choice: choice.die):
        rows += fitted(_move_key(view, choice) for choice in group)
    return rows


def _undo(view: Viewpoint) -> Row:
    if not (view.acting and (draft := view.table.draft)):
        return []
    return [_key(view, view.tr("↩️ Undo"), Act.DRAFT, encode(undone(view.match.game.legal, draft)))]


def _move_key(view: Viewpoint, choice: Choice) -> InlineKeyboardButton:
    label = wording.play_text(view.tr, choice.steps[len(view.table.draft) :])
    if choice.die:
        label = f"{choice.die}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP} {label}"
    return _key(view, label, Act.MOVE if choice.final else Act.DRAFT, encode(choice.steps))
