"""A finished match as it is kept for good."""

import asyncio
from datetime import timedelta
from functools import lru_cache

from pydantic import ConfigDict, Field

from bot.history.player_stats import COMPUTERS
from bot.storage import Record, Transaction
from bot.users import Player
from rules import BySeat, Dice, Ending, Played, Seat, Terms, TimeControl, Variant
from rules.dice import Seed
from rules.luck import Throws
from rules.transcript import MatchRecord, unpack

_LONGEST_VOID = 250
"""Bytes: 25 games, each given up within one move."""


class Archive(Record):
    """The compact record of a finished match.

    Each pair is White's value and then Black's, since field names would double the size.
    """

    kind = "match"
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", frozen=True)

    id: str
    at: int
    """When the match ended, in seconds since 1970."""
    who: tuple[str, str]
    """The players' handles (`Player.handle`)."""
    game: Variant
    to: int
    cube: bool
    clock: tuple[int, int]
    """Bank and delay, in seconds."""
    seed: str
    phrases: tuple[str, str]
    score: tuple[int, int]
    won: Seat
    by: Ending
    gain: tuple[float, float] | None
    """Each player's change in rating, if the match was rated."""
    moves: bytes
    later_seeds: tuple[Seed, ...] = Field(default=(), exclude_if=lambda seeds: not seeds)
    throws: tuple[Throws, Throws] | None = Field(default=None, exclude_if=lambda kept: not kept)
    """None until `dice_counts` has replayed the match."""

    @property
    def terms(self) -> Terms:
        control = TimeControl(*(timedelta(seconds=each) for each in self.clock))
        return Terms(self.game, self.to, control, self.cube)

    @property
    def dice(self) -> Dice:
        """As they were before the first roll."""
        return Dice(self.seed, phrases=BySeat(*self.phrases), later_seeds=self.later_seeds)

    @property
    def handles(self) -> BySeat[str]:
        return BySeat(*self.who)

    def seat_of(self, handle: str | None) -> Seat | None:
        return next((seat for seat in Seat if self.handles[seat] == handle), None)

    async def record(self) -> MatchRecord:
        return await asyncio.to_thread(self.unpacked)

    async def is_void(self) -> bool:
        """Whether it was left before both had moved, and so counts for neither player."""
        played_out = self.by in (Ending.BORNE_OFF, Ending.PASSED) or len(self.moves) > _LONGEST_VOID
        if played_out or self.gain or self.who[1] in COMPUTERS.values():
            return False
        events = (entry.event for game in (await self.record()).games for entry in game.entries)
        return len({e.seat for e in events if isinstance(e, Played) and not e.forced}) < 2

    def unpacked(self) -> MatchRecord:
        return _unpacked(self.terms, self.dice, self.moves)


# A replay asks for the same match with every tap.
_unpacked = lru_cache(maxsize=16)(unpack)


def history_key(handle: str) -> str:
    """A player's finished matches."""
    return f"history:{handle}"


async def history(tx: Transaction, handle: str | None, skip: int, most: int) -> list[Archive]:
    """A page of a player's finished matches, latest first."""
    ids = await tx.fetch("LRANGE", history_key(handle), skip, skip + most - 1) if handle else []
    return await tx.load_all(Archive, [each.decode() for each in ids])


async def whole_history(tx: Transaction, handle: str | None, most: int = 0) -> list[Archive]:
    """All of a player's finished matches or, with `most`, only so many of the latest."""
    ids = await tx.fetch("LRANGE", history_key(handle), 0, most - 1) if handle else []
    return await tx.peek_all(Archive, [each.decode() for each in ids])


async def find_own(tx: Transaction, player: Player, match_id: str) -> tuple[Archive, Seat]:
    if (archive := await tx.load(Archive, match_id)) and (seat := archive.seat_of(player.handle)):
        return archive, seat
    raise player.tr.refusal("Only its two players can open that match.")
