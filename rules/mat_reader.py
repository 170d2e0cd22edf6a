"""Reads a match in the Jellyfish layout (`.mat` or `.txt`), whichever program wrote it."""

import re

from rules.actions import Call
from rules.dice import Roll
from rules.matfile import VARIATIONS
from rules.notation import NotationError
from rules.recorded_match import LONGEST_MATCH, BadMatchFile, Fault, MatchFile, Replay
from rules.seats import BySeat, Seat
from rules.transcript import Entry
from rules.variants import Variant, WinKind
from rules.written_plays import parse_legs

_TAG = re.compile(r'[;#] *\[([\w ]+?) "(.*)"\]')
_LENGTH = re.compile(
    r"(?:([0-9]{1,3})[ -]+points? +match|(?:money|unlimited) +(?:game|session|match))",
    re.IGNORECASE,
)
_GAME = re.compile(r"Game +[0-9]+", re.IGNORECASE)
_FIRST_SCORE = re.compile(r": *([0-9]{1,4}) ")
_SCORE = re.compile(r" *[0-9]{1,4}")
_RATING = re.compile(r",\s?[0-9]{3,4}(?:\.[0-9]+)?$")
_NUMBER = re.compile(r"(?<!\S)[0-9]{1,4}\)|^ *+[0-9]{1,4}\.(?!\S)")
_CALLS = {
    **dict.fromkeys(("double", "redouble", "beaver", "raccoon"), Call.DOUBLE),
    **dict.fromkeys(("take", "accept"), Call.TAKE),
    **dict.fromkeys(("drop", "pass", "reject"), Call.PASS),
}
_CELL = re.compile(
    rf"(?<![/0-9])[0-9][0-9]:|(?<![a-z])({'|'.join(_CALLS)}|win|loss|lose|resign)(?:e?s|ed)?\b",
    re.IGNORECASE,
)
_ONE_POINT = re.compile(r"Wins +1 ", re.IGNORECASE)
_NO_PLAY = re.compile(r"\(?(?:Can(?:no|['’])t +Move|No +(?:Move|Play))\)?|[?.]*", re.IGNORECASE)
_UNUSED_DIE = re.compile(r" 0/0\b")
_ILLEGAL = re.compile(r"Illegal play(?: \([^()]*\))?", re.IGNORECASE)
_WIDE_GAP = re.compile(r"\S   ++\S")
_INDENT = 4
"""Where a line's number usually ends."""
_RIGHT_COLUMN = 10
"""A cell that begins so far after the number is in the right-hand column."""


def is_mat(text: str) -> bool:
    """Whether a text is laid out as a match, be its moves right or wrong."""
    lines = [line.expandtabs(1).strip() for line in _lines(text)]
    heading = any(map(_LENGTH.match, lines))
    return heading and any(_GAME.fullmatch(line) or _TAG.fullmatch(line) for line in lines)


def read_match(text: str) -> MatchFile:
    """Read a match, or raise `BadMatchFile`. With no game named, it is taken to be of the one
    whose rules fit furthest."""
    lines, attempts = _lines(text), list[tuple[int, MatchFile | BadMatchFile]]()
    for variant in (Variant.SHORT, Variant.LONG, Variant.SPRINT):
        try:
            file = _Reader(variant, lines).read()
        except BadMatchFile as bad:
            if not bad.line:
                raise
            attempts.append((bad.line, bad))
        else:
            if file.stopped is None:
                return file
            attempts.append((file.stopped.line, file))
    _, furthest = max(attempts, key=lambda each: each[0])
    if isinstance(furthest, BadMatchFile):
        raise furthest
    return furthest


def _lines(text: str) -> list[str]:
    return text.replace("\xa0", " ").replace("\ufeff", "").split("\n")


class _Reader:
    def __init__(self, variant: Variant, lines: list[str]) -> None:
        self.replay, self.lines, self.tags = Replay(variant), lines, dict[str, str]()
        self.file = self.replay.file
        self.begun = self.scores_due = self.crawford_played = False
        self.has_columns = any(map(_WIDE_GAP.search, lines))
        """A text that was copied from a web page has lost them, or has tabs in their place."""
        self.jacoby: bool | None = None
        """What the results have proved."""

    def read(self) -> MatchFile:
        stopped = None
        try:
            for number, line in enumerate(self.lines, start=1):
                self.replay.place = number, line.strip()
                self._line(line.expandtabs(), line.expandtabs(1).strip())
        except BadMatchFile as bad:
            stopped = bad
        if not (self.begun or stopped):
            raise BadMatchFile(Fault.NO_MATCH)
        jacoby = {"on": True, "off": False}.get(self.tags.get("jacoby", ""), self.jacoby)
        return self.replay.result(stopped, jacoby=jacoby)

    def _line(self, line: str, text: str) -> None:
        replay = self.replay
        if tag := _TAG.fullmatch(text):
            if not self.file.games:
                self._tag(tag[1].lower(), tag[2].strip().lower())
        elif not text or text[0] in ";#":
            return
        elif self.scores_due:
            self._open_game(text)
        elif found := _LENGTH.match(text):
            replay.end_game()
            replay.require(not self.file.games, Fault.SECOND_MATCH)
            self.begun, self.file.length = True, int(found[1] or 0)
            replay.require(self.file.length <= LONGEST_MATCH, Fault.TOO_LONG)
        elif not self.begun:
            return
        elif _GAME.fullmatch(text):
            replay.end_game()
            self.scores_due = True
        elif replay.now or _NUMBER.match(text) or _CELL.match(text):  # or else it is a remark
            self._cells(line)

    def _tag(self, name: str, value: str) -> None:
        self.tags[name] = value
        if name == "variation" and value not in ("", "standard"):
            self.replay.require(value == VARIATIONS[self.file.variant].lower(), Fault.OTHER_GAME)

    def _open_game(self, text: str) -> None:
        file, (head, _, last) = self.file, text.rpartition(":")
        if not (_SCORE.fullmatch(last) and (first := _FIRST_SCORE.search(head))):
            raise self.replay.fault(Fault.UNREADABLE)
        names = head[: first.start()], head[first.end() :]
        file.names = BySeat(*(_RATING.sub("", name.strip()) for name in names))
        score = BySeat(int(first[1]), int(last))
        self._prove_jacoby(score)
        leaders = score.values().count(file.length - 1)
        crawford = leaders == 1 and not self.crawford_played and self.tags.get("crawford") != "off"
        self.crawford_played |= leaders > 0
        self.replay.open_game(
            score,
            cube=self.tags.get("cubelimit") != "1",
            crawford=crawford,
            crawford_guessed=not file.games,  # a resumed match may be past that game
        )
        self.scores_due = False

    def _prove_jacoby(self, score: BySeat[int]) -> None:
        """Only the next score disproves the rule: GNU Backgammon writes that a mars wins two
        points even where it has counted one."""
        if last := self._undoubled_end():
            gained = sum(score.values()) - sum(last.before.score.values())
            if gained in (WinKind.MARS, WinKind.KOKS):
                self.jacoby = False
            elif gained == 1 and _is_mars(last):
                self.jacoby = True

    def _undoubled_end(self) -> Entry | None:
        """The last turn of the latest game, if its cube was never taken."""
        game = self.file.games[-1] if self.file.games else []
        return game[-1] if game and game[-1].after.stake == 1 else None

    def _cells(self, line: str) -> None:
        indent = found.end() if (found := _NUMBER.search(line)) else _INDENT
        line = _NUMBER.sub(lambda number: " " * len(number[0]), _ILLEGAL.sub("?", line))
        cells = [*_CELL.finditer(line)]
        ends = [*(cell.start() for cell in cells), len(line)]
        self.replay.require(not line[: ends[0]].strip(), Fault.UNREADABLE)
        if self.has_columns:
            right = ends[0] - min(indent, ends[0]) >= _RIGHT_COLUMN
        else:
            right = len(cells) == 1 and not any(self.file.games[-1:])
        for cell, end in zip(cells, ends[1:], strict=True):
            seat = Seat.BLACK if right or cell is not cells[0] else Seat.WHITE
            self._cell(seat, (cell[1] or "").lower(), line[cell.start() : end].strip())

    def _cell(self, seat: Seat, word: str, cell: str) -> None:
        if word in _CALLS:
            self.replay.call(seat, _CALLS[word])
        elif word or cell.startswith("00:"):  # so Backgammon Studio marks giving up before a roll
            self.replay.end_game()
            if _ONE_POINT.match(cell) and (last := self._undoubled_end()) and _is_mars(last):
                self.jacoby = True
        else:
            self.replay.require(re.match("[1-6]{2}", cell), Fault.UNREADABLE)
            written = _UNUSED_DIE.sub("", cell[3:]).strip()
            try:
                legs = () if _NO_PLAY.fullmatch(written) else parse_legs(written)
            except NotationError:
                raise self.replay.fault(Fault.UNREADABLE) from None
            self.replay.play(seat, Roll(int(cell[0]), int(cell[1])), legs)


def _is_mars(last: Entry) -> bool:
    position = last.after.position.flipped()
    return not position.mine and last.after.variant.rules.win_kind(position) > WinKind.SINGLE
