import asyncio
import gc
import os
import ssl
from datetime import UTC, datetime
from functools import cache

import pytest
import uvloop
from pytest_asyncio import is_async_test

from bot.slim_aiogram import import_aiogram

# As in the bot's engines. A second thread would only spin, on the other tests' core.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import_aiogram()

# ruff: noqa: E402
from aiogram.client.session.aiohttp import AiohttpSession

from bot.child_process import Pool
from bot.engines import try_engine
from bot.ops.local_redis import own_redis
from bot.storage.store import Store, connect
from emulator import Emulator
from tests.browser import chromium
from tests.command import PATIENCE
from tests.manual_time import ManualTime
from tests.stage import KnownProfile, Stage

NOON_IN_MOSCOW = datetime(2027, 3, 1, 9, tzinfo=UTC)
LONGEST_FILES = {"test_browser", "test_demo", "test_engines", "test_faults", "test_malformed"}
LONGEST_FILES |= {"test_board_feel", "test_double_taps", "test_site_in_browser"}
LONGEST_FILES |= {"test_any_order", "test_desk_in_browser"}
STARTING_FIXTURES = {"club", "hooked", "organiser", "pages"}
"""These start the bot with settings of their own, so `stage` need not start it before them."""
FIRST_START_FILES = {"test_home", "test_match", "test_formats"}
"""These look at all that a new bot sends or stores. Any other finds its profile already sent."""
FRESH_CHILD_FILES = {"test_nightly_backups", "test_reading_files"}
"""Here each file and backup gets a new process. Elsewhere a test file's calls share one."""


def pytest_asyncio_loop_factories():
    """The bot's own event loop."""
    return {"uvloop": uvloop.new_event_loop}


def pytest_collection_modifyitems(items):
    """The longest files go first, so that no core is left idle at the end."""
    items.sort(key=lambda item: item.path.stem not in LONGEST_FILES)


def pytest_collection_finish():
    """As in the bot, spare the garbage collector all that has been imported."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 50)


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with own_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture(scope="session")
async def browser():
    """One Chromium for all tests. Each page has cookies and storage of its own."""
    async with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
async def spare_engines():
    """The idle engine processes that one test's bot leaves to the next."""
    yield (pool := Pool())
    await pool.close()


class KeptChildren(Pool):
    async def close(self):
        """They are left for the next call."""


@pytest.fixture(scope="module")
async def kept_children():
    yield (pool := KeptChildren(numpy=False))
    await Pool.close(pool)


_try_engine = cache(try_engine)


@pytest.fixture
def few_processes(request, kept_children, monkeypatch):
    """A process takes longer to start than to read a file, make a backup or try an engine."""
    monkeypatch.setattr("bot.ops.doctor.try_engine", _try_engine)
    if request.path.stem not in FRESH_CHILD_FILES:
        monkeypatch.setattr(
            "bot.child_process.Pool", lambda numpy: Pool() if numpy else kept_children
        )


REAL_TIME_LIMITS = {
    "bot.app._DRAIN_SECONDS": 1,
    "bot.child_process._PATIENCE_SECONDS": 1,
    "bot.club.files.limited.READING_SECONDS": 1,
    "bot.coach.match_reading.READING_SECONDS": 1,
    "bot.engines._THINKING_SECONDS": 1,
    "bot.ops.doctor._PATIENCE_SECONDS": 1,
    "bot.ops.redis_checks._PATIENCE_SECONDS": 1,
    "bot.ops.server._PATIENCE_SECONDS": 1,
    "emulator.webhooks._PATIENCE_SECONDS": 1,
    "bot.storage.connection._PATIENCE_SECONDS": 1,
    "bot.storage.leadership._LEASE_MILLIS": 1000,
    "bot.telegram.client._TIMEOUT_SECONDS": 1,
    "bot.telegram.downloads._PATIENCE_SECONDS": 1,
    "bot.telegram.inbox._PATIENCE_SECONDS": 1,
    "bot.telegram.outbox_scheduler._LEASE_MILLIS": 1000,
    "bot.telegram.poller._PATIENCE_SECONDS": 1,
    "bot.telegram.webhook._PATIENCE_SECONDS": 1,
    "bot.telegram.webhook._STORING_SECONDS": 1,
    "bot.web.match_page._LEAVING_SECONDS": 1,
    "bot.web.notices.push._PATIENCE_SECONDS": 1,
    "bot.web.socket_route._HELLO_SECONDS": 1,
    "bot.web.sockets._PING_SECONDS": 1,
    "bot.web.sockets._SEND_SECONDS": 1,
    "bot.web.sockets.BURST": 1000,
}
"""The bot's limits that injected time does not govern, with their units to a second."""
BATCHING = (
    "bot.storage.connection.LINGER_SECONDS",
    "bot.telegram.poller._POLLS_APART_SECONDS",
    "bot.web.feeds._REST",
    "bot.web.site._ACTIONS_SECONDS",
    "bot.web.site._REPORTS_SECONDS",
)
"""The real time for which work is gathered. Tests of the real process have it on."""


@pytest.fixture
def no_real_time_limits(monkeypatch):
    """On a slow machine they would run out while the test's own clock stands still."""
    for name, units in REAL_TIME_LIMITS.items():
        monkeypatch.setattr(name, 2 * PATIENCE * units)
    for name in BATCHING:
        monkeypatch.setattr(name, 0)


@pytest.fixture(autouse=True)
def patient_emulator(monkeypatch):
    monkeypatch.setattr(Emulator.until, "__defaults__", (PATIENCE,))


@pytest.fixture(autouse=True)
def tidy_loop(request):
    """Only for async tests. An async fixture in any other makes pytest-asyncio change the loop,
    which ends the shared browser and engines."""
    if is_async_test(request.node):
        request.getfixturevalue("no_tasks_left")


@pytest.fixture
async def no_tasks_left():
    """The tests share one event loop, so whatever one leaves running is cancelled."""
    earlier = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - earlier - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture
async def store(redis_url, no_real_time_limits):
    async with connect(redis_url) as redis:
        await redis.flushall()
        yield Store(redis, ManualTime(datetime(2027, 3, 1, tzinfo=UTC)))


_ERRORS_WERE_EXPECTED = pytest.StashKey[bool]()
_profile = KnownProfile()
_tls_context = cache(ssl.create_default_context)


@pytest.fixture
def quick_client(monkeypatch, no_real_time_limits):
    """The emulator has no TLS, whose certificates and shutdown cost aiogram 0.3 s a test."""

    async def close(session):
        if session._session:
            await session._session.close()

    monkeypatch.setattr(ssl, "create_default_context", _tls_context)
    monkeypatch.setattr(AiohttpSession, "close", close)


@pytest.fixture
async def stage(
    request,
    redis_url,
    quick_client,
    few_processes,
    spare_engines,
    monkeypatch,
    caplog,
    tmp_path_factory,
):
    """The real bot on a real Redis, behind the emulator, with time under the test's control."""
    time, data_dir = ManualTime(NOON_IN_MOSCOW), tmp_path_factory.mktemp("data")
    # A child that a test broke on purpose may leave a failed future, which is logged whenever it
    # is collected. That must not be during another test.
    if request.config.stash.get(_ERRORS_WERE_EXPECTED, False):
        gc.collect()
    options = {
        "profile": None if request.path.stem in FIRST_START_FILES else _profile,
        "started": STARTING_FIXTURES.isdisjoint(request.fixturenames),
    }
    async with (
        Emulator(time) as telegram,
        Stage(telegram, time, redis_url, monkeypatch, data_dir, spare_engines, **options) as stage,
    ):
        yield stage
    request.config.stash[_ERRORS_WERE_EXPECTED] = stage.errors_expected
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert not errors or stage.errors_expected, errors
