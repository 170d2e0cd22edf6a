"""The timed games that the lobby offers to watch: its own, and those of the club's tournaments."""

from pydantic import AliasPath, BaseModel, Field

from bot.matches.table import SeatedPlayer, Table
from bot.storage import Transaction
from bot.storage.channels import announce
from bot.timekeeping import to_millis
from rules import BySeat, Terms

LOBBY = "lobby"
"""The name under which changes to the lobby are announced."""

_KEY = "lobby:games"
"""Their ids, by when they were opened."""


def add(tx: Transaction, table: Table) -> None:
    table.listed = True
    tx.command("ZADD", _KEY, to_millis(tx.now), table.id)
    announce(tx, LOBBY)


def drop(tx: Transaction, table: Table) -> None:
    if table.listed:
        tx.command("ZREM", _KEY, table.id)
        announce(tx, LOBBY)


class OpenGame(BaseModel, hide_input_in_errors=True):
    """The little of a table that the lobby reads. To parse all of it takes far longer."""

    id: str
    players: BySeat[SeatedPlayer] = Field(alias="sitters")
    terms: Terms = Field(validation_alias=AliasPath("match", "terms"))
    result: object = Field(validation_alias=AliasPath("match", "result"))
    adjournment: object = None

    @property
    def player_ids(self) -> list[int]:
        return [each.id for each in self.players.values()]


async def latest(tx: Transaction, most: int) -> list[OpenGame]:
    keys = [Table.key(each.decode()) for each in await tx.fetch("ZREVRANGE", _KEY, 0, most - 1)]
    found = filter(None, await tx.fetch("MGET", *keys) if keys else ())
    games = map(OpenGame.model_validate_json, found)
    return [each for each in games if not (each.result or each.adjournment)]
