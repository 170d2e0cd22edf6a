"""What anyone sees of a tournament: its page, entrants, rounds and standings."""

from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import EventAction, EventPress
from bot.chat.html import plain
from bot.chat.navigation import Page, menu_button
from bot.chat.pictures import show_picture
from bot.chat.tournaments import player_keys
from bot.chat.tournaments.presses import OrganiserAction, PlayerAction, key
from bot.chat.tournaments.screens import paged, show
from bot.chat.visit import Visit
from bot.telegram.screens import Row, Screen, button, keyboard
from bot.text import lines, paragraphs
from bot.tournaments import entrants
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import by_name
from bot.tournaments.lookup import find_round
from bot.tournaments.record import Tournament
from bot.wording import tournament_pictures
from bot.wording import tournaments as wording
from rules.tournaments import System

_NAMES_A_PAGE = 50
_TABLES_A_PAGE = 30


async def show_overview(visit: Visit, context: TournamentContext, news: str = "") -> None:
    tr, tournament, status = visit.tr, context.tournament, wording.PlayerStatus(context)
    entrant, current = context.entrant_of(visit.player.id), tournament.current
    dates = await EventFormatter.of(visit.tx, tr, visit.player.id)
    about = lines(
        f"🗓 {dates.full(tournament.details)}",
        wording.format_text(tr, tournament.rules),
        "" if current else wording.rounds_to_expect(tr, tournament.rules, len(tournament.entrants)),
    )
    own = plain(lines(news, status.text(tr, entrant.person) if entrant else ""))
    looks = [
        key(
            tr("👥 Players: {n}", n=len(tournament.players if current else tournament.entrants)),
            tournament,
            PlayerAction.ENTRANTS,
        )
    ]
    if current:
        looks.append(key(tr("Rounds"), tournament, PlayerAction.ROUND, current.id))
    panel = key(tr("🛠 Run the tournament"), tournament, OrganiserAction.PANEL)
    show(
        visit,
        context,
        paragraphs(about, wording.stage_text(tr, tournament), own),
        *(player_keys.next_steps(status, tr, entrant.person) if entrant else []),
        player_keys.results_row(tournament, tr) if current else [],
        await _entering(visit, context, status),
        player_keys.page_row(context, tr),
        looks,
        [panel] * visit.is_organiser,
        [Page.TOURNAMENTS.button(tr("‹ Tournaments")), menu_button(tr)],
    )


async def _entering(visit: Visit, context: TournamentContext, status: wording.PlayerStatus) -> Row:
    tr, tournament, event = visit.tr, context.tournament, await context.event()
    if event and event.is_open(visit.at):
        return [
            button(tr("🗓 Sign-up and details"), EventPress(action=EventAction.OPEN, id=event.id))
        ]
    entrant = context.entrant_of(visit.player.id)
    standing = status.standings.get(entrant.person) if entrant and tournament.started else None
    if standing and standing.active and not tournament.finished_at:
        return [key(tr("Withdraw from the tournament"), tournament, PlayerAction.ASK_TO_WITHDRAW)]
    left_out = entrant is None or (tournament.started and standing is None)
    if left_out and not (tournament.cancelled or entrants.why_no_entry(tournament, tr)):
        return [key(tr("🙋 Ask to enter"), tournament, PlayerAction.APPLY)]
    return []


def show_entrants(visit: Visit, context: TournamentContext, page: int) -> None:
    tr, tournament = visit.tr, context.tournament
    people = tournament.players if tournament.started else [e.person for e in tournament.entrants]
    names = [
        f"{n}. {plain(context.name(tr, p))}" for n, p in enumerate(by_name(context, people), 1)
    ]
    shown, turns = paged(
        names,
        _NAMES_A_PAGE,
        page,
        lambda label, n: key(label, tournament, PlayerAction.ENTRANTS, n=n),
    )
    show(
        visit,
        context,
        lines(*shown) or tr("Nobody has signed up yet."),
        turns,
        _back(visit, context),
    )


def show_round(visit: Visit, context: TournamentContext, round_id: int, page: int) -> None:
    tr, tournament = visit.tr, context.tournament
    shown = find_round(visit, context, round_id)
    tables, turns = paged(
        wording.round_lines(context, tr, shown),
        _TABLES_A_PAGE,
        page,
        lambda label, n: key(label, tournament, PlayerAction.ROUND, round_id, n),
    )
    others = [
        key(tr("Round {n}", n=each.number), tournament, PlayerAction.ROUND, each.id)
        for each in tournament.rounds
        if abs(each.number - shown.number) == 1
    ]
    show(
        visit,
        context,
        lines(tr("<b>Round {n}</b>", n=shown.number), *map(plain, tables)),
        turns,
        others,
        _back(visit, context),
    )


def show_standings(visit: Visit, context: TournamentContext, page: int | None = None) -> None:
    """Show a page of the table as a picture: by default, the first."""
    tr, tournament, status = visit.tr, _started(visit, context), wording.PlayerStatus(context)
    entrant = context.entrant_of(visit.player.id)
    own = status.standings.get(entrant.person) if entrant else None
    places, turns = paged(
        range(len(status.standings)),
        tournament_pictures.ROWS_A_PAGE,
        page or 0,
        lambda label, n: key(label, tournament, PlayerAction.STANDINGS, n=n),
    )
    text = lines(
        wording.stage_text(tr, tournament),
        tr("Your place: {place} of {players}.", place=own.place, players=len(status.standings))
        if own
        else "",
        f"<i>{wording.tie_breaks(tr, tournament.rules.system)}</i>",
    )
    knockout = tournament.rules.system is System.KNOCKOUT
    bracket = [key(tr("Bracket"), tournament, PlayerAction.BRACKET, n=-1)] * knockout
    drawing = tournament_pictures.ranking(
        context,
        tr,
        places[0] // tournament_pictures.ROWS_A_PAGE,
        entrant.person if entrant else None,
    )
    show_picture(visit, drawing, Screen.of(text, turns, [*bracket, *_back(visit, context)]))


def show_bracket(visit: Visit, context: TournamentContext, page: int) -> None:
    """Show a page of a knock-out's bracket. A negative page means that of the present round."""
    tr, tournament = visit.tr, _started(visit, context)
    if tournament.rules.system is not System.KNOCKOUT:
        raise visit.stale_button()
    pages = tournament_pictures.bracket_pages(context)
    if page < 0:
        present = max(first for first, _ in pages if first < len(tournament.rounds))
        page = pages.index((present, 0))
    [shown], turns = paged(
        pages, 1, page, lambda label, n: key(label, tournament, PlayerAction.BRACKET, n=n)
    )
    text = lines(
        wording.stage_text(tr, tournament), f"<i>{wording.tie_breaks(tr, System.KNOCKOUT)}</i>"
    )
    table = key(tr("📊 Standings"), tournament, PlayerAction.STANDINGS)
    keys = keyboard(turns, [table, *_back(visit, context)])
    show_picture(visit, tournament_pictures.bracket_page(context, tr, *shown), Screen(text, keys))


def _started(visit: Visit, context: TournamentContext) -> Tournament:
    if not context.tournament.started:
        raise visit.tr.refusal("It has not started yet.")
    return context.tournament


def _back(visit: Visit, context: TournamentContext) -> Row:
    action = OrganiserAction.PANEL if visit.is_organiser else PlayerAction.OPEN
    return [key(visit.tr("‹ Back"), context.tournament, action)]
