"""The bot behind real proxies on loopback, and with no route at all."""

import asyncio
import socket
import subprocess
from contextlib import suppress
from urllib.parse import quote

import pytest
from pydantic import SecretStr, ValidationError

from bot.app import App
from bot.ops.doctor import examine
from bot.settings import Settings
from tests.command import NARDY, PATIENCE, launcher, output
from tests.stage import board

PASSWORD = "hush.hush-1"
TINYPROXY = """Port {port}
Listen 127.0.0.1
Bind 127.0.0.2
BasicAuth club {password}
"""
PROGRAMS = {"http": "tinyproxy", "socks5": "microsocks"}


class Proxy:
    """Its own connections come from 127.0.0.2, so that the emulator can tell them apart."""

    def __init__(self, scheme, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.scheme, self.process = scheme, None
        self.password = PASSWORD if scheme == "http" else "hush/@:#%"
        (folder / "conf").write_text(TINYPROXY.format(port=self.port, password=self.password))
        socks = f"-i 127.0.0.1 -b 127.0.0.2 -p {self.port} -u club -P {self.password}".split()
        self.options = ["-d", "-c", folder / "conf"] if scheme == "http" else socks

    def url(self, password=None):
        secret = quote(password or self.password, safe="")
        return f"{self.scheme}://club:{secret}@127.0.0.1:{self.port}"

    async def start(self):
        self.process = await asyncio.create_subprocess_exec(
            PROGRAMS[self.scheme],
            *self.options,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
        )
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                    return
                await asyncio.sleep(0.01)


@pytest.fixture(params=PROGRAMS)
async def proxy(request, tmp_path):
    proxy = Proxy(request.param, tmp_path)
    yield proxy
    if proxy.process:
        proxy.process.kill()
        await proxy.process.wait()


async def test_a_match_and_a_download_go_through_the_proxy_alone(stage, proxy):
    organiser = stage.telegram.user("Organiser")
    await stage.stop()
    await proxy.start()
    stage.telegram.callers.clear()
    await stage.start(proxy=proxy.url(), admins={organiser.id})
    players = await stage.begin("/sprint 1")
    await stage.play_until("🏆", *players)
    organiser.send_document("a.csv", b"Title;Date\nOpen;1.12.2027")
    await stage.settle()
    assert "New: 1" in organiser.chat.last.text and "wins" in board(players[0]).text
    assert stage.telegram.callers == {"127.0.0.2"}


async def test_a_bot_with_no_route_waits_names_the_setting_and_then_runs(stage, proxy, caplog):
    await stage.stop()
    settings = stage.app.settings.model_copy(update={"proxy": SecretStr(proxy.url())})
    stage.app = App(settings, stage.redis, stage.clock)
    stage.task = asyncio.create_task(stage.app.run())
    await stage.until(lambda: "Cannot reach Telegram" in caplog.text)
    await proxy.start()
    await stage.until(lambda: stage.app.started.is_set() or stage.time.advance(0.1))
    assert "Your Telegram id" in (await stage.say(stage.telegram.user("Ann"), "/id")).text
    assert "NARDY_PROXY" in caplog.text and "hush" not in caplog.text


async def test_a_wrong_password_is_explained_and_never_shown(
    stage, proxy, redis_url, tmp_path, capsys
):
    await proxy.start()
    variables = {"BOT_TOKEN": stage.telegram.token, "TELEGRAM_API_URL": stage.telegram.url}
    variables |= {"REDIS_URL": redis_url}
    named = {name.lower(): value for name, value in variables.items()}
    await examine(Settings(**named, proxy=proxy.url("hushed-up")))
    async with launcher(tmp_path) as start:
        bot = await start(NARDY, "run", **variables, NARDY_PROXY=proxy.url("hushed-up"))
        logged = (await asyncio.wait_for(bot.stdout.readline(), PATIENCE)).decode()
        bot.terminate()
        logged += await output(bot)
    for said in (capsys.readouterr().out, logged):
        assert "NARDY_PROXY works, and its user and password" in said and "hush" not in said
    assert bot.returncode == 0


@pytest.mark.parametrize(
    "url",
    ["host:1080", "socks5://u:hush@host", "socks5://u:hush/x@host:1", "tg://proxy?secret=hush"],
)
def test_a_proxy_that_cannot_work_is_refused_without_being_quoted(url):
    with pytest.raises(ValidationError, match="expected socks5://") as refusal:
        Settings(proxy=url)
    assert "hush" not in str(refusal.value)
