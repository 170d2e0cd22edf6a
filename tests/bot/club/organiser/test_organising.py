"""The test's clock starts on Monday 1 March 2027, at noon in Moscow."""

import csv

import pytest
from icalendar import Calendar

from bot.chat.club.presses import (
    ApplyImport,
    DraftAction,
    DraftPress,
    ManageAction,
    ManagePress,
    SendMessagePress,
)
from tests.bot.club.schedule import dates
from tests.stage import find, link_in, texts

WEEK = 7 * 86_400


async def test_the_club_is_shown_in_the_readers_language(stage, organiser, player):
    russian = stage.telegram.user("Игрок", language_code="ru")
    assert "Первое занятие — бесплатно" in (await stage.say(russian, "/club")).text
    text = (await stage.say(player, "/club")).text
    assert "Single lesson — 500 ₽" in text and "ул. Гагарина, 72/1А" in text


async def test_with_no_file_the_club_pages_still_lead_somewhere(stage, player):
    for command in ("/club", "/schedule", "/reminders"):
        assert (await stage.say(player, command)).buttons
    assert str(player.id) in (await stage.say(player, "/id")).text


async def test_one_line_is_shown_with_its_weekday_and_saved_only_when_asked(
    stage, organiser, player, visit
):
    preview = await stage.say(organiser.user, "/event 02.11.2027 18:30 Кубок <b>")
    assert "Кубок <b>\n🏁 Tournament\n🗓 Tuesday, 2 November 2027, 18:30" in preview.text
    assert await dates(visit, player) == []
    for key in [find(preview, "Save")] * 2:
        organiser.user.press(preview, key)
    await stage.settle()
    assert await dates(visit, player) == ["Tue 02.11 18:30 · Кубок <b>"]


async def test_guided_steps_ask_for_every_field_and_survive_mistakes(stage, organiser):
    user = organiser.user
    await stage.say(user, "/event")
    assert "too long" in (await stage.say(user, "x" * 101)).text
    await stage.say(user, "Cup")
    assert "no such date" in (await stage.say(user, "31.11 18:00")).text
    assert "At what time on Sat 06.03" in (await stage.say(user, "в субботу")).text
    await stage.stop()
    await stage.start()
    assert "more than one way" in (await stage.say(user, "в 7")).text
    for label in ("Sat 06.03 19:00", "Short", "Гагарина"):
        await stage.tap(user, label)
    await stage.say(user, "500 ₽")
    assert "whole number" in (await stage.say(user, "many")).text
    await stage.say(user, "16 мест")
    await stage.say(user, "Bring a board")
    await stage.tap(user, "Only once")
    await stage.tap(user, "Save")
    parts = ("Saturday, 6 March 2027, 19:00", "Short nardy", "72/1А", "500 ₽", "0 / 16", "a board")
    assert all(part in user.chat.last.text for part in parts)


async def test_a_past_date_keeps_the_title_and_asks_again(stage, organiser):
    assert "passed" in (await stage.say(organiser.user, "/event 1.2.2027 18:00 Cup")).text
    assert "Cup\n🏁 Tournament\n🗓 Tuesday" in (await stage.say(organiser.user, "завтра в 19")).text


async def test_a_command_ends_the_question(stage, organiser):
    for text in ("/event", "/help"):
        await stage.say(organiser.user, text)
    assert "not understand" in (await stage.say(organiser.user, "hello")).text


async def test_nobody_else_can_do_an_organisers_work(stage, organiser, player, visit):
    card = await organiser.add("сб 12:00 Cup")
    event_id = ManagePress.unpack(find(card, "Manage").data).id
    screen = await visit(player, "/schedule", "Cup")
    assert not find(screen, "Manage")
    forged = [ManagePress(action=order, id=event_id) for order in ManageAction]
    forged += [
        DraftPress(action=DraftAction.SAVE, token=""),
        SendMessagePress(token=""),
        ApplyImport(token=""),
    ]
    for data in ["go:event", *(each.pack() for each in forged)]:
        press = player.press_data(screen, data)
        await stage.settle()
        assert "Only the club's organisers" in press.text
    player.send_document("schedule.csv", b"")
    assert "Only the club's" in (await stage.say(player, "/event сб 12:00 Mine")).text
    assert texts(player).count("Only the club's") == 2


async def test_a_weekly_series_keeps_listing_dates_until_it_is_cancelled(
    stage, organiser, player, visit
):
    await organiser.add("сб 12:00 Cup", "Repeat", "Every week")
    await stage.wait(10 * WEEK)
    listed = await dates(visit, player)
    assert len(listed) == 8 and listed[0] == "Sat 15.05 12:00 · Cup"
    await organiser.manage("22.05", "The series", "Cancel", "Confirm")
    await stage.wait(10 * WEEK)
    assert await dates(visit, player) == []


async def test_one_date_or_the_series_is_edited_moved_or_cancelled(stage, organiser, player, visit):
    await organiser.add("сб 12:00 Cup", "Repeat", "Every week")
    await organiser.manage("20.03", ("Move", "19.03 18:00"), "Save")
    await organiser.manage("27.03", "Cancel", "Confirm")
    await organiser.manage(
        "13.03", "The series", ("Move", "14.03 13:00"), ("Title", "Open"), "Save"
    )
    assert (await dates(visit, player))[:5] == [
        "Sat 06.03 12:00 · Cup",
        "Sun 14.03 13:00 · Open",
        "Fri 19.03 18:00 · Open",
        "❌ Sun 28.03 13:00 · Open",
        "Sun 04.04 13:00 · Open",
    ]
    await stage.wait(9 * WEEK)
    assert {label[:3] + label[9:] for label in await dates(visit, player)} == {"Sun 13:00 · Open"}


async def test_a_full_event_has_a_waiting_list_that_moves_up(stage, organiser, visit):
    await organiser.add("сб 12:00 Cup", ("Places", "1"))
    people = [stage.telegram.user(name) for name in ("First", "Second", "Third")]
    cards = [await visit(person, "/schedule", "Cup") for person in people]
    for person, card in zip(people, cards, strict=True):
        await stage.tap(person, "Sign up", card)
    assert "are signed up" in cards[0].text and "number 2 on the waiting" in cards[2].text
    await stage.tap(people[0], "Withdraw")
    assert "come free" in people[1].chat.last.text and "come free" not in texts(people[2])
    await organiser.manage("Cup", "Edit", ("Places", "2"), "Save")
    assert "come free" in people[2].chat.last.text


async def test_two_who_want_the_last_place_at_once_do_not_both_get_it(stage, organiser, visit):
    await organiser.add("сб 12:00 Cup", ("Places", "1"))
    people = [stage.telegram.user(name) for name in "AB"]
    cards = [await visit(person, "/schedule", "Cup") for person in people]
    for person, card in zip(people, cards, strict=True):
        person.press(card, find(card, "Sign up"))
    await stage.settle()
    assert sorted("waiting list" in card.text for card in cards) == [False, True]


async def test_a_link_opens_the_event_and_its_calendar_file_is_true(stage, organiser, player):
    await organiser.add("сб 12:00 Cup; A, B", ("Venue", "Here"))
    player.open_link(link_in(await organiser.manage("Cup")))
    await stage.settle()
    await stage.tap(player, "Add to calendar")
    (event,) = Calendar.from_ical(player.chat.last.document.data).events
    assert (event["SUMMARY"], event["LOCATION"]) == ("Cup; A, B", "Here")
    assert event.start.isoformat() == "2027-03-06T09:00:00+00:00"


async def test_a_letter_reaches_only_those_signed_up(stage, organiser, player, visit):
    await organiser.add("сб 12:00 Cup")
    bystander = stage.telegram.user("Bystander")
    await visit(bystander, "/reminders", "All")
    await visit(player, "/schedule", "Cup", "Sign up")
    await organiser.manage("Cup", ("Write", "Bring <dice> & tea"), "Send")
    assert player.chat.last.text.endswith("Bring <dice> & tea") and "tea" not in texts(bystander)


@pytest.mark.parametrize(
    ("name", "cell"),
    [('Ёж; "А"', 'Ёж; "А"'), ("=1+1", "'=1+1"), ("@a", "'@a"), ("007", "'007"), ("1-2", "'1-2")],
)
async def test_the_list_opens_in_russian_excel_with_names_as_text(
    stage, organiser, visit, name, cell
):
    await organiser.add("сб 12:00 Cup")
    await visit(stage.telegram.user(name, username="nick"), "/schedule", "Cup", "Sign up")
    assert f"1. {name}" in (await organiser.manage("Cup", "List", "CSV")).text
    data = organiser.user.chat.last.document.data
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines(), delimiter=";"))
    assert rows[1] == ["1", cell, "t.me/nick", "on the list"]


async def test_a_series_moves_from_the_slot_of_a_date_that_was_moved_alone(
    stage, organiser, player, visit
):
    await organiser.add("каждую субботу в 12 Cup")
    await organiser.manage("13.03", ("Move", "в воскресенье в 15:00"), "Sun 14.03", "Save")
    await organiser.manage("14.03", "The series", ("Move", "13.03 13:00"), "Save")
    await organiser.manage("27.03", ("Move", "в 15:00"), "Save")
    assert [label[:15] for label in await dates(visit, player)][:4] == [
        "Sat 06.03 12:00", "Sat 13.03 13:00", "Sat 20.03 13:00", "Sat 27.03 15:00",
    ]  # fmt: skip


async def test_entrants_hear_of_a_new_fee_and_of_a_cancellation_undone(
    stage, organiser, player, visit
):
    await organiser.add("сб 12:00 Cup")
    await organiser.add("сб 12:00 Cup")
    assert len(await dates(visit, player)) == 1
    await visit(player, "/schedule", "Cup", "Sign up")
    await organiser.manage("Cup", "Edit", ("Fee", "1500"), "Save")
    assert "Fee: 1500" in player.chat.last.text
    await organiser.manage("Cup", "Cancel", "Confirm", "Manage", "Undo")
    assert "after all" in player.chat.last.text


async def test_the_guided_form_reads_a_dotted_time_and_a_weekly_date(
    stage, organiser, player, visit
):
    for text in ("/event", "Cup", "6 марта", "12.10"):
        await stage.say(organiser.user, text)
    await stage.tap(organiser.user, "Finish")
    assert "6 March 2027, 12:10" in organiser.user.chat.last.text
    for text in ("/event", "Лига", "по вторникам и четвергам в 18:00"):
        await stage.say(organiser.user, text)
    for label in ("Finish", "Save"):
        await stage.tap(organiser.user, label)
    assert [label[:9] for label in await dates(visit, player)][:3] == [
        "Tue 02.03",
        "Thu 04.03",
        "Tue 09.03",
    ]


async def test_an_event_of_several_days_says_so_and_stays_listed(stage, organiser, player, visit):
    card = await organiser.add("Кубок с 2 по 4 марта, регистрация в 11:30, начало в 12:00")
    assert "2 March 2027, 12:00 — Thursday, 4 March\nРегистрация в 11:30" in card.text
    await stage.wait(2 * 86_400)
    assert await dates(visit, player) == ["Tue 02.03–04.03 12:00 · Кубок"]
    await stage.wait(2 * 86_400)
    assert await dates(visit, player) == []
