from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.club.dates import DateProblem, read_start

MOSCOW = ZoneInfo("Europe/Moscow")
NOW = datetime(2027, 3, 1, 9, tzinfo=UTC)
"""A Monday, at noon in Moscow."""


def read(text, zone=MOSCOW, **options):
    reading = read_start(text, NOW, zone, **options)
    starts = [f"{start.astimezone(zone):%d.%m.%y %H:%M}" for start in reading.starts]
    return reading.doubt, starts, reading.rest


CERTAIN = {
    "02.11.27 18:30": [
        "02.11.2027 18.30", "2.11 18:30", "2.11 18.30", "2.11. 18.30", "2.11.27 18:30",
        "02. 11. 2027, 18 : 30", "Nov 2 6:30pm", "November 2nd, 2027 at 6:30 P.M.", "2nov 18-30",
        "2 ноября в 18:30", "2-го ноября 2027 г. в 18 30", "18:30 2.11", "18.30 02.11.2027",
        "вт 2.11 18:30", "2.11 (вт) 18:30-21:00", "2027-11-02T18:30:00", "2027-11-02T15:30:00Z",
        "2027-11-02T17:30:00+02:00", "02.ноя.27 18:30", "2-Nov-27 18:30", "2 11 2027 18:30 мск",
        "2027/11/02 18:30", "вторник, 2 ноября 2027, 18:30",
    ],
    "03.11.27 12:15": ["2027-11-03 12:15"],
    "02.11.27 19:00": ["2 ноября 2027 в 7 вечера", "2 ноября в 19", "2.11 19", "2 nov 7pm"],
    "06.03.27 12:00": ["в субботу в 12", "сб 12:00", "сб 12.00", "Saturday at noon", "sat 12pm",
                       "в эту субботу в 12 часов дня"],
    "13.03.27 12:00": ["через неделю в субботу в 12", "на следующей неделе в субботу в 12"],
    "06.03.27 20:30": ["суб 8:30 вечером", "в субботу в 20 часов 30 минут", "сб 20,30"],
    "02.03.27 19:00": ["завтра в 19", "в 19 завтра", "tomorrow at 7 pm", "во вторник в 19ч"],
    "03.03.27 07:00": ["послезавтра в 7 утра", "после завтра в 7 утра", "ср 07:00"],
    "08.03.27 11:00": ["пн 11:00", "next monday 11:00"],
    "13.11.27 18:00": ["13/11/2027 18:00", "11/13/2027 18:00"],
    "15.01.28 18:00": ["15.01 18:00"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "start"), [(t, s) for s, ts in CERTAIN.items() for t in ts])
def test_a_date_is_read_in_any_case_and_spacing(text, start):
    spaced = " " + text.replace(" ", " \N{NO-BREAK SPACE} ") + "\n"
    for typed in (text, text.upper(), text.lower(), spaced):
        assert read(typed) == (None, [start], ""), typed


@pytest.mark.parametrize(
    ("text", "doubt", "starts"),
    [
        ("31.11.2027 18:00", DateProblem.IMPOSSIBLE, []),
        ("29 февраля 2027 в 12", DateProblem.IMPOSSIBLE, []),
        ("2.11 25:00", DateProblem.IMPOSSIBLE, []),
        ("2.13 18:00", DateProblem.IMPOSSIBLE, []),
        ("2.11.2026 18:00", DateProblem.PAST, []),
        ("сегодня в 11:00", DateProblem.PAST, []),
        ("25.02 18:00", DateProblem.PAST, ["25.02.28 18:00"]),
        ("2.11.2072 18:00", DateProblem.TOO_FAR, []),
        ("завтра в 7", DateProblem.AMBIGUOUS, ["02.03.27 07:00", "02.03.27 19:00"]),
        ("Nov 2 6:30", DateProblem.AMBIGUOUS, ["02.11.27 06:30", "02.11.27 18:30"]),
        ("04/11/2027 18:00", DateProblem.AMBIGUOUS, ["11.04.27 18:00", "04.11.27 18:00"]),
        ("в понедельник в 19", DateProblem.AMBIGUOUS, ["01.03.27 19:00", "08.03.27 19:00"]),
        ("в следующую субботу в 12", DateProblem.AMBIGUOUS, ["06.03.27 12:00", "13.03.27 12:00"]),
        ("сб в 12 ночи", DateProblem.AMBIGUOUS, ["06.03.27 00:00", "07.03.27 00:00"]),
        ("сб 2.11 18:00", DateProblem.WRONG_WEEKDAY, ["02.11.27 18:00"]),
        ("в 19", DateProblem.NO_DAY, ["01.03.27 19:00", "02.03.27 19:00"]),
        ("2.11", DateProblem.NO_TIME, ["02.11.27 00:00"]),
        ("сб 13.03 Кубок", DateProblem.NO_TIME, ["13.03.27 00:00"]),
        ("сб 10.10", DateProblem.WRONG_WEEKDAY, ["10.10.27 00:00"]),
        ("13.03.2027 в 8:30 Вечера Кубок", DateProblem.AMBIGUOUS, ["13.03.27 08:30"]),
        ("13-го в субботу в 12 Кубок", DateProblem.AMBIGUOUS, ["06.03.27 12:00"]),
        ("Кубок 8 Марта 06.03 12:00", DateProblem.AMBIGUOUS, ["08.03.27 06:03"]),
        ("скоро", DateProblem.UNREADABLE, []),
    ],
)
def test_a_doubtful_date_is_not_guessed(text, doubt, starts):
    assert read(text)[:2] == (doubt, starts)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("02.11.2027 18:30 Кубок", "Кубок"),
        ("Кубок Сочи 2027, 2 ноября в 18:30", "Кубок Сочи 2027"),
        ("2.11 в 18 30 Кубок", "Кубок"),
        ("2.11 Кубок в 18:30", "Кубок"),
        ("2.11 18:30 1/8 финала", "1/8 финала"),
        ("2.11 18:30 5-й кубок", "5-й кубок"),
        ("2.11 18:30 — 10 лет клубу", "10 лет клубу"),
        ("2.11 18:30 Субботний турнир", "Субботний турнир"),
        ("2.11 18:30 Среда для чемпионов", "Среда для чемпионов"),
        ("2.11 18:30 Вечера на Гагарина", "Вечера на Гагарина"),
    ],
)
def test_the_words_around_a_date_are_kept_as_typed(text, title):
    assert read(text) == (None, ["02.11.27 18:30"], title)


def test_a_file_has_a_24_hour_clock():
    assert read("02.11.2027 7:00", typed=False)[:2] == (None, ["02.11.27 07:00"])


def test_the_hours_that_summer_time_skips_and_repeats_are_questioned():
    berlin = ZoneInfo("Europe/Berlin")
    assert read("28.03.2027 02:30", berlin)[0] is DateProblem.IMPOSSIBLE
    assert read("31.10.2027 02:30", berlin)[0] is DateProblem.AMBIGUOUS


def test_a_round_of_a_cup_is_no_date_and_every_saturday_is_weekly():
    assert read("в субботу в 12:00 1/8 финала") == (None, ["06.03.27 12:00"], "1/8 финала")
    assert read_start("каждую субботу в 12", NOW, MOSCOW).weekly
    assert read("2 ноября 28 в 19:00")[1] != ["28.11.27 19:00"]
