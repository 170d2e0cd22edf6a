import asyncio
import traceback
from datetime import timedelta

import pytest
from pydantic import ValidationError
from redis import exceptions

from bot.storage.records import NewerFormat, Record
from tests.command import PATIENCE


class Purse(Record):
    kind = "purse"

    coins: int = 0
    seed: str = ""


async def add_coin(tx):
    purse = await tx.load_or_new(Purse, 1)
    purse.coins += 1
    tx.save(purse)


async def coins(store):
    return (await store.transact(lambda tx: tx.load(Purse, 1))).coins


async def test_a_beaten_transaction_runs_again_and_only_its_last_run_counts(store):
    seen = []

    async def work(tx):
        seen.append((await tx.load_or_new(Purse, 1)).coins)
        await add_coin(tx)
        tx.command("RPUSH", "runs", len(seen))
        if len(seen) == 1:
            await store.transact(add_coin)

    await store.transact(work)
    assert seen == [0, 1]
    assert await coins(store) == 2
    assert await store.redis.lrange("runs", 0, -1) == [b"2"]


async def test_simultaneous_writers_lose_nothing(store):
    await asyncio.gather(*(store.transact(add_coin) for _ in range(20)))
    assert await coins(store) == 20


async def test_work_that_fails_writes_nothing_and_wakes_nobody(store):
    async def work(tx):
        await add_coin(tx)
        tx.command("SET", "follows", 1, signal="outbox")
        raise LookupError

    with pytest.raises(LookupError):
        await store.transact(work)
    assert await store.redis.keys() == []
    assert not store.signals["outbox"].is_set()


async def test_rolling_back_forgets_changes_to_loaded_records(store):
    async def work(tx):
        await add_coin(tx)
        tx.command("SET", "follows", 1)
        tx.roll_back()
        await add_coin(tx)

    await store.transact(work)
    assert await coins(store) == 1
    assert not await store.redis.exists("follows")


async def test_a_transaction_waits_out_a_lost_connection(store):
    failures = [exceptions.ConnectionError()]

    async def work(tx):
        await add_coin(tx)
        if failures:
            asyncio.get_running_loop().call_soon(store.time.advance, 1)
            raise failures.pop()

    await asyncio.wait_for(store.transact(work), PATIENCE)
    assert await coins(store) == 1


async def test_a_record_expires_only_if_its_last_save_said_so(store):
    async def lend(tx):
        tx.save(Purse(id=1), keep=timedelta(hours=1))

    await store.transact(lend)
    assert 3500 < await store.redis.ttl("purse:1") <= 3600
    await store.transact(add_coin)
    assert await store.redis.ttl("purse:1") == -1


async def test_a_newer_format_is_refused_and_left_untouched(store):
    newer = b'{"format":2,"id":1,"coins":5,"gems":3}'
    await store.redis.set("purse:1", newer)
    with pytest.raises(NewerFormat, match="newer release"):
        await store.transact(add_coin)
    assert await store.redis.get("purse:1") == newer


@pytest.mark.parametrize("raw", ['{"seed":"c0ffee"}', '{"id":1,"seed":["c0ffee"]}', '{"c0ffee'])
async def test_the_error_for_a_damaged_record_does_not_quote_its_seed(store, raw):
    await store.redis.set("purse:1", raw)
    with pytest.raises(ValidationError) as caught:
        await store.transact(add_coin)
    assert "c0ffee" not in "".join(traceback.format_exception(caught.value))


async def test_work_that_fails_on_true_values_is_not_run_again(store):
    await store.transact(add_coin)
    runs = []

    async def work(tx):
        runs.append((await tx.load(Purse, 1)).coins)
        raise LookupError

    with pytest.raises(LookupError):
        await store.transact(work)
    assert runs == [1]


async def test_work_that_fails_on_an_outdated_cached_value_runs_again(store):
    await store.transact(add_coin)
    await store.redis.set("purse:1", Purse(id=1, coins=7).model_dump_json())

    async def work(tx):
        return {7: "seven"}[(await tx.load(Purse, 1)).coins]

    assert await store.transact(work) == "seven"
