"""Adding entrants: from a pasted list of names, from those remembered, or at their request."""

import re

from bot.chat.visit import Declined
from bot.telegram.screens import in_rows
from bot.text import lines, paragraphs, shortened, visible_text
from bot.tournaments import entrants, wording
from bot.tournaments.organiser.panel import show_panel
from bot.tournaments.organiser.screen import OrganiserScreen
from bot.tournaments.presses import OrganiserAction
from bot.tournaments.roster import LONGEST_NAME, name_key
from bot.tournaments.visits import by_name, paged
from bot.users.names import legible
from bot.users.players import Player

_A_PAGE = 12
_LIST_MARK = re.compile(r"^(?:[0-9]{1,3}\s*[.)\t]|[0-9]{1,3}\s|[-–—•*·])\s*")
_SCORE = re.compile(r"[0-9]\s*[:/\-–— ]\s*[0-9]+$")


def names_in(text: str) -> list[str]:
    """The names of a list: one on a line or, on a single line, between commas.

    A line that ends with a colon is a heading.
    """
    rows = [row for row in text.splitlines() if row.strip() and not row.rstrip().endswith(":")]
    parts = re.split("[,;]", rows[0]) if len(rows) == 1 else rows
    names = (
        legible(_LIST_MARK.sub("", part.strip()).removesuffix("+")).strip(" ,;") for part in parts
    )
    return [name for name in names if re.search(r"\w", name)]


class Adding(OrganiserScreen):
    def ask(self, page: int = 0, said: str = "") -> None:
        tr, roster, online = self.tr, self.context.roster, self.tournament.rules.online
        if not said and (why := entrants.why_no_entry(self.tournament, tr)):
            raise Declined(why)
        entered = self._entered()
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
        self.show(paragraphs(said, text), *in_rows(keys, 2), turns)

    async def add_names(self, text: str) -> None:
        tr, roster = self.tr, self.context.roster
        names = {name_key(name): name for name in reversed(names_in(text))}
        if not names:
            raise Declined(tr("I see no names there."))
        if long := next((name for name in names.values() if len(name) > LONGEST_NAME), None):
            raise Declined(
                tr(
                    "«{name}» is too long for a name: at most {n} letters. Nobody is added.",
                    name=shortened(long, 60),
                    n=LONGEST_NAME,
                )
            )
        if result := next(filter(_SCORE.search, names.values()), None):
            raise Declined(
                tr("«{name}» looks like a result, not a name. Nobody is added.", name=result)
            )
        known, entered = roster.by_name(), self._entered()
        coming = sum(known.get(key) not in entered for key in names)
        if why := entrants.why_no_entry(self.tournament, tr, coming):
            raise Declined(why)
        people = roster.of_names([*reversed(names.values())])
        self.visit.tx.save(roster)
        await self._add(people, 0, repeats=len(names_in(text)) - len(names))

    async def add_known(self, person: int, page: int) -> None:
        if not (known := self.context.roster.people.get(person)) or not known.name:
            raise self.visit.stale_button()
        await self._add([person], page)

    async def admit(self, account: int) -> None:
        player = await self.visit.tx.load(Player, account)
        if player is None or account not in self.tournament.applicants:
            raise Declined(self.tr("That request has been dealt with."))
        people = self.context.roster.of_players([player])
        self.visit.tx.save(self.context.roster)
        await show_panel(self.visit, self.context, await self._enter(people))

    async def _add(self, people: list[int], page: int, repeats: int = 0) -> None:
        said = await self._enter(people)
        twice = (
            self.tr("Names that the list repeats, each added once: {n}.", n=repeats)
            if repeats
            else ""
        )
        if self.tournament.started:
            # What is typed next is far likelier a result than a name.
            await show_panel(self.visit, self.context, lines(said, twice))
        else:
            self.ask(page, lines(said, twice))

    async def _enter(self, people: list[int]) -> str:
        """Enter those who are not in yet, and say what came of it."""
        tr, context = self.tr, self.context
        entered, identity = self._entered(), context.roster.identities()
        # Someone who is on the list but not in the draw keeps the id that they have there.
        listed = {identity[each.person]: each.person for each in self.tournament.entrants}
        old = [person for person in people if person in entered]
        coming = (identity[person] for person in people if person not in entered)
        new = [*dict.fromkeys(listed.get(person, person) for person in coming)]
        guests = [person for person in new if context.account(person) is None]
        if self.tournament.rules.online and guests:
            names = visible_text(wording.names_text(context, tr, guests, 3))
            raise Declined(
                tr(
                    "Online, a player needs Telegram, and I know no account of: {names}.",
                    names=names,
                )
            )
        if new and (why := entrants.why_no_entry(self.tournament, tr, len(new))):
            raise Declined(why)
        await entrants.enter(context, new)
        return lines(
            tr("✅ Added ({n}): {names}.", n=len(new), names=wording.names_text(context, tr, new))
            if new
            else "",
            tr(
                "Already in: {names}. For another person of that name, add a surname.",
                names=wording.names_text(context, tr, old),
            )
            if old
            else "",
        )

    def _entered(self) -> set[int]:
        """Every id of those who are on the list or, after the start, in the draw."""
        tournament, identity = self.tournament, self.context.roster.identities()
        people = (
            tournament.players if tournament.started else [e.person for e in tournament.entrants]
        )
        same = {identity[person] for person in people}
        return {person for person, earliest in identity.items() if earliest in same}
