"""The screen for adding entrants."""

from bot.chat.html import plain
from bot.chat.tournaments.organiser.panel import show_panel
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction
from bot.chat.tournaments.screens import paged
from bot.errors import Declined
from bot.telegram.screens import in_rows
from bot.text import lines, paragraphs, shortened
from bot.tournaments import adding, entrants
from bot.tournaments.adding import Added
from bot.tournaments.entrant_names import by_name, names_text

_A_PAGE = 12


class Adding(OrganiserScreen):
    def ask(self, page: int = 0, said: str = "") -> None:
        tr, roster, online = self.tr, self.context.roster, self.tournament.rules.online
        if not said and (why := entrants.why_no_entry(self.tournament, tr)):
            raise Declined(why)
        entered = adding.entered(self.context)
        known = [
            person
            for person, earliest in roster.identities().items()
            if person == earliest and roster.people[person].name and person not in entered
            if self.context.account(person) or not online
        ]
        shown, turns = paged(
            by_name(self.context, known),
            _A_PAGE,
            page,
            lambda label, n: self.key(label, OrganiserAction.ADD, n=n),
        )
        keys = (
            self.key(shortened(self.name(p), 18), OrganiserAction.ADD_KNOWN, page, p) for p in shown
        )
        text = lines(
            tr("Send names, one on a line; a pasted list will do."),
            tr("Or tap someone who has played before.") if known else "",
            tr("A late entrant takes a loss for each round missed.")
            if self.tournament.started and self.tournament.rules.swiss
            else "",
        )
        self.expect_text(OrganiserAction.ADD)
        self.show(paragraphs(plain(said), text), *in_rows(keys, 2), turns)

    async def show_added(self, added: Added, page: int = 0, *, on_panel: bool = False) -> None:
        tr, (new, old) = self.tr, (names_text(self.context, self.tr, each) for each in added[:2])
        said = lines(
            new and tr("✅ Added ({n}): {names}.", n=len(added.new), names=new),
            old
            and tr(
                "Already in: {names}. For another person of that name, add a surname.", names=old
            ),
            tr("Names that the list repeats, each added once: {n}.", n=added.repeats)
            * bool(added.repeats),
        )
        # After the start, what is typed next is far likelier a result than a name.
        if on_panel or self.tournament.started:
            await show_panel(self.visit, self.context, said)
        else:
            self.ask(page, said)
