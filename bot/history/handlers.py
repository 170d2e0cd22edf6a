"""The commands and buttons of match history and ratings."""

from aiogram import Router
from aiogram.filters import Command

from bot.chat.navigation import Follows, InPrivate, Opens, Page, route
from bot.chat.visit import Visit
from bot.history import matches, replays, standings
from bot.history.matches import FinishedMatchView
from bot.history.presses import (
    HistoryPage,
    MatchAction,
    MatchPress,
    ReplayPress,
    RivalsPage,
    TopPress,
)

router = Router(name="record")


@route(router, Page.HISTORY, "history")
async def history(_: object, visit: Visit) -> None:
    await matches.show_history(visit)


@router.callback_query(HistoryPage.filter(), InPrivate())
async def turn_history(_: object, callback_data: HistoryPage, visit: Visit) -> None:
    await matches.show_history(visit, callback_data.number)


@route(router, Page.ME, "me")
async def me(_: object, visit: Visit) -> None:
    await standings.show_me(visit)


@router.callback_query(RivalsPage.filter(), InPrivate())
async def turn_rivals(_: object, callback_data: RivalsPage, visit: Visit) -> None:
    await standings.show_rivals(visit, callback_data.number)


@router.message(Command("top", ignore_case=True))
@router.callback_query(Opens(Page.TOP))
@router.callback_query(TopPress.filter())
async def top(_: object, visit: Visit, callback_data: TopPress | None = None) -> None:
    await standings.show_top(visit, callback_data.variant if callback_data else None)


@router.message(Command("export", ignore_case=True))
async def export(_: object, visit: Visit) -> None:
    await matches.export_last(visit)


@router.callback_query(MatchPress.filter())
async def press_match(_: object, callback_data: MatchPress, visit: Visit) -> None:
    await _open_match(visit, callback_data.look, callback_data.id)


@router.message(Follows(matches.LINK_PREFIX))
async def linked_match(_: object, payload: str, visit: Visit) -> None:
    look, _, match_id = payload.partition("-")
    await _open_match(
        visit, MatchAction(look) if look in set(MatchAction) else MatchAction.CARD, match_id
    )


@router.callback_query(ReplayPress.filter(), InPrivate())
async def replay(_: object, callback_data: ReplayPress, visit: Visit) -> None:
    past = await FinishedMatchView.find(visit, callback_data.id)
    await replays.show_turn(visit, past, callback_data.game, callback_data.step)


async def _open_match(visit: Visit, look: MatchAction, match_id: str) -> None:
    past = await FinishedMatchView.find(visit, match_id)
    if not visit.place.private:
        visit.jump = visit.deep_link(f"{matches.LINK_PREFIX}-{look}-{match_id}")
    elif look is MatchAction.REPLAY:
        await replays.show_turn(visit, past, 0, 0, anew=True)
    elif look is MatchAction.FILE:
        await matches.send_file(visit, past)
    elif look is MatchAction.DICE:
        await matches.show_dice(visit, past)
    else:
        matches.show_card(visit, past)
