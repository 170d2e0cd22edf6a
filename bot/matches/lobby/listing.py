"""The lobby as one reader is shown it, on any screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from bot.history.player_stats import hidden_among
from bot.locales import Translator
from bot.matches import open_games, opponents
from bot.matches.lobby import invites, players_here, searching
from bot.matches.lobby.changes import note_change
from bot.matches.lobby.invites import Invite, InviteChannel, InviteStatus
from bot.matches.lobby.match_setup import Setup
from bot.matches.lobby.players_here import Here, PlayersHere
from bot.matches.opponents import KnownOpponents
from bot.matches.seating import Seating
from bot.matches.table_events import MatchEnded, MatchOpened
from bot.storage import Transaction
from bot.users import Caller, Player
from bot.users.players import is_guest
from rules import Terms

MOST_SHOWN = 20
_GAMES_SHOWN = 5
_HERE_READ = 2 * MOST_SHOWN + 1


class Challenge(NamedTuple):
    token: str
    name: str
    setup: Setup
    terms: Terms
    rated: bool


class Person(NamedTuple):
    ticket: str
    name: str


class LiveGame(NamedTuple):
    table: str
    names: tuple[str, str]
    terms: Terms


class Lists(NamedTuple):
    challenges: tuple[Challenge, ...]
    """Other people's searches: first those with a clock, whose hosts are waiting now."""
    people: tuple[Person, ...]
    games: tuple[LiveGame, ...]


@dataclass
class LobbyView:
    lists: Lists
    to_reader: tuple[Challenge, ...]
    """Those that were sent to the reader alone."""
    own: list[Invite]
    """The reader's open searches and challenges."""
    here_until: datetime | None


class Reader(NamedTuple):
    """All that the lists depend on. Most people are the same reader."""

    unseen: frozenset[int] = frozenset()
    """Those of the listed who are the reader, or on either side of a mute with them."""
    unrated: bool = False
    is_group: bool = False


@dataclass
class Listing:
    """All whom the lobby might list, whoever reads it."""

    waits: list[Invite]
    here: list[Here]
    tables: list[open_games.OpenGame]
    players: dict[int, Player]
    hidden: set[int]
    busy: set[int]
    muted_by: dict[int, set[int]]
    """For each person, those of the listed who have muted them."""

    @classmethod
    async def load(cls, tx: Transaction, *, with_games: bool, more: Iterable[int] = ()) -> Self:
        waits, here = await searching.open_searches(tx), await players_here.listed(tx)
        tables = await open_games.latest(tx, 2 * _GAMES_SHOWN) if with_games else []
        listed = {*more, *(each.owner for each in waits), *(e.player for e in here[:_HERE_READ])}
        ids = [*listed.union(*(table.player_ids for table in tables))]
        players, muted_by = await tx.peek_all(Player, ids), dict[int, set[int]]()
        for known in await tx.peek_all(KnownOpponents, ids):
            for muted in known.muted:
                muted_by.setdefault(muted, set()).add(known.id)
        busy = {each.id for each in await tx.peek_all(Seating, ids) if each.timed}
        by_id, hidden = {each.id: each for each in players}, await hidden_among(tx, players)
        return cls(waits, here, tables, by_id, hidden, busy, muted_by)

    def reader(self, me: int, muted: Iterable[int]) -> Reader:
        """A stranger's id is 0."""
        unseen = self.players.keys() & {me, *muted} | self.muted_by.get(me, set())
        return Reader(frozenset(unseen), unrated=not me or is_guest(me))

    def searches_of(self, me: int) -> list[str]:
        return [each.id for each in self.waits if each.owner == me] if me in self.players else []

    def here_until(self, me: int) -> datetime | None:
        return self._here_until.get(me)

    def shown_to(self, tr: Translator, reader: Reader) -> Lists:
        free = (e for e in self.here if self._is_free(reader, e.player, on_page=e.on_page))
        people = (Person(each.ticket, self._name(tr, reader, each.player)) for each in free)
        games = (
            LiveGame(each.id, (each.players.white.name, each.players.black.name), each.terms)
            for each in self.tables
            if (self.hidden | reader.unseen).isdisjoint(each.player_ids)
        )
        challenges = self.challenges(tr, reader, self.waits)
        return Lists(challenges, (*islice(people, MOST_SHOWN),), (*islice(games, _GAMES_SHOWN),))

    def challenges(
        self, tr: Translator, reader: Reader, offers: list[Invite]
    ) -> tuple[Challenge, ...]:
        shown = (
            Challenge(
                e.id,
                self._name(tr, reader, e.owner) if e.in_lobby else self.players[e.owner].name,
                e.setup,
                e.terms,
                e.setup.rated and not reader.unrated,
            )
            for e in sorted(offers, key=lambda e: (not e.terms.control.timed, e.expires_at))
            if self._is_free(reader, e.owner, on_page=e.on_page, timed=e.terms.control.timed)
        )
        return (*islice(shown, MOST_SHOWN),)

    @cached_property
    def _here_until(self) -> dict[int, datetime]:
        return {each.player: each.until for each in self.here}

    def _is_free(self, reader: Reader, player: int, *, on_page: bool, timed: bool = True) -> bool:
        reached = player in self.players and (on_page or self.players[player].can_be_told)
        return reached and player not in reader.unseen and not (timed and player in self.busy)

    def _name(self, tr: Translator, reader: Reader, player: int) -> str:
        hidden = player in self.hidden
        return shown_name(tr, self.players[player], hidden=hidden, in_group=reader.is_group)


async def read(tx: Transaction, tr: Translator, player: Player | None) -> LobbyView:
    """With no player, it is as a group is shown it."""
    me, with_games = player.id if player else 0, bool(player and tx.links.origin)
    direct = [each for each in await invites.sent_to(tx, me) if each.status is InviteStatus.OPEN]
    listing = await Listing.load(tx, with_games=with_games, more=(each.owner for each in direct))
    muted = (await opponents.opponents_of(tx, me)).muted if me else []
    reader = listing.reader(me, muted) if player else Reader(is_group=True)
    own = await invites.open_invites(tx, me) if me else []
    return LobbyView(
        listing.shown_to(tr, reader),
        listing.challenges(tr, reader, direct),
        [each for each in own if each.channel in (InviteChannel.POOL, InviteChannel.DIRECT)],
        listing.here_until(me),
    )


def shown_name(tr: Translator, player: Player, *, hidden: bool, in_group: bool = False) -> str:
    """What strangers are told of a player. A guest types any name, so groups are spared it."""
    if player.guest and in_group:
        return tr("A guest of the site")
    return tr("A player") if hidden else player.name


async def names_of_muted(caller: Caller) -> dict[int, str]:
    """By id. Someone who hides was muted with no name, unless the two have played."""
    known = await opponents.opponents_of(caller.tx, caller.player.id)
    muted = await caller.tx.load_all(Player, known.muted)
    hidden = await hidden_among(caller.tx, muted) - set(known.recent)
    return {each.id: shown_name(caller.tr, each, hidden=each.id in hidden) for each in muted}


async def follow_table(tx: Transaction, event: MatchOpened | MatchEnded) -> None:
    """Someone who is listed drops out of sight for the length of a timed match."""
    if event.table.timed:
        # Only peeked at, or every change to the lobby would make such a match's move try again.
        listed = {
            e.player for each in await tx.peek_all(PlayersHere, ["lobby"]) for e in each.people
        }
        listed.update(each.owner for each in await searching.open_searches(tx))
        if not listed.isdisjoint(event.table.player_ids):
            await note_change(tx)
