"""Reads a match in the Smart Game Format, as GNU Backgammon writes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules.actions import Call
from rules.cube import TOP_VALUE, Cube
from rules.dice import Roll
from rules.notation import NotationError, check_position
from rules.position import BAR, OFF, Position
from rules.recorded_match import LONGEST_MATCH, BadMatchFile, Fault, MatchFile, Replay
from rules.seats import BySeat, Seat
from rules.situation import Situation
from rules.variants import Variant
from rules.written_plays import Leg

_START = re.compile(r"\s*+\(\s*+;")
_VALUE = re.compile(r"\[((?:[^\]\\]++|\\.?)*+)(?:\]|\Z)", re.DOTALL)
_TOKEN = re.compile(rf"[();]|(?<![A-Z])([A-Z]++)((?:\s*+{_VALUE.pattern})++)", re.DOTALL)
_READ = {"GM", "MI", "PW", "PB", "RU", "W", "B", "AE", "AW", "AB", "CV", "CP"}
_PLAY = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,4})")
_POINTS = re.compile(r"([a-y])(?::([a-y]))?")
_COLOURS = BySeat("W", "B")
_CALLS = {"double": Call.DOUBLE, "take": Call.TAKE, "drop": Call.PASS}
_OTHER_GAMES = {"Nackgammon", "Hypergammon1", "Hypergammon2"}
_CUBE_VALUES = {str(2**n): 2**n for n in range(TOP_VALUE.bit_length())}
_OWNERS = {"w": Seat.WHITE, "b": Seat.BLACK, "c": None}


@dataclass
class _Node:
    line: int
    opens_game: bool
    properties: dict[str, list[str]] = field(default_factory=dict)

    def value(self, name: str, default: str = "") -> str:
        return self.properties.get(name, [default])[0]

    def __str__(self) -> str:
        return ";" + "".join(f"{name}[{']['.join(v)}]" for name, v in self.properties.items())


def is_sgf(text: str) -> bool:
    return bool(_START.match(text))


def without_analysis(text: str) -> str:
    """The same match on the same lines, without the analysis and comments that are most of it."""

    def kept(token: re.Match[str]) -> str:
        return token[0] if token[1] is None or token[1] in _READ else "\n" * token[0].count("\n")

    return _TOKEN.sub(kept, text)


def read_sgf(text: str) -> MatchFile:
    """Read a match, or raise `BadMatchFile`."""
    nodes = [*_main_lines(text)]
    if not nodes:
        raise BadMatchFile(Fault.NO_MATCH)
    rules, stopped = nodes[0].value("RU").split(":"), None
    replay = Replay(Variant.SPRINT if "Hypergammon3" in rules else Variant.SHORT)
    try:
        for node in nodes:
            replay.place = node.line, str(node)
            if node.opens_game:
                _open_game(replay, node)
            _set_up(replay, node)
            for seat in Seat:
                if _COLOURS[seat] in node.properties:
                    _act(replay, seat, node.value(_COLOURS[seat]))
    except BadMatchFile as bad:
        stopped = bad
    return replay.result(stopped, jacoby="Jacoby" in rules)


def _main_lines(text: str) -> Iterator[_Node]:
    """The nodes of each game. Where it branches, the first branch is what was played."""
    node, line, counted, depth, first, aside = None, 1, 0, 0, False, True
    for token in _TOKEN.finditer(text):
        if token[1]:
            if node and token[1] in _READ:
                values = (re.sub(r"\\(.)", r"\1", each) for each in _VALUE.findall(token[2]))
                node.properties[token[1]] = [each.strip() for each in values]
            continue
        if node:
            yield node
        node = None
        if token[0] == "(":
            first, aside = (first, aside) if depth else (True, False)
            depth += 1
        elif token[0] == ")":
            depth, aside = max(depth - 1, 0), True
        elif not aside:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            node, first = _Node(line, first), False
    if node:
        yield node


def _open_game(replay: Replay, node: _Node) -> None:
    replay.end_game()
    file, rules = replay.file, node.value("RU").split(":")
    same = ("Hypergammon3" in rules) == (file.variant is Variant.SPRINT)
    replay.require(node.value("GM") == "6" and not _OTHER_GAMES & {*rules}, Fault.OTHER_GAME)
    facts = dict(each.partition(":")[::2] for each in node.properties.get("MI", []))
    numbers = [facts.get(name, "0") for name in ("length", "ws", "bs")]
    replay.require(all(re.fullmatch("[0-9]{1,4}", each) for each in numbers), Fault.UNREADABLE)
    length, white, black = map(int, numbers)
    replay.require(length <= LONGEST_MATCH, Fault.TOO_LONG)
    names = BySeat(node.value("PW"), node.value("PB"))
    same &= (length, names) == (file.length, file.names)
    replay.require(same or not file.games, Fault.SECOND_MATCH)
    file.length, file.names = length, names
    crawford = "CrawfordGame" in rules and length - 1 in (white, black)
    replay.open_game(BySeat(white, black), cube="NoCube" not in rules, crawford=crawford)


def _set_up(replay: Replay, node: _Node) -> None:
    """Follow a change of the board or the cube that was no move."""
    has, now = node.properties.keys(), replay.now
    if now and has & {"AE", "AW", "AB"}:
        replay.set_up(now := _with_checkers(replay, now, node))
    # In a game's first node the cube's value is that of automatic doubles, which change no choice.
    if now and now.cube and has & {"CV", "CP"} and not node.opens_game:
        try:
            value = _CUBE_VALUES[node.value("CV", str(now.stake))]
            owner = _OWNERS[node.value("CP")] if "CP" in has else now.cube.owner
        except KeyError:
            raise replay.fault(Fault.WRONG_POSITION) from None
        replay.set_up(replace(now, cube=Cube(value, owner), doubled=False))


def _with_checkers(replay: Replay, now: Situation, node: _Node) -> Situation:
    def points(name: str, seat: Seat) -> Iterator[int]:
        for value in node.properties.get(name, []):
            if (found := _POINTS.fullmatch(value)) is None:
                raise replay.fault(Fault.UNREADABLE)
            letters = range(ord(found[1]), ord(found[2] or found[1]) + 1)
            yield from (_point(seat, chr(each)) for each in letters)

    def side(seat: Seat) -> tuple[int, ...]:
        emptied = {*points("AE", seat)}
        staying = (each for each in now.seen_by(seat).mine if each not in emptied)
        return tuple(sorted([*staying, *points(f"A{_COLOURS[seat]}", seat)], reverse=True))

    position = Position(side(Seat.WHITE), side(Seat.BLACK))
    try:
        check_position(now.variant, position)
    except NotationError:
        raise replay.fault(Fault.WRONG_POSITION) from None
    replay.require(all(position), Fault.WRONG_POSITION)
    return replace(now, position=position, turn=Seat.WHITE, doubled=False)


def _act(replay: Replay, seat: Seat, value: str) -> None:
    if value in _CALLS:
        replay.call(seat, _CALLS[value])
    elif found := _PLAY.fullmatch(value):
        points = [_point(seat, letter) for letter in found[3]]
        legs = [*map(Leg, points[::2], points[1::2])]
        replay.play(seat, Roll(int(found[1]), int(found[2])), legs)
    else:
        raise replay.fault(Fault.UNREADABLE)


def _point(seat: Seat, letter: str) -> int:
    """The letters run from White's one point, and then stand for the bar and for bearing off."""
    number = ord(letter) - ord("a") + 1
    if number >= BAR:
        return BAR if number == BAR else OFF
    return number if seat is Seat.WHITE else BAR - number
