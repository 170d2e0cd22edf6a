"""Files are fetched from wherever the server keeps them, and read without stalling anyone."""

import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.club.files import read_schedule
from bot.locales import Language, Translator
from tests.stage import find

SHEET = b"Title;Date\nOpen;1.12.2027"


def calendar(rule, count, start="20200101"):
    event = (
        "BEGIN:VEVENT\r\nUID:{0}\r\nSUMMARY:Cup {0}\r\n"
        f"DTSTART:{start}T120000Z\r\nRRULE:{rule}\r\nEND:VEVENT\r\n"
    )
    return f"BEGIN:VCALENDAR\r\n{''.join(map(event.format, range(count)))}END:VCALENDAR".encode()


ENDLESS = calendar("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", 500)


def read(raw):
    now = datetime(2027, 3, 1, tzinfo=UTC)
    return read_schedule(Translator(Language.ENGLISH), raw, now, ZoneInfo("UTC"))


async def test_a_file_that_takes_too_long_is_given_up_and_the_next_is_read(organiser, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.club.files.limited.READING_SECONDS", 0.3)
        assert "so I stopped" in (await organiser.upload("a.ics", ENDLESS)).text
    assert find(await organiser.upload("a.csv", SHEET), "Import")


async def test_while_a_file_is_read_flags_fall_and_it_is_fetched_once(stage, organiser):
    await stage.app.jobs.pool.close()  # the engines that earlier tests left
    mover, _ = await stage.begin("/sprint 1")
    stage.stalled = 1
    organiser.user.send_document("a.ics", ENDLESS)
    for _ in range(25):
        await stage.wait(2)
    assert "ran out of time" in mover.chat.last.text
    await stage.telegram.until(lambda: fetched(stage))
    await stage.wait(10)
    assert fetched(stage) == 1
    await stage.stop()
    assert "bot.child_process" not in children()


def fetched(stage):
    return sum(call.method == "getFile" for call in stage.telegram.calls)


def children():
    listed = subprocess.check_output(["ps", "-A", "-ww", "-o", "ppid=", "-o", "args="], text=True)
    return "\n".join(line for line in listed.splitlines() if int(line.split()[0]) == os.getpid())


async def test_a_file_sent_just_before_a_crash_is_read_after_it(stage, organiser):
    hold = stage.telegram.hold("getFile")
    organiser.user.send_document("a.csv", SHEET)
    await hold.reached()
    await stage.stop()
    await stage.start()
    await stage.wait(6)
    await stage.settle()
    assert sum(bool(find(message, "Import")) for message in organiser.user.chat.messages) == 1


@pytest.mark.parametrize("rule", ["FREQ=DAILY;UNTIL=20260101T000000Z", "FREQ=DAILY;COUNT=2000"])
def test_expired_series_are_counted_as_past_without_being_expanded(rule, monkeypatch):
    monkeypatch.delattr("recurring_ical_events.of")
    listing = read(calendar(rule, 30))
    assert (listing.past, listing.entries, listing.problems) == (30, [], [])


@pytest.mark.parametrize("rule", ["FREQ=WEEKLY;UNTIL=20270303T130000Z", "FREQ=WEEKLY;COUNT=375"])
def test_a_series_with_one_date_to_come_is_not_taken_for_expired(rule):
    assert [entry.details.start.day for entry in read(calendar(rule, 1)).entries] == [3]


@pytest.mark.parametrize(("local", "folder_given"), [(True, False), (True, True), (False, True)])
async def test_a_self_hosted_servers_file_is_read_from_its_disk(
    stage, organiser, tmp_path, local, folder_given
):
    stage.telegram.self_host(tmp_path, local=local)
    await stage.stop()
    await stage.start(api_files=tmp_path if folder_given else None)
    assert find(await organiser.upload("a.csv", SHEET), "Import")


async def test_a_self_hosted_server_whose_disk_is_out_of_reach_names_the_setting(
    stage, organiser, tmp_path
):
    stage.telegram.self_host(tmp_path, local=False)
    assert "NARDY_API_FILES" in (await organiser.upload("a.csv", SHEET)).text


def test_nardy_check_imports_neither_telegrams_library_nor_the_renderer(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"Title;Date\n")
    script = "import sys, bot.cli; bot.cli.main(['check', 'a.csv']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "icalendar" in loaded and not {"aiogram", "aiohttp", "PIL", "numpy"} & {*loaded.split()}


async def test_a_cell_far_from_the_table_is_named_as_the_cause(organiser, monkeypatch):
    monkeypatch.setattr("bot.child_process.MOST_MEGABYTES", 400)
    raw = (Path(__file__).parents[1] / "samples" / "stray-cell.xls").read_bytes()
    assert "far from the table" in (await organiser.upload("a.xls", raw)).text
