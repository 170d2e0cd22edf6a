"""Sides and plays as text: `bar 24x2 13x5` and `8/5* 6/5`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.position import BAR, OFF, Position, Side, Step
from rules.variants import Variant

_STACK = re.compile(r"(bar|[0-9]{1,2})(?:x([0-9]{1,2}))?")


class NotationError(ValueError):
    """The text is unreadable, or describes a position that cannot occur."""


class ImpossibleCheckers(NotationError):
    pass


class ImpossibleConditions(NotationError):
    """The dice, the cube or the score cannot occur."""


@dataclass(frozen=True)
class Spelling:
    """The words and signs that a play is written with."""

    arrow: str = "/"
    bar: str = "bar"
    off: str = "off"

    def point(self, point: int) -> str:
        return {BAR: self.bar, OFF: self.off}.get(point, str(point))


STANDARD = Spelling()


def parse_side(text: str) -> Side:
    checkers: list[int] = []
    for word in text.lower().split():
        stack = _STACK.fullmatch(word)
        if not stack:
            raise NotationError(f"cannot read {word!r}: write a point as 13, 13x5 or bar")
        if stack[1] != "bar" and not OFF < int(stack[1]) < BAR:
            raise NotationError(f"there is no point {stack[1]}: points run from 1 to 24")
        checkers += [BAR if stack[1] == "bar" else int(stack[1])] * int(stack[2] or 1)
    return tuple(sorted(checkers, reverse=True))


def parse_position(variant: Variant, mine: str, theirs: str) -> Position:
    return check_position(variant, Position(parse_side(mine), parse_side(theirs)))


def check_position(variant: Variant, position: Position) -> Position:
    rules = variant.rules
    for side in position:
        if len(side) > rules.checkers:
            raise ImpossibleCheckers(
                f"{variant} has {rules.checkers} checkers a side, not {len(side)}"
            )
        if BAR in side and not rules.has_bar:
            raise ImpossibleCheckers(f"{variant} nardy has no bar")
    for point in position.mine:
        if point != BAR and rules.opposite(point) in position.theirs:
            raise ImpossibleCheckers(f"both sides stand on my point {point}")
    return position


def format_side(side: Side) -> str:
    stacks = ((STANDARD.point(point), len(list(group))) for point, group in groupby(side))
    return " ".join(point if size == 1 else f"{point}x{size}" for point, size in stacks)


def journeys(steps: Sequence[Step]) -> list[tuple[Step, ...]]:
    """The steps chained checker by checker, rearmost checker first."""
    chains: list[tuple[Step, ...]] = []
    for step in sorted(steps, key=lambda step: (-step.source, -step.die, not step.hit)):
        arrived = [i for i, chain in enumerate(chains) if chain[-1].target == step.source]
        if arrived:
            chains[arrived[-1]] += (step,)
        else:
            chains.append((step,))
    return chains


def format_play(steps: Sequence[Step], spelling: Spelling = STANDARD) -> str:
    """A play as text: `24/18*/14`, `8/5(2)`. A stop on the way is written only where it hits."""
    moves: Counter[tuple[int, ...]] = Counter()
    hits = {step.target for step in steps if step.hit}
    for chain in journeys(steps):
        stops = [step.target for step in chain[:-1] if step.hit]
        moves[chain[0].source, *stops, chain[-1].target] += 1
    words = []
    for (source, *stops), times in moves.items():
        points = [spelling.point(stop) + "*" * (stop in hits) for stop in stops]
        hits -= set(stops)
        word = spelling.arrow.join([spelling.point(source), *points])
        words.append(word if times == 1 else f"{word}({times})")
    return " ".join(words)
