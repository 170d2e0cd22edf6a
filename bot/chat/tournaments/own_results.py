"""A player's finished tournaments and their rating over the board, as a part of /me."""

from bot.chat import Page, Visit, plain
from bot.chat.history import standings
from bot.chat.tournaments.presses import OwnPage
from bot.chat.tournaments.screens import paged, tournament_row
from bot.games import GAMES
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines, shortened
from bot.tournaments import summaries
from bot.tournaments.roster import load_roster
from bot.tournaments.summaries import Summary
from bot.users import quiet_hours
from bot.wording.terms import variant_label

_BRIEFLY = 3
_A_PAGE = 8


async def section(visit: Visit) -> standings.Section | None:
    tr, roster = visit.tr, await load_roster(visit.tx)
    if not (own := roster.with_account(visit.player.id)):
        return None
    past, identity = await summaries.read_all(visit.tx), roster.identities()
    ratings = [
        f"{variant_label(tr, game)} {rating.value:.0f}"
        for game in GAMES
        if (rating := (await summaries.board_ratings(past, game, identity)).get(own[0]))
    ]
    places = [
        tr(
            "{title}: place {place} of {players}",
            title=plain(shortened(each.title, 28)),
            place=place,
            players=len(each.places),
        )
        for each, place in _places(past, own)[:_BRIEFLY]
    ]
    if not (places or ratings):
        return None
    text = lines(
        tr("<b>Your tournaments</b>"),
        *places,
        tr("Rating over the board: {ratings}", ratings=" · ".join(ratings)) if ratings else "",
    )
    return standings.Section(
        text, [button(tr("🏁 My tournaments"), OwnPage(number=0))] * bool(places)
    )


async def show_page(visit: Visit, number: int) -> None:
    tr, zone = visit.tr, await quiet_hours.home_zone(visit.tx)
    own = (await load_roster(visit.tx)).with_account(visit.player.id)
    places = _places(await summaries.read_all(visit.tx), own)
    shown, turns = paged(places, _A_PAGE, number, lambda n: OwnPage(number=n))
    rows = (
        tournament_row(f"{each.at.astimezone(zone):%d.%m.%y} · №{place} · {each.title}", each.id)
        for each, place in shown
    )
    keys = keyboard(*rows, turns, [Page.ME.button(tr("‹ Back"))])
    visit.show(Screen(tr("<b>Your tournaments</b>"), keys))


def _places(past: list[Summary], own: list[int]) -> list[tuple[Summary, int]]:
    """The player's finished tournaments with their place in each, latest first."""
    return [(each, each.places[p]) for each in reversed(past) for p in own if p in each.places]
