"""What outages and steps of the system clock cost a player. A first turn may last 40 s."""

import asyncio
from datetime import timedelta

import pytest

from bot.matches.referee import Referee
from rules import Seat
from tests.stage import board, plays, texts

TURN = 40
HOURS = 3 * 3600


@pytest.fixture
async def players(stage):
    players = await stage.begin("/sprint 1")
    await stage.wait(4)
    return players


async def tick(stage, seconds):
    """Let time pass a second at a time, so that the bot polls as it does on a real clock."""
    for _ in range(seconds):
        await stage.wait(1)


def redraws(stage):
    return [call for call in stage.telegram.calls if call.method == "editMessageMedia"]


async def test_a_stretched_poll_on_a_slow_network_is_no_outage(stage, players):
    for _ in range(3):
        stage.time.lag(3 + 1.1)
        await stage.idle()
    spent = (stage.time.now() - stage.shown_at(players[0])).total_seconds()
    assert await stage.time_left(players[0]) == pytest.approx(TURN - spent, abs=0.1)
    assert spent > 12 and not int(await stage.redis.get("hearing:lost"))


async def test_a_short_restart_gives_back_its_own_length_and_redraws_nothing(stage, players):
    first, _ = players
    await tick(stage, 12)
    stage.time.advance(3)
    left = await stage.time_left(first)
    await stage.stop()
    stage.time.advance(20)
    stage.telegram.calls.clear()
    await stage.start()
    assert await stage.time_left(first) == left < TURN - 15
    assert not redraws(stage)


async def test_a_press_that_telegram_held_through_a_short_gap_is_not_charged(stage, players):
    first, second = players
    await stage.wait_until(stage.shown_at(first), TURN - 2)
    await stage.stop()
    first.press(board(first), plays(first)[0])
    stage.time.advance(20)
    await stage.start()
    assert plays(second) and "0:02" in board(second).text


async def test_a_clock_that_started_during_a_gap_gets_only_the_rest_of_it(stage, players):
    first, second = players
    async with stage.slow_edit(second) as hold:
        first.press(board(first), plays(first)[0])
        await hold.reached()
        await stage.idle()
        stage.telegram.fail("getUpdates", 502, times=1000)
        stage.time.advance(15)
        hold.release()
        stage.stalled -= 1
        await stage.until(lambda: plays(second))
        await stage.rest()
        stage.stalled += 1
        stage.time.advance(5)
        stage.telegram.recover()
        await stage.until(lambda: stage.telegram.polling or stage.time.advance(0.001))
        recovered = stage.time.now()
    listening_since = (await stage.table(second)).match.clock.started
    await stage.wait_until(listening_since, 12)
    assert (listening_since - stage.shown_at(second)).total_seconds() >= 5
    assert listening_since <= recovered and await stage.time_left(second) == TURN - 12


async def test_a_502_every_half_minute_does_not_save_a_player_who_has_walked_away(stage, players):
    first, _ = players
    began = stage.shown_at(first)
    stage.telegram.calls.clear()
    while "🏆" not in texts(first):
        if int((stage.time.now() - began).total_seconds()) % 30 == 5:
            stage.telegram.fail("getUpdates", 502)
            await stage.until(lambda: stage.telegram.polling or stage.time.advance(0.01))
        await stage.wait(1)
    assert TURN + 2 < (stage.time.now() - began).total_seconds() < TURN + 15
    assert len(redraws(stage)) == 2


async def test_nobody_elses_slow_update_delays_a_flag(stage, players):
    admin = stage.telegram.user("Admin")
    hold = stage.telegram.hold("getChatMember")
    admin.send("/subscribe@nardy_bot", stage.telegram.group("Club", [admin], admins=[admin]))
    await hold.reached()
    stage.stalled = 1
    await tick(stage, TURN + 2)
    assert "ran out of time" in board(players[0]).text


async def test_no_transaction_is_open_while_telegram_is_asked_who_is_an_admin(stage, monkeypatch):
    store, open_in, admin = stage.app.store, {}, stage.telegram.user("Admin")

    async def watched(work, *read, transact=store.transact):
        open_in[asyncio.current_task()] = True
        try:
            return await transact(work, *read)
        finally:
            open_in[asyncio.current_task()] = False

    async def note(make_request, bot, method):
        if method.__api_method__ == "getChatMember":
            asked_inside.append(open_in[asyncio.current_task()])
        return await make_request(bot, method)

    asked_inside = []
    monkeypatch.setattr(store, "transact", watched)
    stage.app.loops[0]._bot.session.middleware(note)
    await stage.say(
        admin, "/subscribe@nardy_bot", stage.telegram.group("Club", [admin], admins=[admin])
    )
    assert asked_inside == [False]
    assert await stage.redis.keys("subscription:*")


@pytest.mark.parametrize("restart", [False, True], ids=["running", "stopped"])
@pytest.mark.parametrize("seconds", [-HOURS, -45, -3, 3, 45, HOURS])
async def test_a_step_of_the_system_clock_costs_a_few_seconds_and_no_flag(
    stage, players, seconds, restart
):
    first, second = players
    await stage.wait_until(stage.shown_at(first), TURN - 2)
    await stage.say(second, "/help")
    if restart:
        await stage.stop()
    stage.step_clock(seconds)
    if restart:
        await stage.start_unsettled()
    first.press(board(first), plays(first)[0])
    await tick(stage, 4)
    assert plays(second)
    await tick(stage, TURN - 5)
    assert "🏆" not in texts(first)
    await tick(stage, 10)
    assert f"{second.first_name} ran out of time" in board(first).text


@pytest.mark.parametrize("seconds", [-HOURS, -45, 45, HOURS])
async def test_a_step_does_not_freeze_the_clock_of_a_player_who_has_walked_away(
    stage, players, seconds
):
    stage.step_clock(seconds)
    await tick(stage, 5)
    assert "⏰" not in texts(players[0])
    await tick(stage, TURN - 10)
    assert "🏆" not in texts(players[0])
    await tick(stage, 15)
    assert "ran out of time" in board(players[0]).text


async def test_a_step_back_that_is_put_right_between_two_polls_costs_nothing(stage, players):
    table = await stage.table(players[0])

    async def show_the_turn_again(tx):
        referee = await Referee.at(tx, table.id)
        await referee.pause_until_shown(stage.time.now())
        await referee.mark_shown(list(Seat), referee.table.version)
        return referee.table.match.clock

    stage.clock.error -= timedelta(seconds=HOURS)
    clock = await stage.app.store.transact(show_the_turn_again)
    stage.clock.error += timedelta(seconds=HOURS)
    assert clock.started and not clock.flagged(stage.time.now())


async def test_leases_from_before_a_step_back_run_out_in_their_usual_time(stage, players):
    first, second = players
    await stage.stop()
    for key in ("leader", f"lease:{second.id}"):
        await stage.redis.set(key, "dead", ex=HOURS)
    await stage.start_unsettled()

    async def runs_out(key):
        while await stage.redis.ttl(key) > HOURS / 2:
            stage.time.advance(0.001)
        await stage.redis.delete(key)

    await runs_out("leader")
    first.press(board(first), plays(first)[0])
    await runs_out(f"lease:{second.id}")
    await tick(stage, 2)
    assert plays(second)
