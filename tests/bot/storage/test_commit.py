"""What a commit sends to Redis, and who hears of it."""

import asyncio
from datetime import timedelta
from random import Random

import pytest
from redis import exceptions

from bot.storage import Record, Store, connection
from bot.storage.channels import announce
from bot.storage.commit import CHANGES
from tests.command import PATIENCE


class Note(Record):
    kind = "note"

    text: str = ""


async def write(store, text, keep=None):
    async def work(tx):
        note = await tx.load_or_new(Note, 1)
        note.text = text
        tx.save(note, keep)

    await store.transact(work)


async def bytes_sent(redis):
    return (await redis.info("stats"))["total_net_input_bytes"]


async def test_a_record_is_stored_exactly_however_it_is_edited(store):
    random, text = Random(1), ""

    def words(most):
        pieces = ('"white":', "нарды", "},{", "\0", "🎲", "24,24,24,24,", str(random.random()))
        return "".join(random.choices(pieces, k=random.randint(0, most)))

    for _ in range(300):
        for _ in range(random.randint(0, 4)):
            at, cut = random.randint(0, len(text)), random.choice([0, 1, 30, 900])
            text = (text[:at] + words(random.choice([1, 3, 200])) + text[at + cut :])[:5000]
        await write(store, text)
        assert await store.redis.get("note:1") == Note(id=1, text=text).model_dump_json().encode()


async def test_a_small_change_sends_little_and_sets_the_expiry_as_a_whole_write_does(store):
    text = " ".join(map(str, range(1000)))
    await write(store, text, timedelta(hours=1))
    before = await bytes_sent(store.redis)
    await write(store, text.replace(" 500 ", " five hundred "))
    assert await bytes_sent(store.redis) - before < len(text) / 8
    assert await store.redis.ttl("note:1") == -1
    await write(store, text, timedelta(days=1))
    assert await store.redis.ttl("note:1") > 3600


async def test_another_workers_change_of_one_letter_in_a_long_record_is_noticed(store):
    other, text = Store(store.redis, store.time), "a" * 2000
    await write(store, text)
    await write(other, text + "b")
    await write(store, text + "c")
    await write(other, "d" + text)
    assert (await store.transact(lambda tx: tx.load(Note, 1))).text == "d" + text
    await other.pipeline.close()


async def test_a_slow_reading_leaves_no_older_value_in_the_cache(store):
    async def read(tx):
        await tx.load(Note, 1)
        await write(store, "new")

    await write(store, "old")
    await store.look(read)
    assert (await store.recall(lambda tx: tx.load(Note, 1))).text == "new"


async def change(store, subject):
    async def work(tx):
        announce(tx, subject)
        return tx

    return await store.transact(work)


async def test_a_worker_hears_of_its_own_change_at_once_and_redis_tells_only_others(store):
    heard = []
    store.followers.append(lambda *told: heard.append(told))
    async with store.redis.pubsub() as own, store.redis.pubsub() as other:
        for subscription, channels in ((own, [store.own_channel]), (other, [])):
            await subscription.subscribe(CHANGES, *channels)
            for _ in range(1 + len(channels)):
                await subscription.get_message(timeout=PATIENCE)
            subject = "shared" if subscription is other else "alone"
            committed = await change(store, subject)
            assert heard.pop() == (subject, committed)
        assert (await own.get_message(timeout=PATIENCE))["data"] == b"#1"
        for subscription in (own, other):
            assert (await subscription.get_message(timeout=PATIENCE))["data"] == b"shared"


async def test_a_commit_whose_answer_is_lost_has_its_followers_read_again(store, monkeypatch):
    heard = []
    store.followers.append(lambda *told: heard.append(told))

    async def lose(*_, **__):
        raise exceptions.ResponseError

    monkeypatch.setattr(store.pipeline, "run", lose)
    with pytest.raises(exceptions.ResponseError):
        await change(store, "match")
    assert heard == [("match", None)]


async def test_a_call_that_is_not_urgent_goes_before_the_next_or_by_itself(store, monkeypatch):
    monkeypatch.setattr(connection, "LINGER_SECONDS", 2 * PATIENCE)
    first = store.pipeline.call("RPUSH", "order", "first", urgent=False)
    assert not await store.redis.exists("order")
    assert await store.pipeline.call("RPUSH", "order", "second") == 2 and await first == 1
    monkeypatch.setattr(connection, "LINGER_SECONDS", 0.001)
    assert await asyncio.wait_for(store.pipeline.call("LLEN", "order", urgent=False), PATIENCE) == 2
