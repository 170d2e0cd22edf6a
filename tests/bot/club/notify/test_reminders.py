"""The test's clock starts on Monday 1 March 2027, at noon in Moscow."""

import asyncio
from contextlib import suppress
from zoneinfo import ZoneInfo

import pytest

from bot.app import App
from tests.stage import board, find, texts

HOUR, DAY = 3600, 86_400


def reminders(chat, zone="Europe/Moscow"):
    return [
        f"{message.date.astimezone(ZoneInfo(zone)):%a %H:%M}"
        for message in getattr(chat, "chat", chat).messages
        if message.text.startswith("🔔")
    ]


@pytest.fixture
async def fan(player, organiser, visit):
    await visit(player, "/reminders", "All")
    return player


async def test_by_default_a_day_and_two_hours_before_for_subscribers_and_entrants(
    stage, organiser, fan, visit
):
    await organiser.add("сб 12:00 Cup")
    entrant, quiet, off = map(stage.telegram.user, ("Entrant", "Quiet", "Off"))
    await visit(entrant, "/schedule", "Cup", "Sign up")
    await visit(quiet, "/schedule", "Cup", "Sign up", "Do not remind")
    await visit(off, "/reminders", "No reminders")
    assert find(await visit(off, "/schedule", "Cup", "Sign up"), "Remind me")
    await stage.wait(7 * DAY)
    assert reminders(fan) == reminders(entrant) == ["Fri 12:00", "Sat 10:00"]
    assert reminders(quiet) == reminders(off) == []
    assert "Tomorrow" in fan.chat.messages[-2].text and "2 hours" in fan.chat.last.text


async def test_each_scope_hears_of_its_own_tournaments(stage, organiser, visit):
    await organiser.add("ср 12:00 Long cup")
    await organiser.add("сб 12:00 Sprint cup")
    long, mine = stage.telegram.user("Long"), stage.telegram.user("Mine")
    await visit(long, "/reminders", "Long", "✓ 2 hours", "30 min")
    await visit(mine, "/schedule", "Sprint cup", "Sign up")
    await stage.wait(7 * DAY)
    assert reminders(long) == ["Tue 12:00", "Wed 11:30"]
    assert reminders(mine) == ["Fri 12:00", "Sat 10:00"]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("сб 09:00", ["Fri 09:00", "Sat 08:00"]),
        ("сб 07:30", ["Fri 08:00", "Sat 05:30"]),
        ("сб 23:00", ["Sat 08:00", "Sat 21:00"]),
        ("завтра 11:00", ["Mon 12:00", "Tue 09:00"]),
    ],
)
async def test_the_night_is_avoided_unless_that_is_too_late(stage, organiser, fan, start, expected):
    await organiser.add(f"{start} Cup")
    await stage.wait(7 * DAY)
    assert reminders(fan) == expected and not fan.chat.last.silent


async def test_hours_and_nights_are_the_players_own(stage, organiser, fan, visit):
    await organiser.add("сб 16:00 Cup")
    assert "Reminders" in (await visit(fan, "/reminders", "Your time", "19:0")).text
    await stage.wait(7 * DAY)
    assert reminders(fan, "Asia/Vladivostok") == ["Sat 08:00", "Sat 21:00"]
    assert "23:00 (16:00 at the club)" in fan.chat.last.text


async def test_one_tap_stops_them(stage, organiser, fan):
    await organiser.add("ср 12:00 Cup")
    await stage.wait(DAY + HOUR)
    assert "are off" in (await stage.tap(fan, "Stop reminders")).text
    await stage.wait(7 * DAY)
    assert reminders(fan) == ["Tue 12:00"]


async def test_a_move_is_told_once_and_only_the_new_times_fire(stage, organiser, fan, visit):
    await organiser.add("ср 12:00 Cup")
    await visit(fan, "/schedule", "Cup", "Sign up")
    await organiser.manage("Cup", ("Move", "пт 15:00"), "Save")
    assert texts(fan).count("Moved") == 1 and "was to be on Wednesday" in fan.chat.last.text
    await stage.wait(7 * DAY)
    assert reminders(fan) == ["Thu 15:00", "Fri 13:00"]


async def test_a_cancelled_series_is_one_message_and_no_reminders(stage, organiser, fan):
    await organiser.add("ср 12:00 Cup", "Repeat", "Every week")
    heard = len(fan.chat.messages)
    await organiser.manage("Cup", "The series", "Cancel", "Confirm")
    await stage.wait(70 * DAY)
    assert len(fan.chat.messages) == heard + 1 and "Cancelled" in fan.chat.last.text


async def test_a_reminder_still_queued_when_its_event_is_cancelled_is_not_sent(
    stage, organiser, fan
):
    await organiser.add("ср 12:00 Cup")
    stage.telegram.fail("sendMessage", 429, chat_id=fan.id, retry_after=600)
    await stage.wait(DAY + 60)
    screen = organiser.user.chat.last
    for label in ("Manage", "Cancel", "Confirm"):
        organiser.user.press(screen, find(screen, label))
        await stage.wait(2)
    await stage.wait(DAY)
    assert reminders(fan) == [] and "Cancelled" in fan.chat.last.text


@pytest.mark.parametrize(
    ("down", "expected", "words"),
    [
        (DAY + 5 * HOUR, ["Tue 17:00", "Wed 10:00"], "Tomorrow"),
        (DAY + 14 * HOUR, ["Wed 08:00", "Wed 10:00"], "4 hours"),
        (2 * DAY - 2400, ["Wed 11:20"], "40 min"),
        (2 * DAY + 60, [], ""),
    ],
)
async def test_after_downtime_only_the_newest_useful_one_goes_out(
    stage, organiser, fan, down, expected, words
):
    await organiser.add("ср 12:00 Cup")
    await stage.stop()
    stage.time.advance(down)
    await stage.start()
    await stage.wait(3 * DAY)
    assert reminders(fan) == expected and words in texts(fan)


@pytest.mark.parametrize("told", [True, False])
async def test_someone_who_blocked_the_bot_is_dropped_quietly(stage, organiser, fan, told):
    await organiser.add("ср 12:00 Cup")
    if told:
        fan.block()
    fan.chat.bot_status = "kicked"
    await stage.wait(7 * DAY)
    assert sum(call.status == 403 for call in stage.telegram.calls if call.chat_id == fan.id) == (
        not told
    )
    assert not await stage.redis.exists("club:subscribers")


async def test_a_broadcast_survives_a_crash_and_two_workers_and_yields_to_a_match(stage, organiser):
    fans = [stage.telegram.user(f"Fan {n}") for n in range(130)]
    for fan in fans:
        fan.press_data(fan.send("hello"), "rem:all::1")
    await stage.settle()
    await organiser.add("ср 12:00 Cup")
    await stage.wait_until(stage.time.now().replace(day=2, minute=0, second=0), -5)
    mover, other = await stage.begin()
    while sum(map(bool, map(reminders, fans))) < 30:
        await stage.wait(0.5)
    mover.press(board(mover), find(board(mover), "→"))
    await stage.wait(0.1)
    assert "👉" in board(other).text and not all(map(reminders, fans))
    await stage.stop()
    await stage.start_unsettled()
    second = App(stage.app.settings, stage.redis, stage.time)
    helping = asyncio.create_task(second.run())
    while not all(map(reminders, fans)):
        stage.time.advance(0.2)
        await asyncio.sleep(0.02)
    helping.cancel()
    with suppress(asyncio.CancelledError):
        await helping
    await stage.wait(HOUR)
    assert {len(reminders(fan)) for fan in fans} == {1}


async def step_clock_noticed(stage, someone, seconds):
    stage.step_clock(seconds)
    someone.send("/id")  # the step is noticed when a poll returns
    await stage.wait(30)


@pytest.mark.parametrize("seconds", [-45, -3 * HOUR, 3 * HOUR])
async def test_a_clock_set_wrong_during_a_broadcast_loses_no_reminder(stage, organiser, seconds):
    fans = [stage.telegram.user(f"Fan {n}") for n in range(130)]
    for fan in fans:
        fan.press_data(fan.send("hello"), "rem:all::1")
    await stage.settle()
    await organiser.add("ср 12:00 Cup")
    await stage.wait_until(stage.time.now().replace(day=3, minute=0, second=0), -2 * HOUR - 5)
    while all(len(reminders(fan)) == 1 for fan in fans):
        await stage.wait(0.5)
    assert {len(reminders(fan)) for fan in fans} == {1, 2}
    await step_clock_noticed(stage, fans[0], seconds)
    # A clock set back delays none. One set past the start holds them until it is corrected.
    assert {len(reminders(fan)) for fan in fans} == ({2} if seconds < 0 else {1, 2})
    await step_clock_noticed(stage, fans[0], -seconds)
    await stage.wait(HOUR)
    assert {len(reminders(fan)) for fan in fans} == {2}


@pytest.mark.parametrize("wrong_for", [0, 1.5 * HOUR], ids=["briefly", "past the start"])
async def test_a_reminder_sent_early_by_a_wrong_clock_repeats_nothing(
    stage, organiser, fan, wrong_for
):
    await organiser.add("ср 12:00 Cup")
    await stage.wait(DAY + 20 * HOUR)
    await step_clock_noticed(stage, fan, 3 * HOUR)
    await stage.wait(wrong_for)
    await organiser.add("вс 12:00 Another")  # the schedule is gone through by the wrong clock
    await step_clock_noticed(stage, fan, -3 * HOUR)
    await stage.wait(DAY)
    assert reminders(fan) == ["Tue 12:00", "Wed 08:00"]


async def test_an_admin_subscribes_a_topic_and_anyone_signs_up_from_it(stage, organiser, player):
    admin = stage.telegram.user("Admin")
    forum = stage.telegram.group("Club", [admin, player], admins=[admin], forum=True)
    topic = forum.add_topic("News")
    assert "Only an admin" in (await stage.say(player, "/subscribe@nardy_bot", forum)).text
    await stage.say(admin, "/subscribe@nardy_bot", forum, thread_id=topic)
    await organiser.add("ср 12:00 Cup")
    assert "New tournament" in forum.last.text and forum.last.thread_id == topic
    player.open_link((await stage.tap(player, "Sign up", forum.last)).url)
    await stage.wait(DAY + HOUR)
    assert "are signed up" in player.chat.last.text and reminders(forum) == ["Tue 12:00"]
    assert "Only an admin" in (await stage.tap(player, "Stop", forum.last)).text
    await stage.tap(admin, "Stop", forum.last)
    await stage.wait(DAY)
    assert reminders(forum) == ["Tue 12:00"]


async def test_a_subscription_outlives_an_upgrade_and_a_spell_of_silence(stage, organiser, player):
    group = stage.telegram.group("Club", [player], admins=[player], supergroup=False)
    await stage.say(player, "/subscribe@nardy_bot", group, anonymous=True)
    group.texts_allowed = False
    await organiser.add("ср 12:00 Cup")
    group.texts_allowed = True
    supergroup = group.migrate()
    await stage.wait(7 * DAY)
    assert reminders(supergroup) == ["Tue 12:00", "Wed 10:00"]
