"""A player's matches and open invites, and the way back to each board."""

from datetime import timedelta

from bot.chat import Page, Visit, bold, menu_button, screen_with_menu
from bot.chat.play import group_boards
from bot.chat.play.board_delivery import keep_row_clear, redraw, repost
from bot.chat.play.lobby import invite_messages
from bot.chat.play.presses import InviteAction, ShowBoard
from bot.chat.play.table_listener import add_board, open_boards
from bot.matches import seating
from bot.matches.lobby import invites
from bot.matches.lobby.invites import Invite, InviteChannel
from bot.matches.on_page import leave_page
from bot.matches.referee import Referee
from bot.matches.table import Table
from bot.telegram.screens import Row, button, link
from bot.text import paragraphs
from bot.wording.lobby import game_label
from bot.wording.terms import variant_label


async def show_games(visit: Visit) -> None:
    tr = visit.tr
    tables = await seating.tables_of(visit.tx, visit.player.id)
    offers = await invites.open_invites(visit.tx, visit.player.id)
    if not (tables or offers):
        visit.show(screen_with_menu(tr, tr("You have no match in progress.")))
        return
    tables.sort(key=lambda table: (not awaits(visit, table), not table.timed, table.opened_at))
    text = paragraphs(
        tr("<b>Your matches</b>\n👉 waits for you, ⏳ for your opponent.") if tables else "",
        tr("✖️ cancels an open invite, and 📨 shows its link.") if offers else "",
    )
    rows = [[button(table_label(visit, table), ShowBoard(table=table.id))] for table in tables]
    last_row = [Page.PLAY.button(tr("🎲 New match")), menu_button(tr)]
    visit.answer(text, *rows, *(_invite_row(visit, i) for i in offers), last_row)


def awaits(visit: Visit, table: Table) -> bool:
    seat = table.seat_of(visit.player.id)
    return seat is not None and table.waits_for(seat)


async def bring_board(visit: Visit) -> None:
    """Repost the board that /board most likely means, or else list the player's matches."""
    tx = visit.tx
    if not visit.place.private:
        if (table_id := await group_boards.table_at(tx, visit.place)) is None:
            raise visit.tr.refusal("No match is being played here. /play starts one.")
        await show_board(visit, table_id)
        return
    tables = await seating.tables_of(tx, visit.player.id)
    likely = [table for table in tables if table.timed and not table.adjournment] or tables
    if len(likely) == 1:
        await show_board(visit, likely[0].id)
    else:
        await show_games(visit)


async def show_board(visit: Visit, table_id: str) -> None:
    tr = visit.tr
    if (referee := await Referee.at(visit.tx, table_id)) is None:
        raise tr.refusal("That match is no longer here. Start a new one from /start.")
    table = referee.table
    if (seat := table.seat_of(visit.player.id)) is None:
        _show_to_bystander(visit, table)
        return
    referee.note_press(seat, visit.at)
    await leave_page(referee, seat)
    if not table.boards:
        await open_boards(visit.tx, table)
        visit.jump = None if visit.place.private else table.link
        return
    if not table.has_board(seat):
        add_board(visit.tx, table, seat)
    board = table.board_of(seat)
    if board.message_id is None and table.live and len(table.boards) > 1:
        # The opponent's board may still be saying that this player cannot be reached.
        redraw(visit.tx, table, table.board_of(seat.other))
    if not (visit.place.private and table.shared):
        repost(visit.tx, table, board)
        keep_row_clear(visit.tx, table, seat, visit.pressed_row)
        visit.jump = None if board.place == visit.place else table.link
        return
    keys = [Page.GAMES.button(tr("♟ My matches"))]
    if board.message_id and (url := board.place.link_to(board.message_id)):
        keys.insert(0, link(tr("Open"), url, "primary"))
    else:
        repost(visit.tx, table, board)
    text = tr("The board is in the group {title}.", title=bold(table.origin_title))
    visit.answer(text, keys)


def _show_to_bystander(visit: Visit, table: Table) -> None:
    """Repost a group's board, at most once a minute: each takes a call that the players need."""
    board = table.shared
    if board is None or board.place != visit.place:
        raise visit.tr.refusal("Only the two players can call up the board.")
    if board.asked_at is None or visit.at - board.asked_at >= timedelta(minutes=1):
        board.asked_at = visit.at
        repost(visit.tx, table, board)


async def bring_if_live(visit: Visit, table_id: str) -> bool:
    table = await visit.tx.load(Table, table_id)
    if not (table and table.live and table.seat_of(visit.player.id)):
        return False
    await show_board(visit, table_id)
    return True


async def bring_missed_boards(visit: Visit) -> None:
    """Send the boards that could not be sent before the player started the bot."""
    for table in await seating.tables_of(visit.tx, visit.player.id):
        if (board := table.board_at(visit.place)) and board.message_id is None:
            await show_board(visit, table.id)


async def redraw_boards_of(visit: Visit) -> None:
    """Redraw all of a player's boards, after a change to their settings."""
    for table in await seating.tables_of(visit.tx, visit.player.id):
        if (seat := table.seat_of(visit.player.id)) and (
            referee := await Referee.at(visit.tx, table.id)
        ):
            await referee.replan_alerts()
            await referee.show_change(seat)


def table_label(visit: Visit, table: Table) -> str:
    seat = table.seat_of(visit.player.id)
    assert seat
    score, game = table.match.score, variant_label(visit.tr, table.match.terms.variant)
    mark = "👉" if table.waits_for(seat) else "⏳"
    label = f"{mark} {table.players[seat.other].name} · {game} {score[seat]}:{score[seat.other]}"
    label += " " + visit.tr("to {length}", length=table.match.terms.length)
    return label + " 👥" * bool(table.shared)


def _invite_row(visit: Visit, invite: Invite) -> Row:
    tr = visit.tr
    kinds = {InviteChannel.POOL: tr("search"), InviteChannel.GROUP: tr("in a group")}
    whom = invite.aim.name if invite.aim else kinds.get(invite.channel, tr("link"))
    game = game_label(tr, invite.setup)
    if invite.channel is InviteChannel.LINK:
        label = f"📨 {game}" + (f" · {whom}" if invite.aim else "")
        show = invite_messages.key(invite, label, InviteAction.SHOW)
        return [show, invite_messages.key(invite, label.replace("📨", "✖️"), InviteAction.CANCEL)]
    return [invite_messages.key(invite, f"✖️ {game} · {whom}", InviteAction.CANCEL)]
