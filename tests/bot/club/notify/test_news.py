"""The test's clock starts on Monday 1 March 2027, at noon in Moscow."""

import pytest

from tests.bot.club.schedule import dates
from tests.stage import find, texts

WEEK = 7 * 86_400


@pytest.fixture
async def group(stage, organiser, player):
    group = stage.telegram.group("Club", [player], admins=[player])
    await stage.say(player, "/subscribe@nardy_bot", group)
    return group


async def test_a_series_new_time_and_address_are_told_once(stage, organiser, player, visit):
    await organiser.add("каждую субботу в 12 Cup")
    await visit(player, "/reminders", "All")
    await organiser.manage("06.03", "The series", ("Move", "13:00"), ("Venue", "Hall"), "Save")
    assert player.chat.last.text == (
        "🔄 Moved to another time: Cup\n8 dates, from 06.03 to 24.04\n"
        "🗓 Sat 12:00 → Sat 13:00\nVenue: — → Hall"
    )
    await stage.tap(player, "Schedule")
    assert "8 dates" in texts(player)


async def test_a_cancelled_series_comes_back_whole_and_goes_on(stage, organiser, player, visit):
    await organiser.add("каждую субботу в 12 Cup")
    assert "🔁 Every week" in (await visit(player, "/schedule", "Cup")).text
    await organiser.manage("13.03", "Cancel", "Confirm")
    await organiser.manage("06.03", "The series", "Cancel", "Confirm")
    await organiser.manage("20.03", "The series", "Undo")
    assert [label[0] for label in await dates(visit, player)] == [*"S❌SSSSSS"]
    await stage.wait(9 * WEEK)
    assert len(set(await dates(visit, player))) == 8


async def test_a_letter_says_who_cannot_be_reached_and_who_was(
    stage, organiser, player, group, visit
):
    await organiser.add("сб 12:00 Cup")
    stranger, blocker = stage.telegram.user("Stranger"), stage.telegram.user("Blocker")
    await stage.tap(stranger, "Sign up", group.last)
    for user in (player, blocker):
        await visit(user, "/schedule", "Cup", "Sign up")
    preview = await organiser.manage("Cup", ("Write", "Bring tea"))
    assert "Recipients: 2." in preview.text and preview.text.endswith("blocked it: Stranger")
    blocker.chat.bot_status = "kicked"
    await stage.tap(organiser.user, "Send")
    assert organiser.user.chat.last.text.endswith(
        "1 of 3.\n✅ Player\nNot reached: Stranger, Blocker"
    )
    await stage.tap(player, "Details")
    assert "Bring tea" in texts(player) and find(player.chat.last, "Withdraw")


async def test_the_groups_announcement_keeps_its_places_current(
    stage, organiser, player, group, visit
):
    await organiser.add("сб 12:00 Cup", ("Places", "2"))
    post = group.last
    assert "Places left: 2 of 2" in post.text
    await stage.tap(player, "Sign up", post)
    assert "Places left: 1 of 2" in post.text
    await organiser.manage("Cup", "Edit", ("Places", "1"), ("Fee", "300"), "Save")
    assert "No places left" in post.text and "Fee: 300" in post.text
    await organiser.manage("Cup", "Cancel", "Confirm")
    assert post.text.startswith("❌") and not find(post, "Sign up")


async def test_who_signs_up_in_the_group_is_reminded_once_they_open_the_bot(
    stage, organiser, group
):
    await organiser.add("сб 12:00 Cup")
    stranger = stage.telegram.user("Stranger")
    link = (await stage.tap(stranger, "Sign up", group.last)).url
    await stage.wait(4.5 * 86_400)
    stranger.open_link(link)
    await stage.wait(86_400)
    assert "Starting soon" in stranger.chat.last.text
