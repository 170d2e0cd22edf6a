"""The test's clock starts on Monday 1 March 2027, at noon in Moscow."""

from random import Random

import pytest

from bot.club import events
from tests.bot.club.schedule import dates
from tests.bot.club.test_files import calendar
from tests.stage import find, texts

pytestmark = pytest.mark.usefixtures("quick_reader")

HEAD = "Название;Дата;Время;Адрес\n"
FULL = "Название;Дата;Время;Игра;Взнос;Мест;Примечание\nКубок;06.03.2027;12:00;короткие;500;1;Чай\n"
SATURDAYS = "UID:w\nSUMMARY:Cup\nDTSTART;TZID=Europe/Moscow:20270306T120000\nRRULE:FREQ=WEEKLY"


async def listed(stage):
    return await stage.app.store.transact(events.upcoming)


async def test_a_calendar_changes_only_what_it_states_and_each_change_is_shown(
    stage, organiser, visit
):
    await organiser.load("a.csv", FULL)
    for name in "AB":
        await visit(
            stage.telegram.user(name), "/schedule", "Кубок", "Sign up" if name == "A" else "waiting"
        )
    event = "UID:a\nSUMMARY:Кубок\nDTSTART:20270306T100000Z\nLOCATION:Зал"
    preview = await organiser.load("a.ics", calendar(event))
    assert "Date: Sat 06.03 12:00 → Sat 06.03 13:00\n   Venue: — → Зал" in preview
    [cup] = await listed(stage)
    details = cup.details
    assert (details.game, details.fee, details.places, details.note) == ("short", "500", 1, "Чай")
    assert (len(cup.entrants), len(cup.waiting)) == (1, 1)
    assert not find(
        await organiser.upload("b.csv", "Турнир;Дата;Взнос\nКубок;6.3.2027;".encode()), "Import"
    )
    assert "Fee: 500 → —" in await organiser.load("b.csv", "Турнир;Дата;Взнос\nКубок;6.3.2027;-")


async def test_moved_rows_of_one_title_and_a_renamed_one_are_asked_about(
    stage, organiser, player, visit
):
    rows = "Лига;02.04.2027;19:00;\nЛига;09.04.2027;19:00;\nКубок;01.05.2027;12:00;Зал\n"
    rows += "Блиц;3.5.2027;;"
    await organiser.load("a.csv", HEAD + rows)
    for label in ("09.04", "Кубок"):
        await visit(player, "/schedule", label, "Sign up")
    fixed = rows.replace("02.04", "03.04").replace("09.04", "10.04").replace("Кубок", "Финал")
    question = await organiser.upload("a (1).csv", (HEAD + fixed.rpartition("\n")[0]).encode())
    assert "Questions left: 3" in question.text and not find(question, "Import")
    while not find(question, "Ask me again"):
        await stage.tap(organiser.user, "A different one", question)
    assert "New: 3" in question.text
    for label in ("Ask me again", "Yes to all"):
        await stage.tap(organiser.user, label, question)
    assert "No longer in the file, and left as they are: 1\nMon 03.05 · Блиц" in question.text
    await stage.tap(organiser.user, "✅ Import")
    assert await dates(visit, player) == [
        "Sat 03.04 19:00 · Лига", "✅ Sat 10.04 19:00 · Лига", "✅ Sat 01.05 12:00 · Финал",
        "Mon 03.05 · Блиц",
    ]  # fmt: skip


async def test_another_sheets_ids_and_another_game_take_nothing_over(stage, organiser):
    await organiser.load("spring.csv", "Код;Турнир;Дата;Игра\n1;Блиц;2.4.2027;длинные")
    await organiser.load("autumn.csv", "Код;Турнир;Дата\n1;Финал;2.10.2027")
    await organiser.load("short.csv", "Турнир;Дата;Игра\nБлиц;2.4.2027;короткие")
    assert sorted(str(each.details.game) for each in await listed(stage)) == [
        "None",
        "long",
        "short",
    ]


async def test_a_calendar_of_the_bots_own_series_neither_revives_nor_doubles_a_date(
    stage, organiser
):
    await organiser.add("каждую субботу в 12 Cup")
    await organiser.manage("13.03", "Cancel", "Confirm")
    await organiser.manage("20.03", ("Move", "19.03 18:00"), "Save")
    assert "staying so: 1" in await organiser.load("a.ics", calendar(SATURDAYS), "Keep Fri")
    before = [(each.details.start, each.cancelled) for each in await listed(stage)]
    assert sum(cancelled for _, cancelled in before) == 1 and len(before) == 53
    await stage.wait(35 * 86_400)
    assert [(each.details.start, each.cancelled) for each in await listed(stage)] == before[5:]


async def test_an_import_is_undone_and_later_edits_and_entrants_stay(
    stage, organiser, player, visit
):
    await organiser.load("a.csv", FULL)
    await organiser.load(
        "a.csv", FULL.replace("500", "900").replace("Чай", "Кофе") + "А;7.3.2027\nБ;8.3.2027"
    )
    await visit(player, "/schedule", "· Б", "Sign up")
    await organiser.manage("Кубок", "Edit", ("Note", "Торт"), "Save")
    await visit(organiser.user, "/schedule", "Undo the import", "Confirm")
    cup, other = await listed(stage)
    assert (cup.details.fee, cup.details.note) == ("500", "Торт")
    assert other.cancelled and other.entrants and "Cancelled" in player.chat.last.text
    assert not find(await visit(organiser.user, "/schedule"), "Undo")


async def test_a_preview_that_the_schedule_has_overtaken_is_shown_again(stage, organiser):
    preview = await organiser.upload("a.csv", FULL.encode())
    await organiser.add("06.03.2027 15:00 Кубок")
    assert "changed since" in (await stage.tap(organiser.user, "Import", preview)).text
    assert "15:00 → Sat 06.03 12:00" in preview.text


async def test_every_problem_can_be_reached_and_a_far_date_has_its_year(stage, organiser):
    rows = "".join(f"Old;{day}.1.2027\nBad {day};day {day}x\n" for day in range(1, 29))
    bad = "".join(f"Worse;31.2.{year}\n" for year in range(2028, 2060))
    screen = await organiser.upload("a.csv", f"Title;Date\n{rows}{bad}Far;5.1.2028".encode())
    shown = screen.text
    while turn := find(screen, " ›"):
        await stage.tap(organiser.user, turn.text, screen)
        shown += screen.text
    assert shown.count("Row ") == 60 and "Past events skipped: 28" in shown and "05.01.28" in shown


async def test_a_mistake_with_no_entrants_is_deleted_without_a_word(
    stage, organiser, player, visit
):
    group = stage.telegram.group("Club", [player], admins=[player])
    await stage.say(player, "/subscribe@nardy_bot", group)
    await visit(player, "/reminders", "All")
    await organiser.add("каждую субботу в 12 Oops")
    await organiser.manage("Oops", "Run the", "Over the", "Done", "Back", "Delete", "Confirm")
    await stage.wait(20 * 86_400)
    assert await listed(stage) == [] and "Oops" not in texts(group) + texts(player)
    assert not await stage.redis.keys("competition:*")
    await organiser.add("сб 12:00 Cup")
    old = await organiser.manage("Cup", "Delete")
    await visit(player, "/schedule", "Cup", "Sign up")
    assert "signed up" in (await stage.tap(organiser.user, "Confirm", old)).text


FIELDS = {
    "venue": ("Адрес", ["Зал", "Парк"]),
    "fee": ("Взнос", ["100", "200"]),
    "places": ("Мест", ["1", "2"]),
}


def some_file(random):
    """A file's name and content, and the fields beside title and start that it may state."""
    rows = [
        (random.choice(["Кубок", "Лига"]), day, random.choice([12, 19]))
        for day in random.sample(range(10, 17), 3)
    ]
    if random.random() < 0.3:
        text = "UID:{0}{1}\nSUMMARY:{0}\nDTSTART;TZID=Europe/Moscow:202704{1}T{2}0000"
        return "a.ics", calendar(*(text.format(*row) for row in rows)), set()
    stated = random.sample(sorted(FIELDS), random.randint(0, 3))
    table = [["Название", "Дата", *(FIELDS[name][0] for name in stated)]] + [
        [
            title,
            f"{day}.04.2027 {hour}:00",
            *(random.choice([*FIELDS[name][1], ""]) for name in stated),
        ]
        for title, day, hour in rows
    ]
    return random.choice(["a.csv", "b.csv"]), "\n".join(map(";".join, table)).encode(), set(stated)


@pytest.mark.parametrize("seed", range(4))
async def test_any_run_of_imports_edits_and_sign_ups_loses_nothing(stage, organiser, visit, seed):
    random, user = Random(seed), organiser.user
    for step in range(9):
        before = {each.id: each for each in await listed(stage)}
        name, content, stated = some_file(random)
        screen = await organiser.upload(name, content)
        while "Questions left" in screen.text:
            answers = [each.text for each in screen.buttons if each.data.startswith("imp:")]
            await stage.tap(user, random.choice(answers), screen)
        if find(screen, "✅ Import"):
            await stage.tap(user, "✅ Import", screen)
        after = {each.id: each for each in await listed(stage)}
        for old in before.values():
            new = after[old.id]
            assert new.people == old.people and new.entrants[: len(old.entrants)] == old.entrants
            assert set(new.details.changes_from(old.details)) <= {"title", "start", *stated}
            assert all(getattr(new.details, each) for each in FIELDS if getattr(old.details, each))
        event = random.choice([each for each in after.values() if not each.cancelled])
        fan = stage.telegram.user(f"Fan {step}")
        fan.press_data(await stage.say(fan, "/id"), f"e:join:{event.id}")
        user.press_data(await stage.say(user, "/id"), f"org:edit:{event.id}:0")
        await stage.settle()
        label, typed = random.choice(
            [("Fee", "777"), ("Title", f"Новое {step}"), ("Date", "20.04 15:00")]
        )
        await organiser._fill_in((label, typed), "Save")
        again = await organiser.upload(name, content)
        assert "There is nothing to import" in again.text


@pytest.mark.parametrize(("label", "answer"), [("Import", "imported"), ("Save", "saved")])
async def test_a_second_tap_does_not_ask_for_the_event_again(stage, organiser, label, answer):
    if label == "Import":
        preview = await organiser.upload("a.csv", FULL.encode())
    else:
        preview = await stage.say(organiser.user, "/event сб 12:00 Cup")
    presses = [organiser.user.press(preview, find(preview, label)) for _ in range(2)]
    await stage.settle()
    assert f"already {answer}" in presses[1].text and "/schedule" in presses[1].text
    assert len(await listed(stage)) == 1


async def test_a_preview_that_a_later_file_replaced_asks_for_its_file_again(stage, organiser):
    first = await organiser.upload("a.csv", FULL.encode())
    await organiser.upload("b.csv", FULL.encode())
    press = organiser.user.press(first, find(first, "Import"))
    await stage.settle()
    assert "send the file again" in press.text
    assert not await listed(stage)
