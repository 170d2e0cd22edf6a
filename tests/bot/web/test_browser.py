"""The page in Chromium, at phone size and by touch."""

import asyncio
from random import Random

import pytest
from playwright.async_api import expect

from bot.history.marks import Marks
from bot.web.match_state import stages
from rules import Roll, Step, Variant
from rules.plays import LegalPlays
from tests.bot.web.board_steps import centre, in_chat
from tests.pages import page_of, play
from tests.stage import board

FITS = """() => [...document.querySelectorAll('.table *')].every((each) => {
  const box = each.getBoundingClientRect();
  return each.closest('.surface')
    || (box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1);
})"""
ENTERED = """async ([stages, roll]) => {
  const { Turn } = await import('/app/static/turn.js');
  const turn = new Turn(stages, roll), seen = new Set(), whole = [];
  const explore = () => {
    const key = JSON.stringify(turn.steps);
    if (seen.has(key)) return;
    seen.add(key);
    if (turn.complete) whole.push(turn.steps);
    for (let from = 0; from <= 25; from++) {
      const tries = [() => turn.tap(from), () => (turn.swap(), turn.tap(from))];
      for (let to = 0; to < from && turn.sources.includes(from); to++)
        tries.push(() => turn.drop(from, to));
      for (const each of tries) if (each()) { explore(); turn.undo(); }
    }
  };
  explore();
  return whole;
}"""


def sequences(legal, steps=()):
    following = legal.next_steps(steps)
    return [each for step in following for each in sequences(legal, (*steps, step))] or [steps]


@pytest.mark.parametrize(("game", "on_pages"), [("sprint", 2), ("short", 1), ("long", 2)])
async def test_a_whole_game_by_touch_with_a_killed_worker_and_a_reload(
    stage, phone, game, on_pages
):
    users = await stage.seat(f"/{game} 1")
    phones = [await phone(page_of(user), user) for user in users[:on_pages]]
    await phones[-1].evaluate("localStorage.autoThrow = ''")
    await play(stage, phones, users[on_pages:], touches=9)
    await stage.stop()
    await expect(phones[0].locator("#offline")).to_have_text("Reconnecting…")
    await stage.start()
    await expect(phones[0].locator("#offline")).to_be_hidden()
    await play(stage, phones, users[on_pages:], touches=3)
    await phones[0].reload()
    await play(stage, phones, users[on_pages:])
    await stage.settle()
    status = await phones[0].locator(".status").inner_text()
    assert status.splitlines()[0] in board(users[0]).text and "time" not in status
    await phones[0].get_by_role("button", name="Replay").tap()
    await expect(phones[0].get_by_role("button", name="+10")).to_be_visible()


async def test_a_reviewed_replay_marks_the_errors_and_jumps_between_them(stage, phone):
    user, other = await stage.begin("/sprint 7")
    address, match_id = page_of(user), (await stage.table(user)).id
    for _ in range(12):
        await stage.play_on(user, other)
    await stage.resign(user)
    marks = Marks(id=match_id, costs={1: 0.03, 4: 0.2})
    await stage.app.store.transact(lambda tx: asyncio.sleep(0, tx.save(marks)))
    page = await phone(address, user)
    await page.get_by_role("button", name="Replay").tap()
    for label, mark, turn in [
        ("Error ›", "Error", 2),
        ("Error ›", "Blunder", 5),
        ("‹ Error", "Error", 2),
    ]:
        await page.get_by_role("button", name=label).tap()
        await expect(page.locator(".status")).to_contain_text(mark)
        await expect(page.locator(".note")).to_contain_text(f"· {turn}/")
    await expect(page.get_by_role("button", name="‹ Error")).to_be_disabled()
    assert await page.evaluate(FITS)


async def test_a_drag_lights_its_targets_and_can_be_undone_and_a_refusal_says_why(stage, phone):
    mover, _ = await stage.begin("/long 1")
    await stage.arrange(mover, "24x14 20", "24x15", 2, 1)
    page = await phone(page_of(mover), mover)
    await expect(page.locator(".note")).to_contain_text("Tap a lit checker")
    head = await centre(page.locator(".source[data-point='24']"))
    await page.mouse.move(*head)
    await page.mouse.down()
    await page.mouse.move(head[0] - 30, head[1] - 30, steps=3)
    await expect(page.locator(".target")).to_have_count(3)
    await page.mouse.move(*await centre(page.locator(".target[data-point='23']")))
    await page.mouse.up()
    await expect(page.locator(".source[data-point='23']")).to_be_visible()
    await page.touchscreen.tap(*head)
    await expect(page.locator("#toast")).to_contain_text("head")
    await page.get_by_role("button", name="Undo").tap()
    await expect(page.locator(".source[data-point='24']")).to_be_visible()


async def test_a_press_counts_the_moment_that_the_page_opens(stage, phone):
    user, other = await stage.seat("/sprint 1")
    await stage.tap(other, "Ready", board(other))
    page = await phone(page_of(user), user)
    await page.evaluate("() => { performance.now = () => 0; }")
    await page.get_by_role("button", name="Ready").tap()
    await stage.until(lambda: "Game 1" in board(other).text)


async def test_a_move_and_a_throw_are_made_from_the_keyboard(stage, phone):
    mover, other = await stage.begin("/long 1")
    await stage.arrange(mover, "24x14 20", "24x12 22 21 20", 2, 1)
    page = await phone(page_of(mover), mover)
    await page.locator(".source").first.wait_for()
    await page.get_by_role("button", name="More").click()
    await page.keyboard.press("Escape")
    for key in ("ArrowRight", " ", "Backspace", "s", " ", " ", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator(".far.acting")).to_be_visible()
    await in_chat(stage, other, "👉")
    while "👉" in board(other).text:
        await stage.play_on(other)
    await page.locator(".die.waiting").first.wait_for()
    await page.keyboard.press("Enter")
    await expect(page.locator(".die.waiting")).to_have_count(0)


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 800)])
async def test_it_fits_the_screen_and_a_name_stays_text(stage, phone, size):
    name = "<img src=x>Константин-Александр Константинопольский"
    mover, _ = await stage.begin(host=stage.telegram.user(name))
    page = await phone(page_of(mover), mover, size={"width": size[0], "height": size[1]})
    await expect(page.locator(".name", has_text="<img src=x>")).to_be_visible()
    assert await page.evaluate(FITS) and not await page.locator("img").count()


async def test_the_menu_page_starts_a_match_against_the_computer(stage, pages, phone):
    await stage.say(ann := stage.telegram.user("Ann"), "/start")
    page = await phone(f"{pages.origin}/app/", ann)
    await page.get_by_role("link", name="change").tap()
    await page.get_by_role("radio", name="Beginner").tap()
    await page.get_by_role("button", name="Play", exact=True).tap()
    await play(stage, [page], touches=8)
    await expect(page.locator(".far .name")).to_have_text("Bot · Beginner")
    await page.get_by_role("button", name="Club").tap()
    await expect(page.locator("main > :first-child")).to_contain_text("Bot · Beginner")
    assert await page.context.cookies() == [] and not await stage.redis.exists("guests")


async def test_a_tournament_is_watched_with_no_telegram(stage, club, phone):
    await club.create("Online", "Sprint", "Match to", "1")
    ann, bob = await club.begin_online("Ann", "Bob")
    await club.ready(ann, bob)
    url = next(
        b.url for b in (await club.say("/tournament", ann)).buttons if "/app/t/" in (b.url or "")
    )
    hall, watcher = await phone(url), await phone(url)
    await watcher.get_by_role("link", name="Board").tap()
    await expect(watcher.locator(".board")).to_be_visible()
    await stage.resign(ann)
    await expect(watcher.locator(".status")).to_contain_text("Bob wins")
    await expect(hall.locator("main")).to_contain_text("is over")


@pytest.mark.parametrize("variant", Variant)
async def test_every_legal_play_and_no_other_can_be_entered(pages, phone, variant):
    page, random = await phone(f"{pages.origin}/app/"), Random(1)
    position = variant.rules.start
    for _ in range(70):
        roll = Roll(random.randint(1, 6), random.randint(1, 6))
        legal = LegalPlays(variant, position, roll)
        entered = await page.evaluate(
            ENTERED, [[[*map(list, each)] for each in stages(legal)], [*roll]]
        )
        made = [
            tuple(Step(source, die, bool(hit)) for source, die, hit in each) for each in entered
        ]
        assert {*made} == {*sequences(legal)}
        results = sorted({legal.completions(steps)[0].result for steps in made if steps})
        assert results == sorted(play.result for play in legal.plays)
        after = random.choice(results or [position])
        position = after.flipped() if after.mine else variant.rules.start
