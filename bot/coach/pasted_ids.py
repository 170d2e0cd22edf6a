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
_DICE = re.compile(r"(?<!\w)([1-6])[-:– ]?([1-6])(?!\w)")
_MANY_ON_THE_HEAD = 6
_MATCHES_LISTED, _MATCHES_SEARCHED = 30, 5


async def read(tx: Transaction, player: Player, text: str, pasted: str) -> Situation:
    """The situation that a message names, or `NotationError`. Dice may be typed beside the ID."""
    beside = text.replace(pasted, " ")
    if pasted.lower().startswith("position"):
        pasted = ":".join(_GNU_PARTS.findall(pasted))
    pasted = re.sub(r"(?i)^xgid\s*=\s*", "XGID=", pasted.rstrip(":"))
    pasted = ":".join(pasted.split())
    named = games_named(beside)
    situation = parse_id(pasted, named[0] if named else await _game_of(tx, player, pasted))
    if not (situation.roll or situation.doubled) and (dice := _DICE.search(beside)):
        return replace(situation, roll=Roll(int(dice[1]), int(dice[2])))
    return situation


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
