"""Dates as organisers write them in announcements. Today is Friday 25 December 2026."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.club.dates import DateProblem, read_start

MOSCOW = ZoneInfo("Europe/Moscow")
NOW = datetime(2026, 12, 25, 15, 10, tzinfo=MOSCOW)


def read(text):
    reading = read_start(text, NOW, MOSCOW)
    return reading, [f"{start.astimezone(MOSCOW):%d.%m.%y %H:%M}" for start in reading.starts]


@pytest.mark.parametrize(
    ("text", "start", "title", "days"),
    [
        ("Кубок с 12 по 14 апреля в 12:00", "12.04.27 12:00", "Кубок", 3),
        ("06-07.11.2027 12:00 Кубок", "06.11.27 12:00", "Кубок", 2),
        ("10–11 мая 12:00 Кубок", "10.05.27 12:00", "Кубок", 2),
        ("13 и 14 марта в 12 Кубок", "13.03.27 12:00", "Кубок", 2),
        ("Кубок 30.12-02.01 в 12:00", "30.12.26 12:00", "Кубок", 4),
        ("с 30 декабря по 2 января 2028 в 12:00 Кубок", "30.12.27 12:00", "Кубок", 4),
        ("Cup April 12-14, 2027 at noon", "12.04.27 12:00", "Cup", 3),
        ("Cup from 12 to 14 June at 10 am", "12.06.27 10:00", "Cup", 3),
        ("в субботу и воскресенье в 12 Кубок", "26.12.26 12:00", "Кубок", 2),
        ("с субботы по понедельник в 12 Кубок", "26.12.26 12:00", "Кубок", 3),
        ("02.11 - 12.10 Кубок", "02.11.27 12:10", "Кубок", None),
        ("в субботу в 19:00 на следующей неделе Кубок", "02.01.27 19:00", "Кубок", None),
        ("Cup on Monday at 7 pm next week", "28.12.26 19:00", "Cup", None),
        ("в среду через 2 недели в 19 Кубок", "06.01.27 19:00", "Кубок", None),
        ("2 ноября в 19:00 UTC+3 Кубок", "02.11.27 19:00", "Кубок", None),
        ("2 ноября в 19:00 (МСК+2) Кубок", "02.11.27 17:00", "Кубок", None),
        ("Nov 2 19:00 GMT-5 Cup", "03.11.27 03:00", "Cup", None),
        ("Nov 2 19:00-21:00 UTC+05:30 Cup", "02.11.27 16:30", "Cup", None),
        ("Nov 2 8:00-10:00 pm Cup", "02.11.27 20:00", "Cup", None),
        ("Nov 2 11:00-1:00 pm Cup", "02.11.27 11:00", "Cup", None),
        ("Nov 2 7-9pm Cup", "02.11.27 19:00", "Cup", None),
        ("2 ноября с 7 до 10 вечера Кубок", "02.11.27 19:00", "Кубок", None),
        ("2 ноября с 18 до 20 Кубок", "02.11.27 18:00", "Кубок", None),
        ("2 ноября в 18:00 до 7 очков", "02.11.27 18:00", "до 7 очков", None),
        ("tonight at 11:00 Cup", "25.12.26 23:00", "Cup", None),
        ("сегодня вечером в 8 Кубок", "25.12.26 20:00", "Кубок", None),
        ("Кубок через 2 часа", "25.12.26 17:10", "Кубок", None),
        ("Кубок через полчаса", "25.12.26 15:40", "Кубок", None),
        ("Cup in an hour", "25.12.26 16:10", "Cup", None),
        ("Кубок через три дня в 19:00", "28.12.26 19:00", "Кубок", None),
        ("Кубок 2 ноября, регистрация в 18:30, начало в 19:00", "02.11.27 19:00", "Кубок", None),
        ("2 ноября сбор в 18:30 старт в 19:00 Кубок", "02.11.27 19:00", "Кубок", None),
        ("🏆 Кубок 📅 2 ноября ⏰ 19:00", "02.11.27 19:00", "🏆 Кубок", None),
        ("Кубок\nДата: 2 ноября\nВремя: 19:00", "02.11.27 19:00", "Кубок", None),
        ("Кубок 2 ноября 🔥 19:00", "02.11.27 19:00", "Кубок", None),
        ("Кубок 2 ноября в клубе в 19:00", "02.11.27 19:00", "Кубок в клубе", None),
        ("в 19:00 Кубок 2 ноября", "02.11.27 19:00", "Кубок", None),
    ],
)
def test_it_is_read(text, start, title, days):
    reading, starts = read(text)
    assert (reading.doubt, starts, reading.rest, reading.days) == (None, [start], title, days)


@pytest.mark.parametrize(
    ("text", "doubt", "starts"),
    [
        ("с 12 апреля по 14 апреля Кубок", DateProblem.NO_TIME, ["12.04.27 00:00"]),
        ("Кубок 2 ноября, регистрация в 18:30", DateProblem.NO_TIME, ["02.11.27 00:00"]),
        ("2 ноября 18-20 Кубок", DateProblem.AMBIGUOUS, ["02.11.27 18:00", "02.11.27 18:20"]),
        ("13 и 20 марта в 12 Кубок", DateProblem.AMBIGUOUS, ["20.03.27 12:00"]),
        ("Этап 1 - 2 ноября 19:00", DateProblem.AMBIGUOUS, ["02.11.27 19:00"]),
        ("во вторник и четверг в 19 Лига", DateProblem.AMBIGUOUS, ["29.12.26 19:00"]),
        ("с 12 апреля по 14 марта в 12 Кубок", DateProblem.ODD_SPAN, []),
        ("каждую вторую субботу в 12 Кубок", DateProblem.ODD_REPEAT, ["26.12.26 12:00"]),
    ],
)
def test_it_is_asked_about(text, doubt, starts):
    assert (read(text)[0].doubt, read(text)[1]) == (doubt, starts)


@pytest.mark.parametrize(
    ("text", "weekdays"),
    [
        ("по вторникам и четвергам в 19:00 Лига", [1, 3]),
        ("Лига каждый чт, вт в 19:00", [1, 3]),
        ("Лига on Tuesdays and Thursdays at 7 pm", [1, 3]),
        ("Лига on Tuesdays at 7 pm", [1]),
        ("Лига еженедельно во вторник в 19:00", []),
    ],
)
def test_a_weekly_event_keeps_all_its_days(text, weekdays):
    reading, starts = read(text)
    assert (reading.doubt, starts, reading.rest) == (None, ["29.12.26 19:00"], "Лига")
    assert reading.weekly and reading.weekdays == weekdays
