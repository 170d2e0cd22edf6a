"""The lobby as one reader is shown it, on any screen."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from bot.history.player_stats import hidden_among
from bot.locales import Translator
from bot.matches import open_games, opponents
from bot.matches.lobby import invites, players_here, searching
from bot.matches.lobby.changes import note_change
from bot.matches.lobby.invites import Invite, InviteChannel, InviteStatus
from bot.matches.lobby.match_setup import Setup
from bot.matches.lobby.players_here import PlayersHere
from bot.matches.opponents import KnownOpponents
from bot.matches.seating import Seating
from bot.matches.table import Table
from bot.matches.table_events import MatchEnded, MatchOpened
from bot.storage import Transaction
from bot.users import Caller, Player
from rules import Terms

MOST_SHOWN = 20
_GAMES_SHOWN = 5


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


@dataclass
class LobbyView:
    challenges: list[Challenge]
    """Other people's searches: first those with a clock, whose hosts are waiting now."""
    people: list[Person]
    games: list[LiveGame]
    to_reader: list[Challenge]
    """Those that were sent to the reader alone."""
    own: list[Invite]
    """The reader's open searches and challenges."""
    here_until: datetime | None


@dataclass
class _People:
    """Those whom the lobby might list, and what decides whether one reader is shown them."""

    tr: Translator
    reader: Player | None
    players: dict[int, Player]
    hidden: set[int]
    busy: set[int]
    unseen: set[int]
    """The reader, and those on either side of a mute with them."""

    @classmethod
    async def load(
        cls, tx: Transaction, tr: Translator, reader: Player | None, ids: set[int]
    ) -> Self:
        me, players = reader.id if reader else 0, await tx.peek_all(Player, [*ids])
        busy = {each.id for each in await tx.peek_all(Seating, [*ids]) if each.timed}
        unseen = {me}
        if me:
            unseen.update(e.id for e in await tx.peek_all(KnownOpponents, [*ids]) if me in e.muted)
            unseen.update((await opponents.opponents_of(tx, me)).muted)
        by_id, hidden = {each.id: each for each in players}, await hidden_among(tx, players)
        return cls(tr, reader, by_id, hidden, busy, unseen)

    def is_free(self, player: int, *, on_page: bool, timed: bool = True) -> bool:
        reached = player in self.players and (on_page or self.players[player].can_be_told)
        return reached and player not in self.unseen and not (timed and player in self.busy)

    def name(self, player: int) -> str:
        hidden, in_group = player in self.hidden, self.reader is None
        return shown_name(self.tr, self.players[player], hidden=hidden, in_group=in_group)

    def challenges(self, offers: list[Invite]) -> list[Challenge]:
        unrated = self.reader is not None and (self.reader.guest or not self.reader.id)
        return [
            Challenge(
                each.id,
                self.name(each.owner) if each.in_lobby else self.players[each.owner].name,
                each.setup,
                each.terms,
                each.setup.rated and not unrated,
            )
            for each in sorted(offers, key=lambda e: (not e.terms.control.timed, e.expires_at))
            if self.is_free(each.owner, on_page=each.on_page, timed=each.terms.control.timed)
        ][:MOST_SHOWN]

    def games(self, tables: list[Table]) -> list[LiveGame]:
        return [
            LiveGame(each.id, (each.players.white.name, each.players.black.name), each.match.terms)
            for each in tables
            if (self.hidden | self.unseen).isdisjoint(each.player_ids)
        ][:_GAMES_SHOWN]


async def read(tx: Transaction, tr: Translator, reader: Player | None) -> LobbyView:
    """With no reader, it is as a group is shown it."""
    me, waits = reader.id if reader else 0, await searching.open_searches(tx)
    here = await players_here.listed(tx)
    tables = await open_games.latest(tx, 2 * _GAMES_SHOWN) if reader and tx.links.origin else []
    direct = [each for each in await invites.sent_to(tx, me) if each.status is InviteStatus.OPEN]
    others = [each for each in here if each.player != me][: 2 * MOST_SHOWN]
    ids = {each.owner for each in waits + direct} | {each.player for each in others}
    ids.update(player for table in tables for player in table.player_ids)
    people = await _People.load(tx, tr, reader, ids)
    free = [each for each in others if people.is_free(each.player, on_page=each.on_page)]
    own = await invites.open_invites(tx, me) if me else []
    return LobbyView(
        people.challenges(waits),
        [Person(each.ticket, people.name(each.player)) for each in free[:MOST_SHOWN]],
        people.games(tables),
        people.challenges(direct),
        [each for each in own if each.channel in (InviteChannel.POOL, InviteChannel.DIRECT)],
        next((each.until for each in here if each.player == me), None),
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
