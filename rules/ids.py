"""A situation as an XGID, or as GNU Backgammon's position and match IDs.

White is XG's bottom player and GNU Backgammon's player 1. No ID says which game it is of.
"""

import re
from base64 import b64decode, b64encode
from dataclasses import replace

from rules.cube import TOP_VALUE, Cube
from rules.dice import FACES, Roll
from rules.notation import ImpossibleCheckers, ImpossibleConditions, NotationError, check_position
from rules.position import BAR, Position, Side
from rules.seats import BySeat, Seat
from rules.situation import Situation
from rules.variants import Variant

_XGID = re.compile(
    r"(?:XGID\s*=\s*)?([-a-oA-O]{26}):(\d):(-1|0|1):(-?1):(\d\d|[DBR])"
    r":(\d{1,5}):(\d{1,5}):([0-3]):(\d{1,3})(?::(\d\d?))?",
    re.ASCII,
)
_GNU = re.compile(r"([A-Za-z0-9+/]{14})(?::([A-Za-z0-9+/]{12}))?")
_MATCH_FIELDS = (4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1)
"""Widths in bits: cube, owner, on roll, Crawford, game state, to act, doubled, resigned,
two dice, length, two scores, no Jacoby rule."""
_XG_SEATS = {Seat.WHITE: 1, Seat.BLACK: -1, None: 0}
_GNU_SEATS = {Seat.BLACK: 0, Seat.WHITE: 1, None: 3}
_LONGEST_MATCH = 64
_HIGHEST_SCORE = 2**15 - 1
"""The most that a GNU match ID holds. Only a session outside any match can come near it."""


def parse_id(text: str, variant: Variant = Variant.SHORT) -> Situation:
    """Read an XGID or a GNU ID. A GNU position ID may come without its match ID."""
    if found := _XGID.fullmatch(text.strip()):
        return check_situation(_from_xgid(found, variant))
    if found := _GNU.fullmatch(text.strip()):
        return check_situation(_from_gnu(found, variant))
    raise NotationError("that is neither a whole XGID nor a GNU Backgammon ID")


def format_xgid(situation: Situation) -> str:
    rules, (white, black) = situation.variant.rules, situation.seen_by(Seat.WHITE)
    board = ["-"] * (BAR + 1)
    for point in set(white):
        board[point] = chr(ord("A") - 1 + white.count(point))
    for point in set(black):
        board[0 if point == BAR else rules.opposite(point)] = chr(ord("a") - 1 + black.count(point))
    roll, cube = situation.roll, situation.cube or Cube()
    fields = (
        "".join(board),
        cube.value.bit_length() - 1,
        _XG_SEATS[cube.owner],
        _XG_SEATS[situation.turn],
        "D" if situation.doubled else f"{max(roll)}{min(roll)}" if roll else "00",
        *situation.score.values(),
        int(situation.crawford if situation.length else situation.jacoby),
        situation.length,
        TOP_VALUE.bit_length() - 1 if situation.cube or situation.crawford else 0,
    )
    return "XGID=" + ":".join(map(str, fields))


def format_gnu_id(situation: Situation) -> str:
    """The position ID, a colon and the match ID."""
    sides = situation.position.flipped()
    bits = "".join("1" * side.count(point) + "0" for side in sides for point in range(1, BAR + 1))
    cube, turn, roll = situation.cube or Cube(), situation.turn, situation.roll or Roll(0, 0)
    fields = (
        *(
            cube.value.bit_length() - 1,
            _GNU_SEATS[cube.owner],
            _GNU_SEATS[turn],
            situation.crawford,
        ),
        *(1, _GNU_SEATS[turn.other if situation.doubled else turn], situation.doubled, 0),
        *(max(roll), min(roll), situation.length, situation.score.black, situation.score.white),
        not situation.jacoby,
    )
    match = "".join(f"{v:0{width}b}"[::-1] for v, width in zip(fields, _MATCH_FIELDS, strict=True))
    return f"{_to_base64(bits, 10)}:{_to_base64(match, 9)}"


def _from_xgid(found: re.Match[str], variant: Variant) -> Situation:
    board, power, owner, turn, dice, white_score, black_score, rule, length, top = found.groups()
    if board[0].isupper() or board[BAR].islower():
        raise ImpossibleCheckers("a checker is on its opponent's bar")
    if dice in "BR":
        raise ImpossibleConditions("there are no beavers or raccoons here")
    white: list[int] = []
    black: list[int] = []
    for point, letter in enumerate(board):
        count = ord(letter.lower()) - ord("a") + 1
        if letter.isupper():
            white += [point] * count
        elif letter.islower():
            black += [variant.rules.opposite(point) if point else BAR] * count
    seats = {str(number): seat for seat, number in _XG_SEATS.items()}
    mover = seats[turn] or Seat.WHITE
    position = Position(_side(white), _side(black))
    return Situation(
        variant,
        position if mover is Seat.WHITE else position.flipped(),
        mover,
        None if dice in ("D", "00") else Roll(int(dice[0]), int(dice[1])),
        None if top == "0" else Cube(2 ** int(power), seats[owner]),
        dice == "D",
        BySeat(int(white_score), int(black_score)),
        int(length),
        crawford=rule == "1" and int(length) > 0,
        # Outside a match the field is 1 for the Jacoby rule, plus 2 for beavers.
        jacoby=rule in "13" and not int(length) and top != "0",
    )


def _from_gnu(found: re.Match[str], variant: Variant) -> Situation:
    runs = _from_base64(found[1]).split("0")
    if len(runs) <= 2 * BAR or any(runs[2 * BAR :]):
        raise ImpossibleCheckers("that position ID has too many checkers")
    theirs, mine = (
        _side([point for point, run in enumerate(half, start=1) for _ in run])
        for half in (runs[:BAR], runs[BAR : 2 * BAR])
    )
    if not found[2]:
        return Situation(variant, Position(mine, theirs))
    bits, fields = _from_base64(found[2]), []
    for width in _MATCH_FIELDS:
        fields.append(int(bits[:width][::-1], 2))
        bits = bits[width:]
    power, owner, turn, crawford, _, _, doubled, _, *roll, length, black, white, no_jacoby = fields
    seats = {number: seat for seat, number in _GNU_SEATS.items()}
    return Situation(
        variant,
        Position(mine, theirs),
        seats[turn] or Seat.WHITE,
        Roll(*roll) if any(roll) else None,
        Cube(2**power, seats.get(owner)),
        bool(doubled),
        BySeat(white, black),
        length,
        crawford=bool(crawford and length),
        jacoby=not (no_jacoby or length),
    )


def check_situation(situation: Situation) -> Situation:
    check_position(situation.variant, situation.position)
    if situation.roll and (situation.doubled or not all(die in FACES for die in situation.roll)):
        raise ImpossibleConditions("those dice cannot have been rolled")
    if situation.stake > TOP_VALUE or situation.length > _LONGEST_MATCH:
        raise ImpossibleConditions(
            f"the cube stops at {TOP_VALUE}, and a match at {_LONGEST_MATCH}"
        )
    if situation.length and max(situation.score.values()) >= situation.length:
        raise ImpossibleConditions("at that score the match is over")
    if max(situation.score.values()) > _HIGHEST_SCORE:
        raise ImpossibleConditions(f"a score stops at {_HIGHEST_SCORE}")
    if situation.crawford and situation.length - 1 not in situation.score.values():
        raise ImpossibleConditions("there is no Crawford game at that score")
    if situation.crawford or situation.length == 1:
        situation = replace(situation, cube=None)
    if situation.doubled and not situation.may_double:
        raise ImpossibleConditions("no double is possible there")
    return situation


def _side(points: list[int]) -> Side:
    return tuple(sorted(points, reverse=True))


def _to_base64(bits: str, size: int) -> str:
    return b64encode(int(bits[::-1], 2).to_bytes(size, "little")).decode().rstrip("=")


def _from_base64(text: str) -> str:
    raw = b64decode(text + "==")
    return f"{int.from_bytes(raw, 'little'):0{8 * len(raw)}b}"[::-1]
