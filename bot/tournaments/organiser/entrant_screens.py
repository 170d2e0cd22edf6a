"""The list of entrants, and what an organiser can do with one of them."""

from aiogram.types import InlineKeyboardButton

from bot.chat.visit import Declined
from bot.club.wording import too_long_text
from bot.telegram.screens import Row, in_rows, option, share
from bot.text import lines, paragraphs, shortened
from bot.tournaments import account_links, entrants, news
from bot.tournaments.organiser.adding import Adding
from bot.tournaments.organiser.screen import OrganiserScreen
from bot.tournaments.presses import OrganiserAction, OrganiserPress
from bot.tournaments.record import Entrant
from bot.tournaments.roster import LONGEST_NAME, name_key
from bot.tournaments.visits import by_name, paged
from bot.users.names import bold, legible, mention

_A_PAGE = 16
_MARKS = ("checked_in", "paid")
"""What a tap on a name can set. With neither chosen, it opens the entrant."""


class EntrantScreens(OrganiserScreen):
    def show_list(self, mode: str, page: int, typed: str = "") -> None:
        tr, tournament = self.tr, self.tournament
        listed = {each.person: each for each in tournament.entrants}
        people = self.context.roster.search(typed, listed) if typed else [*listed]
        if typed and not people:
            raise Declined(
                tr("Nobody in this tournament is called «{name}».", name=shortened(typed, 60))
            )
        shown, turns = paged(
            by_name(self.context, people),
            _A_PAGE,
            page,
            lambda label, n: self.key(label, OrganiserAction.ENTRANTS, n=n, value=mode),
        )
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
        tabs = [
            option(
                label,
                OrganiserPress(
                    action=OrganiserAction.ENTRANTS, id=tournament.id, n=page, value=each
                ),
                each == mode,
            )
            for each, label in modes.items()
        ]
        more = [self.key(tr("➕ Add"), OrganiserAction.ADD)] * (not tournament.finished_at)
        if mode == "checked_in":
            more.append(self.key(tr("All are here"), OrganiserAction.CHECK_IN_ALL))
        self.expect_text(OrganiserAction.ENTRANTS, value=mode)
        keys = in_rows((self._name_key(listed[person], mode, page) for person in shown), 2)
        self.show(
            lines(hints[mode], legend) if listed else tr("Nobody has signed up yet."),
            tabs,
            *keys,
            turns if not typed else [],
            more,
        )

    def show_entrant(self, person: int, said: str = "") -> None:
        tr, tournament, entrant = self.tr, self.tournament, self._find(person)
        account, standing = self.context.account(person), self.context.standings().get(person)
        text = lines(
            mention(account, self.name(person))
            if account
            else bold(self.name(person)) + " · " + tr("no Telegram"),
            tr("Wins: {wins}, losses: {losses}.", wins=standing.wins, losses=standing.losses)
            if standing and tournament.started
            else "",
        )
        labels = {"checked_in": tr("Here"), "paid": tr("Paid")}
        marks = [
            option(
                labels[mark],
                OrganiserPress(
                    action=OrganiserAction.MARK,
                    id=tournament.id,
                    n=person,
                    value=f"{mark}={not getattr(entrant, mark)}=card",
                ),
                getattr(entrant, mark),
            )
            for mark in _MARKS[tournament.started :]
        ]
        names: Row = []
        if self.context.roster.people[person].name:
            link = [self.key(tr("Join to Telegram"), OrganiserAction.LINK, n=person)] * (
                not account
            )
            names = [self.key(tr("Rename"), OrganiserAction.RENAME, n=person), *link]
        self.show(
            paragraphs(said, text),
            self._leaving(entrant),
            marks,
            names,
            back=OrganiserAction.ENTRANTS,
        )

    def mark(self, person: int, setting: str, page: int) -> None:
        """Set a mark written `name=value`, with `=card` after it if set on the entrant's card."""
        entrant, (mark, value, *card) = self._find(person), f"{setting}=".split("=")
        if mark not in _MARKS or (mark == "checked_in" and self.tournament.started):
            raise self.visit.stale_button()
        if mark == "checked_in":
            if self.tournament.rules.online and self.context.account(person) is None:
                raise Declined(
                    self.tr(
                        "Online, a player needs Telegram, and I know no account of: {names}.",
                        names=self.name(person),
                    )
                )
            self.tournament.preview = None
        setattr(entrant, mark, value == "True")
        self.context.save()
        if "card" in card:
            self.show_entrant(person)
        else:
            self.show_list(mark, page)

    def check_in_all(self) -> None:
        if self.tournament.started:
            raise self.visit.stale_button()
        for entrant in self.tournament.entrants:
            entrant.checked_in = (
                bool(self.context.account(entrant.person)) or not self.tournament.rules.online
            )
        self.tournament.preview = None
        self.context.save()
        self.show_list("checked_in", 0)

    def ask_name(self, person: int) -> None:
        self._find(person)
        self.expect_text(OrganiserAction.RENAME, n=person)
        self.show(
            self.tr(
                "Type the new name of {name}. It is used in all tournaments.",
                name=bold(self.name(person)),
            ),
            back=OrganiserAction.ENTRANTS,
        )

    def rename(self, person: int, text: str) -> None:
        tr, roster, name = self.tr, self.context.roster, legible(text)
        if not roster.people[self._find(person).person].name:
            raise self.visit.stale_button()
        if not 0 < len(name) <= LONGEST_NAME:
            raise Declined(too_long_text(tr, LONGEST_NAME))
        if roster.by_name().get(name_key(name)) not in (None, person):
            raise Declined(
                tr(
                    "The club already has someone called «{name}». Add a surname or an initial.",
                    name=name,
                )
            )
        roster.people[person].name = name
        self.visit.tx.save(roster)
        self.context.save()
        self.show_entrant(person)

    def show_link(self, person: int) -> None:
        if (
            self.context.account(self._find(person).person)
            or not self.context.roster.people[person].name
        ):
            raise self.visit.stale_button()
        link = account_links.make_link(self.visit, self.context.roster, person)
        text = self.tr(
            "Pass this link to {name}. Whoever opens it within a week takes over that "
            "player's results.",
            name=bold(self.name(person)),
        )
        self.show(
            lines(text, link),
            [share(self.tr("📨 Share"), link, self.tournament.details.title)],
            back=OrganiserAction.ENTRANTS,
        )

    async def remove(self, person: int, *, confirmed: bool) -> None:
        tr, tournament, entrant = self.tr, self.tournament, self._find(person)
        drawn, name = tournament.started and person in tournament.players, bold(self.name(person))
        if tournament.finished_at or entrant.withdrawn:
            raise self.visit.stale_button()
        if not confirmed:
            withdraw = tr(
                "Withdraw {name}? Their results stay, and an unfinished match goes to the "
                "opponent.",
                name=name,
            )
            if entrants.leaving_ends_it(tournament, person):
                withdraw = lines(withdraw, tr("This ends the tournament."))
            self.confirm(
                withdraw if drawn else tr("Take {name} off the list?", name=name),
                OrganiserAction.REMOVE,
                n=person,
            )
            return
        await entrants.leave(self.context, entrant)
        await news.tell_players(
            self.context,
            [person],
            lambda tr: tr("The organiser has taken you out of the tournament."),
            skip_actor=True,
        )
        self.show_list("", 0)

    async def rejoin(self, person: int) -> None:
        entrant = self._find(person)
        if self.tournament.started and person not in self.tournament.players:
            await Adding(self.visit, self.context).add_known(person, 0)
            return
        if entrant.withdrawn:
            if not self.context.roster.people[person].name:
                raise self.visit.stale_button()
            if why := await entrants.rejoin(self.context, self.tr, entrant, may_reopen=True):
                raise Declined(why)
            await news.tell_players(self.context, [person], skip_actor=True)
        self.show_entrant(person)

    def _leaving(self, entrant: Entrant) -> Row:
        tr, tournament, person = self.tr, self.tournament, entrant.person
        over = tournament.finished_at and (tournament.cut_short or not entrant.withdrawn)
        if over or not self.context.roster.people[person].name:
            return []
        if not tournament.started:
            return [self.key(tr("Remove"), OrganiserAction.ASK_TO_REMOVE, n=person)]
        if entrant.withdrawn or person not in tournament.players:
            return [self.key(tr("Put into the draw"), OrganiserAction.REJOIN, n=person)]
        return [self.key(tr("Withdraw the player"), OrganiserAction.ASK_TO_REMOVE, n=person)]

    def _name_key(self, entrant: Entrant, mode: str, page: int) -> InlineKeyboardButton:
        started = self.tournament.started
        out = entrant.withdrawn or (started and entrant.person not in self.tournament.players)
        marks = "✖" * out + "✅" * (entrant.checked_in and not started) + "💳" * entrant.paid
        label = marks + shortened(self.name(entrant.person), 17 - 2 * len(marks))
        if not mode:
            return self.key(label, OrganiserAction.ENTRANT, n=entrant.person)
        return self.key(
            label,
            OrganiserAction.MARK,
            page,
            entrant.person,
            f"{mode}={not getattr(entrant, mode)}",
        )

    def _find(self, person: int) -> Entrant:
        if (entrant := self.tournament.entrant(person)) is None:
            raise Declined(self.tr("That person is no longer on the list."))
        return entrant
