from datetime import timedelta

import pytest

from bot.matches import actions
from bot.matches.actions import Steps
from bot.matches.start import start_match
from bot.matches.table import Owner, Table
from bot.matches.view import view_of
from bot.users.players import Player
from bot.wiring import OWNERS
from rules import Call, Phase, Seat, Terms, TimeControl, Variant

SPRINT = Terms(Variant.SPRINT, 1, TimeControl.blitz(1, timedelta(seconds=10)))


class Unseen:
    """A match that is started and played through `bot.matches` alone, with no chat board."""

    def __init__(self, stage):
        self.stage = stage
        self.users = {seat: stage.telegram.user(seat.title()) for seat in Seat}

    def transact(self, work):
        return self.stage.app.store.transact(work)

    async def start(self, terms=SPRINT):
        async def work(tx):
            players = [Player(id=user.id, name=user.first_name) for user in self.users.values()]
            for player in players:
                tx.save(player)
            return await start_match(tx, terms, *players, owner=Owner("cup", "final"))

        self.id = (await self.transact(work)).id

    async def view(self, seat=None):
        reader = self.users[seat].id if seat else None
        table = await self.transact(lambda tx: tx.load(Table, self.id))
        return view_of(table, table.seat_of(reader) if reader else None)

    async def act(self, seat, action, decision=None):
        decision = (await self.view()).decision if decision is None else decision
        player = self.users[seat].id if seat else 999
        await self.transact(
            lambda tx: actions.act(tx, self.id, player, action, decision=decision, at=tx.now)
        )

    async def show(self, seat, version=None):
        version = (await self.view()).version if version is None else version
        await self.transact(
            lambda tx: actions.mark_shown(tx, self.id, self.users[seat].id, version)
        )

    async def award(self, seat):
        await self.transact(lambda tx: actions.forfeit(tx, self.id, winner_id=self.users[seat].id))

    async def begin(self, terms=SPRINT):
        """Returns the seat on turn."""
        await self.start(terms)
        for seat in Seat:
            await self.act(seat, Call.READY)
        return (await self.view()).actor

    async def any_answer(self):
        view = await self.view()
        return Steps(view.game.legal.plays[0].steps) if view.phase is Phase.MOVE else Call.ROLL

    async def reports(self):
        """What the owner has been told."""
        return [each.decode() for each in await self.stage.redis.lrange("cup:final", 0, -1)]


async def note_end(tx, owner, table):
    result = table.match.result
    told = f"{result.winner} {result.ending}" if result else table.abort_reason
    tx.command("RPUSH", f"{owner.kind}:{owner.id}", told)


@pytest.fixture
def match(stage, monkeypatch):
    monkeypatch.setitem(OWNERS, "cup", note_end)
    return Unseen(stage)
