import multiprocessing
import os
import shutil
import signal
import stat
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from redis import Redis, RedisError

from bot.errors import StartupError
from bot.ops.local_redis import own_redis
from tests.command import PATIENCE


def run_bot(folder, pipe):
    os.setsid()
    # A test run in the background hands down an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with own_redis(folder) as url, Redis.from_url(url) as redis:
        redis.set("score", "3:2")
        try:
            pipe.send(redis.info()["process_id"])
            signal.pause()
        except KeyboardInterrupt:
            time.sleep(0.3)
            redis.set("score", "4:2")


@pytest.fixture
def bot(tmp_path):
    # Forked, because a new interpreter spends a second on imports.
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=run_bot, args=(tmp_path, theirs))
    process.start()
    theirs.close()
    process.redis_pid = ours.recv()
    yield process
    process.kill()
    process.join()


def living(group):
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "pgid=", "-o", "stat="])
    rows = map(bytes.split, listing.splitlines())
    return {int(pid) for pid, pgid, state in rows if int(pgid) == group and state[:1] != b"Z"}


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def stored_score(folder):
    with own_redis(folder) as url, Redis.from_url(url) as redis:
        return redis.get("score")


def refusal(folder):
    with pytest.raises(StartupError) as caught, own_redis(folder):
        pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_the_server_is_private_and_durable_and_leaves_nothing_behind(tmp_path):
    with own_redis(tmp_path) as url, Redis.from_url(url, decode_responses=True) as redis:
        config = redis.config_get("*")
        pid = redis.info()["process_id"]
        socket = Path(config["unixsocket"])
        assert url == f"unix://{socket}"
        for path in (socket, socket.parent, tmp_path / "redis"):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    assert config["port"] == "0"
    assert (config["appendonly"], config["appendfsync"]) == ("yes", "always")
    assert config["maxmemory-policy"] == "noeviction"
    assert "ready to exit" in (tmp_path / "redis/redis.log").read_text()
    assert not socket.parent.exists()
    eventually(lambda: not living(pid))


@pytest.mark.parametrize("name", ['мои "нарды" 100% $HOME', "long" * 40])
def test_data_survives_a_restart_in_an_awkward_folder(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / name))
    with own_redis(Path(name, "new")) as url, Redis.from_url(url) as redis:
        redis.set("score", "1:0")
    assert stored_score(Path(name, "new")) == b"1:0"


def test_the_url_is_given_only_once_the_data_is_loaded(tmp_path):
    with own_redis(tmp_path) as url, Redis.from_url(url) as redis:
        redis.eval("for i = 1, 100000 do redis.call('incr', 'score') end", 0)
    with own_redis(tmp_path) as url, Redis.from_url(url) as redis:
        assert redis.info()["loading"] == 0
        assert redis.get("score") == b"100000"


def test_an_error_in_the_bot_passes_through_and_stops_the_server(tmp_path):
    with pytest.raises(OSError, match="the bot's own"), own_redis(tmp_path) as url:
        with Redis.from_url(url) as redis:
            pid = redis.info()["process_id"]
        raise OSError("the bot's own")
    assert pid not in living(pid)


def test_a_killed_bot_leaves_no_orphan(bot, tmp_path):
    socket = Path((tmp_path / "redis/bot.lock").read_text())
    assert socket.is_socket()
    bot.kill()
    eventually(lambda: not living(bot.redis_pid))
    assert not socket.parent.exists()


@pytest.mark.parametrize("also_killed", ["nothing", "redis", "watcher", "redis and watcher"])
def test_a_restart_straight_after_a_kill_has_all_the_data(bot, tmp_path, also_killed):
    (watcher,) = living(bot.redis_pid) - {bot.redis_pid}
    for name, pid in [("watcher", watcher), ("redis", bot.redis_pid)]:
        if name in also_killed:
            os.kill(pid, signal.SIGKILL)
    bot.kill()
    bot.join()
    assert stored_score(tmp_path) == b"3:2"
    eventually(lambda: not living(bot.redis_pid))


def test_a_server_that_dies_alone_is_started_again_with_all_the_data(tmp_path, caplog):
    def server():
        with suppress(RedisError), Redis.from_url(url) as redis:
            return redis.get("score") == b"1:0" and redis.info()["process_id"]

    with own_redis(tmp_path) as url:
        with Redis.from_url(url) as redis:
            redis.set("score", "1:0")
        os.kill(first := server(), signal.SIGKILL)
        eventually(lambda: server() not in (None, first))
        second = server()
        assert second and not living(first)
    assert "Redis stopped (killed by signal 9)" in caplog.text
    eventually(lambda: not living(second))


def test_ctrl_c_lets_the_bot_finish_its_writes(bot, tmp_path):
    os.killpg(bot.pid, signal.SIGINT)
    bot.join(10)
    assert bot.exitcode == 0
    assert stored_score(tmp_path) == b"4:2"


def test_a_second_bot_is_refused_and_the_first_goes_on(tmp_path):
    with own_redis(tmp_path) as url, Redis.from_url(url) as redis:
        assert refusal(tmp_path).startswith(f"Another bot is already using {tmp_path}")
        assert redis.ping()


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    message = refusal(tmp_path / "file/data")
    assert message.startswith(f"Cannot write to {tmp_path}/file")
    assert "Not a directory" in message


def test_a_failed_start_quotes_redis(tmp_path):
    with own_redis(tmp_path) as url, Redis.from_url(url) as redis:
        redis.set("score", "1:0")
    (journal,) = tmp_path.rglob("*.aof")
    journal.write_bytes(b"garbage\r\n" + journal.read_bytes())
    assert refusal(tmp_path).startswith("Redis failed to start: Bad file format")


def test_a_missing_program_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "apt install redis-server" in refusal(tmp_path)


def test_the_program_may_be_a_symlink_on_a_relative_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bin").mkdir()
    Path("bin/redis-server").symlink_to(shutil.which("redis-server"))
    monkeypatch.setenv("PATH", "bin", prepend=os.pathsep)
    assert stored_score(tmp_path) is None
