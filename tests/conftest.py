import ssl
from datetime import UTC, datetime
from functools import cache

import pytest

from bot.slim_aiogram import import_aiogram

import_aiogram()

# ruff: noqa: E402
from aiogram.client.session.aiohttp import AiohttpSession

from bot.ops.local_redis import own_redis
from bot.sandbox import Emulator
from bot.storage.store import Store, connect
from bot.timekeeping import ManualTime
from tests.stage import Stage

NOON_IN_MOSCOW = datetime(2027, 3, 1, 9, tzinfo=UTC)


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with own_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
async def store(redis_url):
    async with connect(redis_url) as redis:
        await redis.flushall()
        yield Store(redis, ManualTime(datetime(2027, 3, 1, tzinfo=UTC)))


_tls_context = cache(ssl.create_default_context)


@pytest.fixture
def quick_client(monkeypatch):
    """The emulator has no TLS, whose certificates and shutdown cost aiogram 0.3 s a test."""

    async def close(session):
        if session._session:
            await session._session.close()

    monkeypatch.setattr(ssl, "create_default_context", _tls_context)
    monkeypatch.setattr(AiohttpSession, "close", close)


@pytest.fixture
async def stage(redis_url, quick_client, monkeypatch, caplog):
    """The real bot on a real Redis, behind the emulator, with time under the test's control."""
    time = ManualTime(NOON_IN_MOSCOW)
    async with Emulator(time) as telegram, Stage(telegram, time, redis_url, monkeypatch) as stage:
        yield stage
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert not errors or stage.errors_expected, errors
