"""What the tests of the board in a browser do again and again."""

import asyncio

from tests.command import PATIENCE
from tests.stage import board


def key(page, label):
    return page.get_by_role("button", name=label).last


async def box_of(locator):
    """Where an element is. A redraw may replace it between finding and measuring it."""
    async with asyncio.timeout(PATIENCE):
        while not (box := await locator.first.bounding_box()):
            pass
    return box


async def centre(locator):
    box = await box_of(locator)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def in_chat(stage, user, text):
    """Wait for what a page has done to reach a user's board."""
    async with asyncio.timeout(PATIENCE):
        while text not in board(user).text:
            await stage.settle()
            await asyncio.sleep(0.001)


async def on_page(stage, user, present=True):
    """Wait until someone at the user's table is on a page, or nobody is."""
    async with asyncio.timeout(PATIENCE):
        while any((await stage.table(user)).pages.values()) is not present:
            await stage.settle()


async def slide(page, start, by, lift=True):
    """A real touch that comes down at a spot and moves."""
    finger = await page.context.new_cdp_session(page)
    for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [{"x": start[0] + by[0] * part, "y": start[1] + by[1] * part}]
        await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    if lift:
        await finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
