"""The screen for adding entrants."""

from functools import partial

from bot.chat import plain
from bot.chat.tournaments.organiser.panel import show_panel
from bot.chat.tournaments.organiser.request_screens import Requests
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.screens import paged
from bot.errors import Declined
from bot.telegram.screens import in_rows
from bot.text import lines, paragraphs, shortened
from bot.tournaments import adding, entrants
from bot.tournaments.adding import Added
from bot.tournaments.entrant_names import by_name
from bot.wording.entrants import added_text

_A_PAGE = 12


class Adding(OrganiserScreen):
    def ask(self, page: int = 0, said: str = "") -> None:
        tr, known = self.tr, adding.remembered(self.context)
        if not said and (why := entrants.why_no_entry(self.tournament, tr)):
            raise Declined(why)
        people, turn = by_name(self.context, known), partial(self.press, Action.ADD, 0)
        shown, turns = paged(people, _A_PAGE, page, turn)
        keys = (self.key(shortened(self.name(p), 18), Action.ADD_KNOWN, page, p) for p in shown)
        text = lines(
            tr("Send names, one on a line; a pasted list will do."),
            tr("Or tap someone who has played before.") if known else "",
            tr("A late entrant takes a loss for each round missed.")
            if self.tournament.started and self.tournament.rules.swiss
            else "",
        )
        self.expect_text(Action.ADD)
        self.show(paragraphs(plain(said), text), *in_rows(keys, 2), turns)

    async def show_added(self, added: Added, page: int = 0) -> None:
        said = added_text(self.context, self.tr, added)
        if self.tournament.questions:
            if not self.tournament.started:
                self.expect_text(Action.ADD)
            Requests(self.visit, self.context).show_question(said)
            return
        # After the start, what is typed next is far likelier a result than a name.
        if self.tournament.started:
            await show_panel(self.visit, self.context, said)
        else:
            self.ask(page, said)
