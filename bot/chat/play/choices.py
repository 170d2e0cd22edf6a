"""Which plays and steps the move keyboard offers, and how a choice is written in a button."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.matches.step_codes import encode
from rules import LegalPlays, Position, Step
from rules.notation import journeys

MOST_WHOLE_PLAYS = 12
_MOST_SHORTCUTS = 10
"""Whole plays of one checker that are offered beside the steps: all of them, or none."""


@dataclass(frozen=True)
class Choice:
    steps: tuple[Step, ...]
    """All steps from the start of the turn."""
    final: bool
    die: int | None = None
    """The die of a step or a pair of like steps. None for all that is left of a play."""
    taps: str = ""
    """The steps as `add_tap` writes them, once the choice has a button."""


def choices(
    legal: LegalPlays,
    draft: tuple[Step, ...],
    *,
    stepwise: bool,
    fits: Callable[[list[Choice]], bool],
) -> list[Choice]:
    """What the move keyboard offers after the draft, in order of points and never of strength.

    It is the offer with the fewest taps that `fits` accepts, or else the smallest one.
    """
    offer: list[Choice] = []
    for offer in _offers(legal, draft, stepwise) if legal.next_steps(draft) else ():
        if fits(offer):
            break
    return offer


def add_tap(taps: str, steps: Sequence[Step]) -> str:
    """Encoded steps with those of one more tap. All but a tap's first are in capitals."""
    return taps + encode(steps[:1]) + encode(steps[1:]).upper()


def _offers(legal: LegalPlays, draft: tuple[Step, ...], stepwise: bool) -> Iterator[list[Choice]]:
    """Every offer reaches all legal results. Each is smaller than the last, or takes more taps."""
    singles = [(*draft, step) for step in legal.next_steps(draft)]
    if not stepwise:
        plays = _by_point([Choice(play.steps, final=True) for play in legal.completions(draft)])
        if len(plays) <= MOST_WHOLE_PLAYS or all(len(p.steps) == len(draft) + 1 for p in plays):
            yield plays
        steps = _as_choices(legal, _with_pairs(legal, singles))
        rests = ((play, play.steps[len(draft) :]) for play in plays)
        one_checker = [play for play, rest in rests if len(rest) > 1 == len(journeys(rest))]
        if 0 < len(one_checker) <= _MOST_SHORTCUTS:
            yield one_checker + steps
        yield steps
    yield _as_choices(legal, singles)
    yield _as_choices(legal, _fewest(legal, singles))


def _with_pairs(legal: LegalPlays, singles: list[tuple[Step, ...]]) -> Iterator[tuple[Step, ...]]:
    """Doubles are mostly played in pairs."""
    for steps in singles:
        yield steps
        same = Step(steps[-1].source, steps[-1].die)
        if same in legal.next_steps(steps):
            yield (*steps, same)


def _fewest(legal: LegalPlays, singles: list[tuple[Step, ...]]) -> Iterator[tuple[Step, ...]]:
    """The larger die's steps, and of the smaller's only those that some result needs first."""
    reached: set[Position] = set()
    for steps in singles:
        results = {play.result for play in legal.completions(steps)}
        if steps[-1].die == singles[0][-1].die or not results <= reached:
            reached |= results
            yield steps


def _as_choices(legal: LegalPlays, beginnings: Iterable[tuple[Step, ...]]) -> list[Choice]:
    return [Choice(steps, not legal.next_steps(steps), steps[-1].die) for steps in beginnings]


def _by_point(plays: list[Choice]) -> list[Choice]:
    def order(choice: Choice) -> list[tuple[int, int]]:
        return sorted((-chain[0].source, chain[-1].target) for chain in journeys(choice.steps))

    return sorted(plays, key=order)
