"""The organiser's screens for a round: its preview, swapping players, and questions to confirm."""

from collections import Counter

from bot.chat.html import bold, plain
from bot.chat.tournaments.organiser.panel import show_panel
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction, OrganiserPress
from bot.chat.tournaments.screens import paged, show
from bot.telegram.screens import in_rows
from bot.text import lines, paragraphs, shortened
from bot.tournaments import rounds, running, typed_names
from bot.tournaments.entrant_names import by_name, names_text
from bot.tournaments.record import Round
from bot.wording import tournaments as wording
from rules.tournaments import System

_TABLES_A_PAGE = 30
_NAMES_A_PAGE = 20


class RoundScreens(OrganiserScreen):
    def pick_to_swap(self, round_id: int, first: int, other: str) -> None:
        """Ask for one player and then the other. `other` is the second's id, or `p` and a page."""
        tr, preview = self.tr, running.find_preview(self.visit, self.context, round_id)
        seated = [person for each in preview.pairings for person in each.people]
        if first in seated and other in map(str, seated):
            self.show_preview(running.swap(self.visit, self.context, round_id, first, int(other)))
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
        preview = running.find_preview(self.visit, self.context, round_id)
        seated = [person for each in preview.pairings for person in each.people]
        two = typed_names.two_people(self.tr, self.context.roster, text, seated)
        self.show_preview(running.swap(self.visit, self.context, round_id, *two))

    def show_preview(self, preview: Round, page: int = 0) -> None:
        tr, tournament = self.tr, self.tournament
        met = Counter(
            frozenset(each.people) for played in tournament.rounds for each in played.pairings
        )
        tables = [
            plain(line) + (" ⚠️ " + tr("again")) * bool(met[frozenset(pairing.people)])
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
                names=plain(names_text(self.context, tr, absent)),
            )
            if absent
            else "",
            "" if tournament.started else plain(wording.namesakes_text(self.context, tr)),
        )
        swap = [self.key(tr("Swap players"), OrganiserAction.SWAP, preview.id)]
        can_swap = tournament.rules.system is not System.ROUND_ROBIN and len(tables) > 1
        publish = self.key(tr("📣 Publish"), OrganiserAction.PUBLISH, preview.id, style="success")
        self.show(text, turns, swap * can_swap, [publish])

    async def press(self, press: OrganiserPress) -> None:
        """Take a button about a round. A step that is done leads back to the panel."""
        visit, context, tr, said = self.visit, self.context, self.tr, ""
        match press.action:
            case OrganiserAction.DRAW:
                self.show_preview(await running.draw(visit, context, press.n), press.round)
                return
            case OrganiserAction.SWAP:
                self.pick_to_swap(press.round, press.n, press.value)
                return
            case OrganiserAction.PUBLISH:
                await running.publish(visit, context, press.round)
            case OrganiserAction.ASK_TO_TAKE_BACK:
                n = (await running.take_back(visit, context, press.round, dry_run=True)).number
                ask = tr("Take back round {n}? I will tell the players.", n=n)
                self.confirm(ask, OrganiserAction.TAKE_BACK, press.round)
                return
            case OrganiserAction.TAKE_BACK:
                n = (await running.take_back(visit, context, press.round)).number
                said = tr("Round {n} is taken back.", n=n)
            case OrganiserAction.ASK_TO_FINISH:
                await running.end_early(visit, context, press.round, dry_run=True)
                ask = tr("End the tournament now, with the places as they stand?")
                self.confirm(ask, OrganiserAction.FINISH, press.round)
                return
            case OrganiserAction.FINISH:
                await running.end_early(visit, context, press.round)
            case OrganiserAction.REOPEN:
                await running.reopen(visit, context)
            case OrganiserAction.OPEN_CHECK_IN:
                await running.open_check_in(visit, context)
            case OrganiserAction.ASK_TO_START if not self.tournament.started:
                await running.start_now(visit, context, dry_run=True)
                here, all_ = len(rounds.starters(self.tournament)), len(self.tournament.entrants)
                ask = tr("Start now? Checked in: {here} of {all}.", here=here, all=all_)
                self.confirm(ask, OrganiserAction.START)
                return
            case OrganiserAction.ASK_TO_START | OrganiserAction.START:
                await running.start_now(visit, context)
            case OrganiserAction.PAUSE:
                await running.pause(visit, context, bool(press.value))
        await show_panel(visit, context, said)
