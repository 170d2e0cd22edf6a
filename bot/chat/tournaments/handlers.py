"""The commands and buttons of tournaments, for everyone."""

from bot.chat import Page, Routes, Visit, bold, menu_button
from bot.chat.club.presses import EventAction, EventPress
from bot.chat.tournaments import (
    child_screens,
    cup_screens,
    listing,
    own_results,
    player_presses,
    season_screens,
)
from bot.chat.tournaments.overview import Overview
from bot.chat.tournaments.presses import (
    LINK_PREFIX,
    CupPress,
    LinkPress,
    OwnPage,
    ParentPress,
    PastPage,
    SeasonPress,
    TournamentPress,
)
from bot.telegram.screens import button
from bot.tournaments import account_links
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_tournament
from bot.wording.entrants import joined_text


def add_routes(on: Routes) -> None:
    on.press(TournamentPress, player_presses.press, anywhere=True)
    on.command("cup", cup_screens.command)
    on.press(CupPress, cup_screens.press, anywhere=True)
    on.command("standings", listing.show_standings)
    on.update(
        lambda visit: visit.command == "tournament" and not visit.place.private,
        lambda visit, _: listing.show_standings(visit),
    )
    on.page(Page.TOURNAMENT, listing.show_own, "tournament")
    on.page(Page.TOURNAMENTS, listing.show_list, "tournaments")
    on.press(PastPage, lambda visit, press: listing.show_list(visit, press.number))
    on.press(OwnPage, lambda visit, press: own_results.show_page(visit, press.number))
    on.update(listing.owes_result, _typed_score)
    on.link(LINK_PREFIX, _open)
    on.press(EventPress, lambda visit, press: _open(visit, press.id), action=EventAction.TOURNAMENT)
    on.link(account_links.LINK_PREFIX, _ask_who_it_is)
    on.press(LinkPress, _join_account)
    on.press(ParentPress, _join_account)
    on.answer(child_screens.TOPIC, child_screens.answer)
    on.command("season", lambda visit: season_screens.press(visit, SeasonPress()))
    on.press(SeasonPress, season_screens.press, anywhere=True)
    on.answer(season_screens.TOPIC, season_screens.answer)


async def _open(visit: Visit, event_id: str) -> None:
    context = await find_tournament(visit, event_id)
    if context.tournament.can_be_joined and context.entrant_of(visit.player.id):
        context.save()  # the group's card may be saying that they have yet to open this chat
    await Overview(visit, context).show_main()


async def _typed_score(visit: Visit, context: TournamentContext) -> None:
    hint = visit.tr("To report your result, use the buttons below.")
    await Overview(visit, context).show_main(hint)


async def _ask_who_it_is(visit: Visit, token: str) -> None:
    tr, (roster, person) = visit.tr, await account_links.find_link(visit, token)
    text = tr(
        "Are you {name}? If so, that player's tournaments become yours, and I will send you your "
        "pairings.",
        name=bold(roster.name(tr, person)),
    )
    yes = button(tr("That is me"), LinkPress(token=token), "success")
    parent = button(tr("That is my child"), ParentPress(token=token))
    visit.answer(text, [yes, parent], [menu_button(tr)])


async def _join_account(visit: Visit, press: LinkPress | ParentPress) -> None:
    tr, as_parent = visit.tr, isinstance(press, ParentPress)
    name = bold(await account_links.join_account(visit, press.token, as_parent=as_parent))
    keys = [Page.TOURNAMENT.button(tr("🏁 Tournament")), Page.ME.button(tr("📈 Results"))]
    visit.answer(
        joined_text(tr, name, as_parent=as_parent), keys[: 2 - as_parent], [menu_button(tr)]
    )
