"""Checks an exported match line by line: its dice against the seed, its plays against the rules."""

import re
from dataclasses import dataclass, replace

from rules.cube import Cube
from rules.dice import Dice, Roll, Seed
from rules.matfile import (
    CHECKS,
    COLUMN,
    FORFEITS,
    UNPLAYED,
    VARIATIONS,
    line_check,
    result_text,
    roll_digits,
)
from rules.plays import LegalPlays
from rules.position import Position, Step
from rules.seats import BySeat, Seat
from rules.situation import Situation

_TAG = re.compile(r'; *\[([A-Za-z0-9 ]+?) "(.*)"\]')
_CELL = re.compile(
    r"(?P<roll>\d\d):(?P<play>\s+\?{4}|(?:\s+\d\d?/\d\d?\*?)*)"
    r"|Doubles\s+=>\s+(?P<cube>\d{1,3})|Takes|Drops"
    r"|Wins +(?P<points>\d{1,3}) +points?(?: +and +the +match)?",
    re.ASCII,
)
_LENGTH = re.compile(r"([1-9][0-9]?) +point +match")
_SCORES = re.compile(r"[^:]+: *([0-9]{1,3}) [^:]+: *([0-9]{1,3})")
_NUMBERED = re.compile(r"\s*[0-9]+\)|\s*(?=Wins[^:]*$)")


@dataclass
class Tampered(ValueError):
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


@dataclass(frozen=True)
class Verified:
    dice_hash: str
    rolls: int
    games: int
    score: BySeat[int]
    line_checks: bool
    """Whether the lines had checksums. Without them a legal play may have been swapped
    unnoticed."""
    later_seeds: tuple[Seed, ...] = ()


def verify(text: str) -> Verified:
    """Check a match file, and raise `Tampered` for the first line that is wrong."""
    lines = [(n, line) for n, line in enumerate(text.expandtabs().split("\n"), 1) if line.strip()]
    tagged = {n: found for n, line in lines if (found := _TAG.fullmatch(line.strip()))}
    checks = [check for tag in tagged.values() if tag[1] == CHECKS for check in tag[2].split()]
    body = [(n, line) for n, line in lines if n not in tagged or tagged[n][1] != CHECKS]
    edited = [
        n for (n, line), check in zip(body, checks, strict=False) if line_check(line) != check
    ]
    scrutiny, number = _Scrutiny(), 1
    try:
        for number, line in body:
            if number in tagged:
                scrutiny.tag(tagged[number][1], tagged[number][2])
            else:
                scrutiny.line(line)
            _require(number not in edited, "it has been changed since the match was exported")
        _require(len(checks) in (0, len(body)), "lines have been added or removed here")
        _require(scrutiny.length, "there is no match in the file")
        number = next((n for n, tag in tagged.items() if tag[1] == "Result"), number)
        scrutiny.check_result()
    except _Wrong as wrong:
        raise Tampered(number, str(wrong)) from None
    dice = scrutiny.dice
    return Verified(
        dice.commitment, dice.rolled, scrutiny.games, scrutiny.score, bool(checks), dice.later_seeds
    )


class _Wrong(Exception):
    pass


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise _Wrong(cause)


class _Scrutiny:
    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.dice = Dice("")
        self.later_seeds: tuple[Seed, ...] = ()
        self.length = self.games = 0
        self.score = BySeat(0, 0)
        self.crawford_played = self.given_up = False
        self.game: Situation | None = None
        """Its roll, if any, is the opening one."""
        self.verdict: tuple[Seat, int] | None = None
        """The winner and the points, once play has settled them."""

    def tag(self, name: str, value: str) -> None:
        self.tags[name] = value
        if name.startswith("Dice Seed"):
            sealed = Seed(value).commitment == self.tags.get(name.replace("Seed", "Hash"))
            _require(sealed, "the seed does not have the hash given above it")
        elif name.startswith("Dice From"):
            seed = self.tags.get(name.replace("From", "Seed"), "")
            _require(seed and re.fullmatch("[0-9]{1,6}", value), "it needs a seed and a number")
            self.later_seeds += (Seed(seed, int(value)),)

    def check_result(self) -> None:
        won = [(seat, None) for seat in Seat if self.score[seat] >= self.length]
        forfeits = [(seat, manner) for seat in Seat for manner in FORFEITS.values()]
        possible = [result_text(seat, manner, self.score) for seat, manner in won or forfeits]
        _require(self.tags.get("Result") in possible, "the result does not follow from the games")

    def line(self, line: str) -> None:
        text = line.strip()
        if found := _LENGTH.fullmatch(text):
            self._begin(int(found[1]))
        elif text.startswith("Game ") and ":" not in text:
            self._open(text)
        elif " : " not in line and (found := _NUMBERED.match(line)):
            _require(not _CELL.sub("", line[found.end() :]).strip(), "it cannot be read")
            for cell in _CELL.finditer(line, found.end()):
                seat = Seat.WHITE if cell.start() < COLUMN // 2 else Seat.BLACK
                if cell["points"]:
                    self._win(seat, int(cell["points"]))
                else:
                    self._cell(seat, cell)
        else:
            found = _SCORES.fullmatch(text)
            _require(found, "it cannot be read; is this a match that the bot exported?")
            stated = found and BySeat(int(found[1]), int(found[2]))
            _require(stated == self.score, "the score is {}-{}".format(*self.score.values()))

    def _begin(self, length: int) -> None:
        _require(not self.length, "the match has already begun")
        _require("Dice Seed" in self.tags, "no dice seed is given before the match")
        _require(self.tags.get("Variation") in VARIATIONS.values(), "the game is not named above")
        phrases = BySeat(self.tags.get("Phrase 1", ""), self.tags.get("Phrase 2", ""))
        self.length = length
        self.dice = Dice(self.tags["Dice Seed"], phrases=phrases, later_seeds=self.later_seeds)

    def _open(self, text: str) -> None:
        _require(self.length > max(self.score.values()), "no game is due here")
        _require(self.game is None, "the game before has no result")
        self.games += 1
        _require(text.split() == ["Game", str(self.games)], f"this is game {self.games}")
        variant = next(key for key, name in VARIATIONS.items() if name == self.tags["Variation"])
        crawford = not self.crawford_played and self.length - 1 in self.score.values()
        self.crawford_played |= crawford
        cube = None if crawford or self.tags.get("CubeLimit") == "1" else Cube()
        roll, self.dice = self.dice.opening()
        first = Seat.WHITE if roll.first > roll.second else Seat.BLACK
        self.game = Situation(variant, variant.rules.start, first, roll, cube)
        self.game = replace(self.game, score=self.score, length=self.length)
        self.verdict, self.given_up = None, False

    def _cell(self, seat: Seat, cell: re.Match[str]) -> None:
        game = self._playing()
        _require(seat is (game.turn.other if game.doubled else game.turn), "it is the other's turn")
        _require(game.doubled == (cell[0] in ("Takes", "Drops")), "a double needs one answer")
        if cell["roll"] and cell["play"].strip() == UNPLAYED:
            self._roll(game, cell["roll"])
            self.given_up = True
        elif cell["roll"]:
            legal = LegalPlays(game.variant, game.position, self._roll(game, cell["roll"]))
            if (result := _follow(legal, (), cell["play"].split())) is None:
                raise _Wrong(f"'{cell[0]}' is not a legal play")
            self.game = replace(game, position=result.flipped(), turn=seat.other, roll=None)
            if not result.mine:
                self.verdict = seat, game.variant.rules.win_kind(result) * game.stake
        elif cell["cube"]:
            allowed = game.may_double and not game.roll and int(cell["cube"]) == 2 * game.stake
            _require(allowed, "that double is not allowed")
            self.game = replace(game, doubled=True)
        elif cell[0] == "Takes" and game.cube:
            self.game = replace(game, doubled=False, cube=game.cube.taken_by(seat))
        else:
            self.verdict = game.turn, game.stake

    def _roll(self, game: Situation, digits: str) -> Roll:
        if (roll := game.roll) is None:
            roll, self.dice = self.dice.roll()
        thrown = roll_digits(roll)
        _require(digits in (thrown, thrown[::-1]), f"the seed gives {thrown} here, not {digits}")
        return roll

    def _win(self, seat: Seat, points: int) -> None:
        if (game := self.game) is None:
            raise _Wrong("no game is being played here")
        worst = game.variant.rules.worst_loss(game.seen_by(seat.other)) if not self.verdict else 0
        resigned = [(seat, kind * game.stake) for kind in range(1, worst + 1)]
        _require((seat, points) in [self.verdict, *resigned], "the game was not won like that")
        self.game, self.score = None, self.score.set(seat, self.score[seat] + points)

    def _playing(self) -> Situation:
        if self.game is None or self.verdict or self.given_up:
            raise _Wrong("no game is being played here")
        return self.game


def _follow(legal: LegalPlays, steps: tuple[Step, ...], words: list[str]) -> Position | None:
    """Match written steps to a legal play. Either die may bear a checker off, so both are tried."""
    onward = legal.next_steps(steps)
    if not words:
        return None if onward else legal.position_after(steps)
    for step in onward:
        written = f"{step.source}/{step.target}{'*' * step.hit}"
        if written == words[0] and (result := _follow(legal, (*steps, step), words[1:])):
            return result
    return None
