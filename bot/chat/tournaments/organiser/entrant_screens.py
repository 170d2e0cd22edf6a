"""The list of entrants, and what an organiser can do with one of them."""

from aiogram.types import InlineKeyboardButton

from bot.chat import bold, mention
from bot.chat.tournaments.organiser.adding_screen import Adding
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.screens import paged
from bot.telegram.screens import Row, in_rows, option, share
from bot.text import lines, shortened
from bot.tournaments import account_links, adding, entrants, entry_list
from bot.tournaments.entrant_names import by_name
from bot.tournaments.lookup import find_entrant
from bot.tournaments.record import Entrant

_A_PAGE = 16


class EntrantScreens(OrganiserScreen):
    def show_list(self, mode: str, page: int, typed: str = "") -> None:
        tr, tournament = self.tr, self.tournament
        listed = {each.person: each for each in tournament.entrants}
        people = self.context.roster.search(typed, listed) if typed else [*listed]
        if typed and not people:
            raise tr.refusal(
                "Nobody in this tournament is called «{name}».", name=shortened(typed, 60)
            )
        listing = self.press(Action.ENTRANTS, n=page, value=mode)
        people = by_name(self.context, people)
        shown, turns = paged(people, _A_PAGE, page, lambda n: listing.but(n=n))
        modes = {"": tr("Edit"), "checked_in": tr("Here"), "paid": tr("Paid")}
        if tournament.started:
            del modes["checked_in"]
        mode = mode if mode in modes else ""
        hints = {
            "": tr("Tap a name to change or remove it."),
            "checked_in": tr("Tap those who are here."),
            "paid": tr("Tap those who have paid."),
        }
        legend = tr("✅ here · 💳 paid · ✖ withdrawn. Type a name to search.")
        tabs = [option(modes[each], listing.but(value=each), each == mode) for each in modes]
        more = [self.key(tr("➕ Add"), Action.ADD)] * (not tournament.finished_at)
        if mode == "checked_in":
            more.append(self.key(tr("All are here"), Action.CHECK_IN_ALL))
        self.expect_text(Action.ENTRANTS, value=mode)
        keys = in_rows((self._name_key(listed[person], mode, page) for person in shown), 2)
        text = lines(hints[mode], legend) if listed else tr("Nobody has signed up yet.")
        self.show(text, tabs, *keys, [] if typed else turns, more)

    def show_entrant(self, person: int) -> None:
        tr, tournament = self.tr, self.tournament
        entrant = find_entrant(self.visit, self.context, person)
        account, standing = self.context.account(person), self.context.standings().get(person)
        name = self.name(person)
        text = mention(account, name) if account else f"{bold(name)} · " + tr("no Telegram")
        if standing and tournament.started:
            wins, losses = standing.wins, standing.losses
            text = lines(text, tr("Wins: {wins}, losses: {losses}.", wins=wins, losses=losses))
        labels = {"checked_in": tr("Here"), "paid": tr("Paid")}
        marks = []
        for mark in entry_list.MARKS[tournament.started :]:
            on = getattr(entrant, mark)
            switch = self.press(Action.MARK, n=person, value=f"{mark}={not on}=card")
            marks.append(option(labels[mark], switch, on))
        names: Row = []
        if self.context.roster.people[person].name:
            link = [self.key(tr("Join to Telegram"), Action.LINK, n=person)] * (not account)
            names = [self.key(tr("Rename"), Action.RENAME, n=person), *link]
        self.show(text, self._leaving(entrant), marks, names, back=Action.ENTRANTS)

    def mark(self, person: int, setting: str, page: int) -> None:
        """Set a mark written `name=value`, with `=card` after it if set on the entrant's card."""
        mark, value, *card = f"{setting}=".split("=")
        entry_list.mark(self.visit, self.context, person, mark, value == "True")
        if "card" in card:
            self.show_entrant(person)
        else:
            self.show_list(mark, page)

    def ask_name(self, person: int) -> None:
        find_entrant(self.visit, self.context, person)
        self.expect_text(Action.RENAME, n=person)
        name = bold(self.name(person))
        ask = self.tr("Type the new name of {name}. It is used in all tournaments.", name=name)
        self.show(ask, back=Action.ENTRANTS)

    def show_link(self, person: int) -> None:
        tr, link = self.tr, account_links.make_link(self.visit, self.context, person)
        text = tr(
            "Pass this link to {name}. Whoever opens it within a week takes over that player's "
            "results.",
            name=bold(self.name(person)),
        )
        send = share(tr("📨 Share"), link, self.tournament.details.title)
        self.show(lines(text, link), [send], back=Action.ENTRANTS)

    async def remove(self, person: int, *, confirmed: bool) -> None:
        await entry_list.remove(self.visit, self.context, person, dry_run=not confirmed)
        if confirmed:
            self.show_list("", 0)
            return
        tr, tournament, name = self.tr, self.tournament, bold(self.name(person))
        ask = tr("Take {name} off the list?", name=name)
        if tournament.started and person in tournament.players:
            ask = tr(
                "Withdraw {name}? Their results stay, and an unfinished match goes to the "
                "opponent.",
                name=name,
            )
            ask = lines(
                ask, tr("This ends the tournament.") * entrants.leaving_ends_it(tournament, person)
            )
        self.confirm(ask, self.press(Action.REMOVE, n=person))

    async def rejoin(self, person: int) -> None:
        visit, context = self.visit, self.context
        find_entrant(visit, context, person)
        if self.tournament.started and person not in self.tournament.players:
            await Adding(visit, context).show_added(await adding.add(visit, context, [person]))
        else:
            await entry_list.bring_back(visit, context, person)
            self.show_entrant(person)

    def _leaving(self, entrant: Entrant) -> Row:
        tr, tournament, person = self.tr, self.tournament, entrant.person
        over = tournament.finished_at and (tournament.cut_short or not entrant.withdrawn)
        if over or not self.context.roster.people[person].name:
            return []
        if not tournament.started:
            return [self.key(tr("Remove"), Action.ASK_TO_REMOVE, n=person)]
        if entrant.withdrawn or person not in tournament.players:
            return [self.key(tr("Put into the draw"), Action.REJOIN, n=person)]
        return [self.key(tr("Withdraw the player"), Action.ASK_TO_REMOVE, n=person)]

    def _name_key(self, entrant: Entrant, mode: str, page: int) -> InlineKeyboardButton:
        started = self.tournament.started
        out = entrant.withdrawn or (started and entrant.person not in self.tournament.players)
        marks = "✖" * out + "✅" * (entrant.checked_in and not started) + "💳" * entrant.paid
        label = marks + shortened(self.name(entrant.person), 17 - 2 * len(marks))
        if not mode:
            return self.key(label, Action.ENTRANT, n=entrant.person)
        return self.key(
            label,
            Action.MARK,
            page,
            entrant.person,
            f"{mode}={not getattr(entrant, mode)}",
        )
