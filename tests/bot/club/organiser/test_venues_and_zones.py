"""Changes to the club that reach its schedule. Today is Monday 1 March 2027, noon in Moscow."""

import pytest

from bot.club import events
from bot.club.prices import with_currency
from tests.bot.club.schedule import dates
from tests.command import EXAMPLE_CLUB
from tests.stage import find, labels, texts

WEEKLY = "каждую субботу в 11:00 Урок для детей"
DAY = 86_400


async def move_venue(organiser, visit, old, new):
    await visit(organiser.user, "/setup", "Venues", old, "Address")
    return await visit(organiser.user, new)


async def restart_with(stage, tmp_path, old, new):
    file = tmp_path / "club.toml"
    file.write_text((file if file.exists() else EXAMPLE_CLUB).read_text().replace(old, new))
    await stage.stop()
    await stage.start(club=file)


async def test_a_venues_new_address_reaches_its_classes_and_drops_the_old_point(
    stage, organiser, player, visit, group
):
    await visit(organiser.user, "/setup", "Venues", "Гагарина", "Map point")
    await visit(organiser.user, "43.6, 39.7", "Save")
    await organiser.add(WEEKLY, "Гагарина")
    await visit(player, "/lesson", "06.03", "For a child")
    asked = await move_venue(organiser, visit, "Гагарина", "ул. Морская, 5")
    assert "point was for the old address" in asked.text
    await stage.tap(organiser.user, "Back")
    assert "go to the new address: 8" in asked.text and "Морская" not in texts(player)
    await stage.tap(organiser.user, "Save")
    assert texts(player).count("venue has changed") == 1 == texts(group).count("venue has changed")
    assert "Морская" in player.chat.last.text and "Гагарина" not in group.messages[2].text
    assert "on the map" not in (await visit(player, "/club")).text
    await stage.wait(4 * DAY + 60)
    assert "Tomorrow" in player.chat.last.text and "Морская" in player.chat.last.text
    await stage.wait(14 * DAY)
    assert "Морская" in (await visit(player, "/schedule", "Урок", "Other dates", "08.05")).text


async def test_what_took_place_keeps_its_address_and_a_respelling_tells_nobody(
    stage, organiser, player, visit
):
    await organiser.add("завтра в 11:00 Урок", "Гагарина")
    await organiser.add("20.03 11:00 Занятие", "Гагарина")
    past = await visit(player, "/schedule", "Урок")
    await visit(player, "/schedule", "Занятие", "Sign up")
    await move_venue(organiser, visit, "Гагарина", "улица Гагарина 72/1а")
    await stage.tap(organiser.user, "Save")
    assert "changed" not in texts(player)
    await stage.wait(2 * DAY)
    await move_venue(organiser, visit, "Гагарина", "ул. Морская, 5")
    await stage.tap(organiser.user, "Save")
    player.press_data(past, find(past, "Sign up").data.replace("join", "open"))
    await stage.settle()
    assert "Гагарина" in past.text and "Морская" in player.chat.last.text


async def test_a_removed_venue_keeps_its_dates_and_has_them_again_when_added_back(
    stage, organiser, player, visit
):
    await organiser.add("20.03 11:00 Урок", "Гагарина")
    preview = await visit(organiser.user, "/setup", "Venues", "Гагарина", "Remove")
    assert "stay at the removed venue: 1" in preview.text
    await stage.tap(organiser.user, "Save")
    assert "Гагарина" in (await visit(player, "/schedule", "Урок")).text
    await visit(organiser.user, "/setup", "Venues", "Add")
    await visit(organiser.user, "ул. Гагарина, 72/1А", "Save")
    await move_venue(organiser, visit, "Гагарина", "ул. Морская, 5")
    await stage.tap(organiser.user, "Save")
    assert "Морская" in (await visit(player, "/schedule", "Урок")).text


async def test_the_club_file_moves_a_venue_again_and_again(
    stage, organiser, player, visit, tmp_path
):
    await organiser.add("20.03 11:00 Урок", "Гагарина")
    await visit(player, "/schedule", "Урок", "Sign up")
    for old, new in [("Гагарина", "Морская"), ("Морская", "Горная")]:
        await restart_with(stage, tmp_path, old, new)
        assert f"{old}, 72/1А → ул. {new}" in player.chat.last.text
    assert texts(player).count("venue has changed") == 2


async def test_a_class_must_have_a_venue_where_there_are_two_and_has_the_only_one(
    stage, organiser, visit
):
    asked = await visit(organiser.user, "/event 23.03 11:00 Урок для детей")
    assert labels(asked) == ["ул. Гагарина, 72/1А", "ул. Возрождения, 8", "Discard"]
    await visit(organiser.user, "/setup", "Venues", "Гагарина", "Remove", "Save")
    assert "Возрождения" in (await organiser.add("23.03 11:00 Урок для детей")).text
    assert "Возрождения" in (await organiser.add("24.03 20:00 Арена")).text
    await organiser.manage("Арена", "Run the", "Online", "Done")
    assert "📍 Online" in (await visit(organiser.user, "/schedule", "Арена")).text


@pytest.mark.parametrize(
    ("answer", "shown", "in_group"), [("Keep the clock", "18:00", 0), ("Shift", "20:00", 1)]
)
async def test_another_time_zone_asks_what_is_meant_and_entrants_are_told(
    stage, organiser, player, visit, group, answer, shown, in_group
):
    await organiser.add("каждую субботу в 18:00 Кубок")
    await visit(player, "/schedule", "06.03", "Sign up")
    asked = await visit(organiser.user, "/setup", "Time zone", "14:0", "Save")
    assert [each for each in labels(asked) if ":00" in each] == [
        "Keep the clock times: 18:00",
        "Shift them: 18:00 becomes 20:00",
    ]
    await stage.tap(organiser.user, answer)
    assert texts(player).count("time zone has changed") == 1 and shown in player.chat.last.text
    assert texts(group).count("time zone has changed") == in_group
    assert shown in group.messages[2].text
    await stage.wait(21 * DAY)
    assert {label.split()[2] for label in await dates(visit, player)} == {shown}


async def test_the_club_files_time_zone_keeps_the_clock_times(stage, organiser, visit, tmp_path):
    await organiser.add("06.03 18:00 Кубок")
    await restart_with(stage, tmp_path, "Europe/Moscow", "Asia/Omsk")
    [cup] = await stage.app.store.transact(events.upcoming)
    assert f"{cup.details.start:%H:%M %Z}" == "12:00 UTC"


@pytest.mark.parametrize(
    ("old", "typed", "new"),
    [
        ("500 руб.", "600", "600 руб."),
        ("от 1 500 ₽ за 2 часа", "1800", "от 1800 ₽ за 2 часа"),
        ("500р", "600", "600р"),
        ("$5", "7", "$7"),
        ("500 ₽, детям 300 ₽", "600", "600 ₽"),
        ("бесплатно", "600", "600"),
        ("500 руб.", "10 €", "10 €"),
    ],
)
def test_a_bare_number_keeps_the_currency(old, typed, new):
    assert with_currency(old, typed) == new


async def test_a_price_and_a_fee_keep_their_currency(organiser, visit):
    await visit(organiser.user, "/setup", "Prices", "Single lesson")
    assert "Single lesson — 600 ₽" in (await visit(organiser.user, "600", "Save")).text
    await organiser.add("06.03 18:00 Кубок", ("Fee", "500 руб."))
    assert "Fee: 600 руб." in (await organiser.manage("Кубок", "Edit", ("Fee", "600"))).text


async def test_a_file_that_moves_one_venue_and_adds_another_is_followed_and_a_removal_is_told(
    stage, organiser, player, visit, tmp_path
):
    await organiser.add("20.03 11:00 Урок", "Возрожд")
    await visit(player, "/lesson", "New group", "For me")
    added = 'address = "ул. Морская, 8"\n[[venues]]\naddress = "ул. Горная, 1"'
    await restart_with(stage, tmp_path, 'address = "ул. Возрождения, 8"', added)
    assert "new address: ул. Морская, 8" in player.chat.last.text
    assert "Морская" in (await visit(player, "/schedule", "Урок")).text
    await restart_with(stage, tmp_path, added, 'address = "ул. Горная, 1"')
    assert "stay at the removed venue: 1" in organiser.user.chat.last.text
    assert "will not meet at that address" in player.chat.last.text
    assert (await visit(player, "/lesson")).text.endswith("waiting for a group")


async def test_drafts_that_another_organisers_changes_have_overtaken(stage, organiser, visit):
    second = stage.telegram.user("Second")
    await stage.stop()
    await stage.start(admins={organiser.user.id, second.id})
    await visit(second, "/setup", "Venues", "Гагарина", "Map point")
    club = await visit(second, "43.6, 39.7")
    event = await visit(second, "/event 06.03 12:00 Кубок")
    await move_venue(organiser, visit, "Гагарина", "ул. Морская, 5")
    await organiser._fill_in("Time zone", "14:0", "Save")
    for screen in (club, event):
        await stage.tap(second, "Save", screen)
    assert "Морская" in club.text and "on the map" not in club.text and "12:00" in event.text


async def test_going_online_is_told_once_and_only_if_it_stands(stage, organiser, player, visit):
    await organiser.add("каждую субботу в 18:00 Кубок", "Venue", "Гагарина")
    for day in ("06.03", "13.03"):
        await visit(player, "/schedule", day, "Sign up")
    await organiser.manage("06.03", "Run the", "Online", "This date only", "Done")
    await stage.wait(180)
    [told] = [each.text for each in player.chat.messages if "changed" in each.text]
    assert "6 March" in told and "72/1А → Online" in told
    assert "Гагарина" in (await visit(player, "/schedule", "13.03")).text


async def test_a_new_row_with_a_venues_former_address_goes_to_that_venue(
    stage, organiser, visit, quick_reader
):
    await move_venue(organiser, visit, "Гагарина", "ул. Морская, 5")
    await stage.tap(organiser.user, "Save")
    preview = await organiser.load("a.csv", "Название;Дата;Адрес\nКубок;6.3.2027;Гагарина 72/1а")
    assert "📍 ул. Морская, 5 · the file has its former address" in preview
