"""The commands and buttons of play."""

from bot.chat import Routes, Visit
from bot.chat.navigation import Go, Page
from bot.chat.play import (
    board_help,
    board_presses,
    dice_phrases,
    my_matches,
    relocation,
    set_phrases,
    typed_moves,
)
from bot.chat.play.lobby import (
    group_lobby,
    inline,
    invite_presses,
    lobby_screen,
    new_match_screen,
    seek_alerts,
)
from bot.chat.play.lobby.typed_challenges import read_command
from bot.chat.play.presses import (
    AimedPlanPress,
    AlertPress,
    BoardAction,
    InviteAction,
    InvitePress,
    LobbyAction,
    LobbyPress,
    MeanwhilePress,
    PlanPress,
    ShowBoard,
    TablePress,
)
from bot.coach import hints
from bot.links import BOARD_LINK
from bot.matches.board_message import Panel
from bot.matches.lobby.changes import note_change
from bot.matches.lobby.match_setup import Setup
from rules import Variant


def add_routes(on: Routes) -> None:
    on.press(TablePress, _press_board, anywhere=True)
    on.link(dice_phrases.TOPIC, dice_phrases.ask)
    on.answer(dice_phrases.TOPIC, dice_phrases.add)
    on.link(board_help.HELP_LINK, board_help.show_help)
    on.link(board_help.DICE_LINK, board_help.show_dice)
    on.command("resign", typed_moves.resign)
    on.update(typed_moves.concerns_a_match, typed_moves.handle)
    on.press(set_phrases.HearPhrases, set_phrases.press_switch)

    for game in Variant:
        on.command(game, _invite)
    on.command("play", new_match_screen.play_command)
    on.press(Go, lambda v, _: new_match_screen.show_first_plan(v), anywhere=True, page=Page.PLAY)
    on.page(Page.PLAY, new_match_screen.show_first_plan)
    on.press(PlanPress, new_match_screen.press_plan, anywhere=True)
    on.press(AimedPlanPress, new_match_screen.press_plan, anywhere=True)
    on.press(InvitePress, invite_presses.accept, anywhere=True, action=InviteAction.ACCEPT)
    on.press(InvitePress, invite_presses.show_link, action=InviteAction.SHOW)
    on.press(InvitePress, invite_presses.show_link, action=InviteAction.QR_CODE)
    on.press(InvitePress, invite_presses.withdraw, anywhere=True)
    on.update(lambda visit: visit.update.inline_query, inline.answer)

    on.update(
        lambda visit: visit.command == "lobby" and not visit.place.private,
        lambda visit, _: group_lobby.command(visit),
    )
    on.page(Page.LOBBY, lobby_screen.show, "lobby")
    on.press(LobbyPress, lobby_screen.take, anywhere=True, action=LobbyAction.TAKE)
    on.press(LobbyPress, group_lobby.stop, anywhere=True, action=LobbyAction.STOP)
    on.press(LobbyPress, lobby_screen.press)
    on.press(MeanwhilePress, lobby_screen.meanwhile)
    on.update(  # whoever blocks the bot drops out of the lobby
        lambda visit: visit.update.my_chat_member and visit.place.private,
        lambda visit, _: note_change(visit.tx),
    )
    on.page(Page.SEEK_ALERTS, seek_alerts.show)
    on.press(AlertPress, seek_alerts.press)

    on.page(Page.GAMES, my_matches.show_games, "games")
    on.command("board", my_matches.bring_board, Page.BOARD)
    on.press(ShowBoard, lambda v, press: my_matches.show_board(v, press.table), anywhere=True)
    on.link(BOARD_LINK, my_matches.show_board)
    on.update(
        lambda visit: visit.message.migrate_to_chat_id if visit.message else None,
        lambda visit, new_id: relocation.follow_group(visit.tx, visit.place.chat_id, new_id),
    )
    on.update(
        lambda visit: visit.bot_added is False,
        lambda visit, _: relocation.leave_group(visit.tx, visit.place.chat_id),
    )


async def _press_board(visit: Visit, press: TablePress) -> None:
    match press.action:
        case BoardAction.PHRASE:
            await dice_phrases.ask(visit, press.table)
        case BoardAction.HELP:
            await board_help.show_help(visit, press.table)
        case BoardAction.DICE:
            await board_help.show_dice(visit, press.table)
        case BoardAction.TALK if visit.place.private:
            await set_phrases.press_talk(visit, press)
        case BoardAction.GIVE_UP:
            await typed_moves.ask_to_resign(visit, press.table)
        case BoardAction.HINT:
            if await hints.ask_hint(visit, press.table, press.decision):
                visit.toast = visit.tr("Thinking…")
        case BoardAction.TAKE_BACK:
            for board in (await hints.take_back(visit, press.table, press.decision)).boards:
                board.panel, board.pressed_row = Panel.PLAY, visit.pressed_row
        case BoardAction.AFTERWARDS:
            await board_presses.turn_finished_board(visit, press)
        case BoardAction.LEAVE if await board_presses.cancel_as_admin(visit, press.table):
            pass
        case _:
            await board_presses.press_board(visit, press)


async def _invite(visit: Visit) -> None:
    aim, words = read_command(visit.message, visit.arguments)
    await invite_presses.invite(visit, Setup(Variant(visit.command)).with_typed(words), aim)
