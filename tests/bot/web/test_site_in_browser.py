"""The site in an ordinary browser, at phone size and by touch."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from bot.ops.organiser_command import make_site_link
from tests.bot.web.steps import add_event, site_link
from tests.command import EXAMPLE_CLUB, PATIENCE
from tests.pages import play
from tests.stage import board, find, opens

TOO_WIDE = "() => document.documentElement.scrollWidth > innerWidth"


@pytest.fixture
async def no_telegram(stage, pages):
    """Nothing has ever answered at the Bot API's port."""
    await stage.stop()
    await stage.redis.flushall()
    await stage.start_with_port_closed()


def tap(page, label, role="button"):
    return page.get_by_role(role, name=label, exact=True).tap()


async def own_page(page):
    await page.goto(re.sub("/app/.*", "/app/me", page.url))


async def test_two_taps_from_a_link_to_the_first_roll_and_then_joining_telegram(stage, phone):
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    page = await phone(site_link(await stage.say(ann, "/sprint 1")))
    await tap(page, "Play")
    await expect(page.locator(".note")).to_contain_text("Unrated")
    await stage.settle()
    await stage.tap(ann, "Ready")
    await tap(page, "✅ Ready")
    await expect(page.locator(".die").first).to_be_visible()
    await play(stage, [page], [ann], touches=3)
    address = page.url
    await own_page(page)
    await tap(page, "Join my Telegram")
    await opens(
        stage, bob, await page.get_by_role("link", name="Open in Telegram").get_attribute("href")
    )
    await stage.tap(bob, "Confirm")
    await expect(page.locator("h1")).to_have_text("Bob")
    await page.goto(address)
    await expect(page.locator(".near .name")).to_have_text("Bob")
    await play(stage, [page], [ann])
    await stage.settle()
    assert "🏆" in board(bob).text and find(await stage.say(bob, "/history"), "Ann")


async def test_share_copies_the_link_or_shows_it_where_the_clipboard_is_refused(pages, phone):
    page = await phone(f"{pages.origin}/app/")
    await tap(page, "Invite a friend", "link")
    await tap(page, "Make a link")
    address, shown = await page.locator(".address").inner_text(), asyncio.Queue()
    page.on("dialog", lambda box: shown.put_nowait(box.default_value) or box.dismiss())
    await tap(page, "📨 Share")
    assert await asyncio.wait_for(shown.get(), PATIENCE) == address
    await expect(page.get_by_text("The link is copied.")).to_have_count(0)

    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await tap(page, "📨 Share")
    await expect(page.get_by_text("The link is copied.")).to_be_visible()
    assert await page.evaluate("navigator.clipboard.readText()") == address


async def test_two_guests_on_three_devices_with_the_bot_apis_port_closed(
    stage, pages, no_telegram, phone
):
    host = await phone(f"{pages.origin}/app/")
    await tap(host, "Invite a friend", "link")
    await tap(host, "Sprint", "radio")
    await host.get_by_label("Your name").fill("Hosta")
    await tap(host, "Make a link")
    guest = await phone(await host.locator(".address").inner_text())
    await expect(guest.locator("h1")).to_have_text("Hosta invites you to play nardy")
    await tap(guest, "Play")
    await play(stage, [host, guest], touches=5)

    address = guest.url
    await own_page(guest)
    await tap(guest, "Open in another browser")
    laptop = await phone(await guest.locator("main > .address").inner_text())
    await tap(laptop, "Sign in")
    await laptop.get_by_role("link", name="Hosta").tap()
    await guest.goto(address)
    await play(stage, [host, laptop], touches=3)
    await play(stage, [host, guest])
    await play(stage, [laptop])

    await tap(guest, "🎞 Replay")
    await tap(guest, "🔍 Check the dice")
    await expect(guest.locator("main")).to_contain_text(stage.seed)

    await tap(laptop, "🔁 Rematch")
    await expect(laptop.get_by_text("You have offered a rematch").first).to_be_visible()
    for page in (guest, laptop):  # an open page would go to the new board, and need no notice
        await page.goto("about:blank")
    await tap(host, "🔁 Rematch")
    await expect(host.get_by_role("button", name="Ready")).to_be_visible()
    await guest.goto(address)
    await guest.locator("#notice").get_by_text("Hosta is at the board").tap()
    await expect(guest.get_by_role("button", name="Ready")).to_be_visible()


async def test_a_tournament_carries_guests_to_their_board_with_the_port_closed(
    stage, pages, no_telegram, phone, redis_url
):
    desk = await phone(await make_site_link(pages.origin, redis_url, stage.clock))
    await tap(desk, "Become an organiser")
    await desk.get_by_role("link", name="Add a tournament").tap()
    await desk.get_by_label("Title").fill("Cup")
    await desk.get_by_label("Date").fill("2027-03-06")
    await desk.get_by_label("Time").fill("19:00")
    await tap(desk, "Save")
    await desk.get_by_text("Hold it online").tap()
    await tap(desk, "Sprint", "radio")
    await tap(desk, "1", "radio")
    await tap(desk, "Save")
    guests = [await phone(f"{pages.origin}/app/") for _ in range(2)]
    for page, name in zip(guests, ("Ann", "Bob"), strict=True):
        await page.get_by_role("link", name="Cup").tap()
        await page.get_by_label("Your name").fill(name)
        await tap(page, "Sign up")
        await expect(page.locator("main")).to_contain_text("You are signed up")
    await tap(desk, "📣 Open check-in now")
    for page in guests:
        await tap(page, "🙋 I am here")
        await expect(page.locator("main")).to_contain_text("You are checked in")
    await desk.get_by_text("Start now").tap()
    await tap(desk, "Confirm")
    for page in guests:
        await expect(page.locator(".board")).to_be_visible()
    await play(stage, guests)
    await tap(guests[0], "🏁 Tournament")
    await expect(guests[0].locator("main")).to_contain_text("is over")


async def test_the_front_page_is_light_and_works_with_scripts_off(stage, pages, organiser, phone):
    await stage.stop()
    await stage.start(club=EXAMPLE_CLUB)
    await add_event(organiser, "Cup " + "Константинопольский" * 5)
    page, sizes = await phone(f"{pages.origin}/app/privacy"), {}
    page.on("response", lambda answer: sizes.setdefault(answer.url, answer))
    await page.goto(f"{pages.origin}/app/", wait_until="networkidle")
    unpacked = [len(await (await pages.http.get(url)).read()) for url in sizes]
    assert len(unpacked) > 4 and sum(unpacked) < 100_000 and not await page.evaluate(TOO_WIDE)

    plain = await phone(f"{pages.origin}/app/", locale="ru", scripts=False)
    await plain.get_by_role("link", name="Cup").tap()
    await plain.get_by_label("Ваше имя").fill("Гия")
    await tap(plain, "Записаться")
    await expect(plain.locator("main")).to_contain_text("Вы записаны")


async def test_the_computer_is_one_tap_away_and_a_notice_reaches_the_board(
    stage, pages, organiser, phone
):
    page = await phone(await add_event(organiser))
    await page.get_by_label("Your name").fill("Gia")
    await tap(page, "Sign up")
    await page.locator("header .club").tap()
    await tap(page, "Play the computer")
    await expect(page.get_by_role("button", name="Roll")).to_be_visible()
    await play(stage, [page], touches=6)
    await organiser.press("cancel")
    await page.locator("#notice").get_by_text("Cancelled: Cup").tap()
    await expect(page.locator("main")).to_contain_text("This tournament is cancelled")


async def test_an_answer_appears_without_wiping_what_is_being_typed(stage, pages, organiser, phone):
    page = await phone(event := await add_event(organiser))
    await page.get_by_label("Your name").fill("Gia")
    await tap(page, "Sign up")
    await expect(page.locator("main")).to_contain_text("You are signed up")
    await page.goto(f"{pages.origin}/app/contact")
    await page.get_by_label("Your message").fill("When?")
    await tap(page, "✉️ Send")
    await expect(page.locator("main")).to_contain_text("The answer will appear here")
    await organiser.open("/app/organiser")
    await organiser.press(form := organiser.form("answer"), text="On Saturday")
    await expect(page.locator(".answer")).to_contain_text("On Saturday")
    await page.get_by_label("Your message").fill("And where")
    await organiser.press(form, text="At noon")
    await organiser.open(event.replace("/app/", "/app/organiser/"))
    await organiser.press("cancel")
    await expect(page.locator("#notices")).to_contain_text("Cancelled: Cup")
    await expect(page.get_by_label("Your message")).to_have_value("And where")
    async with page.expect_response(lambda answer: answer.request.method == "POST"):
        await page.reload()
    await page.locator("header .club").tap()
    await expect(page.locator("#notices a")).to_have_text(re.compile("Cancelled"))


async def test_two_share_one_device_and_the_board_does_not_turn(stage, pages, phone):
    page = await phone(f"{pages.origin}/app/together")
    await tap(page, "Sprint", "radio")
    await tap(page, "Play")
    await play(stage, [page], touches=4)
    await page.get_by_role("button", name="Club").tap()
    await page.get_by_role("link", name="Sprint, one game").tap()
    await play(stage, [page])
    await expect(page.locator(".near .name")).to_have_text("Player 1")
    assert not await stage.redis.exists("guests")


async def test_the_button_subscribes_and_the_worker_shows_a_push(stage, pages, phone, pushes):
    """Chromium would subscribe at a real service, so that one call is given ours."""
    page = await phone(f"{pages.origin}/app/friend")
    keys = pushes.subscription
    made = json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
    await page.add_init_script(
        f"""Notification.requestPermission = async () => 'granted';
        PushManager.prototype.getSubscription = async () => null;
        PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({made}) }});"""
    )
    await tap(page, "Make a link")
    invite = await page.locator(".address").inner_text()
    await own_page(page)
    await tap(page, "🔔 Turn on notifications")
    await expect(page.locator("main")).to_contain_text("Notifications are on")
    await (await pages.visit(invite)).press("Play", name="Gia")
    await stage.wait(4)
    [pushed], [worker] = pushes.shown, page.context.service_workers
    shown = await worker.evaluate(
        """(data) => new Promise((done) => {
          registration.showNotification = (title, { body, data }) => done([title, body, data]);
          const parts = { data: { json: () => data }, waitUntil() {} };
          dispatchEvent(Object.assign(new Event('push'), parts));
        })""",
        pushed,
    )
    assert shown == ["Nardy", pushed["body"], pushed["path"]] and "Gia is at the board" in shown[1]


async def test_a_page_whose_session_has_ended_shows_it_and_stops_asking(stage, pages, phone):
    await stage.say(ann := stage.telegram.user("Ann"), "/site")
    await stage.tap(ann, "Sign in in a browser")
    page = await phone(site_link(ann.chat.last, "in"))
    await page.clock.install()
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    await tap(page, "Sign in")
    await stage.until(lambda: '"person"' in "".join(heard))
    await stage.say(ann, "/site")
    await stage.tap(ann, "✖️")
    await stage.until(lambda: '"gone"' in "".join(heard))
    await expect(page.locator("header")).to_contain_text("Sign in")
    await page.evaluate(
        "() => { window.asked = 0; window.WebSocket = class { constructor() { asked++ } } }"
    )
    await page.clock.run_for(20_000)
    assert await page.evaluate("asked") == 0
