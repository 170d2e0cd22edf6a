"""Places go in order of arrival, however many press at once."""

import asyncio
from contextlib import suppress

import pytest

from bot.app import App
from bot.club.events import upcoming
from bot.storage.store import Store
from tests.stage import find


@pytest.fixture
async def announced(stage, organiser):
    group = stage.telegram.group("Club", [organiser.user], admins=[organiser.user])
    await stage.say(organiser.user, "/subscribe@nardy_bot", group)
    await organiser.add("06.03.2027 12:00 Cup", ("Places", "16"))
    return group.last


@pytest.mark.parametrize("workers", [1, 3])
async def test_a_crowd_gets_places_in_order_with_no_conflicts(
    stage, announced, monkeypatch, workers
):
    others = [App(stage.app.settings, stage.redis, stage.clock) for _ in range(workers - 1)]
    running = [asyncio.create_task(app.run()) for app in others]
    await stage.until(lambda: all(app.started.is_set() for app in others))
    commits, commit = [], Store._try_commit
    monkeypatch.setattr(Store, "_try_commit", lambda *a: commits.append(1) or commit(*a))
    crowd = [stage.telegram.user(f"Player {number}") for number in range(150)]
    presses = [user.press(announced, find(announced, "Sign up")) for user in crowd]
    await stage.telegram.until(lambda: all(press.answered for press in presses))
    for task in running:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    [cup] = await stage.app.store.transact(upcoming)
    assert (cup.entrants, cup.people) == ([u.id for u in crowd[:16]], [u.id for u in crowd])
    assert len(commits) < 2.2 * len(crowd) and not await stage.redis.keys("line:*")


async def test_a_press_that_a_dead_worker_never_handles_holds_up_the_line_only_briefly(
    stage, announced, player
):
    [cup] = await stage.app.store.transact(upcoming)
    await stage.redis.set("seen:1", "waiting")
    await stage.redis.rpush(f"line:{cup.id}", "seen:1")
    player.press(announced, find(announced, "Sign up"))
    await stage.until(lambda: stage.app.loops[0].tasks)
    await stage.until(lambda: not stage.app.loops[0].tasks or stage.time.advance(0.1))
    assert (await stage.app.store.transact(upcoming))[0].entrants == [player.id]


async def test_a_stranger_who_signs_up_in_the_group_is_taken_to_the_bot(stage, announced, player):
    player.open_link((await stage.tap(player, "Sign up", announced)).url)
    await stage.settle()
    assert "You are signed up" in player.chat.last.text and find(player.chat.last, "Do not remind")
    again = await stage.tap(player, "Sign up", announced)
    assert (again.url, again.text) == (None, "✅ You are signed up.")


async def test_an_admin_is_known_whatever_rights_the_server_lists(stage):
    owner, admin = stage.telegram.user("Owner"), stage.telegram.user("Admin")
    group = stage.telegram.group("Club", [owner, admin], admins=[owner, admin])
    await stage.say(admin, "/subscribe@nardy_bot", group)
    assert await stage.redis.keys(f"subscription:{group.id}*")
