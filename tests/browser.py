"""The demo's page in headless Chromium."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.command import PATIENCE

_BUILDS = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The first has no windows, and so is much the quickest."""
CHROMIUM = next(filter(None, map(shutil.which, _BUILDS)), "chromium")
LOOPBACK = "http://127.0.0.1:"
CUT_LABELS = "keys => keys.filter(k => k.scrollWidth > k.clientWidth).map(k => k.textContent)"


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        expect.set_options(timeout=PATIENCE * 1000)
        yield browser
        await browser.close()


@asynccontextmanager
async def open_page(browser, url, scale=1, locale="en"):
    """Fails on a script error, and on any request to another host."""
    faults, size = [], {"width": 1580, "height": 760}
    page = await browser.new_page(viewport=size, device_scale_factor=scale, locale=locale)
    async with page:
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(LOOPBACK) or faults.append(sent.url))
        await page.goto(url)
        yield page
    assert not faults, faults


async def type_in(phone, text):
    await phone.locator("textarea").fill(text)
    await phone.locator("textarea").press("Enter")


async def click(phone, label):
    await phone.get_by_role("button", name=label).last.click()


async def open_mini_app(phone):
    """Press the board's Mini App button, and return the frame that it opens."""
    await phone.locator(".pictured").last.locator(".key", has_text="👆").click()
    return phone.frame_locator("iframe")


async def invite_by_share(host, guest, game="Спринт"):
    """From two empty chats in Russian to a table."""
    await click(host, "Запустить")
    await click(host, "Позвать друга")
    await click(host, game)
    await click(host, "Поделиться")
    await click(host, "Игрок 2")
    await guest.locator(".incoming a").first.click()


async def seat_in_group(group, command):
    """From a challenge in Russian to the first turn on the shared board."""
    await type_in(group, command)
    await click(group.locator("header"), "Игрок 2")
    await click(group, "Принять")
    for player in ("Игрок 2", "Игрок 1"):
        await click(group.locator("header"), player)
        await click(group, "Начать")
        await group.get_by_text(re.compile(f"{player} ✅|👉")).first.wait_for()
