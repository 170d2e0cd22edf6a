"""Files as calendars and spreadsheets really save them. Today is 25 December 2026."""

from datetime import date, datetime, time
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from xlsxwriter import Workbook

from bot.club.clubfile import load_club
from bot.club.files import Unusable, read_schedule
from bot.locales import Language, Translator
from tests.bot.club.test_files import MOSCOW, calendar

NOW = datetime(2026, 12, 25, 12, tzinfo=MOSCOW)
CUP = "UID:a\nSUMMARY:Cup\n"
LEAGUE = "UID:a\nSUMMARY:League\nDTSTART;TZID=Europe/Moscow:20271102T190000\n"


def read(raw):
    raw = raw.encode() if isinstance(raw, str) else raw
    return read_schedule(Translator(Language.ENGLISH), raw, NOW, MOSCOW)


def found(raw):
    def text(entry):
        details, start = entry.details, entry.details.start.astimezone(MOSCOW)
        when = f"{start:%d.%m.%y}" + ("" if details.all_day else f" {start:%H:%M}")
        return when + f" x{details.days}" * (details.days > 1) + " off" * entry.cancelled

    return [*map(text, read(raw).entries)]


def own_zone(offset):
    rule = f"DTSTART:16010101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\n"
    head = f"BEGIN:VTIMEZONE\nTZID:Mine\nBEGIN:STANDARD\n{rule}END:STANDARD\nEND:VTIMEZONE\n"
    return calendar(CUP + "DTSTART;TZID=Mine:20271113T190000", head=head)


def workbook(*sheets, merged=()):
    """Each of `merged` is a range of the first sheet: its first row and column, and its last."""
    with Workbook(file := BytesIO(), {"default_date_format": "dd.mm.yyyy hh:mm"}) as book:
        for number, rows in enumerate(sheets):
            sheet = book.add_worksheet(f"S{number}" if number else "Sheet")
            for cells in () if number else merged:
                sheet.merge_range(*cells, "")
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()


def test_one_files_own_time_zone_does_not_leak_into_the_next():
    assert found(own_zone("+0500")) + found(own_zone("+0300")) == [
        "13.11.27 17:00",
        "13.11.27 19:00",
    ]


FILES = {
    "the calendar's zone": (
        calendar(CUP + "DTSTART:20271106T190000", head="X-WR-TIMEZONE:Asia/Yekaterinburg\n"),
        ["06.11.27 17:00"],
    ),
    "an unknown one": (calendar(CUP + "DTSTART:20271106T190000", head="X-WR-TIMEZONE:Ural\n"), []),
    "an empty rule": (calendar(CUP + "DTSTART:20271106T160000Z\nRRULE:"), ["06.11.27 19:00"]),
    "spaces in a rule": (
        calendar(LEAGUE + "RRULE:FREQ=WEEKLY;COUNT=3;BYDAY=TU, TH;"),
        ["02.11.27 19:00", "04.11.27 19:00", "09.11.27 19:00"],
    ),
    "spaces at line ends": (
        calendar(CUP + "DTSTART:20271106T160000Z").replace(b"\r\n", b" \r\n"),
        ["06.11.27 19:00"],
    ),
    "one private date": (
        calendar(
            LEAGUE + "RRULE:FREQ=WEEKLY;COUNT=3",
            LEAGUE.replace("1102", "1109") + "RECURRENCE-ID:20271109T160000Z\nCLASS:PRIVATE",
        ),
        ["02.11.27 19:00", "16.11.27 19:00"],
    ),
    "Outlook's cancellation": (
        calendar("UID:a\nSUMMARY:Отменено: Кубок\nDTSTART:20271106T160000Z"),
        ["06.11.27 19:00 off"],
    ),
    "an old anniversary": (
        calendar(CUP + "DTSTART;VALUE=DATE:19650509\nRRULE:FREQ=YEARLY"),
        ["09.05.27"],
    ),
    "two whole days": (
        calendar(CUP + "DTSTART;VALUE=DATE:20271106\nDTEND;VALUE=DATE:20271108"),
        ["06.11.27 x2"],
    ),
    "past midnight": (calendar(LEAGUE + "DURATION:PT6H"), ["02.11.27 19:00"]),
    "spans of days": (
        "Название;Дата\nА;06.11 - 07.11\nБ;04.12.2027-05.12.2027",
        ["06.11.27 x2", "04.12.27 x2"],
    ),
    "Outlook's whole day": (
        "Subject,Start Date,Start Time,End Date,End Time,All day event\n"
        "Day,21-11-2027,00:00:00,22-11-2027,00:00:00,True",
        ["21.11.27"],
    ),
    "an end date": ("Турнир;Дата начала;Дата окончания\nА;5.11.2027;7.11.2027", ["05.11.27 x3"]),
    "Google's private row": (
        "Subject,Start Date,Start Time,Private\nA,11/20/2027,7:00 PM,False\nB,11/22/2027,,True",
        ["20.11.27 19:00"],
    ),
    "joined headers": ("StartDate,StartTime,Subject\n2027-11-20, 18:45, A", ["20.11.27 18:45"]),
    "a status": ("Турнир;Дата;Статус\nА;5.11.2027;отменён", ["05.11.27 off"]),
    "two games at once": (
        "Турнир;Дата;Игра\nА;5.11.2027;длинные\nА;5.11.2027;короткие",
        ["05.11.27", "05.11.27"],
    ),
    "a season under way": (
        "Турнир;Дата\nА;05.сен\nБ;05.дек\nВ;16.янв\nГ;20.май",
        ["16.01.27", "20.05.27"],
    ),
    "a plan whose sections each begin anew": (
        "План на 2027 год\nТурнир;Дата\nА;5.11\nБ;6.02",
        ["05.11.27", "06.02.27"],
    ),
    "a past year's plan": ("Календарь турниров 2025\nТурнир;Дата\nА;5.06", []),
    "days under months": (
        "Турнир;Число\nМарт 2028\nА;4\nБ;11-12\nапрель\nВ;1 апреля",
        ["04.03.28", "11.03.28 x2", "01.04.28"],
    ),
    "a column of months": ("Месяц;Число;Турнир\nмарт;6;А\n;13;Б", ["06.03.27", "13.03.27"]),
    "an end that is a date": ("Турнир;Начало;Окончание\nА;5.11.2027;7.11.2027", ["05.11.27 x3"]),
    "from and to": ("Турнир;Сроки проведения;\n;с;по\nА;5.11.2027;7.11.2027", ["05.11.27 x3"]),
    "a second table": (
        "Турнир;Дата\nА;5.11.2027\n\nВремя;Дата;Занятие\n12:00;6.11.2027;Б",
        ["05.11.27", "06.11.27 12:00"],
    ),
    "times as programs write them": (
        "Турнир;Дата;Время\nА;5.11.2027;01.01.0001 12:00:00\nБ;5.11.2027;18.3\nВ;6.11.2027;0,50",
        ["05.11.27 12:00", "05.11.27 18:30", "06.11.27 12:00"],
    ),
    "Outlook's midnights": (
        calendar(
            CUP + "DTSTART;TZID=Asia/Omsk:20271106T000000\nDTEND;TZID=Asia/Omsk:20271107T000000\n"
            "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"
        ),
        ["06.11.27"],
    ),
    "the coming year": (
        "Турнир;Дата\nА;16.01\nБ;5.06\nВ;5.11",
        ["16.01.27", "05.06.27", "05.11.27"],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_it_is_read(name):
    raw, right = FILES[name]
    assert found(raw) == right


@pytest.mark.parametrize("dates", [["05.сен"], ["10.01", "15.06", "28.12"]])
def test_a_year_that_could_be_either_is_asked_for(dates):
    listing = read("Турнир;Дата\n" + "\n".join(f"А;{day}" for day in dates))
    assert not listing.entries and all("year" in each for each in listing.problems)
    assert len(listing.problems) == len(dates)


def test_past_rows_are_no_problems_and_a_repeated_row_is_named():
    listing = read("Турнир;Дата;Мест\nА;5.9.2026;много\nБ;5.2.2027\nБ;5.2.2027")
    assert (listing.past, len(listing.entries)) == (1, 1)
    assert listing.problems == ["Row 4: It repeats an earlier one, and is left out: Row 3."]


def test_a_huge_cell_is_shortened():
    listing = read(f'Title;Date;Note\nCup;5.2.2027;"{"word " * 40_000}"')
    assert listing.problems == ["Row 2: A long text was shortened."] and listing.entries


def test_a_no_break_space_in_the_club_file_is_a_space(tmp_path):
    (tmp_path / "club.toml").write_text('timezone\u00a0=\u202f"Asia/Omsk"')
    assert load_club(tmp_path).timezone == "Asia/Omsk"


def test_a_workbook_is_read_with_its_real_dates_under_a_title():
    rows = [
        ["Расписание клуба"],
        [],
        [None, "Название", "Дата", "Время", "Взнос", "Мест"],
        [None, "А", date(2027, 11, 2), time(18, 29, 59, 999000), 500, 16.0],
        [None, "Б", datetime.combine(date(2027, 4, 11), time(19))],
        [None, "В", "13.11.2027", 18.3],
        [None, "Г", date(2027, 11, 20), "потом"],
    ]
    raw = workbook(rows, [["Заметки"]], [["Title", "Date"], ["D", date(2027, 12, 1)]])
    assert found(raw) == ["02.11.27 18:30", "11.04.27 19:00", "13.11.27 18:30", "01.12.27"]
    listing = read(raw)
    assert (listing.entries[0].details.fee, listing.entries[0].details.places) == ("500", 16)
    assert [each.split(":")[0] for each in listing.problems] == [
        "Sheet «Sheet», Row 7",
        "Sheet «S1»",
    ]


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("xl/workbook.xml", 30_000_000, "20 MB"),
        ("xl/workbook.xml", 9, "damaged"),
        ("a.ics", 9, "unpack"),
    ],
)
def test_an_archive_that_is_no_good_workbook_names_the_cause(name, size, cause):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    with pytest.raises(Unusable, match=cause):
        read(file.getvalue())


def in_full(raw):
    return [
        (when, each.details.title, each.details.venue, each.details.fee)
        for when, each in zip(found(raw), read(raw).entries, strict=True)
    ]


SAMPLES = {
    "sheet-merged.xlsx": [
        ("05.06.27 12:00", "Урок для детей", "Химки", ""),
        ("05.06.27 15:00", "Кубок июня", "Химки", ""),
        ("12.06.27 15:00", "Блиц", "Тула", ""),
    ],
    "sheet-header.xlsx": [
        ("05.06.27 x2", "Кубок города", "Тула", ""),
        ("19.06.27", "Первенство клуба", "Химки", ""),
    ],
    "sheet-from-1c.xlsx": [("06.03.27 12:00", "Кубок клуба", "", "")],
    "tiny-utf8.csv": [("01.11.27", "Ян", "", "")],
}
# LibreOffice wrote these two.
SAMPLES["merged.xls"] = SAMPLES["merged.ods"] = [
    ("05.06.27 12:00", "Урок для детей", "Химки", "300"),
    ("05.06.27 15:00", "Кубок июня", "Химки", "1000"),
    ("12.06.27 15:00", "Блиц", "Тула", "500"),
    ("12.06.27 19:00", "Клубный вечер", "Тула", ""),
]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_read_with_no_problem(name):
    raw = (Path(__file__).with_name("samples") / name).read_bytes()
    assert (in_full(raw), read(raw).problems) == (SAMPLES[name], [])


def test_serial_numbers_are_dates_and_times():
    rows = [
        ["Title", "Date", "Time"],
        ["A", 46543, 0.75],
        ["B", 46544.7708333333],
        ["C", 46545, 0.5],
    ]
    right = ["05.06.27 18:00", "06.06.27 18:30", "07.06.27 12:00"]
    assert found(workbook(rows)) == right
    assert found("\n".join(";".join(map(str, row)) for row in rows).replace(".", ",")) == right


def test_an_official_plan_is_read_under_its_two_row_header():
    rows = [
        ["Календарный план на 2028 год"],
        ["№", "Наименование", "Сроки проведения", "", "Взнос"],
        ["", "", "начало", "окончание", ""],
        [1, 2, 3, 4, 5],
        ["Июнь"],
        [1, "Кубок", "5 июня", "6 июня", "500 ₽"],
        [],
        [2, "Финал", "19 июня", "", ""],
    ]
    merged = [(1, n, 2, n) for n in (0, 1, 4)] + [
        (1, 2, 1, 3),
        (4, 0, 4, 4),
        (5, 1, 6, 1),
        (5, 4, 7, 4),
    ]
    raw = workbook(rows, merged=merged)
    assert read(raw).problems == []
    assert in_full(raw) == [
        ("05.06.28 x2", "Кубок", "", "500 ₽"),
        ("19.06.28", "Финал", "", "500 ₽"),
    ]


def test_a_town_and_an_address_are_one_venue_and_a_formulas_error_is_no_fee():
    raw = "Турнир;Дата;Город;Адрес;Взнос\nА;5.11.2027;Тула;Мира, 1;#DIV/0!"
    assert in_full(raw) == [("05.11.27", "А", "Тула, Мира, 1", "")]


def test_a_weekly_timetable_is_pointed_to_the_command():
    assert "use /event" in read("Занятие;День недели;Время\nДети;вторник;18:00").problems[0]
