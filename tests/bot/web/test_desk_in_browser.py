"""The desk, its papers, the clock and the hall's page in a real browser."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.bot.web.board_steps import centre
from tests.bot.web.desk_steps import NAMES, Desk
from tests.command import PATIENCE

TALL, TELEVISION = {"width": 390, "height": 760}, {"width": 960, "height": 540}
COUNT_TAPS = "addEventListener('pointerdown', () => sessionStorage.taps++, true)"
FITS = "document.documentElement.scrollWidth <= innerWidth"
NOTHING_CUT = """[...document.querySelectorAll('#live *')]
  .every((each) => each.scrollWidth <= each.clientWidth + 1 || !each.clientWidth)"""
KEPT_OFFLINE = """async () => {
  await navigator.serviceWorker.ready;
  while (!(await caches.match(location.pathname))) await new Promise(requestAnimationFrame);
}"""
FACES_FIT = """[...document.querySelectorAll('.face')].every((each) =>
  each.scrollHeight <= each.clientHeight && each.getBoundingClientRect().bottom <= innerHeight)"""
LAST_TABLE_FITS = (
    "[...document.querySelectorAll('.table')].pop().getBoundingClientRect().bottom <= innerHeight"
)


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def table(page, number):
    return page.locator(".table").nth(number - 1)


async def enter(page, number, seat=0, score="7:3"):
    await table(page, number).locator("summary").nth(seat).tap()
    await key(table(page, number), score).tap()


async def under_way(pages, organiser, count=4, **rules):
    desk = await Desk.set_up(pages, organiser, NAMES[:count], **rules)
    await desk.publish()
    return desk


async def sheets(page):
    """How many sheets of A4 the page takes as a PDF."""
    pdf = await page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\.?\d* (\d+)", pdf)
    assert set(sizes) == {(b"594", b"841")}
    return len(sizes)


async def test_a_day_of_24_is_run_with_no_telegram_in_26_taps_a_round(
    stage, pages, organiser, phone
):
    await stage.stop()
    await stage.start_without_telegram()
    desk = await Desk.set_up(pages, organiser, system="rounds", limit="3")
    page = await desk.on_phone(phone, "/players", size=TALL)
    await page.add_init_script(COUNT_TAPS)
    await page.reload()
    pasted = [f"{n}. {name} (Тула) {1500 + n}" for n, name in enumerate([*NAMES, "Ким Ани"], 1)]
    await page.get_by_label("Names, one on a line").fill("\n".join(["Участники", *pasted]))
    await key(page, "Add to the list").tap()
    await expect(page.locator("main")).to_contain_text("Added (25)")
    await page.get_by_text("All are here").tap()
    await key(page, "Confirm").tap()
    await expect(page.locator("#counts")).to_contain_text("here: 25")
    for typed, mark in (("ани ки", "Is here"), ("петр сом", "Paid"), ("арам гал", "Paid")):
        await page.get_by_label("Find a name").fill(typed)
        await key(page, mark).tap()
    await expect(page.locator("#counts")).to_contain_text("here: 24 · paid: 2 Fees: 1,000 ₽")
    await expect(page.locator("[data-name]:visible")).to_have_count(1)

    await page.get_by_role("link", name="Round", exact=True).tap()
    for number in (1, 2, 3):
        await key(page, f"🎲 Draw round {number}").wait_for()
        await page.evaluate("sessionStorage.taps = 0")
        await key(page, f"🎲 Draw round {number}").tap()
        await key(page, "📣 Publish").tap()
        await expect(page.locator(".playing")).to_have_count(12)
        assert await page.evaluate(f"{FITS} && {LAST_TABLE_FITS}")
        for each in range(1, 13):
            await enter(page, each, each % 2, f"7:{each % 7}")
        await expect(page.locator(".done")).to_have_count(12)
        assert await page.evaluate("Number(sessionStorage.taps)") == 26
    winners = [
        p.outcome.winner == p.people[p.table % 2] for p in (await desk.state()).current.pairings
    ]
    assert winners == [True] * 12 and not stage.telegram.polling

    await expect(page.locator(".podium")).to_contain_text("🥇")
    for sheet, count in {
        "pairings": 1,
        "slips": 2,
        "cards": 3,
        "standings": 1,
        "protocol": 2,
    }.items():
        await page.goto(f"{desk.url}/print/{sheet}")
        assert await page.evaluate(FITS) and 1 <= await sheets(page) <= count, sheet


async def test_two_organisers_see_each_other_and_a_dropped_connection_loses_nothing(
    pages, organiser, phone
):
    desk = await under_way(pages, organiser, 8)
    one, other = [await desk.on_phone(phone) for _ in range(2)]
    await table(other, 2).locator("summary").first.tap()
    await enter(one, 1)
    await expect(other.locator(".done")).to_have_count(1)
    await key(table(other, 2), "7:0").tap()
    await expect(one.locator(".done")).to_have_count(2)

    await one.route("**/desk", lambda route: route.abort())
    await enter(one, 3, score="7:5")
    await enter(one, 4, score="7:6")
    await expect(one.locator("#unsent")).to_contain_text(re.compile("No connection.*7:5.*7:6"))
    await one.get_by_text("Type or paste results").tap()
    await one.get_by_label("One on a line").fill("стол 1 7:1")
    await key(one, "Record").dispatch_event("click")
    await expect(one.locator("#offline")).to_be_visible()
    await expect(one.get_by_label("One on a line")).to_have_value("стол 1 7:1")
    await enter(other, 4, seat=1, score="7:1")
    await expect(other.locator(".done")).to_have_count(3)
    await one.goto("about:blank")
    await one.unroute("**/desk")
    await one.goto(desk.url)
    await expect(one.locator("#unsent")).to_contain_text(re.compile("7:6.*entered meanwhile.*7:1"))
    assert [each.outcome.points for each in (await desk.state()).current.pairings] == [3, 0, 5, 1]
    await key(one, "Got it").tap()
    await expect(one.locator("#unsent")).to_be_hidden()


async def test_a_second_tap_at_the_desk_does_nothing(pages, organiser, phone):
    desk = await Desk.set_up(pages, organiser, NAMES[:24])
    page = await desk.on_phone(phone, "/players")
    await page.evaluate("sessionStorage.hasty = 1")

    async def twice(button, done):
        await page.evaluate("letPass(5000)")
        await button.scroll_into_view_if_needed()
        await expect(button).to_be_enabled()
        spot = await centre(button)
        await page.touchscreen.tap(*spot)
        await page.locator(done).first.wait_for()
        await page.wait_for_load_state()
        await page.touchscreen.tap(*spot)
        assert await page.evaluate("JSON.parse(localStorage.unsent ?? '[]').length") <= 1

    await twice(key(page, "Paid").first, "[aria-pressed=true].guarded")
    await page.goto(desk.url)
    await twice(key(page, "🎲 Draw round 1"), ".guarded")
    assert not (await desk.state()).started
    await twice(key(page, "📣 Publish"), ".playing")
    await page.goto(desk.url)
    await page.evaluate("scrollTo(0, 0)")
    await twice(table(page, 10).locator("summary").first, ".scores .guarded")
    await page.reload()
    state = await desk.state()
    assert sum(each.paid for each in state.entrants) == 1 and len(state.current.playing) == 12


async def test_the_desk_works_as_the_mini_app(club, pages, phone):
    await club.create("Over the board")
    await club.add("Ann", "Bob")
    address = next(each.web_app for each in (await club.panel()).buttons if each.web_app)
    page = await phone(address, club.organiser)
    await key(page, "🎲 Draw round 1").tap()
    await key(page, "📣 Publish").tap()
    await enter(page, 1)
    await key(page, "🎲 Draw round 2").wait_for()
    await club.publish()
    await expect(page.locator(".step")).to_contain_text("Round 2. Tables still playing: 1")


async def test_a_tables_clock_outlasts_the_network_and_offers_the_result(pages, organiser, phone):
    desk = await under_way(pages, organiser, length="3", bank="2")
    page = await phone(desk.clock_url(2))
    near, far = page.locator(".side").first, page.locator(".side").last
    await page.evaluate("sessionStorage.hasty = 1")
    await near.locator(".face").tap()
    await page.evaluate("letPass(5000)")
    await expect(far).to_contain_text(re.compile(r"2:00\s+\+3"))
    await near.locator(".face").tap()
    await page.evaluate("letPass(33000)")
    await far.locator(".face").tap()
    await expect(far.locator(".time")).to_have_text("1:30")

    async with asyncio.timeout(PATIENCE):
        await page.evaluate(KEPT_OFFLINE)
    await pages.stage.stop()
    await page.evaluate("letPass(18000)")
    await page.reload()
    await expect(near.locator(".time")).to_have_text("1:50")
    await key(page, "⏸ Pause").tap()
    await page.evaluate("letPass(600000)")
    for side in (near, far, far, far):
        await key(side, re.compile("A point more")).tap()
    await page.evaluate("letPass(5000)")
    await expect(near.locator(".time")).to_have_text("1:50")
    await page.get_by_role("button", name=re.compile("^Report: .* 3:1 ")).tap()
    await expect(page.locator("#unsent")).to_contain_text("No connection")

    await pages.stage.start()
    await expect(page.locator("#status")).to_contain_text("not confirmed yet")
    pairing = (await desk.state()).current.at_table(2)
    assert (pairing.offered.winner, pairing.offered.points) == (pairing.second, 1)
    await desk.finish_round()
    await desk.publish()
    await page.evaluate("dispatchEvent(new Event('seen'))")
    await key(page, "Open this table's new match").tap()
    await expect(page.locator(".time")).to_have_text(["2:00", "2:00"])


async def test_the_clock_works_by_itself_and_a_flag_ends_the_match(pages, phone):
    page = await phone(f"{pages.origin}/app/")
    await page.get_by_role("link", name="A clock for a real board").tap()
    await key(page, "☰ More").tap()
    await page.get_by_text("New match", exact=True).tap()
    for label, value in {"Points to win": "5", "Minutes each": "1.5", "Free seconds": "12"}.items():
        await page.get_by_label(label).fill(value)
    await key(page, "Confirm").tap()
    await page.locator(".face").first.tap()
    await page.evaluate("letPass(96000)")
    await expect(page.locator(".time")).to_have_text(["1:30", "0:01"])
    await page.evaluate("letPass(1000)")
    await page.reload()
    await expect(page.locator("#status")).to_have_text("Result: White 5:0 Black")
    for size in ({"width": 360, "height": 560}, {"width": 640, "height": 360}):
        await page.set_viewport_size(size)
        assert await page.evaluate(f"{FITS} && {FACES_FIT}"), size


async def test_the_public_page_keeps_its_scroll_shows_the_whole_bracket_and_changes_language(
    pages, organiser, phone
):
    desk = await under_way(pages, organiser, 24, system="knockout")
    await desk.finish_round()
    await desk.publish()
    page = await phone(desk.public)
    await expect(page.locator(".heading")).to_contain_text(re.compile("1 March 2027.*Химки", re.S))
    await page.evaluate("scrollTo(0, 1500)")
    await desk.press("", "typed", results="стол 1 7:6")
    await expect(page.locator(".round")).to_contain_text("7:6")
    assert await page.evaluate("Math.abs(scrollY - 1500) < 40")
    assert await page.evaluate(f"{FITS} && {NOTHING_CUT}")
    await desk.play_out()
    await expect(page.locator(".podium")).to_contain_text("🥇")
    await key(page, "Русский").tap()
    await expect(page.locator(".stage")).to_have_text("Турнир окончен.")
    await page.get_by_role("link", name="Тур 1").tap()
    await expect(page.locator(".pairing")).to_have_count(16)


SHOWN_ROWS = """[...document.querySelectorAll('[data-slide] [data-row]')]
.filter((row) => row.offsetHeight).map((row) => [
  row.closest('[data-slide]').id + row.innerText,
  row.getBoundingClientRect().bottom <= innerHeight,
  parseFloat(getComputedStyle(row).fontSize) / innerHeight,
])"""


@pytest.mark.parametrize("size", [TELEVISION, {"width": 1920, "height": 1080}])
async def test_a_television_pages_through_pairings_and_standings_by_itself(
    pages, organiser, phone, size
):
    desk = await under_way(pages, organiser, 24)
    await desk.finish_round()
    await desk.publish()
    page, seen = await phone(desk.public, size=size), []
    await page.clock.install(time=0)
    await page.clock.pause_at(3600)
    await page.reload()
    for _ in range(3):
        rows = await page.evaluate(SHOWN_ROWS)
        assert all(fits and height > 1 / 25 for _, fits, height in rows)
        seen += [text for text, *_ in rows]
        await page.clock.run_for(10_000)
    assert len(seen) == len(set(seen)) == 12 + 24
    assert (await page.evaluate(SHOWN_ROWS))[0][0] == seen[0]
    await page.mouse.click(300, 300)
    assert len(await page.evaluate(SHOWN_ROWS)) == 12 + 24
