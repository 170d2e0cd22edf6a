import pytest

from tests.stage import find, labels, texts

CLASS = "завтра в 18:00 Занятие для начинающих"


async def share_number(stage, user, owner=None):
    user.send_contact("79000000001", owner)
    await stage.settle()
    return user.chat.last.text


async def test_a_class_is_booked_in_three_taps_and_brings_a_reminder_with_the_address(
    stage, organiser, player, visit
):
    await organiser.add(CLASS, "Гагарина")
    screen = await visit(player, "/start", "first lesson", "Занятие", "For a child")
    assert "You are booked" in screen.text
    told = organiser.user.chat.last.text
    assert all(word in told for word in ("First lesson", "Player", "For a child", "начинающих"))
    assert "First lessons: 1 — Player" in (await visit(organiser.user, "/week")).text
    await stage.wait(36 * 3600)
    assert "Starting soon" in player.chat.last.text and "Гагарина" in player.chat.last.text


async def test_a_second_tap_on_a_booking_tells_the_organiser_nothing(
    stage, organiser, player, visit
):
    screen = await visit(player, "/lesson", "New group")
    button = find(screen, "For me")
    for _ in range(2):
        player.press(screen, button)
        await stage.settle()
    assert texts(organiser.user).count("First lesson") == 1
    await stage.tap(player, "Cancel my booking")
    assert "cancelled" in organiser.user.chat.last.text
    assert "Nobody" in (await visit(organiser.user, "/week", "Who is waiting")).text


async def test_someone_who_waits_for_a_group_is_put_in_a_class(organiser, player, visit):
    assert "request is in" in (await visit(player, "/lesson", "New group", "For me")).text
    await organiser.add(CLASS, "Возрождения")
    await visit(organiser.user, "/week", "Who is waiting", "Player", "Put in", "Занятие")
    assert "has booked" in player.chat.last.text and "Возрождения" in player.chat.last.text


async def test_a_number_is_kept_only_once_its_owner_knows_who_sees_it(stage, organiser, player):
    assert "someone else's" in await share_number(stage, player, organiser.user)
    assert "Only the club's organisers will see it" in await share_number(stage, player)
    assert player.chat.reply_keyboard and "7900" not in texts(organiser.user)
    assert "Thank you" in await share_number(stage, player)
    assert "+79000000001" in organiser.user.chat.last.text and not player.chat.reply_keyboard


async def test_only_an_organiser_can_open_a_number_and_forgetting_erases_it(
    stage, organiser, player, visit
):
    await visit(player, "/lesson", "New group", "For me", "phone")
    await share_number(stage, player)
    notice, stranger = organiser.user.chat.last, stage.telegram.user("Stranger")
    press = stranger.press(await stage.say(stranger, "/start"), find(notice, "Details"))
    await stage.settle()
    assert "Only the club's organisers" in press.text and "7900" not in texts(stranger)
    await visit(player, "/forget", "Confirm")
    assert "erased" in (await stage.tap(organiser.user, "Details", notice)).text
    assert not await stage.redis.keys("enquiry:*")


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("хочу записаться на первое бесплатное занятие", "Выберите занятие"),
        ("хочу записать ребёнка", "Выберите занятие"),
        ("кому написать?", "Написать организатору"),
        ("телефон", "Написать организатору"),
        ("когда вы собираетесь?", "Гагарина"),
        ("позвоните мне", "только организаторы"),
    ],
)
async def test_plain_words_lead_to_the_right_place(stage, organiser, words, answer):
    newcomer = stage.telegram.user("Новичок", language_code="ru")
    assert answer in (await stage.say(newcomer, words)).text
    assert ("позвоните мне" in texts(organiser.user)) == (words == "позвоните мне")


async def test_a_weekly_class_is_announced_as_one_and_takes_one_row(
    stage, organiser, player, visit
):
    group = stage.telegram.group("Club", [organiser.user], admins=[organiser.user])
    await stage.say(organiser.user, "/subscribe@nardy_bot", group)
    await organiser.add("каждый вторник в 18:00 Занятие для начинающих", "Гагарина")
    assert "New class" in group.last.text
    assert sum("🎓" in label for label in labels(await visit(player, "/schedule"))) == 1
