import asyncio
from contextlib import suppress

import pytest

from bot.chat.dispatch import UpdateDispatcher
from bot.chat.home import help_screens
from bot.storage import outages
from bot.storage.store import Store
from bot.telegram import inbox
from tests.command import PATIENCE


def replies(user):
    return [message.text for message in user.chat.messages if message.from_bot]


def message_from(user, **fields):
    chat = {"id": user.id, "type": "private"}
    return {"message": {"message_id": 1, "date": 1, "chat": chat, "from": user.to_json(), **fields}}


def nested(depth):
    return [nested(depth - 1)] if depth else []


async def clocks_can_run_out(stage):
    """They cannot while an earlier update waits, for it may be a move."""
    moment = stage.time.now()
    await stage.wait(3)
    return await stage.app.store.transact(lambda tx: outages.caught_up(tx, moment))


@pytest.fixture
async def before_handling(stage, monkeypatch):
    """Restarts the bot with a step of the test's own ahead of each update."""
    handle = UpdateDispatcher.handle

    async def install(step):
        async def stepped(self, tx, arrival):
            await step(tx, arrival.update["message"]["text"])
            return await handle(self, tx, arrival)

        monkeypatch.setattr(UpdateDispatcher, "handle", stepped)
        await stage.stop()
        await stage.start()

    return install


async def test_an_update_that_comes_again_is_answered_once(stage):
    ann = stage.telegram.user("Ann")
    update_id = stage.telegram.push_update(message_from(ann, text="/start"))
    await stage.say(ann, "/help")
    answered = len(stage.telegram.calls)
    stage.telegram.redeliver(update_id)
    await stage.settle()
    assert {call.method for call in stage.telegram.calls[answered:]} <= {"getUpdates"}


async def test_an_update_that_comes_twice_in_one_batch_is_answered_once(stage):
    ann = stage.telegram.user("Ann")
    await stage.say(ann, "/start")

    async def twice(tx):
        for _ in range(2):
            await inbox.receive(
                tx, [message_from(ann, text="/help") | {"update_id": 1}] * 2, tx.now
            )

    await stage.app.store.transact(twice)
    await stage.settle()
    assert len(replies(ann)) == 2


ODD = {
    "an unknown kind": lambda user: {"telepathy": {"thought": 1}},
    "no body": lambda user: {},
    "a message that is a string": lambda user: {"message": "hello"},
    "a message with no chat": lambda user: {"message": {"text": "/start"}},
    "a press that is a list": lambda user: {"callback_query": [1]},
    "a number for a text": lambda user: message_from(user, text=5),
    "a date out of range": lambda user: message_from(user, text="hi", date=10**30),
    "a lone surrogate in a text": lambda user: message_from(user, text="hi \ud83d"),
    "a lone surrogate in a key": lambda user: message_from(user, document={"\udc00": 1}),
    "nesting too deep to read back": lambda user: message_from(user, entities=nested(220)),
    "nesting too deep to write": lambda user: message_from(user, entities=nested(400)),
}


@pytest.mark.parametrize("shape", ODD)
async def test_an_undecodable_update_stops_nothing(stage, shape):
    ann = stage.telegram.user("Ann")
    stage.telegram.push_update(ODD[shape](ann))
    assert (await stage.say(ann, "/start")).from_bot
    assert await clocks_can_run_out(stage)


async def test_telegram_is_told_of_an_update_only_once_it_is_stored(stage, monkeypatch):
    ann, storing = stage.telegram.user("Ann"), asyncio.Event()

    async def never_commit(self, tx):
        storing.set()
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        patch.setattr(Store, "_try_commit", never_commit)
        ann.send("/start")
        await storing.wait()
        with suppress(TimeoutError):
            await stage.telegram.until(lambda: not stage.telegram.pending_updates, timeout=0.1)
        await stage.stop()
    assert stage.telegram.pending_updates == 1
    await stage.start()
    assert len(replies(ann)) == 1


async def test_a_slow_update_holds_up_its_sender_and_nobody_else(stage, before_handling):
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    gate = asyncio.Event()

    async def step(tx, text):
        if text == "first":
            await gate.wait()
        tx.command("RPUSH", "order", text)

    await before_handling(step)
    ann.send("first")
    ann.send("second")
    bob.send("other")
    await stage.telegram.until(lambda: replies(bob))
    gate.set()
    await stage.settle()
    assert await stage.redis.lrange("order", 0, -1) == [b"other", b"first", b"second"]


async def test_updates_in_hand_at_a_crash_are_taken_over_in_order(stage, before_handling):
    ann, begun = stage.telegram.user("Ann"), asyncio.Event()

    async def step(tx, text):
        if not begun.is_set():
            begun.set()
            await asyncio.Event().wait()
        tx.command("RPUSH", "order", text)

    await before_handling(step)
    ann.send("first")
    ann.send("second")
    await begun.wait()
    await stage.telegram.until(lambda: not stage.telegram.pending_updates)
    await stage.stop()
    ann.send("third")
    await stage.start()
    assert await stage.redis.lrange("order", 0, -1) == [b"first", b"second", b"third"]
    assert len(replies(ann)) == 3


async def test_a_backlog_larger_than_the_inbox_is_worked_off(stage, monkeypatch):
    people = [stage.telegram.user(f"Player {number}") for number in range(9)]
    await stage.stop()

    async def queue(tx):
        for number, user in enumerate(people):
            await inbox.receive(tx, [message_from(user) | {"update_id": number}], tx.now)

    await stage.app.store.transact(queue)
    await stage.redis.xreadgroup("workers", "dead", {"inbox": ">"}, 3)
    worker = inbox.Inbox(stage.app.store, None, lambda tx, arrival: asyncio.sleep(0))
    while await stage.redis.xlen("inbox"):
        await worker.claim(4)
        assert 0 < len(worker.tasks) <= 4
        await asyncio.gather(*worker.tasks.values())


async def test_one_senders_queue_never_fills_the_inbox(stage):
    flooder, other = stage.telegram.user("Flooder"), stage.telegram.user("Other")
    await stage.stop()
    updates = [message_from(flooder)] * 1100 + [message_from(other)]
    numbered = [update | {"update_id": number} for number, update in enumerate(updates)]
    await stage.app.store.transact(lambda tx: inbox.receive(tx, numbered, tx.now))
    handled, other_served = set(), asyncio.Event()

    async def handle(tx, arrival):
        if arrival.update["message"]["from"]["id"] == other.id:
            other_served.set()
        await other_served.wait()
        handled.add(arrival.update["update_id"])

    worker = inbox.Inbox(stage.app.store, None, handle)
    running = asyncio.create_task(worker.run())
    try:
        await asyncio.wait_for(other_served.wait(), PATIENCE)
        await worker.drain()
    finally:
        running.cancel()
        await asyncio.wait([running])
    assert handled == {*range(512), 1100}
    assert not await stage.redis.xlen("inbox")


async def test_a_handlers_exception_undoes_its_work_and_gets_an_apology(stage, monkeypatch):
    def broken(visit):
        visit.tx.command("SET", "half-done", 1)
        raise LookupError

    stage.errors_expected = True
    monkeypatch.setattr(help_screens, "help_screen", broken)
    await stage.stop()
    await stage.start()
    ann = stage.telegram.user("Ann")
    assert "went wrong" in (await stage.say(ann, "/help")).text
    assert not await stage.redis.exists("half-done")
    assert "went wrong" not in (await stage.say(ann, "/start")).text


async def test_an_update_that_fails_outside_its_handler_stops_no_clock(stage, before_handling):
    async def step(tx, text):
        if text == "poison":
            raise LookupError

    stage.errors_expected = True
    await before_handling(step)
    ann = stage.telegram.user("Ann")
    ann.send("poison")
    assert (await stage.say(ann, "/start")).from_bot
    assert await clocks_can_run_out(stage)
