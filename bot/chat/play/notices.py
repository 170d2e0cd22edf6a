"""The short messages about a match, which make the sound that an edit does not."""

import math
from datetime import datetime

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, screen_with_menu
from bot.chat.play.board_menu import option_key
from bot.chat.play.board_view import BoardView
from bot.chat.play.presses import ShowBoard
from bot.matches.occasions import Occasion
from bot.matches.options import Extra
from bot.telegram.screens import Screen, button, link
from bot.text import lines
from bot.wording.terms import match_title, span_text
from rules import Seat


def notice(view: BoardView, kind: Occasion, seat: Seat, now: datetime) -> Screen:
    tr, clock, name = view.tr, view.match.clock, view.name(seat.other)
    left = clock.bank_left(seat, now) + clock.delay_left(now)
    if kind is Occasion.REMATCH:
        text = view.to(seat, tr("{name} offers a rematch.", name=name))
        return Screen.of(text, [option_key(view, Extra.REMATCH)])
    if kind is Occasion.HURRY and view.match.timed:
        seconds = max(math.ceil(left.total_seconds()), 1)
        warning = tr.plural("⏰ {n} second left!", "⏰ {n} seconds left!", seconds)
        return Screen(view.to(seat, warning))
    if kind is Occasion.HURRY:
        text = tr(
            "⏰ Time left for your move: {time}. After that {name} wins.",
            time=span_text(tr, left),
            name=name,
        )
    elif kind is Occasion.RESUME:
        text = tr("{name} is back and wants to continue.", name=name)
    elif kind is Occasion.START:
        text = tr("{name} is ready, and the clocks are running.", name=name)
    elif kind is Occasion.READY:
        text = tr("You have not begun yet. Press “Ready” under the board.")
    elif kind is Occasion.TURN:
        text = tr("Your turn. {name} is waiting.", name=name)
    else:
        text = result(view).text
    if kind is Occasion.READY and view.shared and not view.match.ready[seat.other]:
        text = f"{view.mention(seat.other)} · {text}"
    if kind is not Occasion.RESULT:
        text = lines(view.to(seat, text), f"<i>{match_title(tr, view.match.terms)}</i>")
    return Screen.of(text, [_show(view)])


def result(view: BoardView) -> Screen:
    again = Page.PLAY.button(view.tr("🎲 New match"))
    return Screen.of(lines(_heading(view), view.ending()), [again])


def board_given_up(view: BoardView) -> Screen:
    text = view.tr(
        "{white} and {black} have not begun, so the board here goes to a new match. Theirs waits "
        "in their private chats with me.",
        **_mentions(view),
    )
    return _with_link(view, text)


def no_photos(view: BoardView) -> Screen:
    text = view.tr(
        "I am not allowed to send photos here, so {white} and {black} play in their private "
        "chats with me. An admin can allow photos for the next match.",
        **_mentions(view),
    )
    return _with_link(view, text)


def moved_to_private(view: BoardView) -> Screen:
    text = view.tr(
        "I cannot show the board here, so {white} and {black} have it in their private chats "
        "with me.",
        **_mentions(view),
    )
    return _with_link(view, text)


def no_board(view: BoardView) -> Screen:
    tr = view.tr
    if not view.match.live:
        return screen_with_menu(tr, tr("I cannot send the board, so play ends with no result."))
    text = tr("I cannot send your board, so the clocks are stopped. Try again later.")
    return Screen.of(text, [_show(view)])


def new_seed(view: BoardView, seeds: str) -> Screen:
    cause = view.tr(
        "My data has been restored from a backup, and this board is back to how it stood then. "
        "Its dice have a new seed, since the old one may be known."
    )
    return Screen.of(lines(_heading(view), cause, seeds), [_show(view)])


def _show(view: BoardView) -> InlineKeyboardButton:
    return button(view.tr("♟ Show the board"), ShowBoard(table=view.match.id), "primary")


def _with_link(view: BoardView, text: str) -> Screen:
    return Screen.of(text, [link(view.tr("♟ Show the board"), view.link)])


def _mentions(view: BoardView) -> dict[str, str]:
    return {seat: view.mention(seat) for seat in Seat}


def _heading(view: BoardView) -> str:
    title = match_title(view.tr, view.match.terms)
    return f"{view.mention(Seat.WHITE)} — {view.mention(Seat.BLACK)} · {title}"
