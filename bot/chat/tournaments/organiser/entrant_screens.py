"""The list of entrants, and what an organiser can do with one of them."""

from aiogram.types import InlineKeyboardButton

from bot.chat import bold, mention, plain
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.screens import paged
from bot.telegram.screens import Row, in_rows, option, share
from bot.text import lines, shortened
from bot.tournaments import account_links, entry_list, unjoining
from bot.tournaments.entrant_names import by_name
from bot.tournaments.entry_list import Move
from bot.tournaments.lookup import find_entrant
from bot.tournaments.record import Entrant
from bot.wording.entrants import contact_text, move_label, removal_question, unjoin_question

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
        more = [self.key(tr("➕ Add"), Action.ADD)] * (
            not (tournament.finished_at or tournament.arena)
        )
        if mode == "checked_in":
            more.append(self.key(tr("All are here"), Action.CHECK_IN_ALL))
        self.expect_text(Action.ENTRANTS, value=mode)
        keys = in_rows((self._name_key(listed[person], mode, page) for person in shown), 2)
        text = lines(hints[mode], legend) if listed else tr("Nobody has signed up yet.")
        self.show(text, tabs, *keys, [] if typed else turns, more)

    async def show_entrant(self, person: int) -> None:
        tr, tournament = self.tr, self.tournament
        entrant = find_entrant(self.visit, self.context, person)
        account, standing = self.context.account(person), self.context.standings().get(person)
        name = self.name(person)
        text = mention(account, name) if account else bold(name)
        text = lines(text, plain(await contact_text(self.context, tr, person)))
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
            names = [self.key(tr("Rename"), Action.RENAME, n=person)]
            if not self.context.roster.people[person].contact:
                names.append(self.key(tr("Join to Telegram"), Action.LINK, n=person))
            elif await unjoining.joined_entry(self.context, person):
                names.append(self.key(tr("Undo the join"), Action.ASK_TO_UNJOIN, n=person))
        self.show(text, self._leaving(entrant), marks, names, back=Action.ENTRANTS)

    async def mark(self, person: int, setting: str, page: int) -> None:
        """Set a mark written `name=value`, with `=card` after it if set on the entrant's card."""
        mark, value, *card = f"{setting}=".split("=")
        entry_list.mark(self.visit, self.context, person, mark, value == "True")
        if "card" in card:
            await self.show_entrant(person)
        else:
            self.show_list(mark, page)

    def ask_name(self, person: int) -> None:
        find_entrant(self.visit, self.context, person)
        self.expect_text(Action.RENAME, n=person)
        name = bold(self.name(person))
        ask = self.tr("Type the new name of {name}. It is used in all tournaments.", name=name)
        self.show(ask, back=Action.ENTRANTS)

    def show_link(self, person: int) -> None:
        tr, token = self.tr, account_links.make_token(self.visit, self.context, person)
        link = self.visit.tx.links.to_bot(f"{account_links.LINK_PREFIX}-{token}")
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
        ask = removal_question(self.context, self.tr, person)
        self.confirm(plain(ask), self.press(Action.REMOVE, n=person))

    async def rejoin(self, person: int) -> None:
        await entry_list.bring_back(self.visit, self.context, person)
        await self.show_entrant(person)

    async def undo_join(self, person: int, *, confirmed: bool) -> None:
        find_entrant(self.visit, self.context, person)
        if confirmed:
            await unjoining.undo_join(self.visit, self.context, person)
            self.show_list("", 0)
        else:
            ask = plain(unjoin_question(self.context, self.tr, person))
            self.confirm(ask, self.press(Action.UNJOIN, n=person))

    def _leaving(self, entrant: Entrant) -> Row:
        if (move := entry_list.possible_move(self.visit, self.context, entrant)) is None:
            return []
        action = Action.REJOIN if move is Move.BRING_BACK else Action.ASK_TO_REMOVE
        return [self.key(move_label(self.tr, move), action, n=entrant.person)]

    def _name_key(self, entrant: Entrant, mode: str, page: int) -> InlineKeyboardButton:
        started = self.tournament.started
        out = entrant.withdrawn or (started and entrant.person not in self.tournament.players)
        sign = "⏸" if self.tournament.arena and entrant.may_return else "✖"
        marks = sign * out + "✅" * (entrant.checked_in and not started) + "💳" * entrant.paid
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
