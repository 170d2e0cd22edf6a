"""`nardy demo` as a newcomer starts it."""

import asyncio
import random
import re
import socket
from datetime import timedelta
from pathlib import Path

import pytest
from aiohttp import ClientSession
from playwright.async_api import expect

from bot.demo import serving
from bot.settings import Settings
from tests.browser import (
    CUT_LABELS,
    click,
    invite_by_share,
    open_mini_app,
    open_page,
    seat_in_group,
    type_in,
)
from tests.command import NARDY, PATIENCE, complaint, launcher, output
from tests.stage import GO_ON

ROOT = Path(__file__).parents[2]


@pytest.fixture
async def start(tmp_path):
    async with launcher(tmp_path) as start:
        yield start


async def greeting(process):
    """What the demo prints up to its address, and the address."""
    said = (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), PATIENCE)).decode()
    return said, re.search(r"http://127\.0\.0\.1:\d+", said)[0]


async def test_a_match_is_played_on_the_page_and_real_data_is_left_alone(start, tmp_path, browser):
    real = {"BOT_TOKEN": "1:real", "REDIS_URL": f"unix://{tmp_path}/real.sock"}
    demo = await start(NARDY, "demo", "--port", "0", **real)
    _, url = await greeting(demo)
    chance = random.Random(1)
    async with open_page(browser, url) as page:
        host, guest = page.locator("#first"), page.locator("#second")
        await invite_by_share(host, guest)
        await click(host.locator(".pictured"), "Отменить")
        await expect(guest.get_by_text("Игра отменена")).to_be_visible()
        await click(guest, "EN")
        await type_in(guest, "/sprint 1")
        await click(guest, "Share")
        await click(guest, "Игрок 1")
        await host.locator(".incoming a", has_text="t.me/").click()

        way_on = re.compile("|".join([*GO_ON, "Rematch"]))
        keys = page.locator(".pictured .key:not(.waiting)", has_text=way_on)
        while not await guest.get_by_text("🏆").count():
            await keys.first.wait_for()
            assert await page.locator(".key").evaluate_all(CUT_LABELS) == []
            await keys.evaluate_all(
                """async (keys, luck) => {
                    const key = keys[Math.floor(luck * keys.length)];
                    if (!key || key.textContent.includes("Rematch")) return;
                    key.click();
                    while (key.isConnected) await new Promise(requestAnimationFrame);
                }""",
                chance.random(),
            )
        await expect(host.get_by_text("побеждает")).to_be_visible()
        await expect(guest.get_by_text("wins.")).to_be_visible()
        await expect(guest.locator("img").last).to_have_js_property("naturalWidth", 1080)
        await expect(guest.locator("img")).to_have_count(2)
        await expect(page.locator("#notice")).to_be_hidden()

    demo.terminate()
    assert "Traceback" not in await output(demo)
    assert demo.returncode == 0
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["demo"]


async def test_a_group_and_inline_mode_work_on_the_page(quick_client, browser):
    async with serving(Settings(group_rate=600), None, 0) as url, open_page(browser, url) as page:
        group, guest = page.locator("#group"), page.locator("#second")
        await seat_in_group(group, "/long@nardy_bot")
        await click(group.locator("header"), "Зритель")
        await click(group, "Часы")
        await expect(group.locator(".toast")).to_contain_text("Время на этот ход")
        await click(group, "Ещё")
        await expect(group.locator(".toast")).to_contain_text("только для двух")
        assert await page.locator(".key").evaluate_all(CUT_LABELS) == []
        await group.locator("textarea").fill("@nardy_bot 5")
        await click(group, "Короткие нарды до 5")
        await click(group.locator("header"), "Игрок 2")
        await click(group, "Принять")
        await expect(guest.get_by_text("Короткие нарды до 5")).to_be_visible()


async def test_the_board_opens_as_a_mini_app_inside_the_phone(quick_client, browser):
    async with serving(Settings(), None, 0) as url, open_page(browser, url) as page:
        host, guest = page.locator("#first"), page.locator("#second")
        await invite_by_share(host, guest)
        await click(guest, "Начать")
        await click(await open_mini_app(host), "Начать")
        await expect(guest.get_by_text("Партия 1")).to_be_visible()


async def test_the_phone_with_no_telegram_takes_an_invite_from_the_chat(quick_client, browser):
    async with serving(Settings(), None, 0) as url, open_page(browser, url) as page:
        host, site = page.locator("#first"), page.frame_locator("#browser iframe")
        await expect(site.locator("main")).to_contain_text("Гагарина")
        for label in ("Запустить", "Позвать друга", "Спринт"):
            await click(host, label)
        await host.get_by_role("link", name="/app/i/").click()
        await site.get_by_role("button", name="Play", exact=True).click()
        await site.get_by_role("button", name="Ready").click()
        await click(host, "Начать")
        await expect(site.locator(".die").first).to_be_visible()


async def test_without_redis_server_it_plays_in_memory_and_says_so(start, tmp_path):
    demo = await start(NARDY, "demo", "--port", "0", PATH=str(tmp_path))
    said, url = await greeting(demo)
    assert "nothing will be kept" in said

    async with ClientSession(url, raise_for_status=True) as web, asyncio.timeout(PATIENCE):

        def button(message, label):
            keys = (key for row in message["keyboard"] or [] for key in row)
            return next((key for key in keys if label in key["text"]), None)

        async def shown(person, text, label=None):
            state = {"version": ""}
            while True:
                state = await (await web.get(f"/page/state?since={state['version']}")).json()
                assert not state["kept"]
                for message in state["people"][person]["messages"]:
                    if text in message["text"] and (not label or button(message, label)):
                        return message

        await web.post("/page/actions/send", json={"person": 0, "text": "/sprint"})
        link = re.search(r"https://\S+", (await shown(0, "https://"))["text"])[0]
        await web.post("/page/actions/open", json={"person": 1, "text": link})
        for person in (0, 1):
            board = await shown(person, "", "Начать")
            ready = {"message": board["id"], "text": button(board, "Начать")["callback_data"]}
            await web.post("/page/actions/press", json={"person": person, **ready})
        assert (await shown(0, "Партия 1"))["file"]["kind"] == "photo"
    assert list(tmp_path.iterdir()) == []


async def test_a_busy_port_gets_one_line(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        demo = await start(NARDY, "demo", "--port", str(taken.getsockname()[1]))
        assert "try --port" in await complaint(demo)


@pytest.mark.parametrize(("token", "command"), [("", "demo"), ("1:abc", "run")])
async def test_the_run_script_starts_the_demo_only_without_a_token(start, tmp_path, token, command):
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/run").write_text((ROOT / "scripts/run").read_text())
    (tmp_path / "scripts/setup.sh").write_text(
        (ROOT / "scripts/setup.sh").read_text() + "ensure_project() { :; }\n"
    )
    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name, line in {"python": NARDY.with_name("python"), "nardy": "echo started"}.items():
        (tmp_path / ".venv/bin" / name).write_text(f'#!/bin/sh\nexec {line} "$@"\n')
        (tmp_path / ".venv/bin" / name).chmod(0o700)
    (tmp_path / ".env").write_text(f"BOT_TOKEN={token}\n")
    said = await output(await start("/bin/sh", "scripts/run"))
    assert f"started {command}" in said
    assert ("@BotFather" in said) == (command == "demo")
    assert await output(await start("/bin/sh", "scripts/run", "doctor")) == "started doctor\n"


async def test_both_sample_tournaments_are_run_to_their_end_on_the_page(
    quick_client, monkeypatch, browser
):
    monkeypatch.setattr("bot.demo_robots._PAUSE_SECONDS", 0.05)
    monkeypatch.setattr("bot.tournaments.timer.BREAK", timedelta(0))
    unpaced = Settings(private_rate=600_000, group_rate=600_000, global_rate=600_000)
    async with serving(unpaced, None, 0) as url, open_page(browser, url) as page:
        organiser, other = page.locator("#first"), page.locator("#second")
        podiums = organiser.get_by_text("🥇 ")

        async def open_sample(name):
            await type_in(organiser, "/tournaments")
            await click(organiser, name)
            await click(organiser, "Вести турнир")

        await open_sample("за доской")
        panel = organiser.locator(".key", has_text=re.compile(r"Жеребьёвка|^\d\. "))
        while not await podiums.count():
            await panel.or_(podiums).first.wait_for()
            assert await page.locator(".key").evaluate_all(CUT_LABELS) == []
            if not await panel.count():
                continue
            if "Жеребьёвка" in (label := await panel.first.inner_text()):
                await panel.first.click()
                await click(organiser, "Объявить")
                await expect(organiser.get_by_text("Идёт матчей").last).to_be_visible()
            else:
                await panel.first.click()
                await click(organiser, re.compile(f"^{label[3:].split(' — ')[0]}$"))
                await click(organiser, "5:2")
                await expect(organiser.get_by_role("button", name="5:2")).to_have_count(0)

        await open_sample("онлайн")
        await click(organiser, "Позвать")
        for phone in (organiser, other):
            await click(phone, "Я здесь")
        while not await organiser.get_by_text("на месте: 4").count():
            await organiser.get_by_role("button", name="Обновить").last.click()
        await click(organiser, "Начать сейчас")
        await click(organiser, "Подтвердить")
        keys = page.locator(".pictured .key:not(.waiting)", has_text=re.compile("|".join(GO_ON)))
        while await podiums.count() < 2:
            await keys.or_(podiums.nth(1)).first.wait_for()
            await keys.evaluate_all("keys => keys.at(-1)?.click()")
