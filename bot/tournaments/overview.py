"""What anyone sees of a tournament: its page, entrants, rounds and standings."""

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.pictures import show_picture
from bot.chat.visit import Declined, Visit
from bot.club.presses import EventAction, EventPress
from bot.club.screens import is_organiser
from bot.club.wording import EventFormatter
from bot.telegram.screens import Row, Screen, button, keyboard
from bot.text import lines, paragraphs, plain
from bot.tournaments import entrants, pictures, player_keys, wording
from bot.tournaments.context import TournamentContext
from bot.tournaments.presses import OrganiserAction, PlayerAction, key
from bot.tournaments.record import Tournament
from bot.tournaments.visits import by_name, find_round, paged, show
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
    own = lines(news, status.text(tr, entrant.person) if entrant else "")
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
        player_keys.page_row(tournament, tr),
        looks,
        [panel] * is_organiser(visit),
        [button(tr("‹ Tournaments"), Go(page=Page.TOURNAMENTS)), menu_button(tr)],
    )


async def _entering(visit: Visit, context: TournamentContext, status: wording.PlayerStatus) -> Row:
    tr, tournament, event = visit.tr, context.tournament, await context.event()
    if event and event.is_open(visit.at):
        return [button(tr("🗓 Sign-up and details"), EventPress(wish=EventAction.OPEN, id=event.id))]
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
        lines(tr("<b>Round {n}</b>", n=shown.number), *tables),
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
        pictures.ROWS_A_PAGE,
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
    drawing = pictures.ranking(
        context, tr, places[0] // pictures.ROWS_A_PAGE, entrant.person if entrant else None
    )
    show_picture(visit, drawing, Screen(text, keyboard(turns, [*bracket, *_back(visit, context)])))


def show_bracket(visit: Visit, context: TournamentContext, page: int) -> None:
    """Show a page of a knock-out's bracket. A negative page means that of the present round."""
    tr, tournament = visit.tr, _started(visit, context)
    if tournament.rules.system is not System.KNOCKOUT:
        raise visit.stale_button()
    pages = pictures.bracket_pages(context)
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
    show_picture(visit, pictures.bracket_page(context, tr, *shown), Screen(text, keys))


def _started(visit: Visit, context: TournamentContext) -> Tournament:
    if not context.tournament.started:
        raise Declined(visit.tr("It has not started yet."))
    return context.tournament


def _back(visit: Visit, context: TournamentContext) -> Row:
    action = OrganiserAction.PANEL if is_organiser(visit) else PlayerAction.OPEN
    return [key(visit.tr("‹ Back"), context.tournament, action)]
