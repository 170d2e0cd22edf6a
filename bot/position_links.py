"""A situation as the query of the position editor's address, which `editor.js` writes too."""

import re
from collections.abc import Mapping
from urllib.parse import urlencode

from rules import BySeat, Cube, NotationError, Roll, Seat, Situation, Variant, parse_position
from rules.cube import TOP_VALUE
from rules.notation import format_side

CUBE_VALUES = [2**power for power in range(TOP_VALUE.bit_length())]

_FIELDS = {
    "game": "|".join(Variant),
    "turn": "|".join(Seat),
    "dice": "[1-6]{2}|",
    "cube": "|".join(map(str, [0, *CUBE_VALUES])),
    "owner": "|".join([*Seat, ""]),
    "to": "[0-9]{1,2}",
    "score": "[0-9]{1,5}-[0-9]{1,5}",
}
_USUAL = {"game": Variant.LONG, "turn": Seat.WHITE, "cube": "0", "to": "0", "score": "0-0"}
_FLAGS = ("doubled", "crawford", "jacoby")


def position_query(situation: Situation) -> str:
    white, black = situation.seen_by(Seat.WHITE)
    cube = situation.cube
    fields = {
        "game": situation.variant,
        "white": format_side(white),
        "black": format_side(black),
        "turn": situation.turn,
        "dice": "".join(map(str, situation.roll or ())),
        "cube": cube.value if cube else 0,
        "owner": (cube and cube.owner) or "",
        "to": situation.length,
        "score": "{}-{}".format(*situation.score.values()),
    }
    return urlencode(fields | {name: 1 for name in _FLAGS if getattr(situation, name)})


def read_position_query(query: Mapping[str, str]) -> Situation:
    """The situation, or `NotationError`. What is left out is as at a long nardy game's start.

    Its checkers can stand so, but its conditions have yet to pass `rules.ids.check_situation`.
    """
    fields = {name: query.get(name, _USUAL.get(name, "")) for name in _FIELDS}
    if not all(re.fullmatch(pattern, fields[name]) for name, pattern in _FIELDS.items()):
        raise NotationError("a field of the address cannot be read")
    variant, turn, cube = Variant(fields["game"]), Seat(fields["turn"]), int(fields["cube"])
    start = format_side(variant.rules.start.mine)
    position = parse_position(variant, query.get("white", start), query.get("black", start))
    owner = Seat(fields["owner"]) if fields["owner"] else None
    doubled, crawford, jacoby = (bool(query.get(name)) for name in _FLAGS)
    return Situation(
        variant,
        position if turn is Seat.WHITE else position.flipped(),
        turn,
        Roll(*map(int, fields["dice"])) if fields["dice"] else None,
        Cube(cube, owner) if cube else None,
        doubled,
        BySeat(*map(int, fields["score"].split("-"))),
        int(fields["to"]),
        crawford,
        jacoby,
    )
