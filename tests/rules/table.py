"""Matches set up part of the way through, with the dice that a test wants."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from rules import (
    BySeat,
    Call,
    Cube,
    Dice,
    Game,
    Match,
    Move,
    Roll,
    Say,
    Seat,
    Terms,
    TimeControl,
    Variant,
    format_play,
    parse_position,
)

WHITE, BLACK = Seat.WHITE, Seat.BLACK
CENTRED = Cube()


def seconds(count):
    return timedelta(seconds=count)


def at(second):
    return datetime(2026, 1, 1, tzinfo=UTC) + seconds(second)


@dataclass(frozen=True)
class LoadedDice(Dice):
    """Throws the given rolls, then 2-1 for ever."""

    rolls: tuple = ()

    def roll(self):
        roll = self.rolls[self.rolled] if self.rolled < len(self.rolls) else (2, 1)
        return Roll(*roll), replace(self, rolled=self.rolled + 1)


def new_match(*rolls, variant=Variant.SPRINT, length=5, score=(0, 0), cube=True):
    """Before the first roll, with 30 s in each bank and a 10 s delay."""
    terms = Terms(variant, length, TimeControl(seconds(30), seconds(10)), cube)
    return replace(Match.new(terms, ""), dice=LoadedDice("", rolls=rolls), score=BySeat(*score))


def white_on_turn(white="24 23 22", black="24 23 22", *, roll=None, then=(), cube=CENTRED, **terms):
    """White is to play `roll`, or without one to roll or double. `then` are the next rolls."""
    match = new_match(*then, **terms)
    variant = match.terms.variant
    position = parse_position(variant, white, black)
    game = Game(variant, 1, WHITE, position, cube, roll=Roll(*roll) if roll else None)
    return replace(match, game=game, clock=match.clock.hand_to(WHITE))


def say(match, call, second=0):
    """The call, made by whoever is being asked."""
    return match.apply(Say(match.actor, call), at(second))


def play(match, label=None, second=0):
    """The play with this label, or else the first one."""
    plays = {format_play(play.steps): play for play in match.game.legal.plays}
    chosen = plays[label] if label else match.game.legal.plays[0]
    return match.apply(Move(match.actor, chosen.steps), at(second))


def begin(match):
    return match.apply(Say(WHITE, Call.READY), at(0)).apply(Say(BLACK, Call.READY), at(0))
