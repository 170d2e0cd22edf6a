import asyncio

import pytest
from redis import exceptions

from bot.storage.connection import BatchingConnection
from bot.storage.store import connect

PUSH = "return redis.call('RPUSH', 'list', ARGV[1])"


@pytest.fixture
async def redis(redis_url):
    async with connect(redis_url) as redis:
        await redis.flushall()
        yield redis


@pytest.fixture
async def pipeline(redis):
    pipeline = BatchingConnection(redis)
    await pipeline.call("PING")
    yield pipeline
    await pipeline.close()


async def test_calls_made_together_share_a_round_trip_and_keep_their_order(pipeline, redis):
    async def reads():
        return (await redis.info("stats"))["total_reads_processed"]

    before = await reads()
    assert await asyncio.gather(*(pipeline.run(PUSH, n) for n in range(9))) == [*range(1, 10)]
    assert await reads() - before == 2


async def test_a_refused_or_abandoned_call_disturbs_no_other(pipeline):
    calls = [pipeline.call(*words) for words in (["NONSENSE"], ["ECHO", "a"], ["ECHO", "б"])]
    await asyncio.sleep(0)
    calls[1].cancel()
    assert await calls[2] == "б".encode()
    assert isinstance(calls[0].exception(), exceptions.ResponseError)


async def test_a_script_that_redis_has_forgotten_runs_once(pipeline, redis):
    await pipeline.run(PUSH, "a")
    await redis.script_flush()
    assert await pipeline.run(PUSH, "b") == 2


async def test_a_lost_connection_fails_the_calls_on_it_and_opens_again(pipeline, redis):
    await redis.client_kill_filter(_id=await pipeline.call("CLIENT", "ID"))
    lost = await asyncio.gather(*(pipeline.call("PING") for _ in "ab"), return_exceptions=True)
    assert all(isinstance(each, exceptions.ConnectionError) for each in lost)
    assert await pipeline.call("ECHO", "back") == b"back"


async def test_closing_leaves_nobody_waiting(pipeline):
    sent = pipeline.call("BLPOP", "nothing", 0)
    await asyncio.sleep(0)
    queued = pipeline.call("PING")
    await pipeline.close()
    assert sent.cancelled() and queued.cancelled()
