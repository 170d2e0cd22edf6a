"""Several people booked by one parent. Today is Monday 1 March 2027, noon in Moscow."""

import pytest

from tests.stage import find, labels, texts


@pytest.fixture
async def lesson(organiser):
    return await organiser.add("03.03 11:00 Урок", "Гагарина", ("Fee", "500 ₽"), ("Places", "3"))


async def test_a_free_lesson_has_no_fee_anywhere_unless_someone_pays(
    stage, organiser, player, visit, lesson
):
    await visit(player, "/lesson", "Урок", "For a child")
    await organiser.manage("Урок", "Edit", ("Fee", "600"), "Save")
    await stage.wait(86_400)
    assert "Tomorrow" in player.chat.last.text and "free of charge" in player.chat.last.text
    card = await visit(player, "/schedule", "Урок", "Add to calendar")
    assert "₽" not in texts(player) + player.chat.last.document.data.decode()
    player.press_data(card, find(card, "Withdraw").data.replace("leave", "join"))
    await stage.settle()
    assert "Fee: 600 ₽" in card.text and "Signed up: 2 / 3" in card.text


async def test_each_of_a_family_has_a_place_and_is_cancelled_alone(
    stage, organiser, player, visit, lesson
):
    more = "someone else"
    screen = await visit(
        player, "/lesson", "Урок", "For a child", more, "another child", more, "For me"
    )
    await stage.tap(player, more)
    assert "no place for one more" in (await stage.tap(player, "another adult", screen)).text
    week = (await visit(organiser.user, "/week")).text
    assert "Signed up: 3 / 3" in week and "First lessons: 3" in week
    await organiser.manage("Урок", "List", "CSV")
    assert organiser.user.chat.last.document.data.decode().count("Player") == 3
    other = stage.telegram.user("Other")
    await visit(other, "/schedule", "Урок", "waiting list")
    left = await visit(player, "/lesson", "Cancel the child's")
    assert "For child 2" in left.text and "For a child" not in left.text
    assert "place has come free" in other.chat.last.text


async def test_an_old_screen_does_not_replace_a_booking_and_a_move_is_asked_for(
    stage, organiser, player, visit, lesson
):
    await organiser.add("10.03 11:00 Занятие", "Возрожд")
    old = await visit(player, "/lesson", "Занятие")
    await visit(player, "/lesson", "Урок", "For a child")
    await stage.tap(player, "For a child", old)
    assert "For a child · Wed 03.03" in old.text and find(old, "another child")
    await stage.tap(player, "Move the child here", old)
    assert "booking is moved" in organiser.user.chat.last.text
    assert "Signed up: 0" in (await visit(player, "/schedule", "Урок")).text


async def test_a_family_waits_until_there_are_places_for_all(
    stage, organiser, player, visit, lesson
):
    first = stage.telegram.user("First")
    more = "someone else"
    await visit(first, "/lesson", "Урок", "For a child", more, "another child", more, "For me")
    await visit(player, "/schedule", "Урок", "first lesson", "For a child", more, "For me")
    await visit(first, "/lesson", "Cancel my")
    assert "come free" not in texts(player)
    await visit(first, "/lesson", "Cancel the child's")
    assert "come free" in player.chat.last.text


async def test_a_booking_follows_its_date_through_a_cancellation(
    stage, organiser, player, visit, lesson
):
    await visit(player, "/lesson", "Урок", "For me")
    await organiser.manage("Урок", "Cancel", "Confirm")
    assert find(player.chat.last, "Pick another class")
    assert "72/1А · cancelled" in (await visit(player, "/lesson")).text
    await organiser.manage("Урок", "Undo the cancellation")
    screen = await visit(player, "/lesson")
    assert screen.text.endswith("Wed 03.03 11:00 · Урок · ул. Гагарина, 72/1А")
    await stage.tap(player, "Cancel my booking", screen)
    await stage.wait(2 * 86_400)
    assert "🔔" not in texts(player) and "Signed up: 0" in (await organiser.manage("Урок")).text


async def test_the_pupils_of_a_cancelled_class_are_put_in_another(organiser, player, visit, lesson):
    await visit(player, "/lesson", "Урок", "For a child")
    await organiser.manage("Урок", "Cancel", "Confirm")
    await organiser.add("10.03 11:00 Занятие", "Возрожд")
    await visit(organiser.user, "/week", "Who is waiting", "Player", "Put in", "Занятие")
    assert "For a child" in player.chat.last.text and "Возрождения" in player.chat.last.text
    assert "Signed up: 0" in (await organiser.manage("Урок", "Undo the cancellation")).text


async def test_a_class_with_pupils_stays_a_class(stage, organiser, player, visit, lesson):
    await visit(player, "/lesson", "Урок", "For a child")
    await organiser.manage("Урок", "Edit", "Kind", "Tournament")
    assert "must stay a class" in (await stage.tap(organiser.user, "Save")).text


async def test_every_class_is_offered_by_name_with_its_address(organiser, player, visit):
    await organiser.add("по вторникам и четвергам в 18:00 Занятие для взрослых", "Гагарина")
    await organiser.add("27.03 11:00 Урок для детей", "Возрожд")
    screen = await visit(player, "/lesson")
    assert labels(screen)[4] == "5. Sat 27.03 11:00 · Урок для детей"
    assert "Урок для детей\n📍 ул. Возрождения, 8" in screen.text


async def test_an_old_button_cancels_no_later_booking_and_a_place_is_not_given_up_for_a_queue(
    stage, organiser, player, visit, lesson
):
    await organiser.add("10.03 11:00 Занятие", "Возрожд", ("Places", "1"))
    await visit(stage.telegram.user("Other"), "/lesson", "Занятие", "For me")
    old = await visit(player, "/lesson", "New group", "For a child")
    await visit(player, "/lesson", "Урок", "Move the child")
    assert "already cancelled or moved" in (await stage.tap(player, "Cancel the", old)).text
    await visit(player, "/schedule", "Занятие", "first lesson")
    assert "stays where it is" in (await stage.tap(player, "Move the child")).text
    assert "For a child · Wed 03.03" in (await visit(player, "/lesson")).text


async def test_a_child_who_has_been_is_booked_again_at_the_fee_and_a_sibling_is_free(
    stage, organiser, player, visit, lesson
):
    await organiser.add("10.03 11:00 Занятие", "Возрожд", ("Fee", "700 ₽"))
    await visit(player, "/lesson", "Урок", "For a child")
    await stage.wait(3 * 86_400)
    screen = await visit(player, "/lesson", "Занятие", "For a child")
    assert "700 ₽" in screen.text and "free" not in screen.text
    assert "Another lesson, not the first" in organiser.user.chat.last.text
    for label in ("someone else", "another child"):
        await stage.tap(player, label, screen)
    assert "700 ₽\n🧒 For a child\n🎓 First lesson, free of charge\n🧒 For child 2" in screen.text
    assert "First lessons: 1 " in (await visit(organiser.user, "/week")).text


async def test_whoever_signed_up_in_the_ordinary_way_is_listed_and_has_been_to_a_class(
    stage, organiser, player, visit, lesson
):
    await organiser.add("10.03 11:00 Занятие", "Возрожд", ("Fee", "700 ₽"))
    await visit(player, "/schedule", "Урок", "Sign up", "first lesson", "For a child")
    listed = (await organiser.manage("Урок", "List")).text
    assert "For an adult\n    🎓 First lesson, free of charge\n    🧒 For a child" in listed
    await stage.wait(3 * 86_400)
    screen = await visit(player, "/lesson", "Занятие", "For me")
    assert "700 ₽" in screen.text and "free" not in screen.text


@pytest.mark.parametrize("choice", ["Урок", "New group"])
async def test_a_wait_for_a_class_outlasts_a_question_and_its_end_is_told(
    stage, organiser, player, visit, lesson, choice
):
    await visit(player, "/lesson", choice, "For a child")
    await stage.say(player, "Is there parking?")
    await organiser.manage("Урок", "Cancel", "Confirm")
    card = await visit(organiser.user, "/week", "Who is waiting", "Player", "Dealt with")
    assert "For a child" in card.text and "parking" not in card.text
    await stage.tap(organiser.user, "Close the request", card)
    confirm = find(card, "Confirm").data
    for _ in range(2):
        organiser.user.press_data(card, confirm)
        await stage.settle()
    assert texts(player).count("closed your request") == 1
    assert "You have booked" not in (await visit(player, "/lesson")).text


async def test_a_reply_to_the_news_of_a_cancelled_class_reaches_the_organiser(
    stage, organiser, player, visit, lesson
):
    await visit(player, "/lesson", "Урок", "For a child", "Menu")
    await organiser.manage("Урок", "Cancel", "Confirm")
    await stage.say(player, "Why is that?", reply_to=player.chat.last)
    assert "Why is that?" in organiser.user.chat.last.text
