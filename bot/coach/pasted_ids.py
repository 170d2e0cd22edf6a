"""Finding a position's ID in a message, and telling which game it is of."""

import re
from dataclasses import replace

from bot.games import games_named
from bot.history import archives
from bot.storage import Transaction
from bot.users import Player
from rules import NotationError, Roll, Situation, Variant
from rules.ids import parse_id
from rules.position import HEAD, HOME

_DIGIT = "[A-Za-z0-9+/]"
_START, _END = r"(?<![\w+/@#.=-])", r"(?![\w+/@])"
_POSITION = rf"{_START}(?-i:(?!.[a-z]{{13}}){_DIGIT}{{13}}[AQgw])"
"""GNU Backgammon's position ID ends in one of four signs, and is no plain word of 14 letters."""
PASTED = re.compile(
    r"XGID\s*=\s*[-:a-z0-9]*|[-a-p]{26}:[-:a-z0-9]+"
    rf"|Position\s*ID\s*+:?\s*+{_DIGIT}*+(?:(?s:.*?)Match\s*ID\s*:?\s*{_DIGIT}*)?"
    rf"|{_POSITION}(?::{_DIGIT}+|\s+(?-i:(?!.[a-z]{{11}})){_DIGIT}{{12}})?{_END}",
    re.IGNORECASE,
)

_GNU_PARTS = re.compile(rf"(?i)(?:Position|Match)\s*ID\s*:?\s*({_DIGIT}*)")
_DICE = re.compile(r"(?<![\w/])(?<!\d[.,])([1-6])[-:– ]?([1-6])(?![\w/%]|[.,]\d)")
_PROGRAMS_LINE = re.compile(
    r"\+\d\d?[-–—]|\|[ XO\d]*\|"  # the diagram
    r"|\b[XO]: ?\w|^[XO] \w|^The score \(|^Move number |^Pip count|^Cube: "  # names and score
    r"|\d[.,]\d{3}|\d[.,]\d\d?%|\d-ply|^\* |^Rolled \d\d ?[:(]|[Ss]eed:? \d|Duration: "  # analysis
    r"|eXtreme Gammon Version|^Output generated "
)
_DASHED_DICE = re.compile(r"(?<!\S)(?<!: )[1-6][-–][1-6](?!\S)(?: +[^\W\d]+)?")
_TO_PLAY = re.compile(r"(?:\| +Rolled|\b[XO] to play) ([1-6])([1-6])\b")
_NEXT_ID = re.compile(r"XGID|Position ID")
_MANY_ON_THE_HEAD = 6
_MATCHES_LISTED, _MATCHES_SEARCHED = 30, 5


async def read(tx: Transaction, player: Player, text: str, pasted: str) -> Situation:
    """The situation that a message names, or `NotationError`. Dice may be typed beside the ID."""
    beside = _own_words(text.replace(pasted, " "))
    diagram = _NEXT_ID.split(text.partition(pasted)[2])[0]
    if pasted.lower().startswith("position"):
        pasted = ":".join(_GNU_PARTS.findall(pasted))
    pasted = re.sub(r"(?i)^xgid\s*=\s*", "XGID=", pasted.rstrip(":"))
    pasted = ":".join(pasted.split())
    named = games_named(beside)
    situation = parse_id(pasted, named[0] if named else await _game_of(tx, player, pasted))
    dice = _DICE.search(beside) or _TO_PLAY.search(diagram)
    if dice and not (situation.roll or situation.doubled):
        return replace(situation, roll=Roll(int(dice[1]), int(dice[2])))
    return situation


def _own_words(text: str) -> str:
    """A message without the diagram, score and analysis that a program copies along with an ID.

    Those hold names and comments too, so all from the program's first line to its last is left
    out, but for dice such as 6-3 at the start of a line or on the last one.
    """
    rows = [row.strip() for row in text.replace("GNU Backgammon", "").splitlines()]
    if not (copied := [n for n, row in enumerate(rows) if _PROGRAMS_LINE.search(row)]):
        return "\n".join(rows)
    first, last = copied[0], copied[-1]
    typed = [*map(_DASHED_DICE.match, rows[first:last]), _DASHED_DICE.search(rows[last])]
    return "\n".join([*rows[:first], *(each[0] for each in typed if each), *rows[last + 1 :]])


async def _game_of(tx: Transaction, player: Player, pasted: str) -> Variant:
    """The likeliest game of an ID, which itself names none."""
    try:
        as_long = parse_id(pasted, Variant.LONG)
    except NotationError:
        as_long = None
    if as_long and await _is_long(tx, player, as_long):
        return Variant.LONG
    position = parse_id(pasted).position
    few = max(map(len, position)) <= Variant.SPRINT.rules.checkers
    outside = any(point > HOME for side in position for point in side)
    return Variant.SPRINT if few and outside else Variant.SHORT


async def _is_long(tx: Transaction, player: Player, situation: Situation) -> bool:
    """Whether both heads are stacked, or it is from one of the player's latest long matches."""
    if min(side.count(HEAD) for side in situation.position) >= _MANY_ON_THE_HEAD:
        return True
    latest = await archives.history(tx, player.handle, 0, _MATCHES_LISTED)
    alike = [each for each in latest if (each.game, each.to) == (Variant.LONG, situation.length)]
    for archive in alike[:_MATCHES_SEARCHED]:
        for game in (await archive.record()).games:
            if any(entry.before.position == situation.position for entry in game.entries):
                return True
    return False
