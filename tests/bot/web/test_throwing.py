"""Dice that are thrown by hand, and what that does to the clock."""

from tests.pages import page_of
from tests.stage import board


def time_left(tab):
    clock = tab.match["clock"]
    return clock["banks"][clock["seat"]] + clock["delay"]


async def to_throw(stage, pages):
    """The page of a player whose clock runs and whose dice wait, their opponent's, and the user."""
    users = await stage.begin("/sprint 1")
    mover, thrower = [await pages.join(user) for user in users]
    await mover.move()
    await thrower.sees(lambda match: match["unthrown"])
    await thrower.send("shown", decision=thrower.match["version"])
    await thrower.sees(lambda match: match["clock"]["running"])
    return thrower, mover, users[1]


async def test_waiting_to_throw_is_on_the_clock_and_the_tumble_is_free_once(stage, pages):
    thrower, other, user = await to_throw(stage, pages)
    watcher, before = await pages.open(page_of(user)), time_left(thrower)
    committed = [*(await stage.table(user)).match.game.roll]
    await watcher.receives("match")
    await pages.wait(3)
    for tab in (other, watcher):
        assert tab.match["roll"] is None and "on turn" in tab.match["status"]
    await other.send("throw")
    await thrower.send("throw", decision=0)
    assert (await stage.table(user)).unthrown
    for _ in range(3):
        await thrower.send("throw")
    for tab in (other, watcher):
        await tab.sees(lambda match: match["roll"] == committed)
    clock = (await stage.table(user)).match.clock
    assert (clock.runs_out - stage.clock.now()).total_seconds() * 1000 == before - 3000 + 600


async def test_a_player_who_never_throws_loses_on_time(stage, pages):
    thrower, other, _ = await to_throw(stage, pages)
    await pages.wait(time_left(thrower) // 1000 + 3)
    await other.sees(lambda match: "ran out of time" in match["status"])
    await thrower.send("throw")
    assert thrower.match["card"]["headline"] == "Time is up"


async def test_dice_that_the_chat_has_shown_are_not_thrown_again(stage, pages):
    thrower, other, user = await to_throw(stage, pages)
    await thrower.send("away")
    await stage.settle()
    await other.sees(lambda match: match["roll"])
    assert "Your move" in board(user).text and not (await pages.join(user)).match["unthrown"]
