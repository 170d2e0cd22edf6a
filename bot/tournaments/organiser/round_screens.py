"""The organiser's steps with a round: preview, swap, publish, take back, pause and end."""

from collections import Counter

from bot.chat.visit import Declined
from bot.locales import Translator
from bot.telegram.screens import in_rows
from bot.text import lines, paragraphs, shortened
from bot.tournaments import news, rounds, timer, wording
from bot.tournaments.organiser import typed_names
from bot.tournaments.organiser.panel import show_panel
from bot.tournaments.organiser.screen import OrganiserScreen
from bot.tournaments.presses import OrganiserAction
from bot.tournaments.record import Round
from bot.tournaments.visits import by_name, find_round, paged, show
from bot.users.names import bold
from rules.tournaments import System

_TABLES_A_PAGE = 30
_NAMES_A_PAGE = 20


class RoundScreens(OrganiserScreen):
    async def draw(self, number: int, page: int = 0) -> None:
        tr, tournament = self.tr, self.tournament
        if number <= len(tournament.rounds):
            raise Declined(tr("Round {n} has already been published.", n=number))
        if tournament.finished_at or tournament.rules.online or not tournament.between_rounds:
            raise self.visit.stale_button()
        if not tournament.started and (why := timer.why_no_start(self.context, tr)):
            raise Declined(why)
        self._show_preview(tournament.preview or await rounds.draw(self.context), page)

    def pick_to_swap(self, round_id: int, first: int, other: str) -> None:
        """Ask for one player and then the other. `other` is the second's id, or `p` and a page."""
        tr, preview = self.tr, self._preview(round_id)
        seated = [person for each in preview.pairings for person in each.people]
        if first in seated and other in map(str, seated):
            self._swap(preview, first, int(other))
            return
        page = int(other[1:]) if other[1:].isdecimal() and other.startswith("p") else 0
        beside = pairing.people if (pairing := preview.pairing_of(first)) else []
        people = by_name(self.context, [person for person in seated if person not in beside])
        shown, turns = paged(
            people,
            _NAMES_A_PAGE,
            page,
            lambda label, n: self.key(label, OrganiserAction.SWAP, round_id, first, f"p{n}"),
        )
        keys = (
            self.key(
                shortened(self.name(p), 17),
                OrganiserAction.SWAP,
                round_id,
                *((first, str(p)) if beside else (p, "")),
            )
            for p in shown
        )
        text = (
            tr("With whom does {name} change places?", name=bold(self.name(first)))
            if beside
            else tr("Pick a player to move, or type two names.")
        )
        self.expect_text(OrganiserAction.SWAP, round_id)
        # This row keeps a doubled tap on a name off Publish.
        panel = self.key(tr("🛠 Run the tournament"), OrganiserAction.PANEL)
        back = self.key(tr("‹ Back"), OrganiserAction.DRAW, n=preview.number)
        show(self.visit, self.context, text, *in_rows(keys, 2), turns, [panel], [back])

    def swap_typed(self, round_id: int, text: str) -> None:
        preview = self._preview(round_id)
        seated = [person for each in preview.pairings for person in each.people]
        self._swap(preview, *typed_names.two_people(self.tr, self.context.roster, text, seated))

    async def publish(self, round_id: int) -> None:
        if not any(each.id == round_id for each in self.tournament.rounds):
            await rounds.publish(self.context, self._preview(round_id))
        await show_panel(self.visit, self.context)

    async def take_back(self, round_id: int, *, confirmed: bool) -> None:
        tr, published = self.tr, find_round(self.visit, self.context, round_id)
        if (
            published is not self.tournament.current
            or self.tournament.finished_at
            or await rounds.has_begun(self.context, published)
        ):
            raise Declined(
                tr(
                    "Round {n} has begun, so it cannot be taken back. Its results can be "
                    "corrected.",
                    n=published.number,
                )
            )
        if confirmed:
            await rounds.take_back(self.context, published)
            await show_panel(
                self.visit, self.context, tr("Round {n} is taken back.", n=published.number)
            )
        else:
            self.confirm(
                tr("Take back round {n}? I will tell the players.", n=published.number),
                OrganiserAction.TAKE_BACK,
                round_id,
            )

    async def finish(self, round_id: int, *, confirmed: bool) -> None:
        tr, tournament = self.tr, self.tournament
        if (
            tournament.finished_at
            or find_round(self.visit, self.context, round_id) is not tournament.current
        ):
            raise self.visit.stale_button()
        if not tournament.between_rounds:
            raise Declined(tr("First enter this round's results, or take it back."))
        if confirmed:
            tournament.cut_short = True
            await rounds.settle(self.context)
            await show_panel(self.visit, self.context)
        else:
            self.confirm(
                tr("End the tournament now, with the places as they stand?"),
                OrganiserAction.FINISH,
                round_id,
            )

    async def reopen(self) -> None:
        """Undo an early end."""
        if self.tournament.cut_short:
            self.tournament.cut_short = False
            await rounds.settle(self.context)
        await show_panel(self.visit, self.context)

    async def open_check_in(self) -> None:
        self._require_online()
        if self.tournament.wait is None:
            self.tournament.paused = False
            await self.context.begin_wait()
            self.context.save()
        await show_panel(self.visit, self.context)

    async def start(self, *, confirmed: bool) -> None:
        self._require_online()
        if not self.tournament.started:
            if why := timer.why_no_start(self.context, self.tr):
                raise Declined(why)
            if not confirmed:
                here, all_ = len(rounds.starters(self.tournament)), len(self.tournament.entrants)
                self.confirm(
                    self.tr("Start now? Checked in: {here} of {all}.", here=here, all=all_),
                    OrganiserAction.START,
                )
                return
            await timer.start_round(self.context)
        await show_panel(self.visit, self.context)

    async def pause(self, on: bool) -> None:
        context, tournament = self.context, self.tournament
        self._require_online()
        if tournament.paused != on:
            tournament.paused = on
            if on and tournament.current:
                await rounds.close_unbegun_matches(context, tournament.current)
            await context.begin_wait()
            context.save()

            def text(tr: Translator) -> str:
                paused = tr("⏸ The tournament is paused. Matches under way go on.")
                return paused if on else tr("▶️ The tournament goes on.")

            current = tournament.current
            playing = (
                {p for each in current.playing if each.match for p in each.people}
                if current
                else set()
            )
            waiting = [person for person in timer.waiting_players(context) if person not in playing]
            await news.tell_players(context, waiting, text, skip_actor=True)
        await show_panel(self.visit, context)

    def _show_preview(self, preview: Round, page: int = 0) -> None:
        tr, tournament = self.tr, self.tournament
        met = Counter(
            frozenset(each.people) for played in tournament.rounds for each in played.pairings
        )
        tables = [
            line + (" ⚠️ " + tr("again")) * bool(met[frozenset(pairing.people)])
            for line, pairing in zip(
                wording.round_lines(self.context, tr, preview), preview.pairings, strict=True
            )
        ]
        shown, turns = paged(
            tables,
            _TABLES_A_PAGE,
            page,
            lambda label, n: self.key(label, OrganiserAction.DRAW, n, preview.number),
        )
        absent = [
            each.person
            for each in tournament.entrants
            if each.person not in tournament.players and not tournament.started
        ]
        text = paragraphs(
            lines(tr("<b>Round {n}</b>, not yet published", n=preview.number), *shown),
            tr(
                "Not checked in, so not paired: {names}.",
                names=wording.names_text(self.context, tr, absent),
            )
            if absent
            else "",
            "" if tournament.started else wording.namesakes_text(self.context, tr),
        )
        swap = [self.key(tr("Swap players"), OrganiserAction.SWAP, preview.id)]
        can_swap = tournament.rules.system is not System.ROUND_ROBIN and len(tables) > 1
        publish = self.key(tr("📣 Publish"), OrganiserAction.PUBLISH, preview.id, style="success")
        self.show(text, turns, swap * can_swap, [publish])

    def _swap(self, preview: Round, one: int, other: int) -> None:
        if self.tournament.rules.system is System.ROUND_ROBIN:
            raise self.visit.stale_button()
        if preview.pairing_of(one) is preview.pairing_of(other):
            raise Declined(self.tr("Those two are at the same table."))
        rounds.swap(self.context, preview, one, other)
        self._show_preview(preview)

    def _preview(self, round_id: int) -> Round:
        if (preview := self.tournament.preview) is None or preview.id != round_id:
            raise Declined(
                self.tr("The draw has changed since that screen. Go back and look at it again.")
            )
        return preview

    def _require_online(self) -> None:
        if (
            not self.tournament.rules.online
            or self.tournament.finished_at
            or self.tournament.cancelled
        ):
            raise self.visit.stale_button()
