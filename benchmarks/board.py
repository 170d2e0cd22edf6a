"""The page's board in Chromium with a slowed processor: its weight, and its frames during a game.

Run it from the project's root as python -m benchmarks.board, with Chromium on PATH.
"""

import argparse
import asyncio
from itertools import pairwise
from statistics import mean, quantiles

from playwright.async_api import Page, Response

from bot.demo import serving
from bot.settings import Settings
from tests.browser import chromium
from tests.pages import touch_on

_RECORD_FRAMES = """() => {
  window.frames_ = [];
  const note = (now) => { frames_.push(now); requestAnimationFrame(note); };
  requestAnimationFrame(note);
}"""
_FRAME = 1000 / 60


async def open_board(page: Page, demo: str) -> int:
    """Start the site's usual game. Returns the bytes of the board's page, uncompressed."""
    site = (await (await page.request.get(f"{demo}/page/state")).json())["site"]
    await page.goto(site)
    await page.get_by_role("button", name="Play the computer").tap()
    await page.wait_for_url("**/app/m/*")
    answers: dict[str, Response] = {}
    page.on("response", lambda answer: answers.setdefault(answer.url, answer))
    await page.reload(wait_until="networkidle")
    return sum([len(await (await page.request.get(url)).body()) for url in answers])


async def measure(slowdown: int) -> None:
    async with chromium() as browser, serving(Settings(), None, 0) as demo:
        page = await browser.new_page(
            viewport={"width": 390, "height": 760},
            device_scale_factor=2,
            has_touch=True,
            locale="en",
        )
        print(f"the page: {await open_board(page, demo) / 1000:.0f} KB")
        tools = await page.context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await page.evaluate(_RECORD_FRAMES)
        while not await page.locator(".card").count():
            await touch_on(page)
            await asyncio.sleep(0.3)
        await asyncio.sleep(3)
        times = await page.evaluate("frames_")
    gaps = [later - earlier for earlier, later in pairwise(times)]
    late = mean(gap > 1.5 * _FRAME for gap in gaps)
    print(
        f"{sum(gaps) / 1000:.0f} s at {1000 / mean(gaps):.1f} frames a second; {late:.1%} late, "
        f"99% within {quantiles(gaps, n=100)[-1]:.0f} ms, the slowest {max(gaps):.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=int, default=4)
    asyncio.run(measure(parser.parse_args().slowdown))
