"""Seeded damage to everything that we parse. A parser may refuse, but never crash."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import pytest
from aiogram.types import Chat, Message

from bot.chat.html import visible_text
from bot.chat.play.lobby.typed_challenges import read_command
from bot.club.dates import read_start
from bot.club.files import Unusable, read_schedule
from bot.coach.pasted_ids import PASTED
from bot.learn.topics import look_up
from bot.locales import Language, Translator
from bot.matches.lobby.match_setup import Setup
from bot.tournaments.seasons import read_span
from bot.tournaments.typed_lists import read_list
from bot.tournaments.typed_results import read_lines
from rules import NotationError, Refusal, Variant
from rules.ids import parse_id
from rules.mat_reader import read_match
from rules.recorded_match import BadMatchFile
from rules.sgf_reader import read_sgf, without_analysis
from rules.verification import Tampered, verify
from tests.bot.club.test_dates import CERTAIN
from tests.bot.club.test_files import WEEKLY, calendar
from tests.rules.matches import exported, replayed, transcribed
from tests.rules.test_sgf_reader import GAME

NOW, ZONE = datetime(2027, 3, 1, tzinfo=UTC), ZoneInfo("Europe/Berlin")
ODD = [*'0123456789:;,.-/*=?"\n \0яZ<{٣²', "", "-1", "00", "99", "9" * 30, "🎲", "İ"]
SHEET = (Path(__file__).parent / "bot/club/samples/schedule.csv").read_text()
IDS = ["XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10", "4HPwATDgc/ABMA:MIGqABAAAAAE"]
MATCH = re.sub(r"(?m)^; \[Line Checks.*$", "", exported(Variant.SPRINT, 5))


def damaged(random, text):
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(text))
        piece = random.choice([*ODD, text[random.randint(0, len(text)) :][:12]])
        text = text[:at] + piece + text[at + random.choice([0, 1, 1, 4]) :]
    return text


def schedule(text):
    return read_schedule(Translator(Language.RUSSIAN), text.encode(), NOW, ZONE)


@pytest.mark.parametrize(
    ("parse", "samples", "refusal", "count"),
    [
        (lambda t: read_start(t, NOW, ZONE), [t for ts in CERTAIN.values() for t in ts], (), 4000),
        (schedule, [SHEET], Unusable, 600),
        (schedule, [calendar(WEEKLY).decode()], Unusable, 300),
        (parse_id, IDS, NotationError, 4000),
        (verify, [MATCH], Tampered, 500),
        (read_match, [MATCH], BadMatchFile, 100),
        (read_sgf, [GAME + GAME], BadMatchFile, 300),
        (look_up, ["сколько шашек в спринте"], (), 100),
    ],
    ids=["dates", "csv", "ics", "ids", "verify", "mat", "sgf", "questions"],
)
def test_a_damaged_text_is_read_or_refused(parse, samples, refusal, count):
    random, read = Random(1), 0
    for _ in range(count):
        with suppress(refusal):
            parse(damaged(random, random.choice(samples)))
            read += 1
    assert read


def test_a_damaged_transcript_is_replayed_or_refused():
    random, refused = Random(1), 0
    match, packed = transcribed(Variant.SPRINT, 5)
    for _ in range(200):
        at = random.randrange(min(len(packed), 60))
        try:
            replayed(match, packed[:at] + random.choice([b"", random.randbytes(1) + packed[at:]]))
        except Refusal:
            refused += 1
    assert refused > 100


async def test_damaged_buttons_and_links_are_all_answered_without_an_error(stage):
    user, random = stage.telegram.user("Ann"), Random(1)
    await stage.stop()
    await stage.start(admins={user.id}, private_rate=60_000)
    stage.telegram.limits.private_rate = None
    await stage.resign((await stage.begin("/sprint", user))[0])
    await stage.say(user, "/event сб 12:00 Cup")
    await stage.tap(user, "Save")
    for command in (
        "/play",
        "/settings",
        "/computer",
        "/learn",
        "/rules",
        "/reminders",
        "/top",
        "/long",
    ):
        await stage.say(user, command)
    await stage.begin("/short", user)
    presses = []
    for _ in range(500):
        message = random.choice([each for each in user.chat.messages if each.buttons])
        fields = (random.choice(message.buttons).data or "i:accept:x").split(":")
        at = random.randrange(len(fields))
        fields[at] = random.choice([damaged(random, fields[at]), random.choice(ODD)])
        presses.append(user.press_data(message, ":".join(fields)[:64] or "-"))
        await stage.idle()
    for prefix in ("i", "q", "m", "e", "h", "h-file", "rv", "pz", "phrase", "go"):
        for _ in range(6):
            answer = await stage.say(user, f"/start {prefix}-{damaged(random, 'Ab3_x-9Z' * 3)}")
            assert answer.from_bot and "went wrong" not in answer.text
    assert all(press.answered and "went wrong" not in press.text for press in presses)


def with_runs(sample, size):
    """The sample with a long run of one piece at each place, and then a sign that fits nothing."""
    for at in range(len(sample) + 1):
        for piece in (" ", "1", ": 1 ", "\t🎲", sample[max(at - 3, 0) : at] or "."):
            yield sample[:at] + piece * (size // len(piece)) + "§" + sample[at:]


@pytest.mark.parametrize(
    ("parse", "sample", "refusal"),
    [
        (lambda t: read_match(f"1 point match\nGame 1\n{t}"), "Eve : 1 Tom", BadMatchFile),
        (lambda t: read_match(f"1 point match\nGame 1\na:0 b:0\n{t}"), "1) 31: 8/5", BadMatchFile),
        (read_match, '; [A "b"]', BadMatchFile),
        (lambda t: read_sgf(without_analysis(t)), "(;GM[6]C[a];W[31hefe])", BadMatchFile),
        (verify, "Eve : 1 Tom", Tampered),
        (lambda t: read_command(in_group(t), t), "ok до 5, ", ()),
        (Setup().with_typed, "до 5 очков", ()),
        (PASTED.search, "Position ID: 4H", ()),
        (read_span, " 2027 г", ()),
        (read_list, "1. Ян +", ()),
        (read_lines, "Ян Ия 5:3", ()),
        (visible_text, "<b>", ()),
    ],
    ids=[
        "scores",
        "cells",
        "tags",
        "sgf",
        "verify",
        "challenge",
        "length",
        "pasted",
        "season",
        "names",
        "results",
        "html",
    ],
)
def test_a_long_run_costs_no_more_than_its_length(parse, sample, refusal):
    """A pattern that backtracks over such runs takes so long that it counts as a hang."""
    answered = 0
    for text in with_runs(sample, 100_000):
        with suppress(refusal):
            parse(text)
        answered += 1
    assert answered > len(sample)


def in_group(text):
    return Message(message_id=1, date=NOW, chat=Chat(id=-1, type="group"), text=text)
