"""Fuzzes our parsers for time: the slowest of many texts that have a long run in some place.

A run is one piece, or two in turn, repeated up to the largest size that the parser is given.
"""

import argparse
import gc
import random
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from aiogram.types import Chat, Message

from bot.chat.html import plain, visible_text
from bot.chat.play.lobby.typed_challenges import read_command
from bot.chat.play.set_phrases import named_by
from bot.chat.play.typed_moves import is_for_board
from bot.club.dates import read_start
from bot.club.files import Unusable, limited
from bot.coach.pasted_ids import PASTED
from bot.games import games_named
from bot.learn.topics import look_up
from bot.locales import Language
from bot.matches.lobby.match_setup import Setup
from bot.tournaments.seasons import read_span
from bot.tournaments.typed_lists import read_list
from bot.tournaments.typed_results import read_lines
from bot.users.names import legible
from rules import NotationError
from rules.ids import parse_id
from rules.mat_reader import read_match
from rules.recorded_match import BadMatchFile
from rules.sgf_reader import read_sgf, without_analysis
from rules.verification import Tampered, verify

NOW, ZONE = datetime(2027, 3, 1, tzinfo=UTC), ZoneInfo("Europe/Moscow")
MESSAGE, MATCH_FILE, SCHEDULE = 4096, 200_000, 400_000
PIECES = [*' \t\n1a:.,-/(<!"[;я', "🎲", "\u0301", "א"]
MATCH = """; [Variation "Backgammon"]
 3 point match

 Game 1
 One : 0                        Two : 0
  1) 31: 8/5 6/5                 66: 24/18(2) 13/7(2)
  2)  Doubles => 2                Takes
      Wins 2 points
"""
SHEET = "Title;Date;Time;Places\nКубок (финал);5-6.06.2027;с 12:00 до 18:00;до 32 чел."
CALENDAR = (
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Отменён: Кубок\nDTSTART:20270605T120000Z\n"
    "RRULE:FREQ=WEEKLY;COUNT=3\nDESCRIPTION:<a href>Взнос</a><br >\nEND:VEVENT\nEND:VCALENDAR"
)
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10"


class Parser(NamedTuple):
    parse: Callable[[str], object]
    largest: int
    samples: list[str]


def challenge(text: str) -> Setup:
    message = Message(message_id=1, date=NOW, chat=Chat(id=-1, type="group"), text=text)
    return Setup().with_typed(read_command(message, text)[1])


def schedule(text: str) -> object:
    seconds = limited.READING_SECONDS
    return limited.read_limited(
        limited.ReadRequest(Language.RUSSIAN, text.encode(), NOW, ZONE, seconds)
    )


PARSERS = {
    "a date": Parser(
        lambda text: read_start(text, NOW, ZONE),
        MESSAGE,
        [
            "каждую пн, ср и пт с 12:00 до 14 мск Кубок",
            "регистрация в 11, с 5 по 6 июня 2027 г. в 7",
        ],
    ),
    "a season": Parser(read_span, MESSAGE, ["01.09.2027 – 31 мая 2028", "2027 г."]),
    "a challenge": Parser(challenge, MESSAGE, ["@ann до 5 очков без рейтинга, ок?", "to 3 pts."]),
    "a move": Parser(is_for_board, MESSAGE, ["31: с 8 на 5, 6/5*(2)", "ну я сдаюсь!"]),
    "a phrase": Parser(named_by, MESSAGE, ["хорошая игра!"]),
    "a question": Parser(look_up, MESSAGE, ["привет, сколько шашек в спринте 6-6 13/7?"]),
    "a game's name": Parser(games_named, MESSAGE, ["длинные нарды"]),
    "a pasted ID": Parser(
        PASTED.search, MESSAGE, [XGID, "Position ID: 4HPwATDgc/ABMA Match ID: MIGqABAAAAAE"]
    ),
    "an ID": Parser(parse_id, MESSAGE, [XGID, "4HPwATDgc/ABMA:MIGqABAAAAAE"]),
    "typed results": Parser(
        read_lines, MESSAGE, ["Тур 2\n1. Арам выиграл у Бориса (7:3), стол 2 5:7"]
    ),
    "a list of names": Parser(read_list, MESSAGE, ["Список:\n1. Арам Петросян +\n- Борис, Гоар"]),
    "a name": Parser(lambda text: visible_text(plain(legible(text))), MESSAGE, ["Ян <b> אב"]),
    "a match file": Parser(read_match, MATCH_FILE, [MATCH]),
    "an .sgf file": Parser(
        lambda text: read_sgf(without_analysis(text)),
        MATCH_FILE,
        ["(;GM[6]MI[length:3]PW[a]C[b];AE[a:y]AW[h]AB[q];W[31hd](;B[double]))"],
    ),
    "nardy verify": Parser(
        verify, MATCH_FILE, [MATCH, "One : 0  Two : 0", " 1) 31: 8/5 Wins 1 point"]
    ),
    "a spreadsheet": Parser(schedule, SCHEDULE, [SHEET]),
    "a calendar": Parser(schedule, SCHEDULE, [CALENDAR]),
}


def with_a_run(luck: random.Random, sample: str, size: int) -> str:
    """The sample with a long run in it, and at times with its rest cut off or spoilt."""
    at = luck.randint(0, len(sample))
    own = sample[max(at - luck.randint(1, 12), 0) : at] or " "
    piece = "".join(luck.choices([*PIECES, *[own] * 6], k=luck.choice([1, 1, 2])))
    run = piece * ((size - len(sample) - 1) // len(piece))
    return sample[:at] + run + luck.choice([sample[at:], sample[at:], "§", "§" + sample[at:]])


def slowest(parser: Parser, count: int, luck: random.Random) -> tuple[float, str]:
    """The most seconds that a text took, and how that text begins."""
    worst = 0.0, ""
    for number in range(count + 1):
        text = with_a_run(luck, luck.choice(parser.samples), parser.largest)
        began = time.process_time()
        with suppress(NotationError, BadMatchFile, Tampered, Unusable):
            parser.parse(text)
        if number:  # the first fills the parser's caches
            worst = max(worst, (time.process_time() - began, text[:200]))
    return worst


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--messages", type=int, default=1000, help="texts for each typed parser")
    options.add_argument("--files", type=int, default=200, help="texts for each file's parser")
    options.add_argument("--seed", type=int, default=1)
    chosen = options.parse_args()
    gc.freeze()  # as the bot does
    for name, parser in PARSERS.items():
        count = chosen.messages if parser.largest == MESSAGE else chosen.files
        seconds, text = slowest(parser, count, random.Random(chosen.seed))
        print(f"{name:16} {1000 * seconds:7.1f} ms  {text!r:.120}", flush=True)
