"""A match to one point gives 30 s and a delay of 10 s, so a first turn may last 40 s."""

import asyncio

import pytest

from bot.chat.dispatch import UpdateDispatcher
from tests.stage import board, find, plays, texts

TURN = 40
FLAG_SEEN = TURN + 6
"""The grace, the poll that proves that no press is on its way, and the edits."""


@pytest.fixture
async def players(stage):
    players = await stage.begin("/sprint 1")
    await stage.wait(4)
    return players


def lost_on_time(player):
    return f"{player.first_name} ran out of time" in board(player).text


def move(player):
    return player.press(board(player), plays(player)[0])


async def test_the_delay_is_free_and_the_rest_comes_from_the_bank(stage, players):
    first, second = players
    await stage.wait_until(stage.shown_at(first), 17)
    assert await stage.time_left(first) == 23
    await stage.tap(first, "→")
    await stage.wait(9)
    await stage.tap(second, "→")
    for player in players:
        assert "0:23" in board(player).text
        assert "0:30" in board(player).text


async def test_time_starts_when_telegram_accepts_a_slow_edit(stage, players):
    first, second = players
    async with stage.slow_edit(second) as hold:
        move(first)
        await hold.reached()
        await stage.wait(60)
        assert not plays(first)
    assert await stage.time_left(second) == TURN


async def test_a_press_that_beats_the_acknowledgement_costs_nothing(stage, players):
    first, second = players
    async with stage.slow_edit(second, applied=True) as hold:
        move(first)
        await hold.reached()
        await stage.wait(25)
        assert not (await stage.tap(second, "→")).text
    assert board(second).text.count("0:30") == 2
    assert await stage.time_left(first) == TURN


@pytest.mark.parametrize("status", [429, 502])
async def test_refused_edits_are_not_charged(stage, players, status):
    first, second = players
    wait, times = (60, 1) if status == 429 else (None, 8)
    stage.telegram.fail(None, status, chat_id=second.id, retry_after=wait, times=times)
    await stage.tap(first, "→")
    assert await stage.time_left(second) == TURN


async def test_a_press_within_the_second_of_grace_counts(stage, players):
    first, second = players
    await stage.wait_until(stage.shown_at(first), TURN + 0.9)
    await stage.tap(first, "→")
    await stage.wait(5)
    assert plays(second)
    assert "0:00" in board(second).text


async def test_a_press_after_the_grace_loses_even_before_the_flag_is_noticed(stage, players):
    first, second = players
    await stage.wait_until(stage.shown_at(first), TURN + 0.9)
    stage.time.advance(0.2)
    press = await stage.tap(first, "→")
    assert press.text
    assert lost_on_time(first)
    assert "🏆 Guest wins" in board(second).text


async def test_a_press_in_time_counts_though_it_is_handled_after_the_flag(stage, monkeypatch):
    free, handle = asyncio.Event(), UpdateDispatcher.handle

    async def handle_when_free(*arguments):
        await free.wait()
        return await handle(*arguments)

    free.set()
    monkeypatch.setattr(UpdateDispatcher, "handle", handle_when_free)
    await stage.stop()
    await stage.start()
    first, second = await stage.begin("/sprint 1")
    await stage.wait_until(stage.shown_at(first), TURN - 1)
    free.clear()
    stage.stalled = 1
    move(first)
    await stage.wait(8)
    stage.stalled = 0
    free.set()
    await stage.settle()
    assert plays(second)
    assert "0:01" in board(second).text


async def test_a_warning_comes_at_ten_seconds_and_goes_after_the_move(stage, players):
    first, second = players
    start = stage.shown_at(first)
    await stage.wait_until(start, TURN - 11)
    assert "⏰" not in texts(first)
    await stage.wait_until(start, TURN - 9)
    warning = first.chat.last
    assert "10 seconds" in warning.text
    assert not warning.silent
    assert "⏰" not in texts(second)
    await stage.tap(first, "→")
    assert warning.deleted


async def test_a_player_who_does_nothing_loses_on_time(stage, players):
    first, second = players
    await stage.wait_until(stage.shown_at(first), FLAG_SEEN)
    assert lost_on_time(first)
    assert "🏆" in board(second).text
    assert "⏰" not in texts(first)


async def test_steps_and_undo_give_no_new_delay(stage):
    stage.seed = f"{11:064x}"  # The reply to the opening is played in steps.
    first, second = await stage.begin("/sprint 1")
    await stage.tap(first, "→")
    await stage.wait_until(stage.shown_at(second), 8)
    for label in ("…", "Undo"):
        await stage.tap(second, label)
        await stage.wait(4)
    assert await stage.time_left(second) == TURN - 16


async def test_tapping_cannot_freeze_the_clock(stage, players):
    first, _ = players
    more = find(board(first), "More")
    await stage.tap(first, "More")
    back = find(board(first), "Back")
    await stage.wait(30)
    for _ in range(25):
        first.press(board(first), back)
        first.press(board(first), more)
        await stage.wait(1)
    assert lost_on_time(first)


async def test_a_queue_of_other_answers_cannot_freeze_the_clock(stage, players):
    first, second = players
    for _ in range(30):
        second.send("/help")
    await stage.idle()
    move(first)
    await stage.wait(3)
    assert plays(second)
    assert await stage.time_left(second) < TURN


async def test_a_player_who_blocks_the_bot_is_charged_as_usual(stage, players):
    first, second = players
    second.block()
    await stage.tap(first, "→")
    await stage.wait(TURN - 2)
    assert "🏆" not in texts(first)
    await stage.wait(8)
    assert "Guest ran out of time" in board(first).text


async def test_a_player_who_unblocks_the_bot_gets_the_board_back(stage, players):
    first, second = players
    second.block()
    await stage.tap(first, "→")
    await stage.wait(15)
    await stage.say(second, "/start")
    await stage.tap(second, "Back to the board")
    assert plays(second)
    assert await stage.time_left(second) <= TURN - 15


async def test_a_deleted_board_is_sent_again_and_its_owner_is_charged_as_usual(stage, players):
    first, second = players
    second.delete(board(second))
    await stage.tap(first, "→")
    assert plays(second)
    start = stage.shown_at(second)
    second.delete(board(second))
    await stage.wait(20)
    await stage.say(second, "/board")
    await stage.wait_until(start, FLAG_SEEN)
    assert lost_on_time(second)


async def restart(stage):
    await stage.stop()
    stage.time.advance(300)
    await stage.start()


async def failed_polls(stage):
    stage.telegram.fail("getUpdates", 502, times=1000)
    for _ in range(6):
        stage.time.advance(10)
        await stage.rest()
    stage.telegram.recover()
    await stage.until(lambda: stage.telegram.polling or stage.time.advance(0.01))
    await stage.settle()


async def suspension(stage):
    stage.time.stall(300)
    await stage.telegram.until(lambda: stage.telegram.calls[-1].at == stage.time.now())
    await stage.wait(1)


@pytest.mark.parametrize("outage", [restart, failed_polls, suspension])
async def test_after_an_outage_the_turn_starts_afresh_and_is_timed_again(stage, players, outage):
    first, _ = players
    await stage.wait(20)
    offered = plays(first)
    await outage(stage)
    await stage.telegram.until(lambda: "afresh" in board(first).text)
    await stage.wait_until(stage.shown_at(first), 5)
    assert plays(first) == offered
    assert "⏰" not in texts(first)
    assert await stage.time_left(first) == TURN - 5
    await stage.wait(FLAG_SEEN - 5)
    assert lost_on_time(first)


async def test_a_press_made_while_the_bot_is_down_counts_and_costs_nothing(stage, players):
    first, second = players
    await stage.stop()
    move(first)
    stage.time.advance(120)
    await stage.start()
    assert plays(second)
    assert board(second).text.count("0:30") == 2
