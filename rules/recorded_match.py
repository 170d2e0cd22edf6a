"""A match that another program has recorded, checked turn by turn. Its dice are taken on trust."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from rules.actions import Call
from rules.cube import TOP_VALUE, Cube
from rules.dice import Roll
from rules.events import Called, Played
from rules.plays import LegalPlays
from rules.position import Step
from rules.seats import BySeat, Seat
from rules.situation import Situation
from rules.transcript import Entry
from rules.variants import Variant
from rules.written_plays import Leg, best_attempts

MOST_ENTRIES = 2000
LONGEST_MATCH = 64


class Fault(Enum):
    NO_MATCH = auto()
    NO_MOVES = auto()
    XG_FORMAT = auto()
    UNREADABLE = auto()
    OTHER_GAME = auto()
    ILLEGAL_PLAY = auto()
    OUT_OF_TURN = auto()
    ILLEGAL_DOUBLE = auto()
    WRONG_SCORE = auto()
    WRONG_POSITION = auto()
    SECOND_MATCH = auto()
    TOO_LONG = auto()


@dataclass
class BadMatchFile(ValueError):
    fault: Fault
    line: int = 0
    text: str = ""
    """The line itself."""


@dataclass
class MatchFile:
    variant: Variant
    length: int = 0
    """0 for a session of games outside any match."""
    names: BySeat[str] = field(default_factory=lambda: BySeat("", ""))
    games: list[list[Entry]] = field(default_factory=list)
    stopped: BadMatchFile | None = None
    """What is wrong after those games, if the file goes on."""
    jacoby_assumed: bool = False
    """Nothing shows whether this session had the Jacoby rule, so its situations have a guess."""
    beavers: bool = False
    """A double was beavered, which stands as a take."""


class Replay:
    """Builds a `MatchFile` from what a reader finds. A step that cannot be raises `BadMatchFile`
    for the line in `place`."""

    def __init__(self, variant: Variant) -> None:
        self.file, self.place = MatchFile(variant), (0, "")
        self.now: Situation | None = None
        """None between games."""
        self._entries = 0
        self._any_turn = self._may_have_cube = self._beavered = False
        self._unplayed: BadMatchFile | None = None
        """A roll with no play. It is a fault only if the game goes on."""

    def fault(self, fault: Fault) -> BadMatchFile:
        return BadMatchFile(fault, *self.place)

    def require(self, holds: object, fault: Fault) -> None:
        if not holds:
            raise self.fault(fault)

    def open_game(
        self, score: BySeat[int], *, cube: bool, crawford: bool, crawford_guessed: bool = False
    ) -> None:
        file, length = self.file, self.file.length
        self.require(not length or max(score.values()) < length, Fault.WRONG_SCORE)
        # Some sites let a game to one point be doubled, to no effect.
        self._may_have_cube = cube and (crawford_guessed or length == 1)
        cube &= length != 1
        start = Situation(
            file.variant,
            file.variant.rules.start,
            cube=Cube() if cube and not crawford else None,
            score=score,
            length=length,
            crawford=crawford and cube,
        )
        file.games.append([])
        self.set_up(start)

    def set_up(self, situation: Situation) -> None:
        """Go on from a situation in which either side may move first."""
        self.now, self._any_turn, self._unplayed, self._beavered = situation, True, None, False

    def end_game(self) -> None:
        self.now = self._unplayed = None

    def play(self, seat: Seat, roll: Roll, legs: Sequence[Leg]) -> None:
        now, self._beavered = self._before(seat, answering=False), False
        legal, steps = LegalPlays(now.variant, now.position, roll), tuple[Step, ...]()
        if legs:
            first, *others = best_attempts(legal, roll, legs)
            whole = not (others or first.legs or legal.next_steps(first.steps))
            self.require(whole, Fault.ILLEGAL_PLAY)
            steps = first.steps
        elif legal.plays:
            self._unplayed = self.fault(Fault.ILLEGAL_PLAY)
            return
        event = Played(seat, roll, steps, forced=len(legal.plays) < 2)
        after = replace(now, position=legal.position_after(steps).flipped(), turn=seat.other)
        self._add(Entry(replace(now, roll=roll), event, after), last=not after.position.theirs)

    def call(self, seat: Seat, call: Call) -> None:
        """A double, a take or a pass. A double in answer to one is a beaver."""
        if self.now and (self._beavered or (self.now.doubled and call is Call.DOUBLE)):
            self._beaver(self.now, seat, call)
            return
        now = self._before(seat, answering=call is not Call.DOUBLE)
        if now.cube is None and self._may_have_cube:
            games, changes = self.file.games, {"cube": Cube(), "crawford": False}
            games[-1], now = _amended(games[-1], changes), replace(now, cube=Cube(), crawford=False)
        if now.cube is None or now.cube.owner is now.turn.other or now.stake >= TOP_VALUE:
            raise self.fault(Fault.ILLEGAL_DOUBLE)
        cube = now.cube.taken_by(seat) if call is Call.TAKE else now.cube
        after = replace(now, doubled=call is Call.DOUBLE, cube=cube)
        stake = now.stake if call is Call.PASS else 2 * now.stake
        self._add(Entry(now, Called(seat, call, stake), after), last=call is Call.PASS)

    def result(self, stopped: BadMatchFile | None, *, jacoby: bool | None) -> MatchFile:
        """The match, or its games before a fault. With none to give, it raises that fault."""
        file = self.file
        if stopped and self.now:
            file.games.pop()
        file.games, file.stopped = [game for game in file.games if game], stopped
        if not file.games:
            raise stopped or BadMatchFile(Fault.NO_MOVES)
        if not file.length:
            if jacoby is None and file.games[0][0].before.cube:
                jacoby, file.jacoby_assumed = file.variant is Variant.SHORT, True
            file.games = [_amended(game, {"jacoby": bool(jacoby)}) for game in file.games]
        return file

    def _before(self, seat: Seat, *, answering: bool) -> Situation:
        if self._unplayed:
            raise self._unplayed
        if (now := self.now) is None:
            raise self.fault(Fault.OUT_OF_TURN)
        if self._any_turn and not now.doubled:
            now, self._any_turn = replace(now, position=now.seen_by(seat), turn=seat), False
        actor = now.turn.other if now.doubled else now.turn
        self.require(seat is actor and answering == now.doubled, Fault.OUT_OF_TURN)
        return now

    def _beaver(self, now: Situation, seat: Seat, call: Call) -> None:
        """Whoever takes turns the cube again and keeps it, and so may the two in turn. Programs
        differ on whether the last of those is followed by a take."""
        if call is Call.PASS:
            self.end_game()
        elif call is Call.DOUBLE:
            self.require(not now.length, Fault.ILLEGAL_DOUBLE)
            if not self._beavered:
                self.call(seat, Call.TAKE)
            taken = self.file.games[-1][-1]
            self.require(taken.after.stake < TOP_VALUE, Fault.ILLEGAL_DOUBLE)
            self.now = replace(taken.after, cube=Cube(2 * taken.after.stake, taken.event.seat))
            self.file.games[-1][-1] = replace(taken, after=self.now)
            self._beavered = self.file.beavers = True

    def _add(self, entry: Entry, *, last: bool) -> None:
        self._entries += 1
        self.require(self._entries <= MOST_ENTRIES, Fault.TOO_LONG)
        self.file.games[-1].append(entry)
        self.now = None if last else entry.after


def _amended(game: list[Entry], changes: dict[str, Any]) -> list[Entry]:
    return [Entry(replace(e.before, **changes), e.event, replace(e.after, **changes)) for e in game]
