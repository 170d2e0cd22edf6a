"""The commands and buttons of match history and ratings."""

from bot.chat import Page, Routes, Visit
from bot.chat.history import matches, replays, standings
from bot.chat.history.matches import FinishedMatchView
from bot.chat.history.presses import (
    HistoryPage,
    MatchAction,
    MatchPress,
    ReplayPress,
    RivalsPage,
    TopPress,
)


def add_routes(on: Routes) -> None:
    on.page(Page.HISTORY, matches.show_history, "history")
    on.press(HistoryPage, lambda visit, press: matches.show_history(visit, press.number))
    on.press(RivalsPage, lambda visit, press: standings.show_rivals(visit, press.number))
    on.command("top", standings.show_top, Page.TOP)
    on.press(TopPress, lambda v, press: standings.show_top(v, press.variant), anywhere=True)
    on.command("export", matches.export_last)
    on.press(MatchPress, lambda v, press: open_match(v, press.action, press.id), anywhere=True)
    on.link(matches.LINK_PREFIX, _follow_link)
    on.press(ReplayPress, _replay)


async def _follow_link(visit: Visit, payload: str) -> None:
    action, _, match_id = payload.partition("-")
    known = MatchAction(action) if action in set(MatchAction) else MatchAction.CARD
    await open_match(visit, known, match_id)


async def _replay(visit: Visit, press: ReplayPress) -> None:
    past = await FinishedMatchView.find(visit, press.id)
    await replays.show_turn(visit, past, press.game, press.step)


async def open_match(visit: Visit, action: MatchAction, match_id: str) -> None:
    past = await FinishedMatchView.find(visit, match_id)
    if not visit.place.private:
        visit.jump = visit.tx.links.to_bot(f"{matches.LINK_PREFIX}-{action}-{match_id}")
    elif action is MatchAction.REPLAY:
        await replays.show_turn(visit, past, 0, 0, anew=True)
    elif action is MatchAction.FILE:
        await matches.send_file(visit, past)
    elif action is MatchAction.DICE:
        await matches.show_dice(visit, past)
    else:
        matches.show_card(visit, past)
