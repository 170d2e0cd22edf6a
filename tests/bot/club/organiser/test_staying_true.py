"""Kinds, restored dates and the groups' posts. Today is Monday 1 March 2027, noon in Moscow."""

import pytest

from bot.club.details import EventKind, kind_named
from tests.bot.club.organiser.test_importing import HEAD, listed
from tests.bot.club.schedule import dates
from tests.bot.club.test_files import calendar
from tests.stage import find, labels, texts

pytestmark = pytest.mark.usefixtures("quick_reader")


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Турнир для начинающих", "tournament"),
        ("Весенний блиц", "tournament"),
        ("Урок блица", "class"),
        ("Клубный вечер", "evening"),
        ("Детская группа", None),
        ("Блиц для новичков", None),
        ("Занятие перед турниром", None),
        ("Подготовка к турниру", None),
        ("Турнирная практика для детей", None),
        ("Разбор финала", None),
        ("Финал турнира", "tournament"),
    ],
)
def test_a_title_settles_the_kind_only_if_it_names_one(title, kind):
    assert kind_named(title) == kind


async def test_the_kind_is_asked_shown_and_kept_through_a_rename(stage, organiser, player, visit):
    screen = await visit(organiser.user, "/event 23.03 11:00 Детская группа")
    assert "What kind" in screen.text and not find(screen, "Save")
    await organiser._fill_in("Class", "Гагарина")
    assert "🎓 Class" in screen.text
    await stage.tap(organiser.user, "Save")
    await organiser.manage("Детская", "Edit", ("Title", "Кубок малышей"), "Save")
    assert find(await visit(player, "/lesson"), "Кубок малышей")


async def test_the_card_of_a_series_is_whole_as_soon_as_it_is_saved(organiser, visit):
    screen = await visit(organiser.user, "/event 23.03 11:00 Урок")
    await organiser._fill_in("Гагарина", "Repeat", "Every week", "Save")
    assert "🔁 Every week" in screen.text and find(screen, "Other dates")
    await organiser.manage("Урок", "The series", ("Move", "27.03 12:00"), "Save")
    assert "🔁 Every week" in organiser.user.chat.last.text


async def test_an_import_asks_for_a_kind_and_a_venue_and_a_renamed_row_keeps_its_kind(
    stage, organiser
):
    rows = "Детская группа;6.3.2027;11:00;\nДетская группа;13.3.2027;11:00;\nЯн;7.3.2027;;\n"
    preview = await organiser.load(
        "a.csv", HEAD + rows, "Class", "Возрожд", "Club evening", "Not known"
    )
    assert (
        preview.count("🎓 Class · 📍 ул. Возрождения, 8") == 2
        and "evening · 📍 No address" in preview
    )
    await organiser.load("a.csv", HEAD + rows.replace("Ян", "Финал"))
    assert [each.details.kind for each in await listed(stage)] == ["class", "evening", "class"]


async def test_a_title_that_says_nothing_is_marked_in_the_preview_and_can_be_settled(
    stage, organiser
):
    preview = await organiser.upload("a.csv", (HEAD + "Ян;7.3.2027;;Зал").encode())
    assert "🏁 Tournament ❓" in preview.text and find(preview, "✅ Import")
    await organiser._fill_in("Choose the kinds", "Class", "✅ Import")
    assert (await listed(stage))[0].details.kind is EventKind.CLASS


async def test_the_preview_of_a_new_row_has_all_that_was_read(organiser):
    table = "Название;Дата;Игра;Адрес;Взнос;Мест;Примечание\n"
    table += "Кубок;6-7.3.2027 12:00;короткие;Зал;500 ₽;16;<Чай>"
    assert await organiser.load("a.csv", table) == (
        "New: 1\nSat 06.03–07.03 12:00 · Кубок\n"
        "   🏁 Tournament · 🎲 Short nardy · 📍 Зал · 💳 Fee: 500 ₽ · 👥 Places: 16\n   <Чай>"
    )


@pytest.mark.parametrize("first", ["13.03", "20.03"])
async def test_a_skipped_week_follows_its_series_and_says_so_when_it_comes_back(
    stage, organiser, player, visit, first
):
    await organiser.add("каждую субботу в 11:00 Кубок", "Venue", "Гагарина")
    skipped = {"13.03": "20.03", "20.03": "13.03"}[first]
    await visit(player, "/schedule", skipped, "Sign up")
    await organiser.manage(skipped, "Cancel", "Confirm")
    await organiser.manage(first, "The series", ("Move", "15:00"), "Venue", "Возрожд", "Save")
    assert "Cancelled" in player.chat.last.text
    await organiser.manage(skipped, "Undo the cancellation")
    told = player.chat.last.text
    assert "2027, 15:00\n" in told and "📍 ул. Возрождения" in told and "2027, 11:00." in told


async def test_a_file_moves_a_date_that_was_cancelled_in_the_bot(stage, organiser):
    await organiser.load("a.csv", HEAD + "Кубок;6.3.2027;11:00;Зал")
    await organiser.manage("Кубок", "Cancel", "Confirm")
    assert "staying so" in await organiser.load("a.csv", HEAD + "Кубок;6.3.2027;15:00;Зал")
    assert "15:00" in (await organiser.manage("Кубок", "Undo the cancellation")).text


@pytest.mark.parametrize("rows", [1, 3])
async def test_undoing_an_import_takes_its_news_out_of_the_group(
    stage,
    organiser,
    player,
    visit,
    group,
    rows,
):
    table = "".join(f"Кубок {n};{6 + n}.3.2027;12:00;Зал\n" for n in range(rows))
    await organiser.load("a.csv", HEAD + table)
    assert texts(group).count("New tournament") == rows
    await visit(organiser.user, "/schedule", "Undo the import", "Confirm")
    assert len(group.messages) == 2


async def test_a_groups_posts_drop_what_is_no_longer_true(stage, organiser, group):
    await organiser.load("a.csv", HEAD + "Кубок;6.3.2027;12:00;Зал\nФинал;7.3.2027;12:00;Зал\n")
    await organiser.manage("Кубок", ("Move", "13:00"), ("Fee", "500"), "Save")
    await organiser.manage("Кубок", "Edit", ("Fee", "700"), "Save")
    assert "Кубок, Sat 06.03 13:00" in group.messages[2].text and "500" not in texts(group)
    await organiser.manage("Финал", "Cancel", "Confirm")
    assert texts(group).count("Финал") == 1
    await organiser.manage("Финал", "Undo the cancellation")
    assert "Cancelled" not in texts(group)


async def test_the_post_of_a_series_goes_on_to_the_next_date_that_is_held(
    stage, organiser, player, group
):
    await organiser.add("каждую среду в 11:00 Урок", "Гагарина")
    post = group.last
    await organiser.manage("Урок", "Cancel", "Confirm")
    assert "New class" in post.text and "10 March" in post.text and "Every week" in post.text
    assert "Cancelled" in group.last.text and "3 March" in group.last.text
    await stage.tap(organiser.user, "Sign up", post)
    assert "Signed up: 1" in post.text
    await organiser.manage("10.03", "The series", "Cancel", "Confirm")
    assert post.text.startswith("❌ Cancelled") and not find(post, "Sign up")


async def test_the_post_of_an_added_date_does_not_call_an_older_one_new(organiser, group):
    series = "UID:a\nSUMMARY:Кубок\nDTSTART:20270306T090000Z\nRRULE:FREQ=WEEKLY;COUNT="
    await organiser.load("a.ics", calendar(series + "2"))
    await organiser.stage.wait(60)
    await organiser.load("a.ics", calendar(series + "3"))
    post = group.last
    assert "New tournament" in post.text and "20 March" in post.text
    await organiser.manage("20.03", "Cancel", "Confirm")
    assert post.text.startswith("❌ Cancelled") and "20 March" in post.text


OLDER = calendar("UID:a\nSUMMARY:Кубок\nDTSTART;TZID=Europe/Moscow:20270605T120000")


@pytest.mark.parametrize(("answer", "day"), [("Keep Sat 19.06", 19), ("Move it back", 5)])
@pytest.mark.parametrize("calendar_first", [False, True])
async def test_a_calendar_with_an_events_older_date_asks_which_is_right(
    stage, organiser, answer, day, calendar_first
):
    await organiser.load("a.csv", HEAD + "Кубок;5.6.2027;12:00;")
    if calendar_first:
        await organiser.load("a.ics", OLDER.replace(b"UID", b"LOCATION:Hall\r\nUID"))
    await organiser.load("a.csv", HEAD + "Кубок;19.6.2027;12:00;")
    await organiser.load("a.ics", OLDER, answer)
    assert [each.details.start.day for each in await listed(stage)] == [day]
    assert "nothing to import" in (await organiser.upload("a.ics", OLDER)).text


async def test_a_calendar_asks_about_a_sheets_event_with_its_title_weeks_away(stage, organiser):
    await organiser.load("a.csv", HEAD + "Кубок;19.6.2027;12:00;")
    await organiser.load("a.ics", OLDER, "but keep Sat 19.06")
    assert [each.details.start.day for each in await listed(stage)] == [19]


async def test_a_whole_day_takes_away_only_a_time_that_a_calendar_gave(stage, organiser):
    all_day = calendar("UID:a\nSUMMARY:Кубок\nDTSTART;VALUE=DATE:20270605")
    await organiser.load("a.csv", HEAD + "Кубок;5.6.2027;15:00;")
    assert "nothing to import" in (await organiser.upload("a.ics", all_day)).text
    await organiser.load("a.ics", OLDER)
    assert "Sat 05.06 12:00 → Sat 05.06" in await organiser.load("a.ics", all_day)


async def test_a_class_stays_in_the_week_while_it_goes_on(stage, organiser, player, visit):
    await organiser.add("сегодня в 13:00 Урок", "Гагарина")
    await visit(player, "/lesson", "Урок", "For a child")
    await stage.wait(2 * 3600)
    assert "For a child" in (await visit(organiser.user, "/week", "13:00", "List")).text
    await stage.wait(6 * 3600)
    assert "Nothing is scheduled" in (await visit(organiser.user, "/week")).text


async def test_a_reminder_can_stop_itself_or_all_and_says_which(stage, organiser, visit):
    user = stage.telegram.user("Игрок", language_code="ru")
    for line in ("03.03 12:00 Кубок", "05.03 12:00 Финал"):
        await organiser.add(line)
        card = await visit(user, "/schedule", line[-5:], "Записаться")
    await stage.wait(86_400)
    assert labels(user.chat.last)[1:] == [
        "🔕 Не напоминать об этом",
        "🔕 Выключить все напоминания",
    ]
    assert find(card, "🔕 Не напоминать об этом")
    await stage.tap(user, "об этом")
    await stage.wait(2 * 86_400 + 60)
    assert [m.text.split("\n")[1] for m in user.chat.messages if m.text[0] == "🔔"] == [
        "Кубок",
        "Финал",
    ]


async def test_a_series_moved_again_from_an_earlier_date_has_one_time(organiser, visit):
    await organiser.add("каждую субботу в 11:00 Кубок")
    await organiser.manage("20.03", "The series", ("Move", "21.03 12:00"), "Save")
    await organiser.manage("06.03", "The series", ("Move", "05.03 15:00"), "Save")
    assert {each[:3] + each[9:15] for each in await dates(visit, organiser.user)} == {"Fri 15:00"}
