"""Steps as short text, for a button or a stored review. Each is a letter and a die."""

import re
from collections.abc import Sequence

from rules import IllegalPlay, LegalPlays, Step


def encode(steps: Sequence[Step]) -> str:
    return "".join(map(_code, steps))


def split_taps(taps: str) -> list[str]:
    return re.findall("[b-z][1-6](?:[B-Z][1-6])*", taps)


def parse(text: str) -> tuple[Step, ...]:
    """The steps that were encoded, with no hit marked and no check that they are legal."""
    if "".join(split_taps(text)) != text:
        raise IllegalPlay("those are not steps")
    pairs = zip(text[::2].lower(), text[1::2], strict=True)
    return tuple(Step(ord(point) - ord("a"), int(die)) for point, die in pairs)


def decode(legal: LegalPlays, text: str) -> tuple[Step, ...]:
    """The steps that were encoded, which must begin a legal play."""
    return legal.with_hits(parse(text))


def _code(step: Step) -> str:
    return f"{chr(ord('a') + step.source)}{step.die}"
