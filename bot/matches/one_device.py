"""A match for two people on one device. It has no clock, and belongs to whoever has its link."""

import secrets
from dataclasses import replace
from datetime import timedelta

from bot.locales import Translator
from bot.matches.actions import PlayerAction, Resign, Steps
from bot.matches.lobby.match_setup import Setup
from bot.matches.referee import EVENTS_KEPT
from bot.matches.refusals import NoSuchMatch, StaleDecision
from bot.matches.start import new_seed
from bot.matches.table import SeatedPlayer, Table
from bot.storage import Record, Transaction
from bot.users import Caller, guest_limits
from bot.users.guest_limits import Limited
from rules import (
    Action,
    BySeat,
    Call,
    Match,
    Move,
    Opened,
    OutOfPlace,
    Phase,
    ResignGame,
    Say,
    Seat,
    TimeControl,
)

KEEP = timedelta(days=7)
"""How long it waits for its next move."""


class OneDeviceMatch(Record):
    kind = "onedevice"

    id: str
    table: Table


async def start(caller: Caller, setup: Setup) -> str:
    await guest_limits.spend(caller, Limited.MATCHES)
    tx, nobody = caller.tx, SeatedPlayer(0, "")
    match = Match.new(replace(setup.terms(0), control=TimeControl.relaxed()), new_seed())
    table = Table(
        id=secrets.token_urlsafe(6),
        match=match,
        players=BySeat(nobody, nobody),
        opened_at=tx.now,
        rated=False,
    )
    _begin_game(tx, table)
    tx.save(OneDeviceMatch(id=table.id, table=table), KEEP)
    return table.id


async def find(tx: Transaction, match_id: str, tr: Translator) -> Table | None:
    """The table, with its players named in that language."""
    players = BySeat(*(SeatedPlayer(0, tr("Player {n}", n=n)) for n in (1, 2)))
    stored = await tx.load(OneDeviceMatch, match_id)
    return stored.table.model_copy(update={"players": players}) if stored else None


async def act(tx: Transaction, match_id: str, action: PlayerAction | None, decision: int) -> None:
    """Apply the action of whoever is on turn. None asks for a new match after the end."""
    if (stored := await tx.load(OneDeviceMatch, match_id)) is None:
        raise NoSuchMatch
    table, match, seat = stored.table, stored.table.match, stored.table.match.actor
    if decision != match.decision:
        raise StaleDecision
    match action:
        case None if match.result:
            table.match = replace(Match.new(match.terms, new_seed()), decision=decision + 1)
            _begin_game(tx, table)
        case Call.READY if not match.result:
            _begin_game(tx, table)
        case Call() if seat:
            _apply(tx, table, Say(seat, action))
        case Steps(steps) if seat and match.phase is Phase.MOVE:
            _apply(tx, table, Move(seat, match.game.legal.with_hits(steps)))
        case Resign(kind) if seat:
            _apply(tx, table, ResignGame(seat, kind))
        case _:
            raise OutOfPlace
    tx.save(stored, KEEP)


def _begin_game(tx: Transaction, table: Table) -> None:
    for seat in Seat:
        _apply(tx, table, Say(seat, Call.READY))


def _apply(tx: Transaction, table: Table, action: Action) -> None:
    before, table.match = table.match, table.match.apply(action, tx.now)
    if table.match.decision != before.decision:
        events, table.unthrown = table.match.events, table.has_new_roll(before)
        earlier = () if events and isinstance(events[0], Opened) else table.last_events
        table.last_events, table.events = (
            (earlier + events)[-EVENTS_KEPT:],
            table.events + len(events),
        )
