import asyncio
import json
import logging
import re
import socket
from contextlib import suppress

import pytest
from aiohttp import ClientSession
from pydantic import SecretStr

from bot.app import App
from bot.errors import StartupError
from bot.ops.doctor import _queues, examine
from bot.ops.logs import _Json
from bot.settings import Settings
from bot.storage.store import connect
from tests.command import NARDY, PATIENCE, complaint, launcher
from tests.stage import board, find, texts

SECRET = {"X-Telegram-Bot-Api-Secret-Token": "s3cret"}


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
async def web(port):
    async with ClientSession(f"http://127.0.0.1:{port}") as session:
        yield session


@pytest.fixture
async def hooked(stage, port):
    await stage.stop()
    url = f"http://127.0.0.1:{port}/hook"
    stage.settings = {"webhook_url": url, "webhook_secret": "s3cret", "listen": str(port)}
    await stage.start()


def update(user, number):
    chat = {"id": user.id, "type": "private"}
    message = {"message_id": 1, "date": 1, "chat": chat, "from": user.to_json(), "text": "/id"}
    return {"update_id": number, "message": message}


async def test_a_match_is_played_by_webhook_and_its_flag_falls(stage, hooked):
    players = await stage.begin()
    for _ in range(4):
        await stage.play_on(*players)
    for _ in range(60):
        await stage.wait(2)
    assert "ran out of time" in board(players[0]).text


async def test_a_webhook_that_was_down_flags_nobody(stage, hooked):
    mover, other = await stage.begin()
    await stage.stop()
    mover.press(board(mover), find(board(mover), "→"))
    await stage.telegram.until(lambda: stage.telegram.webhook_retries)
    stage.time.advance(120)
    await stage.start_unsettled()
    stage.time.advance(2)
    await stage.settle()
    await stage.wait(3)
    assert "🏆" not in board(mover).text
    await stage.play_on(mover, other)


async def test_the_webhook_refuses_strangers_junk_and_bulk_and_drops_repeats(stage, hooked, web):
    user = stage.telegram.user("Ann")
    await stage.say(user, "/start")
    requests = [
        ({"json": update(user, 1)}, 403),
        ({"json": update(user, 1), "headers": dict.fromkeys(SECRET, "wrong")}, 403),
        ({"data": b"{", "headers": SECRET}, 400),
        ({"json": [1], "headers": SECRET}, 400),
        ({"data": b" " * 300_000, "headers": SECRET}, 413),
        *[({"json": update(user, 2), "headers": SECRET}, 200)] * 2,
    ]
    for request, status in requests:
        assert (await web.post("/hook", **request)).status == status
    await stage.settle()
    assert texts(user).count("Telegram id") == 1


async def test_the_webhook_does_not_answer_200_until_the_update_is_stored(
    stage, hooked, web, monkeypatch
):
    monkeypatch.setattr("bot.telegram.webhook._STORING_SECONDS", 0.05)
    await stage.redis.client_pause(PATIENCE * 1000, all=False)
    answer = await web.post("/hook", json=update(stage.telegram.user("Ann"), 1), headers=SECRET)
    await stage.redis.client_unpause()
    assert answer.status == 503


async def test_a_press_that_comes_again_soon_after_a_503_is_not_charged_the_wait(
    stage, hooked, monkeypatch
):
    mover, other = await stage.begin()
    for _ in range(5):
        await stage.wait(2)
    monkeypatch.setattr("bot.telegram.webhook._STORING_SECONDS", 0)
    mover.press(board(mover), find(board(mover), "→"))
    await stage.telegram.until(lambda: stage.telegram.webhook_retries)
    monkeypatch.setattr("bot.telegram.webhook._STORING_SECONDS", PATIENCE)
    stage.time.advance(1.9)
    await stage.settle()
    assert "👉" in board(other).text and "You ⏱1:30" in board(mover).text


def test_a_webhook_needs_a_secret():
    with pytest.raises(StartupError, match="NARDY_WEBHOOK_SECRET"):
        Settings(webhook_url="https://example.org/hook").require_secret()


async def test_probes_tell_a_cut_off_worker_from_a_dead_one_and_count(stage, port, web, caplog):
    await stage.stop()
    await stage.start(listen=str(port))
    await stage.begin()
    assert (await web.get("/ready")).status == 200
    metrics = await (await web.get("/metrics")).text()
    assert "nardy_timed_matches 1.0" in metrics and 'fate="accepted",method="sendPhoto"' in metrics
    stage.telegram.fail("getUpdates", 502, times=99)
    await stage.until(lambda: not stage.telegram.polling)
    await stage.until(lambda: "refused a poll" in caplog.text)
    stage.time.advance(30)
    assert [(await web.get(route)).status for route in ("/health", "/ready")] == [200, 503]


async def test_a_standby_takes_over_polling_and_a_deploy_costs_no_time(stage):
    mover, _ = await stage.begin()
    old, stopped = stage.app, stage.task
    new = App(old.settings, stage.redis, stage.time)
    running = asyncio.create_task(new.run())
    await new.started.wait()
    await stage.wait(30)
    old.stopping.set()
    await asyncio.wait_for(stopped, PATIENCE)
    stage.app, stage.task = new, running
    await stage.settle()
    assert await stage.time_left(mover) == 70


async def test_stopping_finishes_the_send_in_flight_so_that_it_is_not_repeated(stage):
    user, hold = stage.telegram.user("Ann"), stage.telegram.hold("sendMessage", applied=True)
    user.send("/id")
    await hold.reached()
    stage.app.stopping.set()
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.shield(stage.task), 0.3)
    assert not stage.task.done()
    hold.release()
    await stage.task
    assert not await stage.redis.keys("parcel:*")


async def test_a_flood_is_turned_away_at_the_door_and_others_are_served_first(stage):
    flooder, other = stage.telegram.user("Flooder"), stage.telegram.user("Other")
    menu = await stage.say(flooder, "/start")
    presses = [flooder.press_data(menu, "nonsense") for _ in range(700)]
    other.send("/id")
    await stage.telegram.until(lambda: other.chat.last.from_bot)
    answered_first = sum(press.answered for press in presses)
    await stage.settle()
    assert answered_first < 400 < sum(press.answered for press in presses) <= 480


async def test_the_doctor_names_each_fault_and_its_cure(stage, redis_url, tmp_path, capsys):
    sound = {"bot_token": stage.telegram.token, "telegram_api_url": stage.telegram.url}
    sound |= {"redis_url": redis_url, "club": tmp_path}
    await stage.redis.config_set("appendfsync", "always")
    assert await examine(Settings(**sound)) == 0
    await stage.redis.config_set("appendfsync", "no")
    (tmp_path / "club.toml").write_text('timezone = "Sochi"')
    hook = {"webhook_url": "https://example.org/hook", "webhook_secret": "x"}
    assert (
        await examine(Settings(**sound | hook))
        == await examine(Settings(**sound | {"bot_token": "1:x"}))
        == 1
    )
    said = capsys.readouterr().out
    assert all(
        cure in said
        for cure in (
            "config set appendfsync always",
            "Europe/Moscow'",
            "start the bot",
            "@BotFather",
        )
    )


def test_a_log_line_is_json_and_hides_the_token():
    fields = {"msg": "at http://host/bot123:hush-1_a/getMe", "player": 7, "levelno": logging.INFO}
    line = json.loads(_Json().format(logging.makeLogRecord(fields)))
    assert (line["message"], line["player"]) == ("at http://host/bot<token>/getMe", 7)
    assert "hush" not in _Json().format(logging.makeLogRecord(fields | {"msg": "http://u:hush@h"}))


@pytest.fixture
async def fill_redis(stage):
    stage.errors_expected = True
    yield lambda: stage.redis.config_set("maxmemory", 1)
    await stage.redis.config_set("maxmemory", 0)


async def test_a_full_redis_is_named_by_every_check_and_loses_no_press(
    stage, hooked, web, fill_redis, redis_url, caplog, capsys
):
    mover, other = await stage.begin()
    await fill_redis()
    await stage.until(lambda: "Redis refuses to write" in caplog.text or stage.time.advance(0.01))
    mover.press(board(mover), find(board(mover), "→"))
    await stage.until(lambda: "Refusing updates" in caplog.text)
    ready = await web.get("/ready")
    assert ready.status == 503 and "Redis is full" in await ready.text()
    await examine(stage.app.settings.model_copy(update={"redis_url": SecretStr(redis_url)}))
    assert "FAIL  Redis: Redis is full" in capsys.readouterr().out
    with pytest.raises(StartupError, match="Redis is full"):
        await App(stage.app.settings, stage.redis, stage.time).run()
    await stage.redis.config_set("maxmemory", 0)
    await stage.until(lambda: "👉" in board(other).text or stage.time.advance(0.01))


async def test_a_webhook_that_is_taken_away_is_logged_once_and_shows_in_the_metrics(
    stage, hooked, web, redis_url, caplog, capsys
):
    settings = stage.app.settings.model_copy(update={"redis_url": SecretStr(redis_url)})
    await examine(settings, drop_webhook=True)
    assert "not dropped" in capsys.readouterr().out
    await examine(settings.model_copy(update={"webhook_url": None}), drop_webhook=True)
    await stage.until(lambda: "no longer has" in caplog.text or stage.time.advance(0.1))
    for _ in range(10):
        await stage.wait(2)
    assert caplog.text.count("no longer has our webhook") == 1
    unheard = re.search(
        r"(?m)^nardy_unheard_seconds (.*)", await (await web.get("/metrics")).text()
    )
    assert float(unheard[1]) >= 20


async def test_a_worker_can_be_stopped_at_any_moment_of_its_start(stage, redis_url):
    await stage.stop()
    for steps in range(0, 120, 2):
        await stage.redis.delete("jobs:attempts")  # a job that four starts have begun is given up
        async with connect(redis_url) as redis:
            running = asyncio.create_task(App(stage.app.settings, redis, stage.time).run())
            for _ in range(steps):
                await asyncio.sleep(0)
            running.cancel()
            await asyncio.wait([running], timeout=PATIENCE)
            assert running.cancelled(), steps


async def test_an_old_redis_is_refused_by_the_bot_and_the_doctor(stage, tmp_path, capsys):
    options = ["--port", "0", "--unixsocket", "old.sock", "--rename-command", "XAUTOCLAIM", ""]
    async with launcher(tmp_path) as start:
        await start("redis-server", *options)
        await stage.until((tmp_path / "old.sock").exists)
        url = f"unix://{tmp_path}/old.sock"
        line = await complaint(
            await start(
                NARDY, "run", BOT_TOKEN="1:a", REDIS_URL=url, TELEGRAM_API_URL=stage.telegram.url
            )
        )
        await examine(stage.app.settings.model_copy(update={"redis_url": SecretStr(url)}))
    assert "6.2 or newer" in line and "packages.redis.io" in line
    assert "FAIL  Redis: This Redis is too old" in capsys.readouterr().out


@pytest.mark.parametrize(("number", "queue"), [(0, "inbox"), (1, "outbox")])
async def test_a_queue_that_has_stopped_fails_ready_and_the_doctor(
    stage, port, web, redis_url, monkeypatch, number, queue
):
    await stage.stop()
    await stage.start(listen=str(port))
    with monkeypatch.context() as patch:
        patch.setattr(stage.app.loops[number], "claim", lambda room: asyncio.sleep(0))
        stage.telegram.user("Ann").send("/id")
        await stage.wait(35)
        ready = await web.get("/ready")
        assert ready.status == 503 and f"the {queue} has stopped" in await ready.text()
        patch.setattr("bot.ops.doctor.Time", lambda: stage.time)
        with pytest.raises(StartupError, match=f"the {queue} has stopped"):
            await _queues(Settings(redis_url=redis_url))
    await stage.wait(1)
    assert (await web.get("/ready")).status == 200


async def test_sends_that_all_fail_fail_ready(stage, port, web):
    await stage.stop()
    await stage.start(listen=str(port))
    stage.telegram.fail("sendMessage", 502, times=99)
    stage.telegram.user("Ann").send("/id")
    await stage.wait(40)
    assert "Telegram has taken no call" in await (await web.get("/ready")).text()


async def test_a_webhook_that_could_not_be_set_at_the_start_is_set_later(stage, port):
    await stage.stop()
    stage.telegram.fail("setWebhook", 502, times=2)
    url = f"http://127.0.0.1:{port}/hook"
    await stage.start(webhook_url=url, webhook_secret="s3cret", listen=str(port))
    user = stage.telegram.user("Ann")
    user.send("/id")
    await stage.until(lambda: user.chat.last.from_bot or stage.time.advance(0.01))


@pytest.mark.parametrize("seconds", [-10_800, 3, 45])
async def test_a_step_of_the_clock_flags_nobody_under_a_webhook(stage, hooked, seconds):
    mover, other = await stage.begin("/sprint 1")
    for _ in range(39):
        await stage.wait(1)
    stage.step_clock(seconds)
    mover.press(board(mover), find(board(mover), "→"))
    for _ in range(4):
        await stage.wait(1)
    assert "👉" in board(other).text
