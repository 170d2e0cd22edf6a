"""Seeded matches with doubles, passes, resignations and forfeits."""

from datetime import date
from functools import cache
from random import Random

from rules import (
    AddPhrase,
    BySeat,
    Call,
    Dice,
    Ending,
    Forfeit,
    Match,
    Move,
    Phase,
    ResignGame,
    Ruling,
    Say,
    Seat,
    Terms,
    TimeControl,
)
from rules.matfile import format_match
from rules.transcript import pack, unpack
from tests.rules.table import at

NAMES = BySeat("White", "Black")


def choose(random, match):
    seat, game, luck = match.actor, match.game, random.random()
    if match.phase is Phase.READY:
        return Ruling.NEXT_GAME
    if luck < 0.002:
        return Say(random.choice(list(Seat)), Call.RESIGN_MATCH)
    if luck < 0.012:
        loser = random.choice(list(Seat))
        return ResignGame(loser, random.choice(game.resignations(loser)))
    if match.phase is Phase.MOVE:
        return Move(seat, random.choice(game.legal.plays).steps)
    calls = {
        Phase.ROLL: [Call.ROLL] * 20 + [Call.DOUBLE],
        Phase.TAKE: [Call.TAKE, Call.PASS],
        Phase.RESIGNATION: [Call.ACCEPT, Call.REFUSE],
    }
    return Say(seat, random.choice(calls[match.phase]))


@cache
def transcribed(variant, number):
    """The match as it ended, and its packed form."""
    random = Random(number)
    terms = Terms(variant, random.choice([1, 3, 5, 7, 11]), TimeControl.blitz(1), number % 7 != 0)
    match, log = Match.new(terms, f"seed-{number}"), []
    if number % 2:
        match = match.apply(AddPhrase(Seat.BLACK, 'ни пуха "]; 3 point match'), at(0))
    while not match.result:
        forfeited = number % 17 == 16 and len(log) == 40
        log.append(Forfeit(Seat.WHITE) if forfeited else choose(random, match))
        late = match.actor and random.random() < 0.002
        match = match.apply(Ruling.START_CLOCK, at(0)).apply(log[-1], at(999 if late else 0))
    return match, pack(log, on_time=match.result.ending is Ending.TIME)


def replayed(match, packed):
    return unpack(match.terms, Dice(match.dice.seed, phrases=match.dice.phrases), packed)


@cache
def played(variant, number):
    """The match as it ended, and its record by way of the packed form."""
    match, packed = transcribed(variant, number)
    return match, replayed(match, packed)


def exported(variant, number, names=NAMES):
    return format_match(played(variant, number)[1], names, date(2027, 3, 1))
