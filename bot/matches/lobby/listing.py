"""The lobby as one reader is shown it, on any screen."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.history.player_stats import hidden_among
from bot.locales import Translator
from bot.matches import open_games, opponents
from bot.matches.lobby import invites, players_here, searching
from bot.matches.lobby.changes import note_change
from bot.matches.lobby.invites import Invite, InviteChannel, InviteStatus
from bot.matches.lobby.match_setup import Setup
from bot.matches.opponents import KnownOpponents
from bot.matches.seating import Seating
from bot.matches.table_events import MatchEnded, MatchOpened
from bot.storage import Transaction
from bot.users import Player, data_index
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


async def read(tx: Transaction, tr: Translator, reader: Player | None) -> LobbyView:
    """With no reader, it is as a group is shown it."""
    me, waits, here = (
        reader.id if reader else 0,
        await searching.open_searches(tx),
        await players_here.listed(tx),
    )
    tables = await open_games.latest(tx, 2 * _GAMES_SHOWN) if reader and tx.links.origin else []
    direct = await _sent_to(tx, me) if me else []
    others = [each for each in here if each.player != me][: 2 * MOST_SHOWN]
    ids = [each.owner for each in waits + direct] + [each.player for each in others]
    ids += [player for table in tables for player in table.player_ids]
    players = {each.id: each for each in await tx.peek_all(Player, [*set(ids)])}
    hidden = await hidden_among(tx, players.values())
    busy = {each.id for each in await tx.peek_all(Seating, [*players]) if each.timed}
    unseen = await _muting(tx, me, [*players]) | {me}
    shown = {each.id for each in players.values() if each.can_be_told} - unseen

    def name(player: int) -> str:
        return shown_name(tr, players[player], hidden=player in hidden, in_group=reader is None)

    def challenge(offer: Invite, host: str) -> Challenge:
        rated = offer.setup.rated and not (reader and (reader.guest or not me))
        return Challenge(offer.id, host, offer.setup, offer.terms, rated)

    timed = {each.id: each.terms.control.timed for each in waits}
    offered = [e for e in waits if e.owner in shown and not (timed[e.id] and e.owner in busy)]
    offered.sort(key=lambda each: (not timed[each.id], each.expires_at))
    watched = (t for t in tables if (hidden | unseen).isdisjoint(t.player_ids))
    own = await invites.open_invites(tx, me) if me else []
    return LobbyView(
        [challenge(each, name(each.owner)) for each in offered[:MOST_SHOWN]],
        [Person(e.ticket, name(e.player)) for e in others if e.player in shown - busy][:MOST_SHOWN],
        [
            LiveGame(t.id, (t.players.white.name, t.players.black.name), t.match.terms)
            for t in watched
        ][:_GAMES_SHOWN],
        [challenge(each, players[each.owner].name) for each in direct if each.owner in shown],
        [each for each in own if each.channel in (InviteChannel.POOL, InviteChannel.DIRECT)],
        next((each.until for each in here if each.player == me), None),
    )


def shown_name(tr: Translator, player: Player, *, hidden: bool, in_group: bool = False) -> str:
    """What strangers are told of a player. A guest types any name, so groups are spared it."""
    if player.guest and in_group:
        return tr("A guest of the site")
    return tr("A player") if hidden else player.name


async def _sent_to(tx: Transaction, reader: int) -> list[Invite]:
    return [
        each
        for each in await data_index.find(tx, reader, Invite)
        if each.channel is InviteChannel.DIRECT and each.aim and each.aim.id == reader
        if each.status_at(tx.now) is InviteStatus.OPEN
    ]


async def _muting(tx: Transaction, reader: int, others: list[int]) -> set[int]:
    """Those whom the reader has muted, and those of the others who have muted the reader."""
    if not reader:
        return set()
    theirs = {each.id for each in await tx.peek_all(KnownOpponents, others) if reader in each.muted}
    return theirs | set((await opponents.opponents_of(tx, reader)).muted)


async def follow_table(tx: Transaction, event: MatchOpened | MatchEnded) -> None:
    """Someone who is listed drops out of sight for the length of a timed match."""
    if event.table.timed:
        here = {each.player for each in await players_here.listed(tx)}
        searching_ = {each.owner for each in await searching.open_searches(tx)}
        if not (here | searching_).isdisjoint(event.table.player_ids):
            await note_change(tx)
