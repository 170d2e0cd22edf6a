from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.cli import main
from bot.club.clubfile import load_club
from bot.club.files import Unusable, read_schedule
from bot.errors import StartupError
from bot.locales import Language, Translator
from tests.bot.club.schedule import dates
from tests.command import EXAMPLE_CLUB
from tests.stage import find, texts

MOSCOW = ZoneInfo("Europe/Moscow")
SAMPLE = Path(__file__).with_name("samples") / "schedule.csv"
SHEET = "Название;Дата;Время;Мест\nКубок;02.11.2027;18:30;16\nБлиц;13.11.2027;9:00;\n"
OUTLOOK_ZONE = """BEGIN:VTIMEZONE
TZID:Ekaterinburg Standard Time
BEGIN:STANDARD
DTSTART:16010101T000000
TZOFFSETFROM:+0500
TZOFFSETTO:+0500
END:STANDARD
END:VTIMEZONE
"""
WEEKLY = (
    "UID:w\nSUMMARY:Weekly\nDTSTART;TZID=Europe/Berlin:20270313T120000\nRRULE:FREQ=WEEKLY;COUNT=4"
)


def calendar(*events, head=""):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    text = f"BEGIN:VCALENDAR\nVERSION:2.0\n{head}{body}END:VCALENDAR\n"
    return text.replace("\n", "\r\n").encode()


def read(raw):
    return read_schedule(
        Translator(Language.ENGLISH), raw, datetime(2027, 3, 1, tzinfo=UTC), MOSCOW
    )


def found(raw):
    return [
        f"{e.details.start.astimezone(MOSCOW):%d.%m %H:%M} {e.details.title}"
        + "*" * e.details.all_day
        for e in read(raw).entries
        if not e.cancelled
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace(";", ",").replace("\n", "\r\n"),
        SHEET.replace(";", "\t"),
        SHEET.replace(".", "/"),
        SHEET.replace("02.11.", "11/2/").replace("13.11.", "11/13/"),
        "sep=;\nРасписание клуба;;;\n;;;\n" + SHEET.replace("\nБлиц", "\n\n;;;\nБлиц") + ";;;\n",
        SHEET.replace("Название;Дата;Время;Мест", " TITLE ;Start date;Start time;Places"),
        "Когда,Турнир\n2027-11-02 18:30:00,Кубок\n13 ноября 2027 г. 9:00,Блиц",
    ],
)
def test_a_sheet_reads_the_same_however_excel_saved_it(text, encoding):
    assert found(text.encode(encoding)) == ["02.11 18:30 Кубок", "13.11 09:00 Блиц"]
    assert read(text.encode(encoding)).problems == []


def test_bad_rows_are_named_and_the_rest_are_kept():
    rows = [
        ";02.11.2027;;",
        "A;31.11.2027;;",
        "B;04/11/2027;;",
        "D;5.11.2027;;tons",
    ]
    listing = read((SHEET + "\n".join([*rows, "E;6.11.2027;;;x", "Day;7.11.2027;;"])).encode())
    causes = ["title", "no such date", "more than one way", "whole number", "more cells"]
    for number, (problem, cause) in enumerate(zip(listing.problems, causes, strict=True), start=4):
        assert problem.startswith(f"Row {number}:") and cause in problem
    assert [(e.details.places, e.details.all_day) for e in listing.entries] == [
        (16, False), (None, False), (None, True),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "no header"),
        (b"\xd0\xcf\x11\xe0....", "damaged"),
        ((SHEET + "A;soon\n" * 1001).encode(), "more than 1000 problems"),
        (b"PK\x03\x04....", "as CSV"),
        (b"x" * 1_000_001, "1 MB"),
        ((SHEET + '"Open;1.12.2027\nNext;2.12.2027\n').encode(), "never closed"),
        ((SHEET + "A;1.12.2027\n" * 500).encode(), "more than 500"),
        (b"BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMM", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_names_the_cause(raw, cause):
    with pytest.raises(Unusable, match=cause):
        read(raw)


def test_a_calendar_follows_repeats_exceptions_and_summer_time():
    moved = (
        "UID:w\nRECURRENCE-ID;TZID=Europe/Berlin:20270327T120000\n"
        "SUMMARY:Moved\nDTSTART:20270328T150000Z"
    )
    raw = calendar(WEEKLY + "\nEXDATE;TZID=Europe/Berlin:20270320T120000", moved)
    assert sorted(found(raw)) == ["03.04 13:00 Weekly", "13.03 14:00 Weekly", "28.03 18:00 Moved"]


def test_a_calendar_may_have_outlook_zones_floating_times_and_whole_days():
    raw = calendar(
        "UID:a\nSUMMARY;LANGUAGE=ru:Кубок\n"
        'DTSTART;TZID="Ekaterinburg Standard Time":20271102T183000',
        "UID:b\nSUMMARY:Floating\nDTSTART:20271103T183000\nDESCRIPTION:<b>a</b><br>b &amp; c",
        "UID:c\nSUMMARY:Day\nDTSTART;VALUE=DATE:20271104\nDTEND;VALUE=DATE:20271105",
        "UID:d\nSUMMARY:Off\nDTSTART:20271105T100000Z\nSTATUS:CANCELLED",
        "UID:e\nSUMMARY:Past\nDTSTART:20201105T100000Z",
        head=OUTLOOK_ZONE,
    )
    folded = raw.replace("Ку".encode(), "Ку".encode()[:3] + b"\r\n " + "Ку".encode()[3:])
    assert found(folded) == ["02.11 16:30 Кубок", "03.11 18:30 Floating", "04.11 00:00 Day*"]
    assert (read(raw).entries[1].details.note, read(raw).past) == ("a\nb & c", 1)


def test_endless_repeats_stop_after_a_year_and_bad_events_are_named():
    listing = read(
        calendar(
            WEEKLY.removesuffix(";COUNT=4"),
            "UID:a\nSUMMARY:Often\nDTSTART:20271102T100000Z\nRRULE:FREQ=SECONDLY",
            "UID:b\nSUMMARY:Lost\nDTSTART;TZID=Mars/Olympus:20271102T100000",
            "UID:c\nSUMMARY:Undated\nDTSTART:soon",
            "UID:d\nSUMMARY:Unruly\nDTSTART:20271102T100000Z\nRRULE:FREQ=WEEKLY;BYDAY=XX",
        )
    )
    assert len(listing.entries) == 53
    names = [problem.split(":")[0] for problem in listing.problems]
    assert names == ["«Often»", "«Lost»", "«Undated»", "«Unruly»"]


async def test_an_import_is_previewed_and_a_second_one_updates(stage, organiser, player, visit):
    preview = await organiser.upload("a.csv", (SHEET + "Bad;soon;;\n").encode("cp1251"))
    assert "New: 2" in preview.text and "Row 4" in preview.text
    assert await dates(visit, player) == []
    await stage.tap(organiser.user, "Import")
    await visit(player, "/schedule", "Кубок", "Sign up")
    await organiser.manage("Кубок", "Edit", ("Fee", "100"), "Save")
    await organiser.manage("Блиц", "Cancel", "Confirm")
    assert not find(await organiser.upload("a.csv", SHEET.encode()), "Import")
    await organiser.upload("a (1).csv", SHEET.replace("02.11", "03.11").encode())
    await stage.tap(organiser.user, "Import")
    assert "Moved" in player.chat.last.text and "Fee: 100" in player.chat.last.text
    assert await dates(visit, player) == ["✅ Wed 03.11 18:30 · Кубок", "❌ Sat 13.11 09:00 · Блиц"]


async def test_next_months_sheet_adds_to_this_months(stage, organiser, player, visit):
    for name, text in (("nov.csv", SHEET), ("dec.csv", SHEET.replace(".11.", ".12."))):
        await organiser.upload(name, text.encode())
        await stage.tap(organiser.user, "Import")
    assert len(await dates(visit, player)) == 4


async def test_a_changed_calendar_moves_and_cancels_in_one_message(stage, organiser, player, visit):
    await organiser.add("13.03 14:00 Weekly")
    await organiser.upload("a.ics", calendar(WEEKLY))
    await stage.tap(organiser.user, "Import")
    await visit(player, "/reminders", "All")
    later = WEEKLY.replace("T12", "T13").replace("COUNT=4", "COUNT=3")
    preview = await organiser.upload("b.ics", calendar(later))
    assert "Changed: 3" in preview.text and "To be cancelled: 1" in preview.text
    await stage.tap(organiser.user, "Import")
    assert player.chat.last.text.count("Weekly") == texts(player).count("Weekly") == 3
    assert len(await dates(visit, player)) == 4


async def test_a_file_over_the_limit_is_refused_unread(stage, organiser):
    assert "1 MB" in (await organiser.upload("a.csv", b"x" * 2_000_001)).text
    assert all(call.method != "getFile" for call in stage.telegram.calls)
    # One of up to 2 MB is fetched, since it may be a match.
    assert "1 MB" in (await organiser.upload("a.csv", b"x" * 1_000_001)).text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_the_club_file_reads_the_same_as_notepad_saves_it(tmp_path, encoding):
    text = EXAMPLE_CLUB.read_text().replace("₽", "руб.").replace("\n", "\r\n")
    (tmp_path / "club.toml").write_bytes(text.encode(encoding))
    assert load_club(tmp_path).venues == load_club(EXAMPLE_CLUB).venues


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = «Клуб»", "line 1.*straight quotes"),
        ('timezone = "Sochi"', "not a time zone"),
        ('[[venues]]\nadress = "x"', "venues #1 adress: no such key"),
        (f'about = "{"x" * 3001}"', "too many"),
    ],
    ids=range(4),
)
def test_a_bad_club_file_gets_one_line(tmp_path, text, cause):
    (tmp_path / "club.toml").write_text(text)
    with pytest.raises(StartupError, match=cause):
        load_club(tmp_path / "club.toml")


def test_only_a_club_file_that_was_named_must_exist(tmp_path):
    assert load_club(tmp_path).timezone == "Europe/Moscow"
    with pytest.raises(StartupError, match="NARDY_CLUB"):
        load_club(tmp_path / "missing.toml")


def test_nardy_check_prints_what_it_read(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.timekeeping.Time.now", lambda _: datetime(2027, 3, 1, tzinfo=UTC))
    assert main(["check", str(SAMPLE)]) == main(["check", str(EXAMPLE_CLUB)]) == 0
    assert "2027-11-02 18:30 | Кубок осени | long | ул. Гагарина" in capsys.readouterr().out


def test_a_sheet_is_not_guessed_at():
    head = "Название;Дата регистрации;Дата турнира;Время регистрации;Время начала\n"
    rows = (
        "A;1.11.2027;2.11.2027;11:00;12:00\nB;;суббота;;12:00\nC;;2.11.2027;;12-15\nD;;2.11;;позже"
    )
    assert found((head + rows).encode()) == ["02.11 12:00 A"]
    assert "Write the time" in read((head + rows).encode()).problems[-1]
    assert found(calendar("UID:a\nSUMMARY:Dentist\nDTSTART:20271102T100000Z\nCLASS:PRIVATE")) == []


async def test_a_series_keeps_its_entrants_through_a_new_weekday_and_a_gap(
    stage, organiser, player, visit
):
    sunday = WEEKLY.replace("0313", "0314")
    await organiser.upload("a.ics", calendar(WEEKLY))
    await stage.tap(organiser.user, "Import")
    await visit(player, "/schedule", "20.03", "Sign up")
    for version in (sunday, sunday + "\nEXDATE;TZID=Europe/Berlin:20270321T120000", sunday):
        await organiser.upload("a.ics", calendar(version))
        await stage.tap(organiser.user, "Import")
    listed = await dates(visit, player)
    assert len(listed) == 4 and listed[1].startswith("✅ Sun 21.03")


async def test_another_title_in_the_same_slot_does_not_inherit_entrants(
    stage, organiser, player, visit
):
    for text in (SHEET, SHEET.replace("Кубок", "Другой")):
        await organiser.upload("a.csv", text.encode())
        if text != SHEET:
            await stage.tap(organiser.user, "A different one")
        await stage.tap(organiser.user, "Import")
        await visit(player, "/schedule", "Кубок", *["Sign up"] * (text == SHEET))
    assert "Tue 02.11 18:30 · Другой" in await dates(visit, player)
