"""A match as a Jellyfish `.mat` file, with what is needed to check its dice in the comments."""

import re
import zlib
from collections.abc import Iterator
from datetime import date

from rules.actions import Call
from rules.dice import Roll
from rules.events import Called, Ending, Played
from rules.seats import BySeat, Seat
from rules.transcript import GameRecord, MatchRecord
from rules.variants import Variant

VARIATIONS = {
    Variant.SHORT: "Backgammon",
    Variant.SPRINT: "HyperGammon (3)",
    Variant.LONG: "Long Nardy",
}
FORFEITS = {
    Ending.TIME: "on time",
    Ending.MATCH_RESIGNED: "by resignation",
    Ending.FORFEIT: "by forfeit",
}
PLAYERS = BySeat("Player 1", "Player 2")
CHECKS = "Line Checks"
UNPLAYED = "????"
"""The mark after a roll that was thrown when the game was given up."""
COLUMN = 33
"""The width of White's column."""

_CHECKS_IN_A_LINE = 40
_NAME_BYTES = 30
"""The longest name. GNU Backgammon cuts a longer one, even in the middle of a letter."""


def format_match(record: MatchRecord, names: BySeat[str], day: date) -> str:
    names = _distinct(BySeat(_tidy(names.white), _tidy(names.black)))
    dice, terms = record.dice, record.terms
    tags = {
        PLAYERS.white: names.white,
        PLAYERS.black: names.black,
        "EventDate": f"{day:%Y.%m.%d}",
        "Variation": VARIATIONS[terms.variant],
        "Crawford": "On",
        "CubeLimit": "64" if terms.cube else "1",
        "Dice Hash": dice.commitment,
        "Dice Seed": dice.seed,
        "Phrase 1": dice.phrases.white,
        "Phrase 2": dice.phrases.black,
    }
    for number, seed in enumerate(dice.later_seeds, start=2):
        tags[f"Dice Hash {number}"] = seed.commitment
        tags[f"Dice Seed {number}"] = seed.text
        tags[f"Dice From {number}"] = str(seed.first_roll)
    if result := record.result:
        tags["Result"] = result_text(result.winner, FORFEITS.get(result.ending), record.score)
    body = [f" {terms.length} point match"]
    for number, game in enumerate(record.games, start=1):
        sides = (f"{names[seat]} : {game.start.score[seat]}" for seat in Seat)
        body += ["", f" Game {number}", " {:<37} {}".format(*sides), *_game(game, terms.length)]
    # Importers take a comment among the games for a move, so all of them come first.
    head = [_tag(*tag) for tag in tags.items()]
    checks = [line_check(line) for line in head + body if line]
    for at in range(0, len(checks), _CHECKS_IN_A_LINE):
        head.append(_tag(CHECKS, " ".join(checks[at : at + _CHECKS_IN_A_LINE])))
    return "\n".join([*head, "", *body, ""])


def result_text(winner: Seat, forfeit: str | None, score: BySeat[int]) -> str:
    return f"{PLAYERS[winner]} wins {forfeit or 'on points'} at {score.white}-{score.black}"


def line_check(line: str) -> str:
    """A checksum that shows which line was edited, even into a legal play. It is no signature."""
    return f"{zlib.crc32(' '.join(line.split()).encode()) & 0xFFFF:04x}"


def roll_digits(roll: Roll) -> str:
    return f"{max(roll)}{min(roll)}"


def _game(game: GameRecord, length: int) -> Iterator[str]:
    cells = [""] * (game.opening.first is Seat.BLACK)
    cells += (_cell(entry.event) for entry in game.entries)
    if game.unplayed:
        cells.append(f"{roll_digits(game.unplayed)}: {UNPLAYED}")
    wins = ""
    if result := game.result:
        decisive = game.start.score[result.winner] + result.points >= length
        wins = (
            f" Wins {result.points} point" + "s" * (result.points > 1) + " and the match" * decisive
        )
        # On a line of its own after White's pass, GNU Backgammon would count it twice.
        if result.winner is Seat.BLACK and len(cells) % 2:
            cells, wins = [*cells, wins], ""
    for number, at in enumerate(range(0, len(cells), 2), start=1):
        left, right = [*cells[at : at + 2], ""][:2]
        yield f"{number:>3}) {left:<{COLUMN}}{right}".rstrip()
    if result and wins:
        yield " " * (5 + COLUMN * (result.winner is Seat.BLACK)) + wins


def _cell(event: Played | Called) -> str:
    if isinstance(event, Played):
        steps = (f"{step.source}/{step.target}{'*' * step.hit}" for step in event.steps)
        return " ".join([f"{roll_digits(event.roll)}:", *steps])
    return {Call.DOUBLE: f" Doubles => {event.stake}", Call.TAKE: " Takes"}.get(
        event.call, " Drops"
    )


def _tag(name: str, value: str) -> str:
    return f'; [{name} "{value}"]'


def _tidy(name: str) -> str:
    """The text without the signs that importers take for part of the format."""
    name = " ".join(re.sub(r'[:;,#"\[\]()\\%]', " ", name).split())
    name = re.sub(r"^(?=Game\s*[-+]?\d)", "_", name)
    return name.encode()[:_NAME_BYTES].decode(errors="ignore").strip() or "Player"


def _distinct(names: BySeat[str]) -> BySeat[str]:
    if names.white.casefold() != names.black.casefold():
        return names
    stem = names.white.encode()[: _NAME_BYTES - 2].decode(errors="ignore")
    return BySeat(f"{stem} 1", f"{stem} 2")
