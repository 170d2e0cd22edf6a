"""The commands and buttons of play."""

from aiogram import Router
from aiogram.filters import Command, CommandObject, CommandStart

from bot.navigation import InPrivate, Opens, Page
from bot.play import hosting, turns
from bot.play.invites import with_way_on
from bot.play.presses import AcceptInvite, CancelInvite, NewInvite, TablePress
from bot.visits import Visit
from rules import Variant

router = Router(name="play")


@router.callback_query(TablePress.filter())
async def press_board(_: object, callback_data: TablePress, visit: Visit) -> None:
    await turns.press_board(visit, callback_data)


@router.message(CommandStart(deep_link=True), InPrivate())
async def open_link(_: object, command: CommandObject, visit: Visit) -> None:
    await hosting.accept_invite(visit, (command.args or "").strip())


@router.message(Command("sprint", ignore_case=True), InPrivate())
async def invite_by_command(_: object, command: CommandObject, visit: Visit) -> None:
    await hosting.create_invite(visit, Variant.SPRINT, hosting.read_length(command.args))


@router.callback_query(Opens(Page.PLAY))
async def pick_length(_: object, visit: Visit) -> None:
    hosting.show_lengths(visit)


@router.callback_query(NewInvite.filter(), InPrivate())
async def invite_by_button(_: object, callback_data: NewInvite, visit: Visit) -> None:
    await hosting.create_invite(visit, callback_data.variant, callback_data.length)


@router.callback_query(AcceptInvite.filter())
async def accept(_: object, callback_data: AcceptInvite, visit: Visit) -> None:
    await hosting.accept_invite(visit, callback_data.token)


@router.callback_query(CancelInvite.filter())
async def cancel(_: object, callback_data: CancelInvite, visit: Visit) -> None:
    await hosting.cancel_invite(visit, callback_data.token)


@router.message(Command("board", ignore_case=True), InPrivate())
@router.callback_query(Opens(Page.BOARD))
async def board(_: object, visit: Visit) -> None:
    if not await turns.bring_board_back(visit):
        visit.show(with_way_on(visit.tr, visit.tr("You have no match in progress.")))
