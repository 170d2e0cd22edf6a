"""A short copy of each tournament's results, from which seasons and ratings are worked out.

Nothing is added up in Redis, so a correction carries through by itself. A worker remembers what it
has read and worked out, and does again only what a change calls for.
"""

import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from bot.long_loops import with_pauses
from bot.storage import Transaction, Versioned
from bot.tournaments.record import Tournament
from rules import Variant
from rules.rating import Rating

KEY = "competitions:results"
"""The summary of each tournament, by its id."""
_VERSION = "competitions:version"
"""A random mark that changes with every summary, and when a name is shown otherwise."""
_AT_ONCE = 10
_STILL_CHANGING = 5
"""How many of the latest tournaments are likely to get a further result."""


class Win(NamedTuple):
    winner: int
    loser: int
    played: bool
    """False for a forfeit."""


class Summary(Versioned):
    id: str
    title: str
    at: datetime
    game: Variant
    length: int
    online: bool
    wins: list[Win]
    places: dict[int, int]
    """By person. Empty until the tournament has finished, and if nobody came."""

    @cached_property
    def won(self) -> dict[int, int]:
        """How many matches each person won, for everyone who won or played one."""
        return {win.loser: 0 for win in self.wins if win.played} | Counter(
            win.winner for win in self.wins
        )


class _Read(NamedTuple):
    version: bytes | None
    by_text: dict[bytes, Summary]
    in_order: list[Summary]


class _Rated(NamedTuple):
    """The ratings after those tournaments, with those people counted as one."""

    tournaments: list[Summary]
    joined: dict[int, int]
    ratings: dict[int, Rating]


_last_read = _Read(None, {}, [])
_last_rated: dict[Variant, list[_Rated]] = {}


def mark_changed(tx: Transaction) -> None:
    tx.command("SET", _VERSION, secrets.token_hex(8))


async def version(tx: Transaction) -> bytes | None:
    mark: bytes | None = await tx.fetch("GET", _VERSION)
    return mark


def write(tx: Transaction, tournament: Tournament) -> None:
    """An arena's is written at its end, since it may have a result every second."""
    if tournament.arena and not tournament.closed:
        return
    mark_changed(tx)
    if tournament.started_at is None:
        tx.command("HDEL", KEY, tournament.id)
        return
    wins = [
        Win(outcome.winner, loser, outcome.points is not None)
        for each in tournament.rounds
        for pairing in each.pairings
        if (outcome := pairing.outcome) and outcome.winner
        if (loser := pairing.opponent(outcome.winner))
    ]
    if tournament.arena:
        wins = [Win(each.winner, each.loser, True) for each in tournament.arena.wins]
    won = wins or tournament.podium
    summary = Summary(
        id=tournament.id,
        title=tournament.details.title,
        at=tournament.started_at,
        game=tournament.rules.game,
        length=tournament.rules.length,
        online=tournament.rules.online,
        wins=wins,
        places=tournament.places if won else {},
    )
    tx.command("HSET", KEY, tournament.id, summary.model_dump_json())


async def places_of(tx: Transaction, tournament_id: str) -> dict[int, int]:
    raw = await tx.fetch("HGET", KEY, tournament_id)
    return Summary.model_validate_json(raw).places if raw else {}


async def read_all(tx: Transaction) -> list[Summary]:
    """Every tournament that has started, oldest first. Callers share them, and change none."""
    global _last_read
    mark, read = await version(tx), _last_read
    if mark is None or mark != read.version:
        by_text = {
            raw: read.by_text.get(raw) or Summary.model_validate_json(raw)
            async for raw in with_pauses(await tx.fetch("HVALS", KEY), _AT_ONCE)
        }
        in_order = sorted(by_text.values(), key=lambda each: (each.at, each.id))
        read = _last_read = _Read(mark, by_text, in_order)
    return read.in_order


async def board_ratings(
    summaries: list[Summary], game: Variant, identity: Mapping[int, int]
) -> Mapping[int, Rating]:
    """Ratings from the matches played over the board, by each person's earliest id."""
    played = [each for each in summaries if each.game is game and not each.online]
    joined = {person: earliest for person, earliest in identity.items() if person != earliest}
    rated, kept = _Rated([], joined, {}), []
    for tournaments in (played[:-_STILL_CHANGING], played):
        for each in _last_rated.get(game, ()):
            count = len(each.tournaments)
            further = each.joined == joined and count > len(rated.tournaments)
            if further and each.tournaments == tournaments[:count]:
                rated = each
        kept.append(rated := await _rated_on(rated, tournaments))
    _last_rated[game] = kept
    return rated.ratings


async def _rated_on(before: _Rated, tournaments: list[Summary]) -> _Rated:
    """The ratings after those tournaments, of which the first are already counted."""
    ratings, joined = defaultdict(Rating, before.ratings), before.joined
    async for each in with_pauses(tournaments[len(before.tournaments) :], _AT_ONCE):
        for win in each.wins:
            if win.played:
                winner, loser = joined.get(win.winner, win.winner), joined.get(win.loser, win.loser)
                ratings[winner], ratings[loser] = (
                    ratings[winner].after(ratings[loser], each.length, won=True),
                    ratings[loser].after(ratings[winner], each.length, won=False),
                )
    return _Rated(tournaments, joined, dict(ratings))
