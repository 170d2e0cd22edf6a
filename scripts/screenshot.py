"""Play a few seeded turns in the demo and save the README's picture.

Run it from the project's root, with Chromium on PATH and an emoji font installed:
python -m scripts.screenshot
"""

import asyncio
import re
from io import BytesIO
from unittest.mock import patch

from PIL import Image
from playwright.async_api import Locator, expect

from bot.demo import serving
from bot.settings import Settings
from tests.browser import chromium, click, invite_by_share, open_mini_app, open_page, seat_in_group

SEED = f"{5:064x}"
PRESSES = 16


async def press_on(keys: Locator) -> None:
    key = await keys.first.element_handle()
    await key.click()
    await key.wait_for_element_state("hidden")


async def photograph() -> bytes:
    async with (
        chromium() as browser,
        serving(Settings(), None, 0) as url,
        open_page(browser, url, scale=1.2, locale="ru") as page,
    ):
        await invite_by_share(page.locator("#first"), page.locator("#second"), "Длинные")
        for phone in ("#first", "#second"):
            await click(page.locator(phone), "Начать")
        for _ in range(PRESSES):
            await press_on(page.locator(".key", has_text=re.compile("→|Бросить")))
        await expect(page.locator(".key", has_text="→").first).to_be_visible()
        while not await page.locator("#first .key", has_text="→").count():
            await press_on(page.locator("#second .key", has_text="→"))
            await expect(page.locator(".key", has_text="→").first).to_be_visible()
        app = await open_mini_app(page.locator("#first"))
        await app.locator(".source").first.wait_for()
        group = page.locator("#group")
        await seat_in_group(group, "/short@nardy_bot 5")
        await page.mouse.move(0, 0)
        await page.wait_for_timeout(1500)
        return await page.locator("main").screenshot()


if __name__ == "__main__":
    with patch("bot.matches.start.new_seed", return_value=SEED):
        picture = Image.open(BytesIO(asyncio.run(photograph())))
    picture.convert("RGB").save("docs/demo.jpg", quality=85, optimize=True)
