"""Clocks, pages and tournaments while Telegram is out of reach, or our own worker stalls."""

import pytest

from bot.errors import StartupError
from bot.links import PageKind
from bot.ops.backups import back_up, restore
from tests.pages import page_of
from tests.stage import board, plays, texts

TURN = 40
"""The seconds that the first turn of a sprint to one point may last."""


async def left(stage, table):
    """Seconds until the flag of the player on turn, by the stored clock."""
    clock = (await stage.app.store.transact(lambda tx: tx.load(type(table), table.id))).match.clock
    now = stage.clock.now()
    return (clock.bank_left(clock.seat, now) + clock.delay_left(now)).total_seconds()


async def join(pages, user):
    """Open the user's match, and confirm whatever the page is asked to show."""
    tab = await pages.join(user)
    table = await pages.stage.table(user)
    await tab.send("shown", decision=table.version)
    return tab


@pytest.mark.parametrize(("outage", "expected"), [(25, TURN - 20), (120, TURN)])
async def test_a_player_who_comes_to_the_page_is_not_charged_for_the_outage(
    stage, pages, outage, expected
):
    mover, _ = await stage.begin("/sprint 1")
    await pages.wait(20)
    stage.cut_off()
    await pages.wait(outage, failing=True)
    tab, table = await join(pages, mover), await stage.table(mover)
    assert table.live and await left(stage, table) == pytest.approx(expected, abs=3)
    runs_out = (await stage.table(mover)).match.clock.runs_out
    await pages.reach_telegram()
    assert (await stage.table(mover)).match.clock.runs_out == runs_out, "none is given twice"
    await tab.move()


async def test_on_the_page_the_clock_then_runs_out_although_telegram_is_still_away(stage, pages):
    mover, _ = await stage.begin("/sprint 1")
    stage.cut_off()
    await pages.wait(60, failing=True)
    tab = await join(pages, mover)
    for _ in range(TURN // 2 - 1):
        await pages.wait(2, failing=True)
        await (await pages.open(page_of(mover), mover)).receives("match")
        await pages.tabs[-1].send("here")
        await tab.send("here")
        await pages.tabs[-1].ws.close()
    assert (await stage.table(mover)).live
    await pages.wait(4, failing=True)
    await tab.sees(lambda match: "ran out of time" in match["status"])


async def test_a_move_made_in_the_first_seconds_of_an_outage_is_not_late(stage, pages):
    mover, _ = await stage.begin("/sprint 1")
    await pages.wait(TURN - 2)
    stage.cut_off()
    await pages.wait(4, failing=True)
    tab = await pages.join(mover)
    await tab.move()
    assert tab.match["actor"] not in (None, tab.match["seat"])


async def test_changing_screens_gains_nothing_while_telegram_works(stage, pages):
    mover, _ = await stage.begin("/sprint 1")
    tab, table = await pages.join(mover), await stage.table(mover)
    before, began = await left(stage, table), stage.time.now()
    for action in ["away", "here"] * 6:
        await pages.wait(1)
        await tab.send(action)
    assert await left(stage, table) == pytest.approx(
        before - (stage.time.now() - began).total_seconds()
    )


async def test_time_on_the_page_stays_spent_when_the_player_leaves_it_in_an_outage(stage, pages):
    mover, _ = await stage.begin("/sprint 1")
    tab, table = await pages.join(mover), await stage.table(mover)
    stage.cut_off()
    await pages.wait(25, failing=True)
    await tab.send("away")
    before = await left(stage, table)
    await pages.wait(20, failing=True)
    await pages.reach_telegram()
    assert await stage.time_left(mover) == pytest.approx(before, abs=1.5)


@pytest.mark.parametrize("seconds", [2.5, 4, 7])
@pytest.mark.parametrize("screen", ["chat", "page"])
async def test_a_stall_of_our_own_is_not_charged(stage, pages, screen, seconds):
    mover, waiter = await stage.begin("/sprint 1")
    tab = await pages.join(mover) if screen == "page" else None
    await pages.wait(TURN - 2)
    table = await stage.table(mover)
    before = await left(stage, table)
    if tab:
        steps = tab.some_play()
        stage.time.stall(seconds)
        assert not (await tab.send("move", steps=steps))["refused"]
    else:
        mover.press(board(mover), plays(mover)[0])
        stage.time.stall(seconds)
    await stage.settle()
    after = await stage.table(waiter)
    assert after.live and after.match.decision > table.match.decision
    assert after.match.clock.banks[table.match.actor].total_seconds() >= before


async def test_after_a_restart_without_telegram_a_match_goes_on_on_its_pages(
    stage, pages, tmp_path
):
    mover, waiter = await stage.begin("/sprint 1")
    await back_up(stage.redis, file := tmp_path / "backup.gz", stage.time.now())
    await stage.stop()
    stage.time.advance(50)
    await stage.start_without_telegram()
    tabs = [await join(pages, user) for user in (mover, waiter)]
    await tabs[0].move()
    await tabs[1].sees(lambda match: match["actor"] == match["seat"])
    await tabs[1].send("shown", decision=tabs[1].match["version"])
    with pytest.raises(StartupError, match="A bot is running"):
        await restore(stage.redis, file, stage.time.now(), replace=True)
    await pages.wait(TURN + 3, failing=True)
    await tabs[0].sees(lambda match: "ran out of time" in match["status"])
    await pages.reach_telegram()
    assert "🏆" in texts(mover)


async def test_the_next_game_begins_for_a_player_on_a_page(stage, pages):
    mover, _ = await stage.begin("/sprint 7")
    tab = await pages.join(mover)
    await tab.send("resign", value="3")
    await stage.settle()
    await join(pages, mover)
    stage.cut_off()
    await pages.wait(33, failing=True)
    assert (await stage.table(mover)).match.game.number == 2


async def test_an_online_tournament_goes_on_after_a_restart_without_telegram(stage, club, pages):
    await club.create("Online", "Sprint", "Match to", "1")
    await club.begin_online("Ann", "Bob", "Cat", "Dan")
    await stage.stop()
    await stage.start_without_telegram()

    async def open_tables():
        for pairing, names in zip(
            (await club.state()).current.playing, await club.playing(), strict=True
        ):
            url = stage.app.site.links.url(PageKind.MATCH, pairing.match)
            tabs = [await pages.open(url, club.users[name]) for name in sorted(names)]
            for tab in tabs:
                await tab.receives("match")
                await tab.send("here")
            yield tabs

    for tabs in [each async for each in open_tables()]:
        for tab in tabs:
            await tab.send("say", value="ready")
        await tabs[1].sees(lambda match: match["actor"])
        await tabs[1].send("say", value="resign_match")
    await pages.wait(35, failing=True)
    assert (await club.state()).current.number == 2
    [(came, _)] = [each async for each in open_tables()]
    await came.send("say", value="ready")
    await pages.wait(200, failing=True)
    assert await club.playing(), "nobody forfeits while the chat is out of reach"
    await pages.reach_telegram()
    assert await club.playing() and not (await club.state()).paused
