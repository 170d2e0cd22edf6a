"""A play as a person writes it, such as `13/9 6/3`, matched with the legal ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

from rules.dice import Roll
from rules.notation import NotationError
from rules.plays import LegalPlays
from rules.position import BAR, OFF, Position, Step

_POINT = r"(?:bar|off|[0-9]{1,2})"
_MOVE = re.compile(rf"({_POINT}(?:/{_POINT}){{1,4}})(?:\(([1-4])\)|x([1-4]))?")
_MOST_MOVES = 8


class Leg(NamedTuple):
    """A checker's way between two written points. It may take several dice."""

    source: int
    target: int


@dataclass(frozen=True)
class Attempt:
    """Legal steps that follow a written play, and what of it they leave."""

    steps: tuple[Step, ...]
    legs: tuple[Leg, ...]
    dice: tuple[int, ...]
    hits_on_the_way: int = 0


def parse_legs(text: str) -> tuple[Leg, ...]:
    """The legs of `24/18*/14 8/5(2)`. A dash or an arrow may stand for the slash."""
    tidy = re.sub(r" ?(?:->|[-−–—→>/\\]) ?", "/", " ".join(text.lower().replace("*", "").split()))
    words = re.findall(r"[^ ,;.!…]+", tidy.replace(" (", "("))
    moves = [found for word in words if (found := _MOVE.fullmatch(word))]
    if not 0 < len(moves) == len(words) <= _MOST_MOVES:
        raise NotationError("write a play as 13/9 6/3")
    legs: list[Leg] = []
    for move in moves:
        points = (int({"bar": BAR, "off": OFF}.get(word, word)) for word in move[1].split("/"))
        legs += [Leg(*pair) for pair in pairwise(points)] * int(move[2] or move[3] or 1)
    return tuple(legs)


def best_attempts(
    legal: LegalPlays, roll: Roll, legs: Sequence[Leg], begun: Sequence[Step] = ()
) -> list[Attempt]:
    """The attempts that get furthest after the steps `begun`, one for each result.

    A hit on the way counts as meant only if there is no way without it, since it would be written.
    """
    dice = roll.dice
    for step in begun:
        dice = _without(dice, step.die)

    def shortfall(each: Attempt) -> tuple[int, int, int]:
        return len(each.legs), -len(each.steps), each.hits_on_the_way

    attempts = [
        each
        for each in _attempts(legal, Attempt(tuple(begun), tuple(legs), dice))
        if all(leg in legs or first_dice(leg, each.dice) for leg in each.legs)
    ]
    least = min(map(shortfall, attempts))
    best: dict[Position, Attempt] = {}
    for each in attempts:
        if shortfall(each) == least:
            best.setdefault(legal.position_after(each.steps), each)
    return [*best.values()]


def first_dice(leg: Leg, dice: tuple[int, ...]) -> list[int]:
    """The dice that can begin a leg and leave enough to end it, whatever stands in the way."""
    distance = leg.source - leg.target
    sets = (each for size in range(1, len(dice) + 1) for each in combinations(dice, size))
    enough = (s for s in sets if sum(s) == distance or (leg.target == OFF and sum(s) > distance))
    return sorted({die for each in enough for die in each}, reverse=True) if distance > 0 else []


def _attempts(legal: LegalPlays, so_far: Attempt) -> Iterator[Attempt]:
    yield so_far
    for leg in dict.fromkeys(so_far.legs):
        others = [*so_far.legs]
        others.remove(leg)
        for step in legal.next_steps(so_far.steps):
            if step.source == leg.source and step.die in first_dice(leg, so_far.dice):
                rest = [] if step.target == leg.target else [Leg(step.target, leg.target)]
                hits = so_far.hits_on_the_way + bool(rest and step.hit)
                dice = _without(so_far.dice, step.die)
                onward = Attempt((*so_far.steps, step), (*rest, *others), dice, hits)
                yield from _attempts(legal, onward)


def _without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]
