"""A lesson, a puzzle, a review and the editor, at phone size and by touch."""

import re

from playwright.async_api import expect
from yarl import URL

from bot.learn.puzzles import Puzzle
from bot.matches.table import Table
from rules import Seat, Step
from tests.bot.web.board_steps import box_of, key, slide
from tests.bot.web.study_steps import (
    drag,
    errors_in,
    finished_match,
    load,
    make_play,
    share_cookie,
    spot_of,
)
from tests.pages import PHONE

FITS = """() => [document.documentElement, document.querySelector('.text > :last-child')]
  .every((box) => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight)"""


def checkers(page, colour, point):
    return page.locator(f'.checker.{colour}[data-point="{point}"]')


async def test_a_stranger_passes_lessons_and_solves_the_days_puzzle(stage, pages, phone):
    page = await phone(f"{pages.origin}/app/")
    status = page.locator(".status")
    await page.get_by_role("link", name="Lessons and puzzles").tap()
    await page.get_by_role("link", name="Long nardy 0/13").tap()
    await make_play(page, [Step(24, 5), Step(20, 2)])
    await expect(status).to_contain_text("it uses another checker")
    assert not await page.context.cookies() and await page.evaluate(FITS)
    await drag(page, "long", 20, 13)
    await key(page, "Confirm").tap()
    await expect(status).to_contain_text("Right. Five and two")
    await page.locator(".buttons .primary").tap()
    await key(page, "I play 5 and 2").tap()
    await page.locator(".buttons .primary").tap()
    await expect(status).to_contain_text("Only one checker a turn")
    for _ in range(2):
        await page.touchscreen.tap(*await spot_of(page, "long", 24))
    await expect(page.locator("#toast")).to_have_text("One checker a turn may leave the head.")
    await page.locator(".table > .tool").tap()
    await expect(page.get_by_role("link", name="Long nardy")).to_contain_text("2/13")

    await page.get_by_role("link", name="Puzzle of the day").tap()
    await expect(status).to_contain_text("Find the best move")
    best, second, *_ = (await load(stage, Puzzle, "2027-03-01")).plays
    await make_play(page, second.play.steps)
    await expect(status).to_contain_text(re.compile(r"❌ Yours.*Best:.*in a row: 0", re.S))
    await expect(page.locator(".arrows.good polygon")).to_have_count(len(best.play.steps))
    await key(page, "Yours").tap()
    await expect(page.locator(".arrows.bad polygon")).to_have_count(len(second.play.steps))
    assert await page.evaluate(FITS)
    again = await page.context.request.get(page.url, headers={"Accept": "application/json"})
    assert "only the first try counts" in (await again.json())["text"]
    await key(page, "Another one").tap()
    await key(page, "Sprint").tap()
    await expect(status).to_contain_text("Puzzle · Sprint")
    await make_play(page, (await load(stage, Puzzle, "sprint-1")).plays[0].play.steps)
    await expect(status).to_contain_text("That is the best play")


async def test_a_guest_scrubs_through_a_review_and_tries_an_error_again(stage, pages, phone):
    match_id, host, _ = await finished_match(pages)
    page = await phone(f"{pages.origin}/app/privacy")
    status, graph = page.locator(".text .status"), page.get_by_role("slider")
    await share_cookie(host, page)
    await page.goto(str(host.url))
    await key(page, "Review").tap()
    await expect(page.locator("dialog")).to_contain_text("Error rate")
    await key(page, "Errors: Hosta").tap()
    errors = await errors_in(stage, match_id, Seat.WHITE)
    for number, *_ in errors:
        await expect(graph).to_have_attribute("aria-valuenow", str(number + 1))
        await expect(status).to_contain_text(re.compile("(Error|Blunder): it cost"))
        if number != errors[-1][0]:
            await key(page, "Error ›").tap()
    await expect(key(page, "Error ›")).to_be_disabled()

    box = await box_of(graph)
    await slide(page, (box["x"] + box["width"] - 2, box["y"] + 9), (-box["width"], 0))
    await expect(graph).to_have_attribute("aria-valuenow", "1")
    await key(page, "Error ›").tap()
    _, best, made = errors[0]
    await expect(status).to_contain_text("Unlike")
    await expect(page.locator(".arrows.bad polygon")).to_have_count(len(made))
    as_played = await page.locator(".arrows").inner_html()
    assert await page.evaluate(FITS)
    await page.set_viewport_size({"width": 640, "height": 360})
    await page.wait_for_function("() => document.querySelector('.board').clientHeight > 300")
    assert await page.evaluate(FITS)
    await page.set_viewport_size(PHONE)
    await key(page, "Best").tap()
    await expect(status).to_contain_text("Best:")
    assert await page.locator(".arrows.good").inner_html() != as_played

    await key(page, "Try it").tap()
    await make_play(page, made)
    await expect(status).to_contain_text("That was played")
    await make_play(page, best)
    await expect(status).to_contain_text("That is the best play")
    await key(page, "Set up a position").tap()
    await expect(key(page, "Best plays")).to_be_visible()
    await page.locator(".table > .tool").tap()
    await expect(graph).to_have_attribute("aria-valuenow", str(errors[0][0] + 1))


async def test_a_position_is_set_up_analysed_shared_and_played_out(stage, pages, phone):
    ann = stage.telegram.user("Ann")
    page = await phone(f"{pages.origin}/app/position", ann)
    await key(page, "Dice, cube and score").tap()
    await page.get_by_label("Game", exact=True).select_option("sprint")
    await expect(page.locator(".checker")).to_have_count(6)
    await drag(page, "sprint", 24, 13)
    await drag(page, "sprint", 22, 18, "black")
    await page.touchscreen.tap(*await spot_of(page, "sprint", 9))
    await expect(page.locator("#toast")).to_contain_text("are on the board")
    await key(page, "Remove").tap()
    await page.touchscreen.tap(*await spot_of(page, "sprint", 23))
    await key(page, "⚪ White").tap()
    await page.touchscreen.tap(*await spot_of(page, "sprint", 7))
    await expect(page.locator("#toast")).to_contain_text("The other colour")
    await page.touchscreen.tap(*await spot_of(page, "sprint", 8))
    await key(page, "Best plays").tap()
    for label, value in {"Dice": "61", "Points to win": "5", "Score · Black": "3"}.items():
        await page.get_by_label(label, exact=True).select_option(value)
    await page.get_by_label("Cube", exact=True).select_option("2 white")
    await key(page, "Done").tap()
    await expect(page.locator(".plays .chosen")).to_contain_text(re.compile(r"13→7\* 8→7.*wins"))
    await expect(checkers(page, "black", 25)).to_have_count(1)
    assert await page.evaluate(FITS)

    stranger = await phone(page.url.partition("#")[0])
    await expect(checkers(stranger, "black", 18)).to_have_count(1)
    await expect(stranger.locator(".far .score")).to_have_text("3/5")
    await key(stranger, "Best plays").tap()
    await expect(stranger.locator("dialog")).to_contain_text("needs a Telegram account")

    await key(page, "Play from here").tap()
    await key(page, "Master").tap()
    await page.wait_for_url("**/app/m/**")
    await expect(page.locator("g.cube")).to_have_attribute("data-owner", "white")
    await make_play(page, [Step(13, 6), Step(8, 1)])
    await expect(checkers(page, "white", 7)).to_have_count(2)
    table = await load(stage, Table, stage.app.store.links.read(URL(page.url).path)[1])
    assert (table.match.score.values(), table.computer.level) == ((0, 3), 4)
    for label in ("More", "Resign", "Resign match", "Confirm", "To the position"):
        await key(page, label).tap()
    await expect(page.locator(".plays .chosen")).to_contain_text("13→7*")


async def test_a_slip_in_the_editor_is_taken_back_even_after_a_reload(stage, pages, phone):
    page = await phone(f"{pages.origin}/app/position", stage.telegram.user("Ann"))
    await expect(checkers(page, "white", 24)).to_have_count(15)
    for point in (20, 18):
        await page.touchscreen.tap(*await spot_of(page, "long", point))
    await key(page, "Remove").tap()
    await page.touchscreen.tap(*await spot_of(page, "long", 18))
    await expect(checkers(page, "white", 24)).to_have_count(14)
    await key(page, "Dice, cube and score").tap()
    await page.get_by_label("Game", exact=True).select_option("sprint")
    await expect(page.locator(".checker")).to_have_count(6)
    await page.reload()
    await key(page, "Undo").tap()
    await expect(checkers(page, "white", 20)).to_have_count(1)
    await key(page, "Undo").tap()
    await expect(checkers(page, "white", 18)).to_have_count(1)
