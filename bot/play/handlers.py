"""The commands and buttons of play."""

from aiogram import Bot, F, Router
from aiogram.filters import LEAVE_TRANSITION, ChatMemberUpdatedFilter, Command, CommandObject
from aiogram.methods import AnswerInlineQuery
from aiogram.types import InlineQuery, Message

from bot.chat.navigation import Answers, Follows, InPrivate, Opens, Page, route
from bot.chat.visit import Visit
from bot.matches.table import Table
from bot.play import (
    board_help,
    board_presses,
    my_matches,
    phrases,
    relocation,
    set_phrases,
    typed_moves,
)
from bot.play.chat_screen import LINK_PREFIX
from bot.play.lobby import accept_invite, create_invite, inline, new_match_screen
from bot.play.lobby.match_options import Setup, read_command
from bot.play.presses import (
    AimedPlanPress,
    BoardAction,
    InviteAction,
    InvitePress,
    PlanPress,
    ShowBoard,
    TablePress,
)
from rules import Variant

router = Router(name="play")


@router.callback_query(TablePress.filter(F.act == BoardAction.PHRASE))
async def ask_phrase(_: object, callback_data: TablePress, visit: Visit) -> None:
    await phrases.ask(visit, callback_data.table)


@router.message(Follows(phrases.TOPIC))
async def linked_phrase(_: object, payload: str, visit: Visit) -> None:
    await phrases.ask(visit, payload)


@router.message(Answers(phrases.TOPIC))
async def add_phrase(_: object, subject: str, answer: str, visit: Visit) -> None:
    await phrases.add(visit, subject, answer)


@router.message(Follows(board_help.HELP_LINK))
async def linked_help(_: object, payload: str, visit: Visit) -> None:
    await board_help.show_help(visit, payload)


@router.message(Follows(board_help.DICE_LINK))
async def linked_dice(_: object, payload: str, visit: Visit) -> None:
    await board_help.show_dice(visit, payload)


@router.callback_query(TablePress.filter())
async def press_board(
    _: object, callback_data: TablePress, visit: Visit, bot: Bot | None = None
) -> None:
    table_id = callback_data.table
    match callback_data.act:
        case BoardAction.HELP:
            await board_help.show_help(visit, table_id)
        case BoardAction.DICE:
            await board_help.show_dice(visit, table_id)
        case BoardAction.TALK if visit.place.private:
            await set_phrases.press_talk(visit, callback_data)
        case BoardAction.GIVE_UP:
            await typed_moves.ask_to_resign(visit, table_id)
        case BoardAction.LEAVE if bot and await board_presses.cancel_as_admin(visit, bot, table_id):
            pass
        case _:
            await board_presses.press_board(visit, callback_data)


@router.message(Command("resign", ignore_case=True))
async def resign(message: Message, visit: Visit) -> None:
    await typed_moves.offer_to_resign(visit, await typed_moves.meant_tables(visit, message))


@router.message(typed_moves.concerns_a_match)
async def typed(message: Message, tables: list[Table], visit: Visit) -> None:
    await typed_moves.handle(visit, message.text or "", tables)


@router.message(Command(*Variant, ignore_case=True))
async def invite(message: Message, command: CommandObject, visit: Visit) -> None:
    aim, words = read_command(message, command.args or "")
    setup = Setup(Variant(command.command.lower())).with_typed(words)
    await create_invite.invite_by_link(visit, setup, aim)


@router.message(Command("play", ignore_case=True))
async def plan_by_command(message: Message, command: CommandObject, visit: Visit) -> None:
    await new_match_screen.show_plan(visit, *read_command(message, command.args or ""))


@router.message(Opens(Page.PLAY))
@router.callback_query(Opens(Page.PLAY))
async def plan(_: object, visit: Visit) -> None:
    await new_match_screen.show_first_plan(visit)


@router.callback_query(PlanPress.filter())
@router.callback_query(AimedPlanPress.filter())
async def press_plan(_: object, callback_data: PlanPress, visit: Visit) -> None:
    await new_match_screen.press_plan(visit, callback_data)


@router.callback_query(InvitePress.filter(F.reply == InviteAction.ACCEPT))
async def accept(_: object, callback_data: InvitePress, visit: Visit) -> None:
    await accept_invite.accept(visit, callback_data.token)


@router.callback_query(InvitePress.filter(F.reply == InviteAction.SHOW), InPrivate())
async def show_link(_: object, callback_data: InvitePress, visit: Visit) -> None:
    await create_invite.show_link(visit, callback_data.token)


@router.callback_query(InvitePress.filter())
async def withdraw(
    _: object, callback_data: InvitePress, visit: Visit, bot: Bot | None = None
) -> None:
    await create_invite.withdraw(
        visit, callback_data.token, mute=callback_data.reply is InviteAction.MUTE, bot=bot
    )


@router.inline_query()
async def offer_cards(query: InlineQuery, visit: Visit) -> AnswerInlineQuery:
    return await inline.answer(visit, query)


@route(router, Page.GAMES, "games")
async def list_games(_: object, visit: Visit) -> None:
    await my_matches.show_games(visit)


@router.message(Command("board", ignore_case=True))
@router.callback_query(Opens(Page.BOARD))
async def board(_: object, visit: Visit) -> None:
    await my_matches.bring_board(visit)


@router.callback_query(ShowBoard.filter())
async def chosen_board(_: object, callback_data: ShowBoard, visit: Visit) -> None:
    await my_matches.show_board(visit, callback_data.table)


@router.message(Follows(LINK_PREFIX))
async def linked_board(_: object, payload: str, visit: Visit) -> None:
    await my_matches.show_board(visit, payload)


@router.message(F.migrate_to_chat_id.as_("new_id"))
async def upgraded(_: object, new_id: int, visit: Visit) -> None:
    await relocation.follow_group(visit.tx, visit.place.chat_id, new_id)


@router.my_chat_member(ChatMemberUpdatedFilter(LEAVE_TRANSITION), ~InPrivate())
async def removed(_: object, visit: Visit) -> None:
    await relocation.leave_group(visit.tx, visit.place.chat_id)


@router.callback_query(set_phrases.HearPhrases.filter(), InPrivate())
async def hear(_: object, callback_data: set_phrases.HearPhrases, visit: Visit) -> None:
    set_phrases.press_switch(visit, callback_data.on)
