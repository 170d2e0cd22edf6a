"""A short copy of each tournament's results, from which seasons and ratings are worked out.

Nothing is added up in advance, so a correction carries through by itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from bot.storage.records import Versioned
from bot.storage.store import Transaction
from bot.tournaments.record import Tournament
from rules import Variant
from rules.rating import Rating
from rules.tournaments import standings

KEY = "competitions:results"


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


def write(tx: Transaction, tournament: Tournament) -> None:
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
    table = standings(tournament.competition()) if tournament.podium else []
    summary = Summary(
        id=tournament.id,
        title=tournament.details.title,
        at=tournament.started_at,
        game=tournament.rules.game,
        length=tournament.rules.length,
        online=tournament.rules.online,
        wins=wins,
        places={int(each.player): each.place for each in table},
    )
    tx.command("HSET", KEY, tournament.id, summary.model_dump_json())


async def read_all(tx: Transaction) -> list[Summary]:
    """Every tournament that has started, oldest first."""
    summaries = map(Summary.model_validate_json, await tx.fetch("HVALS", KEY))
    return sorted(summaries, key=lambda each: (each.at, each.id))


def board_ratings(
    summaries: Iterable[Summary], game: Variant, identity: Mapping[int, int]
) -> dict[int, Rating]:
    """Ratings from the matches played over the board, by each person's earliest id."""
    ratings: defaultdict[int, Rating] = defaultdict(Rating)
    for each in summaries:
        for win in each.wins if each.game is game and not each.online else ():
            if win.played:
                winner, loser = identity[win.winner], identity[win.loser]
                ratings[winner], ratings[loser] = (
                    ratings[winner].after(ratings[loser], each.length, won=True),
                    ratings[loser].after(ratings[winner], each.length, won=False),
                )
    return dict(ratings)
