"""Sending a match file from the site."""

from aiohttp import FormData
from playwright.async_api import expect

from bot.coach.reviews import Review
from bot.storage import Job
from tests.bot.web.board_steps import key
from tests.bot.web.test_accounts import signed_in
from tests.rules.test_mat_reader import MATCH


async def send(visitor, content, name="match.txt"):
    """Post a file, and give the address that the answer leads to, or else its text."""
    form = FormData({"do": "send"}, default_to_multipart=True)
    form.add_field("file", content, filename=name)
    origin = visitor.pages.origin
    options = {"data": form, "headers": {"Origin": origin}, "allow_redirects": False}
    async with visitor.http.post(f"{origin}/app/file", **options) as answer:
        return answer.headers.get("Location") or await answer.text()


async def test_a_file_is_reviewed_without_telegram_and_without_a_word_in_the_chat(stage, pages):
    browser = await signed_in(pages, user := stage.telegram.user("Ann"))
    messages = len(user.chat.messages)
    await stage.stop()
    await stage.start_without_telegram()
    planner = stage.app.jobs.planners.pop(Job.MATCH_UPLOAD)
    waiting = await send(browser, MATCH.encode())
    assert await send(browser, MATCH.encode()) == waiting
    assert "Reading the file" in await browser.open(waiting) and "refresh" in browser.source
    stage.app.jobs.planners[Job.MATCH_UPLOAD] = planner
    wrong = await send(browser, MATCH.replace("13/9", "<b>").encode())
    await stage.rest()
    assert "Line 6: 2) 43: 24/21 <b>" in await browser.open(wrong)
    review = browser.link("One – Two")
    assert browser.text.count("›") == 1 and review.endswith(waiting.replace("file/", "review/"))
    async with browser.http.get(pages.origin + waiting, allow_redirects=False) as onward:
        assert review.endswith(onward.headers["Location"])
    stored = await stage.app.store.transact(lambda tx: tx.load(Review, waiting.split("/")[-1]))
    assert stored.finished and not await stage.redis.keys("matchupload:*")
    await pages.reach_telegram()
    assert len(user.chat.messages) == messages
    other = await pages.visit(waiting, user=stage.telegram.user("Bob"))
    assert "Only whoever sent" in other.text and "One – Two" not in other.text


async def test_a_file_needs_an_account_and_keeps_to_the_limits_of_the_chat(stage, pages):
    guest = await pages.visit("/app/file")
    assert "needs a Telegram account" in guest.text and guest.link("Sign in")
    assert "needs a Telegram account" in await send(guest, MATCH.encode())
    await guest.open("/app/computer")
    await guest.press("play")
    assert "needs a Telegram account" in await send(guest, MATCH.encode())
    await guest.open("/app/file")
    assert guest.link("Join my Telegram")

    app = await pages.visit("/app/file", user=(user := stage.telegram.user("Ann")))
    assert "Pick a file first" in await send(app, b"", "")
    assert "the limit is 2 MB.</p>" in await send(app, b" " * 2_100_000)
    del stage.app.jobs.planners[Job.MATCH_UPLOAD]
    answers = [await send(app, b"%d" % n) for n in range(4)]
    assert "data-wait" in (await pages.visit(answers[2], user=user)).source
    assert "still reviewing" in answers[3]
    await stage.redis.delete(Job.MATCH_UPLOAD)
    await stage.say(user, "/forget")
    await stage.tap(user, "Confirm")
    assert not await stage.redis.keys("*file_*")
    await stage.begin("/sprint", user)
    assert "timed match" in await send(app, MATCH.encode())


async def test_inside_telegram_a_picked_or_dropped_file_is_sent_and_followed(stage, pages, phone):
    page = await phone(f"{pages.origin}/app/file", ann := stage.telegram.user("Ann"))
    drop = """() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['notes'], 'notes.txt'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }"""
    await page.locator(".drop").wait_for()
    await page.evaluate(drop)
    await page.get_by_text("I found no match").wait_for()
    file = {"name": "a.mat", "mimeType": "text/plain", "buffer": MATCH.encode()}
    await page.locator(".drop input").set_input_files(file)
    await page.wait_for_url("**/app/review/file_*")
    await page.wait_for_function("() => history.state?.place")
    await key(page, "I am Two").tap()
    await expect(page.locator("dialog")).to_contain_text("It counts for your error rate")
    await expect(page.locator(".plate.near")).to_contain_text("Two")
    assert "My blunders: 1" in (await pages.visit("/app/learn", user=ann)).text
