"""Which plays and steps the move keyboard offers, and how a choice is written in a button."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules import IllegalPlay, LegalPlays, Position, Step
from rules.notation import journeys

MOST_WHOLE_PLAYS = 12


@dataclass(frozen=True)
class Choice:
    steps: tuple[Step, ...]
    """All steps from the start of the turn."""
    final: bool
    die: int | None = None
    """The die of a step or a pair of like steps. None for all that is left of a play."""


def choices(legal: LegalPlays, draft: tuple[Step, ...], *, stepwise: bool = False) -> list[Choice]:
    """What the move keyboard offers after the draft, in order of points and never of strength."""
    if not legal.next_steps(draft):
        return []
    if not _in_steps(legal, draft, stepwise):
        return _by_point([Choice(play.steps, final=True) for play in legal.completions(draft)])
    singles: list[Choice] = []
    wholes: dict[Position, Choice] = {}
    for steps in _beginnings(legal, draft, stepwise):
        onward = legal.completions(steps)
        if stepwise or len(onward) > 1:
            singles.append(Choice(steps, final=not legal.next_steps(steps), die=steps[-1].die))
        else:
            wholes.setdefault(onward[0].result, Choice(onward[0].steps, final=True))
    return singles + _by_point(list(wholes.values()))


def undone(
    legal: LegalPlays, draft: tuple[Step, ...], *, stepwise: bool = False
) -> tuple[Step, ...]:
    """The draft as it was one tap ago."""
    for length in range(len(draft)):
        if any(c.steps == draft for c in choices(legal, draft[:length], stepwise=stepwise)):
            return draft[:length]
    return ()


def encode(steps: Sequence[Step]) -> str:
    return "".join(map(_code, steps))


def parse(text: str) -> tuple[Step, ...]:
    """The steps that `encode` wrote, with no hit marked and no check that they are legal."""
    if not re.fullmatch("([b-z][1-6])*", text):
        raise IllegalPlay("those are not steps")
    pairs = zip(text[::2], text[1::2], strict=True)
    return tuple(Step(ord(point) - ord("a"), int(die)) for point, die in pairs)


def decode(legal: LegalPlays, text: str) -> tuple[Step, ...]:
    """The steps that `encode` wrote, which must begin a legal play."""
    return legal.with_hits(parse(text))


def _beginnings(
    legal: LegalPlays, draft: tuple[Step, ...], stepwise: bool
) -> Iterator[tuple[Step, ...]]:
    for step in legal.next_steps(draft):
        yield (*draft, step)
        # Doubles are mostly played in pairs.
        twin = Step(step.source, step.die)
        if not stepwise and twin in legal.next_steps((*draft, step)):
            yield (*draft, step, twin)


def _in_steps(legal: LegalPlays, draft: tuple[Step, ...], stepwise: bool) -> bool:
    return stepwise or len(legal.completions(draft)) > MOST_WHOLE_PLAYS


def _by_point(plays: list[Choice]) -> list[Choice]:
    def order(choice: Choice) -> list[tuple[int, int]]:
        return sorted((-chain[0].source, chain[-1].target) for chain in journeys(choice.steps))

    return sorted(plays, key=order)


def _code(step: Step) -> str:
    return f"{chr(ord('a') + step.source)}{step.die}"
