"""The short messages about a match, which make the sound that an edit does not."""

import math
from datetime import datetime

from bot.chat.navigation import Go, Page, screen_with_menu
from bot.chat.vocabulary import match_title, seed_lines, span_text
from bot.matches.notices import Notice
from bot.play.board_view import BoardView
from bot.play.captions import closure_text, result_text
from bot.play.keyboards import rematch_button
from bot.play.presses import ShowBoard
from bot.telegram.screens import Screen, button, keyboard, link
from bot.text import lines
from rules import Seat


def notice(view: BoardView, kind: Notice, seat: Seat, now: datetime) -> Screen:
    tr, clock, name = view.tr, view.public.clock, view.name(seat.other)
    left = clock.bank_left(seat, now) + clock.delay_left(now)
    if kind is Notice.REMATCH:
        text = view.to(seat, tr("{name} offers a rematch.", name=name))
        return Screen(text, keyboard([rematch_button(view)]))
    if kind is Notice.HURRY and view.table.timed:
        seconds = max(math.ceil(left.total_seconds()), 1)
        warning = tr.plural("⏰ {n} second left!", "⏰ {n} seconds left!", seconds)
        return Screen(view.to(seat, warning))
    if kind is Notice.HURRY:
        text = tr(
            "⏰ Time left for your move: {time}. After that {name} wins the match.",
            time=span_text(tr, left),
            name=name,
        )
    elif kind is Notice.RESUME:
        text = tr("{name} is back and wants to continue your match.", name=name)
    elif kind is Notice.START:
        text = tr("{name} is ready, and the clocks are running.", name=name)
    elif kind is Notice.READY:
        text = tr("Your match has not begun. Press Ready under the board.")
    elif kind is Notice.TURN:
        text = tr("Your turn. {name} is waiting.", name=name)
    else:
        text = result(view).text
    show = button(tr("♟ Show the board"), ShowBoard(table=view.table.id), "primary")
    if kind is Notice.READY and view.shared and not view.public.ready[seat.other]:
        text = f"{view.mention(seat.other)} · {text}"
    if kind is not Notice.RESULT:
        text = lines(view.to(seat, text), f"<i>{match_title(tr, view.public.terms)}</i>")
    return Screen(text, keyboard([show]))


def result(view: BoardView) -> Screen:
    table, ending = view.table, ""
    if table.closure:
        ending = closure_text(view, table.closure)
    elif view.public.result:
        ending = result_text(view, view.public.result)
    again = button(view.tr("🎲 New match"), Go(page=Page.PLAY))
    return Screen(lines(_heading(view), ending), keyboard([again]))


def board_given_up(view: BoardView) -> Screen:
    text = view.tr(
        "{white} and {black} have not begun, so the board here goes to a new match. Theirs waits "
        "in their private chats with me.",
        white=view.mention(Seat.WHITE),
        black=view.mention(Seat.BLACK),
    )
    return Screen(text, keyboard([link(view.tr("♟ Show the board"), view.table.link)]))


def no_photos(view: BoardView) -> Screen:
    text = view.tr(
        "I am not allowed to send photos here, so {white} and {black} play in their private "
        "chats with me. An admin can allow photos for the next match.",
        white=view.mention(Seat.WHITE),
        black=view.mention(Seat.BLACK),
    )
    return Screen(text, keyboard([link(view.tr("♟ Show the board"), view.table.link)]))


def moved_to_private(view: BoardView) -> Screen:
    text = view.tr(
        "I cannot show the board here, so {white} and {black} have it in their private chats "
        "with me.",
        white=view.mention(Seat.WHITE),
        black=view.mention(Seat.BLACK),
    )
    return Screen(text, keyboard([link(view.tr("♟ Show the board"), view.table.link)]))


def no_board(view: BoardView) -> Screen:
    tr = view.tr
    if not view.table.live:
        return screen_with_menu(
            tr, tr("I cannot send the board, so the match ends with no result.")
        )
    show = button(tr("♟ Show the board"), ShowBoard(table=view.table.id), "primary")
    text = tr("I cannot send a board of your match, so the clocks are stopped. Try again later.")
    return Screen(text, keyboard([show]))


def new_seed(view: BoardView) -> Screen:
    tr, table = view.tr, view.table
    cause = tr(
        "My data has been restored from a backup, and this match is back to how it stood then. "
        "Its dice have a new seed, since the old one may be known."
    )
    text = lines(_heading(view), cause, seed_lines(tr, table.match.dice, revealed=False))
    show = button(tr("♟ Show the board"), ShowBoard(table=table.id), "primary")
    return Screen(text, keyboard([show]))


def _heading(view: BoardView) -> str:
    title = match_title(view.tr, view.public.terms)
    return f"{view.mention(Seat.WHITE)} — {view.mention(Seat.BLACK)} · {title}"
