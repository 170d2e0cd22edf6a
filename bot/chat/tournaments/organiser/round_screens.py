"""The organiser's screens for a round: its preview, swapping players, and questions to confirm."""

from functools import partial

from bot.chat import bold, plain
from bot.chat.tournaments.organiser.panel import show_panel
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.presses import OrganiserPress
from bot.chat.tournaments.screens import paged
from bot.telegram.screens import button, in_rows
from bot.text import lines, paragraphs, shortened
from bot.tournaments import rounds, running, typed_names
from bot.tournaments.entrant_names import by_name, names_text
from bot.tournaments.record import Round
from bot.wording import tournaments as wording
from bot.wording.corrections import early_end_question
from bot.wording.entrants import unsettled_text
from rules.tournaments import System

_TABLES_A_PAGE = 30
_NAMES_A_PAGE = 20


class RoundScreens(OrganiserScreen):
    def pick_to_swap(self, round_id: int, first: int, other: str) -> None:
        """Ask for one player and then the other. `other` is the second's id, or `p` and a page."""
        tr, preview = self.tr, running.find_preview(self.visit, self.context, round_id)
        seated = preview.people
        if first in seated and other in map(str, seated):
            self.show_preview(running.swap(self.visit, self.context, round_id, first, int(other)))
            return
        page = int(other[1:]) if other[1:].isdecimal() and other.startswith("p") else 0
        beside = pairing.people if (pairing := preview.pairing_of(first)) else []
        people = by_name(self.context, [person for person in seated if person not in beside])
        swap = partial(self.press, Action.SWAP, round_id)
        shown, turns = paged(people, _NAMES_A_PAGE, page, lambda n: swap(first, f"p{n}"))
        picks = {p: swap(first, str(p)) if beside else swap(p) for p in shown}
        keys = (button(shortened(self.name(p), 17), picks[p]) for p in shown)
        text = tr("Pick a player to move, or type two names.")
        if beside:
            text = tr("With whom does {name} change places?", name=bold(self.name(first)))
        self.expect_text(Action.SWAP, round_id)
        # This row keeps a doubled tap on a name off Publish.
        panel = self.key(tr("🛠 Run the tournament"), Action.PANEL)
        back = self.key(tr("‹ Back"), Action.DRAW, n=preview.number)
        self.answer(text, *in_rows(keys, 2), turns, [panel], [back])

    def swap_typed(self, round_id: int, text: str) -> None:
        preview = running.find_preview(self.visit, self.context, round_id)
        seated = preview.people
        two = typed_names.two_people(self.tr, self.context.roster, text, seated)
        self.show_preview(running.swap(self.visit, self.context, round_id, *two))

    def show_preview(self, preview: Round, page: int = 0) -> None:
        tr, tournament = self.tr, self.tournament
        met = tournament.meetings()
        listed = wording.round_lines(self.context, tr, preview)
        tables = [
            plain(line) + (" ⚠️ " + tr("again")) * (frozenset(pairing.people) in met)
            for line, pairing in zip(listed, preview.by_table, strict=True)
        ]
        turn = partial(self.press, Action.DRAW, n=preview.number)
        shown, turns = paged(tables, _TABLES_A_PAGE, page, turn)
        absent = [e.person for e in tournament.entrants if e.person not in tournament.players]
        names = "" if tournament.started else plain(names_text(self.context, tr, absent))
        text = paragraphs(
            lines(tr("<b>Round {n}</b>, not yet published", n=preview.number), *shown),
            names and tr("Not checked in, so not paired: {names}.", names=names),
            plain(unsettled_text(self.context, tr)),
        )
        swap = [self.key(tr("Swap players"), Action.SWAP, preview.id)]
        can_swap = tournament.rules.system is not System.ROUND_ROBIN and len(tables) > 1
        publish = self.key(tr("📣 Publish"), Action.PUBLISH, preview.id, style="success")
        self.show(text, turns, swap * can_swap, [publish])

    async def take(self, press: OrganiserPress) -> None:
        """Take a button about a round. A step that is done leads back to the panel."""
        visit, context, tr, said = self.visit, self.context, self.tr, ""
        match press.action:
            case Action.DRAW:
                self.show_preview(await running.draw(visit, context, press.n), press.round)
                return
            case Action.SWAP:
                self.pick_to_swap(press.round, press.n, press.value)
                return
            case Action.PUBLISH:
                await running.publish(visit, context, press.round)
            case Action.ASK_TO_TAKE_BACK:
                n = (await running.take_back(visit, context, press.round, dry_run=True)).number
                ask = tr("Take back round {n}? I will tell the players.", n=n)
                self.confirm(ask, self.press(Action.TAKE_BACK, press.round))
                return
            case Action.TAKE_BACK:
                n = (await running.take_back(visit, context, press.round)).number
                said = tr("Round {n} is taken back.", n=n)
            case Action.ASK_TO_FINISH:
                await running.end_early(visit, context, press.round, dry_run=True)
                ask = plain(early_end_question(context, tr))
                self.confirm(ask, self.press(Action.FINISH, press.round))
                return
            case Action.FINISH:
                await running.end_early(visit, context, press.round)
            case Action.REOPEN:
                await running.reopen(visit, context)
            case Action.OPEN_CHECK_IN:
                await running.open_check_in(visit, context)
            case Action.ASK_TO_START if not self.tournament.started:
                await running.start_now(visit, context, dry_run=True)
                here, all_ = len(rounds.starters(self.tournament)), len(self.tournament.entrants)
                ask = tr("Start now? Checked in: {here} of {all}.", here=here, all=all_)
                self.confirm(ask, self.press(Action.START))
                return
            case Action.ASK_TO_START | Action.START:
                await running.start_now(visit, context)
            case Action.PAUSE:
                await running.pause(visit, context, bool(press.value))
        await show_panel(visit, context, said)
