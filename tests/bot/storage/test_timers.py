import asyncio
from datetime import timedelta

from bot.storage.timers import Timer, Timers
from bot.timekeeping import Time
from tests.command import PATIENCE


async def ring(tx, subject):
    tx.command("RPUSH", "rung", subject)


BELL = Timer("bell", ring)


async def set_bell(store, seconds, subject="a"):
    async def work(tx):
        BELL.set(tx, subject, None if seconds is None else tx.now + timedelta(seconds=seconds))

    await store.transact(work)


async def rung_after(store, seconds, timer=BELL):
    """All that has rung so far, once a new worker has done what is due."""
    store.time.advance(seconds)
    worker = Timers(store, [timer])
    await worker.claim(10)
    await asyncio.gather(*worker.tasks.values(), return_exceptions=True)
    return [subject.decode() for subject in await store.redis.lrange("rung", 0, -1)]


async def test_a_timer_fires_once_and_never_early(store):
    await set_bell(store, 10, "a:b")
    assert await rung_after(store, 9.999) == []
    assert await rung_after(store, 0.002) == ["a:b"]
    assert await rung_after(store, 60) == ["a:b"]


async def test_setting_a_timer_again_moves_or_clears_it(store):
    for subject, seconds in [("moved", 1), ("moved", 20), ("cleared", 1), ("cleared", None)]:
        await set_bell(store, seconds, subject)
    assert await rung_after(store, 10) == []
    assert await rung_after(store, 11) == ["moved"]


async def test_a_dead_workers_timer_fires_again_when_its_lease_is_over(store):
    await set_bell(store, 1)
    store.time.advance(2)
    doomed = Timers(store, [Timer("bell", lambda tx, subject: asyncio.Event().wait())])
    await doomed.claim(10)
    [firing] = doomed.tasks.values()
    assert await rung_after(store, 1) == []
    firing.cancel()
    assert await rung_after(store, 3.9) == []
    assert await rung_after(store, 0.1) == ["a"]


async def test_a_check_that_fails_is_tried_again_and_stops_no_other(store):
    async def fussy(tx, subject):
        await ring(tx, subject)
        if subject == "a":
            raise LookupError

    await set_bell(store, 1, "a")
    await set_bell(store, 1, "b")
    assert await rung_after(store, 2, Timer("bell", fussy)) == ["b"]
    assert await rung_after(store, 5) == ["b", "a"]


async def test_a_firing_does_not_erase_a_deadline_that_was_set_meanwhile(store):
    async def move(tx):
        tx.command("SET", "turn", 2)
        BELL.set(tx, "a", tx.now + timedelta(seconds=30))

    async def overtaken(tx, subject):
        if await tx.read("turn"):
            BELL.set(tx, subject, tx.now + timedelta(seconds=30))
        else:
            await store.transact(move)
            await ring(tx, "too late")

    await set_bell(store, 1)
    assert await rung_after(store, 2, Timer("bell", overtaken)) == []
    assert await rung_after(store, 31) == ["a"]


async def test_a_timer_that_sets_itself_again_at_once_does_not_wait_for_its_lease(store):
    rings, third = [], asyncio.Event()

    async def again(tx, subject):
        rings.append(subject)
        if len(rings) < 3:
            BELL.set(tx, subject, tx.now - timedelta(seconds=1))
        else:
            third.set()

    await set_bell(store, -1)
    store.time.wait = lambda until, wake: wake.wait()
    worker = asyncio.create_task(Timers(store, [Timer("bell", again)]).run())
    await asyncio.wait_for(third.wait(), PATIENCE)
    worker.cancel()
    assert rings == ["a"] * 3


async def test_a_stall_of_the_event_loop_is_counted_as_soon_as_it_ends(monkeypatch):
    readings, time = [100.0], Time()
    monkeypatch.setattr("bot.timekeeping.monotonic", lambda: readings[-1])
    watching = asyncio.create_task(time.watch_for_stalls())
    await asyncio.sleep(0)
    for reading, stalls in [(100.4, 0), (100.8, 0), (101.4, 1), (101.5, 1)]:
        readings.append(reading)
        assert time.stalls() == stalls
    watching.cancel()
