"""The commands and buttons of tournaments, for everyone."""

from aiogram import F, Router
from aiogram.filters import Command

from bot.chat.navigation import Answers, Follows, InPrivate, Page, route
from bot.chat.visit import Visit
from bot.club.presses import EventAction, EventPress
from bot.tournaments import (
    account_links,
    listing,
    overview,
    own_results,
    player_presses,
    season_screens,
)
from bot.tournaments.context import TournamentContext
from bot.tournaments.presses import (
    LINK_PREFIX,
    LinkPress,
    OwnPage,
    PastPage,
    SeasonPress,
    TournamentPress,
)
from bot.tournaments.visits import find_tournament

router = Router(name="tournaments")


@router.callback_query(TournamentPress.filter())
async def press(_: object, callback_data: TournamentPress, visit: Visit) -> None:
    await player_presses.press(visit, callback_data)


@router.message(Command("standings", ignore_case=True))
@router.message(Command("tournament", ignore_case=True), ~InPrivate())
async def standings(_: object, visit: Visit) -> None:
    await listing.show_standings(visit)


@route(router, Page.TOURNAMENT, "tournament")
async def own_tournament(_: object, visit: Visit) -> None:
    await listing.show_own(visit)


@route(router, Page.TOURNAMENTS, "tournaments")
@router.callback_query(PastPage.filter(), InPrivate())
async def all_tournaments(_: object, visit: Visit, callback_data: PastPage | None = None) -> None:
    await listing.show_list(visit, callback_data.number if callback_data else 0)


@router.callback_query(OwnPage.filter(), InPrivate())
async def own_tournaments(_: object, callback_data: OwnPage, visit: Visit) -> None:
    await own_results.show_page(visit, callback_data.number)


@router.message(InPrivate(), F.text.regexp(r"[0-9]{1,2} ?: ?[0-9]{1,2}$"), listing.owes_result)
async def typed_score(_: object, context: TournamentContext, visit: Visit) -> None:
    hint = visit.tr("To report your result, use the buttons below.")
    await overview.show_overview(visit, context, hint)


@router.message(Follows(LINK_PREFIX))
async def linked_tournament(_: object, payload: str, visit: Visit) -> None:
    await overview.show_overview(visit, await find_tournament(visit, payload))


@router.callback_query(EventPress.filter(F.wish == EventAction.TOURNAMENT), InPrivate())
async def from_event(_: object, callback_data: EventPress, visit: Visit) -> None:
    await overview.show_overview(visit, await find_tournament(visit, callback_data.id))


@router.message(Follows(account_links.LINK_PREFIX))
async def linked_person(_: object, payload: str, visit: Visit) -> None:
    await account_links.open_link(visit, payload)


@router.callback_query(LinkPress.filter(), InPrivate())
async def join_account(_: object, callback_data: LinkPress, visit: Visit) -> None:
    await account_links.join_account(visit, callback_data.token)


@router.message(Command("season", ignore_case=True))
@router.callback_query(SeasonPress.filter())
async def season(_: object, visit: Visit, callback_data: SeasonPress | None = None) -> None:
    await season_screens.press(visit, callback_data or SeasonPress())


@router.message(Answers(season_screens.TOPIC))
async def name_season(_: object, subject: str, answer: str, visit: Visit) -> None:
    await season_screens.answer(visit, subject, answer)
