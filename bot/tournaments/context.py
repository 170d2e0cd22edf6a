"""A tournament loaded in a transaction with the roster, and kept in step with its event."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Self, TypeAlias

from bot.club import events, schedule_changes
from bot.club.events import ClubEvent
from bot.locales import Translator
from bot.storage import Transaction, set_timer
from bot.storage.channels import announce
from bot.storage.outages import Wait
from bot.timekeeping import to_millis
from bot.tournaments import summaries
from bot.tournaments.public_names import public_names
from bot.tournaments.record import Entrant, Tournament
from bot.tournaments.roster import Roster, load_roster
from bot.users import Player, data_index
from rules.tournaments import Standing

OPEN = "competitions:open"
"""The tournaments that have not finished, by their start."""
CUP_KEPT = timedelta(days=30)

Standings: TypeAlias = dict[int, Standing]


@dataclass(frozen=True)
class TournamentContext:
    tx: Transaction
    tournament: Tournament
    roster: Roster
    actor: int | None = None
    """The player's id of whoever is acting. They see the outcome, and need no message about it."""
    names: Mapping[int, str] | None = field(default_factory=dict)
    """The names that the reader may see, or None for all of them in full. As loaded it has none."""

    @classmethod
    async def load(cls, tx: Transaction, event_id: str, actor: int | None = None) -> Self | None:
        if (tournament := await tx.load(Tournament, event_id)) is None:
            return None
        roster = await (tx.load_or_new(Roster, event_id) if tournament.cup else load_roster(tx))
        context = cls(tx, tournament, roster, actor)
        if tournament.podium and not tournament.places:  # format 2 has them only in the summary
            tournament.places = await summaries.places_of(tx, event_id)
        await context.follow_event()
        return context

    @classmethod
    async def load_open(cls, tx: Transaction, actor: int | None = None) -> list[Self]:
        ids = [each.decode() for each in await tx.fetch("ZRANGE", OPEN, 0, -1)]
        await tx.load_all(Tournament, ids)
        return [context for each in ids if (context := await cls.load(tx, each, actor))]

    @classmethod
    async def load_cups(cls, tx: Transaction, account: int) -> list[Self]:
        """The groups' cups that a player has joined, which no list of the club's has."""
        joined = await data_index.find(tx, account, Tournament)
        return [context for each in joined if (context := await cls.load(tx, each.id, account))]

    def save(self) -> None:
        """Write the tournament, and have its timer do whatever follows from the change."""
        tx, tournament = self.tx, self.tournament
        if tournament.cup:
            tx.save(tournament, CUP_KEPT)
            tx.save(self.roster, CUP_KEPT)
        else:
            self._save_for_club()
        set_timer(tx, events.TOURNAMENT_TIMER, tournament.id, tx.now - timedelta(seconds=1))
        announce(tx, tournament.id)

    def _save_for_club(self) -> None:
        tx, tournament = self.tx, self.tournament
        tx.save(tournament)
        summaries.write(tx, tournament)
        for entrant in tournament.entrants if tournament.started else ():
            if (person := self.roster.people[entrant.person]).passing:
                person.passing = False
                tx.save(self.roster)
        if tournament.finished_at:
            tx.command("ZREM", OPEN, tournament.id)
        else:
            tx.command("ZADD", OPEN, to_millis(tournament.details.start), tournament.id)

    def delete(self) -> None:
        self.tx.delete(self.tournament)
        self.tx.command("ZREM", OPEN, self.tournament.id)

    def in_full(self) -> Self:
        """The tournament with every name whole: for an organiser, or for a player's own match."""
        return replace(self, names=None)

    async def public(self) -> Self:
        """The tournament with the names that anyone may see."""
        tournament = self.tournament
        people = {*tournament.players, *(each.person for each in tournament.entrants)}
        return replace(self, names=await public_names(self.tx, self.roster, people))

    def seen_by(self, account: int) -> Self:
        """The same with that player's own name whole, their children's and their opponents'."""
        if self.names is None or not (own := self.people_of(account)):
            return self
        pairings = (each.pairing_of(p) for each in self.tournament.rounds for p in own)
        known = {*own, *(p for each in pairings if each for p in each.people)}
        if arena := self.tournament.arena:
            games = (each[:2] for each in (*arena.wins, *arena.playing))
            known.update(p for each in games if own[0] in each for p in each)
        return replace(self, names={**self.names, **{p: self.roster.people[p].name for p in known}})

    def name(self, tr: Translator, person: int) -> str:
        return self.roster.name(tr, person, self.names)

    def account(self, person: int) -> int | None:
        return self.roster.people[person].account

    def entrant_of(self, account: int) -> Entrant | None:
        entrants = self.tournament.entrants
        return next((each for each in entrants if self.account(each.person) == account), None)

    def people_of(self, account: int) -> list[int]:
        """The entrants for whom a player acts: themselves, and then their children."""
        people = self.roster.people
        own = (e.person for e in self.tournament.entrants if people[e.person].contact == account)
        return sorted(own, key=lambda person: people[person].account is None)

    def standings(self) -> Standings:
        """By person, from the first place down. A finished tournament has its announced places."""
        table = self.tournament.standings()
        for each in table:
            each.place = self.tournament.places.get(int(each.player), each.place)
        return {int(each.player): each for each in sorted(table, key=lambda each: each.place)}

    def trial(self) -> Self:
        """A copy to try a change on, whose places are worked out anew. It must not be saved."""
        return replace(
            self, tournament=self.tournament.model_copy(update={"places": {}}, deep=True)
        )

    async def event(self) -> ClubEvent | None:
        return await self.tx.load(ClubEvent, self.tournament.id)

    async def begin_wait(self) -> None:
        self.tournament.wait = await Wait.begin(self.tx)

    async def follow_event(self) -> None:
        """The event holds the details and, until the start, the sign-ups of account holders."""
        tournament = self.tournament
        if (event := await self.event()) is None:
            return
        if tournament.started:
            if (tournament.details, tournament.cancelled) != (event.details, event.cancelled):
                stops = tournament.cancelled != event.cancelled
                put_off = event.details.start > max(tournament.details.start, self.tx.now)
                stops |= put_off
                if (arena := tournament.arena) and (put_off or arena.resumes_at):
                    arena.resumes_at = event.details.start
                    arena.ends_at = event.details.start + tournament.rules.duration
                if stops and tournament.rules.online and not tournament.finished_at:
                    tournament.paused, tournament.pause_untold = True, not event.cancelled
                tournament.details, tournament.cancelled = event.details, event.cancelled
                self.save()
        else:
            await self._follow_unstarted(event)
        listed = [self.roster.people[each.person] for each in tournament.entrants]
        facts: dict[str, object] = {
            "parents": sorted({each.parent for each in listed if each.parent}),
            "finished": bool(tournament.finished_at),
        }
        if tournament.started:  # its latecomers count as signed up
            accounts = filter(None, (each.account for each in listed))
            facts["entrants"] = [*dict.fromkeys([*event.entrants, *accounts])]
            facts["by_name"] = sum(each.account is None for each in listed)
        if changed := {name: e for name, e in facts.items() if e != getattr(event, name)}:
            for name, value in changed.items():
                setattr(event, name, value)
            events.save(self.tx, event)

    async def _follow_unstarted(self, event: ClubEvent) -> None:
        tournament = self.tournament
        before = tournament.model_copy(deep=True)
        if tournament.rules.online and event.details.start != tournament.details.start:
            tournament.close_check_in()
        if event.details.game and event.details.game is not tournament.details.game:
            tournament.rules = tournament.rules.with_game(event.details.game)
        tournament.details, tournament.cancelled = event.details, event.cancelled
        await self._follow_sign_ups(event)
        if tournament != before:
            tournament.preview = None
            self.save()

    async def _follow_sign_ups(self, event: ClubEvent) -> None:
        entrants = self.tournament.entrants
        by_name = sum(self.account(each.person) is None for each in entrants)
        if by_name != event.by_name:
            event.by_name, listed = by_name, {each.person for each in entrants}
            event.child_networks = {p: n for p, n in event.child_networks.items() if p in listed}
            schedule_changes.fill_places(self.tx, event)
        staying = {None, *event.entrants}
        entrants[:] = [each for each in entrants if self.account(each.person) in staying]
        entered = {self.account(each.person) for each in entrants}
        new = [account for account in event.entrants if account not in entered]
        people = self.roster.of_players(await self.tx.load_all(Player, new))
        entrants += [Entrant(person=person) for person in people]
        if people:
            self.tx.save(self.roster)


async def any_due(tx: Transaction) -> bool:
    """Whether an unfinished tournament is down for about now."""
    bounds = (to_millis(tx.now + timedelta(hours=hours)) for hours in (-48, 2))
    return bool(await tx.fetch("ZCOUNT", OPEN, *bounds))
