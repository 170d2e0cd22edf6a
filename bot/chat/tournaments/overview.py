"""What anyone sees of a tournament: its page, entrants, rounds and standings."""

from functools import partial

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, menu_button, plain
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import EventAction, EventPress
from bot.chat.pictures import show_picture
from bot.chat.tournaments import player_keys
from bot.chat.tournaments.presses import OrganiserAction
from bot.chat.tournaments.presses import PlayerAction as Action
from bot.chat.tournaments.screens import TournamentScreen, paged
from bot.telegram.screens import Row, Screen, button, keyboard
from bot.text import lines, paragraphs
from bot.tournaments import children, taking_part
from bot.tournaments.entrant_names import by_name
from bot.tournaments.lookup import find_round, runs
from bot.tournaments.record import Tournament
from bot.wording import tournaments as wording
from bot.wording.player_status import PlayerStatus
from bot.wording.tournament_pictures import ROWS_A_PAGE, bracket_page, bracket_pages, ranking
from rules.tournaments import System

_NAMES_A_PAGE = 50
_TABLES_A_PAGE = 30


class Overview(TournamentScreen):
    async def show_main(self, news: str = "") -> None:
        visit, context, tr, tournament = self.visit, self.context, self.tr, self.tournament
        people, current = context.people_of(visit.player.id), tournament.current
        dates, status = (
            await EventFormatter.of(visit.tx, tr, visit.player.id),
            PlayerStatus(context),
        )
        players = len(tournament.players if tournament.started else tournament.entrants)
        about = lines(
            f"🗓 {dates.full(tournament.details)}" * (not tournament.cup),
            wording.format_text(tr, tournament.rules),
            "" if current else wording.rounds_to_expect(tr, tournament.rules, players),
        )
        own_tables = (p for p in current.playing if {*people} & {*p.people}) if current else ()
        news = news or lines(*(wording.claims_text(context, tr, each) for each in own_tables))
        if visit.player.id in tournament.applicants:
            news = news or tr("Your request to enter is with the organiser.")
        own = plain(lines(news, status.texts(tr, people)))
        looks = [self.key(tr("👥 Players: {n}", n=players), Action.ENTRANTS)]
        if current:
            looks.append(self.key(tr("Rounds"), Action.ROUND, current.id))
        times = await wording.times_text(context, tr) if tournament.can_be_joined else ""
        run = self.key(tr("🛠 Run the tournament"), OrganiserAction.PANEL)
        self.answer(
            paragraphs(about, lines(wording.stage_text(tr, tournament), times), own),
            *player_keys.next_steps(status, tr, people),
            player_keys.results_row(tournament, tr) if tournament.started else [],
            await self._entering(status),
            await self._children(people),
            player_keys.page_row(context, tr),
            looks,
            [run] * runs(visit, context),
            [Page.TOURNAMENTS.button(tr("‹ Tournaments"))] * (not tournament.cup)
            + [menu_button(tr)],
        )

    async def _entering(self, status: PlayerStatus) -> Row:
        tr, tournament, event = self.tr, self.tournament, await self.context.event()
        entrant = self.context.entrant_of(self.visit.player.id)
        if not entrant and taking_part.can_join(self.context, self.visit.player.id):
            return [player_keys.join_key(tournament, tr)]
        if tournament.arena:
            return []
        if event and event.is_open(self.visit.at):
            details = EventPress(action=EventAction.OPEN, id=event.id)
            return [button(tr("🗓 Sign-up and details"), details)]
        standing = status.standings.get(entrant.person) if entrant and tournament.started else None
        if standing and standing.active and tournament.under_way:
            return [self.key(tr("Withdraw from the tournament"), Action.ASK_TO_WITHDRAW)]
        left_out = entrant is None or (tournament.started and standing is None)
        if (
            left_out
            and self.visit.player.id not in tournament.applicants
            and not (tournament.cancelled or taking_part.why_no_request(self.context, self.visit))
        ):
            return [self.key(tr("🙋 Ask to enter"), Action.APPLY)]
        return []

    async def _children(self, own: list[int]) -> Row:
        if not self.tournament.closed and not all(map(self.context.account, own)):
            return [self.key(self.tr("🧒 My children"), Action.CHILDREN)]
        can_enter = await children.can_enter(self.visit, self.context)
        return [self.key(self.tr("🧒 Enter a child"), Action.CHILDREN)] * can_enter

    def show_entrants(self, page: int) -> None:
        tournament, turn = self.tournament, partial(self.press, Action.ENTRANTS, 0)
        entered = [each.person for each in tournament.entrants]
        people = by_name(self.context, tournament.players if tournament.started else entered)
        names = [f"{n}. {plain(self.name(person))}" for n, person in enumerate(people, 1)]
        shown, turns = paged(names, _NAMES_A_PAGE, page, turn)
        self.answer(lines(*shown) or self.tr("Nobody has signed up yet."), turns, [self._back()])

    def show_round(self, round_id: int, page: int) -> None:
        tr, shown = self.tr, find_round(self.visit, self.context, round_id)
        turn = partial(self.press, Action.ROUND, round_id)
        listed = wording.round_lines(self.context, tr, shown)
        tables, turns = paged(listed, _TABLES_A_PAGE, page, turn)
        text = lines(tr("<b>Round {n}</b>", n=shown.number), *map(plain, tables))
        self.answer(text, turns, self.other_rounds(shown, Action.ROUND), [self._back()])

    def show_standings(self, page: int = 0) -> None:
        """Show a page of the table as a picture."""
        tr, tournament, table = self.tr, self._started(), self.context.standings()
        entrant = self.context.entrant_of(self.visit.player.id)
        person, turn = entrant.person if entrant else None, partial(self.press, Action.STANDINGS, 0)
        places, turns = paged(range(len(table) or 1), ROWS_A_PAGE, page, turn)
        own = table.get(person or 0)
        text = lines(
            wording.stage_text(tr, tournament),
            tr("Your place: {place} of {players}.", place=own.place, players=len(table))
            if own
            else "",
            f"<i>{wording.tie_breaks(tr, tournament.rules.system)}</i>",
        )
        knockout = tournament.rules.system is System.KNOCKOUT
        bracket = [self.key(tr("Bracket"), Action.BRACKET, n=-1)] * knockout
        drawing = ranking(self.context, tr, places[0] // ROWS_A_PAGE, person)
        show_picture(self.visit, drawing, Screen.of(text, turns, [*bracket, self._back()]))

    def show_bracket(self, page: int) -> None:
        """Show a page of a knock-out's bracket. A negative page means that of the present round."""
        tr, tournament = self.tr, self._started()
        if (system := tournament.rules.system) is not System.KNOCKOUT:
            raise self.visit.stale_button()
        pages = bracket_pages(self.context)
        if page < 0:
            present = max(first for first, _ in pages if first < len(tournament.rounds))
            page = pages.index((present, 0))
        [shown], turns = paged(pages, 1, page, partial(self.press, Action.BRACKET, 0))
        text = lines(wording.stage_text(tr, tournament), f"<i>{wording.tie_breaks(tr, system)}</i>")
        keys = keyboard(turns, [self.key(tr("📊 Standings"), Action.STANDINGS), self._back()])
        show_picture(self.visit, bracket_page(self.context, tr, *shown), Screen(text, keys))

    def ask(self, question: str, *rows: Row) -> None:
        self.answer(question, *rows, [self.key(self.tr("‹ Back"), Action.OPEN)])

    def _started(self) -> Tournament:
        if not self.tournament.started:
            raise self.tr.refusal("It has not started yet.")
        return self.tournament

    def _back(self) -> InlineKeyboardButton:
        action = OrganiserAction.PANEL if runs(self.visit, self.context) else Action.OPEN
        return self.key(self.tr("‹ Back"), action)
