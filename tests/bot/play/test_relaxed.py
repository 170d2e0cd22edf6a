"""Three days a turn. The test's clock starts at noon in Moscow."""

from zoneinfo import ZoneInfo

from tests.stage import board, find, labels, link_in, texts

MINUTE, HOUR, DAY = 60, 3600, 86_400


def sent(stage, user, words):
    return [
        call
        for call in stage.telegram.calls
        if (call.method, call.chat_id) == ("sendMessage", user.id) and words in call.params["text"]
    ]


def hour(call, zone="Europe/Moscow"):
    return call.at.astimezone(ZoneInfo(zone)).hour


async def finish_turn(stage, player):
    while "👉" in board(player).text:
        await stage.play_on(player)


async def hours_left(stage, user):
    return (await stage.tap(user, "⏱", board(user))).text.partition(": ")[2]


async def test_one_nudge_one_warning_and_then_the_forfeit(stage):
    mover, other = await stage.begin("/short")
    await stage.wait(3 * DAY - MINUTE)
    assert len(sent(stage, mover, "Your turn")) == 1
    assert len(sent(stage, mover, "Time left")) == 1
    assert "🏆" not in texts(mover) and not sent(stage, other, "Your turn")
    await stage.wait(2 * MINUTE)
    assert all("🏆" in player.chat.last.text for player in (mover, other))
    assert "ran out of time" in board(other).text


async def test_a_player_at_the_board_is_not_nudged_and_a_nudge_goes_with_the_move(stage):
    mover, other = await stage.begin("/short")
    await finish_turn(stage, mover)
    await finish_turn(stage, other)
    await stage.wait(MINUTE)
    assert not sent(stage, mover, "Your turn")
    await stage.wait(2 * MINUTE)
    assert "Your turn. " in mover.chat.last.text and not mover.chat.last.silent
    await finish_turn(stage, mover)
    await stage.wait(1)
    assert mover.chat.last.photo
    assert "is waiting" in other.chat.last.text
    await stage.tap(other, "Show the board")
    assert other.chat.last.photo and "is waiting" not in texts(other)


async def test_nights_are_quiet_by_the_players_own_clock(stage):
    mover, other = await stage.begin("/long")
    await stage.say(other, "/settings")
    await stage.tap(other, "Your time: 12:0")
    await stage.tap(other, "19:0")
    await stage.wait(4 * HOUR)
    await finish_turn(stage, mover)
    await stage.wait(3 * DAY + MINUTE)
    (nudge,), (warning,) = sent(stage, other, "Your turn"), sent(stage, other, "Time left")
    assert hour(nudge, "Asia/Vladivostok") == 8
    assert hour(warning, "Asia/Vladivostok") == 11
    assert other.chat.last.silent and not mover.chat.last.silent


async def test_a_warning_that_would_fall_at_night_comes_the_evening_before(stage):
    mover, _ = await stage.begin("/short")
    await stage.wait(3 * DAY - MINUTE)
    (warning,) = sent(stage, mover, "Time left")
    assert hour(warning) == 21 and "15 hours" in warning.params["text"]


async def test_a_restart_is_credited_and_a_long_outage_restores_the_turn(stage):
    mover, _ = await stage.begin("/short")
    await stage.wait(3 * DAY - 5 * MINUTE)
    await stage.stop()
    stage.time.advance(8 * MINUTE)
    await stage.start()
    assert await hours_left(stage, mover) == "5 min"
    await stage.stop()
    stage.time.advance(DAY)
    await stage.start()
    await stage.wait(MINUTE)
    assert await hours_left(stage, mover) == "3 days"


async def test_the_table_waits_three_days_for_ready(stage):
    host, guest = await stage.seat("/long")
    await stage.tap(guest, "Ready")
    await stage.wait(3 * DAY - MINUTE)
    assert find(board(host), "Ready")
    await stage.wait(2 * MINUTE)
    assert "not started in time" in board(guest).text


async def test_whoever_was_away_still_learns_how_the_last_game_ended(stage):
    mover, other = await stage.begin("/long 5")
    await stage.resign(mover, "2 points")
    await stage.wait(MINUTE)
    assert "resigns the game" in board(other).text and "Game 2" in board(other).text


async def test_games_lists_those_waiting_for_the_player_first(stage):
    me = stage.telegram.user("Me")
    for name, command in (("First", "/long"), ("Second", "/short"), ("Third", "/long")):
        await stage.seat(command, me, stage.telegram.user(name))
        if name != "Second":
            await stage.tap(me, "Ready", board(me))
    await stage.seat("/sprint", me, stage.telegram.user("Fourth"))
    listing = await stage.say(me, "/games")
    assert [label.split(" ·")[0] for label in labels(listing)[:4]] == [
        "👉 Fourth", "👉 Second", "⏳ First", "⏳ Third",
    ]  # fmt: skip
    await stage.tap(me, "First", listing)
    assert "First" in me.chat.last.text and me.chat.last.photo
    assert "Fourth" in (await stage.say(me, "/board")).text
    assert "already in a timed" in (await stage.say(me, "/sprint")).text
    assert link_in(await stage.say(me, "/short"))


async def test_a_new_time_zone_moves_this_turns_warning(stage):
    mover, _ = await stage.begin("/short")
    await stage.say(mover, "/settings")
    for label in ("Your time", "19:0"):
        await stage.tap(mover, label)
    await stage.wait(3 * DAY - MINUTE)
    assert hour(*sent(stage, mover, "Time left"), "Asia/Vladivostok") == 21


async def test_a_nudge_too_old_to_delete_is_blanked(stage):
    mover, _ = await stage.begin("/short")
    await stage.wait(2 * DAY + HOUR)
    await finish_turn(stage, mover)
    assert "is waiting" not in texts(mover)
