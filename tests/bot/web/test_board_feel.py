"""The board as a hand meets it: its sizes, taps and drags, the dice, and the end of a game."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.bot.web.board_steps import box_of, centre, in_chat, key, on_page, slide
from tests.command import PATIENCE
from tests.pages import page_of, play, touch_on
from tests.stage import board

TALL, SHORT = {"width": 390, "height": 760}, {"width": 360, "height": 560}
SIZES = [TALL, SHORT, {"width": 640, "height": 360}, {"width": 1280, "height": 800}]
OVERFLOWING = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const parts = 'html, main, .table, .surface, .text, .card, dialog, button';
  return [...document.querySelectorAll(parts)].filter((each) => {
    const { top, right, bottom, left } = each.getBoundingClientRect();
    const scrolls = each.scrollHeight > each.clientHeight + 2
      || each.scrollWidth > each.clientWidth + 1;
    const outside = Math.min(top, left, innerWidth - right, innerHeight - bottom) < -1;
    return outside || (scrolls && !each.matches('.surface'));
  }).map((each) => `${each.tagName}.${each.className}`);
}"""
CHECKERS = """() => [...document.querySelectorAll('.checker:not(.off) .rim')].map((each) => {
  const { left, right, width } = each.getBoundingClientRect();
  return { width, fromSide: Math.min(left, innerWidth - right) };
})"""


async def fits_every_size(page):
    for size in SIZES:
        await page.set_viewport_size(size)
        assert await page.evaluate(OVERFLOWING) == [], size


@pytest.fixture
async def players(stage):
    """A long nardy game, and the one who must play 2-1 in it first."""
    mover, other = await stage.begin("/long 1")
    await stage.arrange(mover, "24x14 20", "24x12 22 21 20", 2, 1)
    return mover, other


async def test_checkers_are_large_and_clear_of_the_phones_back_gesture(phone, players):
    page = await phone(page_of(players[0]), players[0], size=TALL)
    await page.locator(".source").first.wait_for()
    for size, least in zip(SIZES, (32, 24, 23, 50), strict=True):
        await page.set_viewport_size(size)
        assert await page.evaluate(OVERFLOWING) == []
        checkers = await page.evaluate(CHECKERS)
        assert min(each["width"] for each in checkers) >= least
        assert min(each["fromSide"] for each in checkers) >= 24


async def test_nothing_scrolls_from_ready_to_the_replay_and_an_offer_is_always_seen(stage, phone):
    names = ("Константин-Александр Константинопольский", "Арам")
    me, they = (stage.telegram.user(name, language_code="ru") for name in names)
    await stage.seat("/sprint 3", they, me)
    page = await phone(page_of(me), me)
    await key(page, "Начать").wait_for()
    await fits_every_size(page)
    await stage.tap(they, "Начать")
    await key(page, "Начать").tap()
    await play(stage, [page], [they], touches=5)
    await fits_every_size(page)
    for way in (
        ["Ещё"],
        ["Настройки"],
        ["Закрыть", "Ещё", "Помощь"],
        ["Закрыть", "Ещё", "Сдаться"],
    ):
        for label in way:
            await key(page, label).tap()
        await fits_every_size(page)
    await key(page, "Сдать матч").tap()
    await fits_every_size(page)
    await key(page, "Подтвердить").tap()
    await in_chat(stage, they, "🏆")
    await stage.tap(they, "Реванш")
    for way in (None, "Повтор"):
        await (key(page, way).tap() if way else page.locator(".card h2").wait_for())
        for size in SIZES:
            await page.set_viewport_size(size)
            offer = page.locator(".rematch" if way else ".offer", has_text="предлагает реванш")
            await expect(offer).to_be_in_viewport(ratio=1)
            assert await page.evaluate(OVERFLOWING) == [], size
    await key(page, "Реванш").tap()
    await expect(key(page, "Начать")).to_be_visible()


async def test_a_tap_counts_anywhere_on_its_point_and_when_it_slides(phone, players):
    page = await phone(page_of(players[0]), players[0], size=TALL)
    x, y = await centre(page.locator(".source[data-point='20']"))
    for start, by in [
        ((x, y), (0, 14)),
        ((x, y), (-10, 10)),
        ((388, y), (0, 0)),
        ((225, y), (0, 0)),
    ]:
        await slide(page, start, by)
        await expect(page.locator(".source[data-point='18']")).to_be_visible()
        await key(page, "Undo").tap()
        await expect(page.locator(".source[data-point='20']")).to_be_visible()


async def test_a_tap_straight_after_a_quick_drag_is_not_lost(phone, players):
    page = await phone(page_of(players[0]), players[0], size=TALL)
    undo, start = (
        await centre(key(page, "Undo")),
        await centre(page.locator("[data-point='24'].source")),
    )
    await slide(page, start, (0, -115))
    await page.touchscreen.tap(*undo)
    await expect(key(page, "Undo")).to_be_disabled()
    assert await page.locator(".checker[data-point='21']").count() == 1


async def test_a_dragged_checker_leaves_its_stacks_count_behind(stage, phone, players):
    page = await phone(page_of(players[0]), players[0], size=TALL)
    await slide(page, await centre(page.locator(".source[data-point='24']")), (0, -80), lift=False)
    await expect(page.locator(".held")).to_have_text("")
    counts = await page.locator(".checker[data-point='24']").all_text_contents()
    assert sorted(filter(None, counts)) == ["12", "13"]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_dice_are_thrown_by_a_tap_and_land_on_the_throwers_side(stage, phone, motion):
    mover, thrower = await stage.begin("/sprint 1")
    page = await phone(page_of(thrower), thrower, size=TALL, motion=motion)
    await page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.tumbles = [];
      Element.prototype.animate = function (frames, time) {
        if (this.matches('.body')) tumbles.push([time, this.children.length]);
        return animate.call(this, frames, time);
      };
    }""")
    await page.locator(".die").first.wait_for()
    await on_page(stage, mover)
    await stage.play_on(mover)
    await expect(page.locator(".die.waiting")).to_have_count(2)
    assert (await centre(page.locator(".die.played")))[1] < 330 and not await page.locator(
        ".source"
    ).count()
    await page.evaluate("tumbles.length = 0")
    await page.touchscreen.tap(100, 200)
    await page.locator(".source").first.wait_for()
    dice = page.locator(".die:not(.played)")
    values = await dice.evaluate_all("dice => dice.map(die => Number(die.dataset.value))")
    assert tuple(values) == (await stage.table(mover)).match.game.roll.dice
    assert (await centre(dice))[1] > 330
    assert await page.evaluate("tumbles") == [[600, 6]] * 2 * (motion != "reduce")


async def test_the_last_step_can_end_the_turn_after_a_moment_to_undo_it(stage, phone, players):
    page = await phone(page_of(players[0]), players[0])
    for label in ("More", "Settings"):
        await key(page, label).tap()
    for label in ("The last step ends my turn", "Throw the dice for me"):
        await page.get_by_label(label).tap()
    await key(page, "Close").tap()
    await page.clock.install(time=0)
    await page.clock.pause_at(1000)

    async def step(point):
        await page.touchscreen.tap(*await centre(page.locator(f".source[data-point='{point}']")))

    await step(20), await step(24)
    await page.clock.run_for(1400)
    await key(page, "Undo").dispatch_event("click")
    await page.clock.run_for(3000)
    await step(18)
    await page.clock.run_for(1400)
    assert await key(page, "Undo").is_enabled()
    await page.clock.run_for(200)
    await in_chat(stage, players[1], "👉")
    assert 17 in (await stage.table(players[1])).match.game.position.theirs
    while "👉" in board(players[1]).text:
        await stage.play_on(players[1])
    await page.locator(".source").first.wait_for()


async def test_one_tap_plays_a_race_out_to_a_moment_that_names_the_winner(stage, phone, players):
    mover, other = players
    await stage.arrange(mover, "9 7 6 5x2 2", "12x5 6x10", 2, 1)
    page = await phone(page_of(mover), mover)
    await key(page, "Play it out").tap()
    async with asyncio.timeout(PATIENCE):
        while not await page.locator(".card").count():
            await stage.settle()
            if "👉" in board(other).text:
                await stage.play_on(other)
    await expect(page.locator(".card.won h2")).to_have_text("Victory: mars")
    await expect(page.locator(".card .status")).to_contain_text(f"{mover.first_name} wins.\nMars!")
    await expect(page.locator(".card .rating")).to_have_text("Rating: 1510 (+10)")
    await expect(page.locator(".card button")).to_contain_text(
        ["Rematch", "Review", "Replay", "Share"]
    )


async def test_take_is_not_where_roll_and_confirm_were(stage, phone):
    roller, doubler = await stage.begin("/long 5")
    page = await phone(page_of(roller), roller, size=SHORT)
    roll = await box_of(key(page, "Roll"))
    async with asyncio.timeout(PATIENCE):
        while "Roll or double" not in board(doubler).text:
            await touch_on(page)
            await stage.settle()
    await stage.tap(doubler, "Double")
    take = await box_of(key(page, "Take"))
    assert take["y"] + take["height"] <= roll["y"]
    await fits_every_size(page)


async def test_a_move_that_went_through_as_the_line_dropped_is_not_called_stale(
    stage, phone, players
):
    page = await phone(page_of(players[0]), players[0])
    await page.locator(".source").first.wait_for()
    await page.evaluate("""() => {
      const send = WebSocket.prototype.send;
      window.moves = 0;
      WebSocket.prototype.send = function (text) {
        send.call(this, text);
        if (!text.includes('"move"')) return;
        if (moves++) return this.addEventListener('message', ({ data }) => {
          window.refused ||= JSON.parse(data).refused;
        });
        this.onmessage = null;
        this.close();
      };
    }""")
    await play(stage, [page], touches=3)
    await page.wait_for_function("() => window.refused")
    await expect(page.locator(".far.acting")).to_be_visible()
    assert await page.locator("#toast").text_content() == ""


async def test_a_browser_too_old_for_the_board_says_so_at_once(phone, players):
    page = await phone(page_of(players[0]), players[0])
    await page.add_init_script("delete Array.prototype.findLast")
    await page.reload()
    await expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    assert await page.get_by_role("link", name="bot's chat").is_visible()


async def test_a_play_out_is_stopped_from_one_place_that_undo_never_has(stage, phone, players):
    mover, other = players
    await stage.arrange(mover, "12x4 9 7 6 5x2 2", "12x3 11x2 10 6x9", 2, 1)
    page = await phone(page_of(mover), mover)
    start, undo = [await box_of(key(page, label)) for label in ("Play it out", "Undo")]
    assert start["y"] + start["height"] <= undo["y"]
    await key(page, "Play it out").tap()
    await in_chat(stage, other, "👉")
    assert await box_of(key(page, "Stop")) == start
    await key(page, "Stop").tap()
    while "👉" in board(other).text:
        await stage.play_on(other)
    await expect(key(page, "Roll")).to_be_visible()


async def test_a_result_closes_the_menu_and_waits_for_no_throw(stage, phone):
    other, starter = await stage.begin("/long 1")
    page = await phone(page_of(starter), starter)
    await key(page, "Roll").wait_for()
    await page.clock.install(time=0)
    await page.clock.pause_at(1000)
    await key(page, "More").dispatch_event("click")
    await stage.resign(other)
    await expect(page.locator(".card.won")).to_be_visible()
    await expect(page.locator("dialog")).to_be_hidden()
