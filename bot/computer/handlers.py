"""The computer's commands and buttons. They come before play's, which takes all other presses."""

import re

from aiogram import F, Router
from aiogram.types import Document, Message

from bot.chat.navigation import Follows, InPrivate, Page, route
from bot.chat.visit import Visit
from bot.computer import analysis, hints, match_files, own_errors, pasted_ids, review_screens, setup
from bot.computer.review_summary import SummaryPress
from bot.history.presses import ReviewPress, TurnPress
from bot.play.presses import BoardAction, TablePress

router = Router(name="computer")


@route(router, Page.COMPUTER, "computer")
async def choose(_: object, visit: Visit) -> None:
    await setup.show_setup(visit)


@router.callback_query(setup.ComputerPress.filter(), InPrivate())
@router.callback_query(setup.UntimedPress.filter(), InPrivate())
async def press_setup(_: object, callback_data: setup.ComputerPress, visit: Visit) -> None:
    await setup.press_setup(visit, callback_data)


@router.callback_query(TablePress.filter(F.act == BoardAction.HINT))
async def hint(_: object, callback_data: TablePress, visit: Visit) -> None:
    await hints.ask_hint(visit, callback_data)


@router.callback_query(TablePress.filter(F.act == BoardAction.TAKE_BACK))
async def take_back(_: object, callback_data: TablePress, visit: Visit) -> None:
    await hints.take_back(visit, callback_data)


@router.callback_query(ReviewPress.filter())
async def review(_: object, callback_data: ReviewPress, visit: Visit) -> None:
    if callback_data.number is None or not visit.place.private:
        await review_screens.open_review(visit, callback_data.id)
    else:
        await review_screens.show_mistake(
            visit, callback_data.id, callback_data.number, callback_data.best
        )


@router.callback_query(SummaryPress.filter(), InPrivate())
async def summary(_: object, callback_data: SummaryPress, visit: Visit) -> None:
    await review_screens.open_review(visit, callback_data.id, in_place=True)


@router.callback_query(TurnPress.filter(), InPrivate())
async def reviewed_turn(_: object, callback_data: TurnPress, visit: Visit) -> None:
    await review_screens.show_turn(visit, callback_data)


@route(router, Page.ERROR_RATES)
async def error_rates(_: object, visit: Visit) -> None:
    await own_errors.show_chart(visit)


@router.message(
    F.document.file_name.lower().endswith((".mat", *match_files.OTHER_FORMATS)),
    F.document.as_("document"),
    InPrivate(),
)
async def match_file(_: object, document: Document, visit: Visit) -> None:
    await match_files.receive(visit, document)


@router.message(Follows(review_screens.LINK_PREFIX))
async def linked_review(_: object, payload: str, visit: Visit) -> None:
    await review_screens.open_review(visit, payload)


@router.message(F.text.func(pasted_ids.PASTED.search).as_("found"), InPrivate())
async def pasted(message: Message, found: re.Match[str], visit: Visit) -> None:
    await analysis.ask(visit, message.text or "", found[0])
