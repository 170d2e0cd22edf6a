"""Reads the plays of a `.mat` file, whichever program wrote it. Its dice are taken on trust."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from rules.actions import Call
from rules.cube import TOP_VALUE, Cube
from rules.dice import Roll
from rules.events import Called, Played
from rules.matfile import UNPLAYED, VARIATIONS
from rules.notation import NotationError
from rules.plays import LegalPlays
from rules.position import Step
from rules.seats import BySeat, Seat
from rules.situation import Situation
from rules.transcript import Entry
from rules.variants import Variant
from rules.written_plays import best_attempts, parse_legs

MOST_ENTRIES = 2000
LONGEST_MATCH = 64

_TAG = re.compile(r'[;#] *\[([\w ]+?) "(.*)"\]')
_LENGTH = re.compile(r"([0-9]{1,3}) +point +match", re.IGNORECASE)
_GAME = re.compile(r"Game +[0-9]+", re.IGNORECASE)
_FIRST_SCORE = re.compile(r": *([0-9]{1,3}) ")
_SCORE = re.compile(r" *[0-9]{1,3}")
_NUMBER = re.compile(r"\s*(?:[0-9]+\)\s*)?")
_CELL = re.compile(r"(?<!/)(?<![0-9])[0-9][0-9]:|Doubles|Takes|Drops|Wins|Resigns|Losses|Beavers")
_RIGHT_COLUMN = 20
_NO_PLAY = re.compile(rf"(?:{re.escape(UNPLAYED)}|Can(?:no|')t +Move|\.*)", re.IGNORECASE)


class Fault(Enum):
    NO_MATCH = auto()
    UNREADABLE = auto()
    OTHER_GAME = auto()
    ILLEGAL_PLAY = auto()
    OUT_OF_TURN = auto()
    ILLEGAL_DOUBLE = auto()
    WRONG_SCORE = auto()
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


def read_match(text: str) -> MatchFile:
    """Read a match, or raise `BadMatchFile`. With no game named, the first that fits is taken."""
    faults = []
    for variant in (Variant.SHORT, Variant.LONG, Variant.SPRINT):
        try:
            return _Reader(variant).read(text)
        except BadMatchFile as fault:
            faults.append(fault)
    raise max(faults, key=lambda each: each.line)


class _Reader:
    def __init__(self, variant: Variant) -> None:
        self.file, self.tags = MatchFile(variant), dict[str, str]()
        self.begun = self.scores_due = self.crawford_played = False
        self.now: Situation | None = None
        """None between games."""
        self.unplayed: BadMatchFile | None = None
        """A roll with no play. It is a fault only if the game goes on."""
        self.place = 0, ""

    def read(self, text: str) -> MatchFile:
        for number, line in enumerate(text.expandtabs().split("\n"), start=1):
            self.place = number, line.strip()
            self._line(line, line.strip())
        self.file.games = [game for game in self.file.games if game]
        if not self.file.games:
            raise BadMatchFile(Fault.NO_MATCH)
        return self.file

    def _require(self, holds: object, fault: Fault) -> None:
        if not holds:
            raise BadMatchFile(fault, *self.place)

    def _line(self, line: str, text: str) -> None:
        if tag := _TAG.fullmatch(text):
            self.tags[tag[1]] = tag[2]
            named = tag[1] != "Variation" or tag[2] == VARIATIONS[self.file.variant]
            self._require(named, Fault.OTHER_GAME)
        elif not text or text[0] in ";#":
            return
        elif not self.begun:
            if found := _LENGTH.match(text):
                self.begun, self.file.length = True, int(found[1])
                self._require(self.file.length <= LONGEST_MATCH, Fault.TOO_LONG)
        elif self.scores_due:
            self._open_game(text)
        elif _GAME.fullmatch(text):
            self.scores_due = True
        else:
            self._cells(line)

    def _open_game(self, text: str) -> None:
        file, (head, _, last) = self.file, text.rpartition(":")
        if not (_SCORE.fullmatch(last) and (first := _FIRST_SCORE.search(head))):
            raise BadMatchFile(Fault.UNREADABLE, *self.place)
        file.names = BySeat(head[: first.start()].strip(), head[first.end() :].strip())
        score = BySeat(int(first[1]), int(last))
        self._require(not file.length or max(score.values()) < file.length, Fault.WRONG_SCORE)
        crawford = file.length - 1 in score.values() and not self.crawford_played
        crawford &= self.tags.get("Crawford") != "Off"
        self.crawford_played |= crawford
        cubeless = self.tags.get("CubeLimit") == "1" or file.length == 1
        self.now = Situation(
            file.variant,
            file.variant.rules.start,
            cube=None if crawford or cubeless else Cube(),
            score=score,
            length=file.length,
            crawford=crawford and not cubeless,
        )
        file.games.append([])
        self.scores_due, self.unplayed = False, None

    def _cells(self, line: str) -> None:
        starts = [found.start() for found in _CELL.finditer(line)]
        self._require(starts and _NUMBER.fullmatch(line[: starts[0]]), Fault.UNREADABLE)
        for start, end in zip(starts, [*starts[1:], len(line)], strict=True):
            left = start == starts[0] and start < _RIGHT_COLUMN
            self._cell(Seat.WHITE if left else Seat.BLACK, line[start:end].strip())

    def _cell(self, seat: Seat, cell: str) -> None:
        if cell.startswith(("Wins", "Resigns", "Losses")):
            self.now = self.unplayed = None
            return
        if self.unplayed:
            raise self.unplayed
        if (now := self.now) is None:
            raise BadMatchFile(Fault.OUT_OF_TURN, *self.place)
        game = self.file.games[-1]
        now = now if game else replace(now, turn=seat)
        self._require(not cell.startswith("Beavers"), Fault.ILLEGAL_DOUBLE)
        self._require(now.doubled == cell.startswith(("Takes", "Drops")), Fault.OUT_OF_TURN)
        self._require(seat is (now.turn.other if now.doubled else now.turn), Fault.OUT_OF_TURN)
        if entry := self._play(now, cell) if cell[0].isdigit() else self._call(now, seat, cell):
            game.append(entry)
            over = cell.startswith("Drops") or not entry.after.position.theirs
            self.now = None if over else entry.after
        self._require(sum(map(len, self.file.games)) <= MOST_ENTRIES, Fault.TOO_LONG)

    def _call(self, now: Situation, seat: Seat, cell: str) -> Entry:
        if now.cube is None or now.cube.owner is now.turn.other or now.stake >= TOP_VALUE:
            raise BadMatchFile(Fault.ILLEGAL_DOUBLE, *self.place)
        if cell.startswith("Doubles"):
            return Entry(now, Called(seat, Call.DOUBLE, 2 * now.stake), replace(now, doubled=True))
        if cell.startswith("Drops"):
            return Entry(now, Called(seat, Call.PASS, now.stake), replace(now, doubled=False))
        after = replace(now, doubled=False, cube=now.cube.taken_by(seat))
        return Entry(now, Called(seat, Call.TAKE, after.stake), after)

    def _play(self, now: Situation, cell: str) -> Entry | None:
        self._require(re.match("[1-6]{2}", cell), Fault.UNREADABLE)
        roll, written = Roll(int(cell[0]), int(cell[1])), cell[3:].strip()
        legal, steps = LegalPlays(now.variant, now.position, roll), tuple[Step, ...]()
        if not _NO_PLAY.fullmatch(written):
            steps = self._steps(legal, roll, written)
        elif legal.plays:
            self.unplayed = BadMatchFile(Fault.ILLEGAL_PLAY, *self.place)
            return None
        event = Played(now.turn, roll, steps, forced=len(legal.plays) < 2)
        after = replace(now, position=legal.position_after(steps).flipped(), turn=now.turn.other)
        return Entry(replace(now, roll=roll), event, after)

    def _steps(self, legal: LegalPlays, roll: Roll, written: str) -> tuple[Step, ...]:
        try:
            first, *others = best_attempts(legal, roll, parse_legs(written))
        except NotationError:
            raise BadMatchFile(Fault.UNREADABLE, *self.place) from None
        whole = not (others or first.legs or legal.next_steps(first.steps))
        self._require(whole, Fault.ILLEGAL_PLAY)
        return first.steps
