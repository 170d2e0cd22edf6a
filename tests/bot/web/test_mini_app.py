"""The page inside the demo's client, which has the habits of Telegram's."""

from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.bot.web.board_steps import key, on_page, slide
from tests.pages import page_of
from tests.stage import board

CLIENT = files("emulator.page") / "static"
HOST = (
    '<link rel="stylesheet" href="page.css"><div class="phone" style="height: 640px; width: 360px">'
)
OPEN = """async (url) => {
  const [{ MiniApp }, { WORDS }] = [await import('./mini-app.js'), await import('./words.js')];
  window.told = [];
  const tell = (text) => told.push(text);
  const app = new MiniApp({ words: WORDS.en, follow: tell, ask: tell }, url);
  document.querySelector('.phone').append(app.root);
}"""


@pytest.fixture
def client(stage, pages, phone):
    """Opens a user's Mini App. Gives the client's page, and the frame in it."""

    def serve(route):
        if name := route.request.url.rpartition("/")[2]:
            return route.fulfill(path=CLIENT / name)
        return route.fulfill(body=HOST, content_type="text/html")

    async def launch(user, url=None):
        page = await phone("about:blank")
        await page.context.grant_permissions(["local-network-access"])
        await page.route("**/client/*", serve)
        await page.goto(f"{pages.origin}/client/")
        await page.evaluate(OPEN, stage.telegram.launch_url(user, url or page_of(user)))
        app = await (await page.locator("iframe").element_handle()).content_frame()
        await app.locator("main > :not(.alone)").first.wait_for()
        return page, app

    return launch


async def test_the_chat_takes_over_from_a_minimised_app(stage, client):
    mover, waiter = await stage.begin("/sprint 1")
    page, app = await client(waiter)
    await on_page(stage, mover, present=True)
    await key(page, "Minimise").tap()
    await on_page(stage, mover, present=False)
    assert not await app.evaluate("document.hidden")
    await stage.play_on(mover)
    assert "Your move" in board(waiter).text
    await key(page, "Restore").tap()
    await on_page(stage, mover, present=True)
    await expect(app.locator(".source").first).to_be_visible()


async def test_back_and_a_swipe_from_the_side_do_not_close_a_game(stage, client):
    mover, _ = await stage.begin("/sprint 1")
    page, app = await client(mover)
    await key(app, "More").tap()
    await key(page, "phone's Back").tap()
    await expect(app.locator("dialog")).to_be_hidden()
    await slide(page, (5, 300), (80, 0))
    await expect(app.locator("dialog")).to_contain_text("Leave the board? The clocks")
    await key(page, "✕").tap()
    assert await page.evaluate("told") == ["Changes may be lost."]
    await key(app, "Confirm").tap()
    await expect(app.get_by_text("My matches")).to_be_visible()
    await key(page, "phone's Back").tap()
    await expect(page.locator("iframe")).to_have_count(0)


async def test_the_clients_surfaces_take_the_pages_colour_in_either_theme(stage, client):
    mover, _ = await stage.begin("/long 1")
    page, app = await client(mover)
    for colour, way in (("rgb(20, 13, 9)", ()), ("rgb(0, 0, 0)", ("More", "Settings"))):
        for label in way:
            await key(app, label).tap()
        if way:
            await app.get_by_label("High-contrast board").tap()
        for surface in (".app", ".app nav", ".app footer"):
            await expect(page.locator(surface)).to_have_css("background-color", colour)


async def test_sound_comes_back_with_the_first_tap_after_the_background(stage, client):
    mover, _ = await stage.begin("/long 1")
    _, app = await client(mover)
    await app.evaluate(
        "() => { window.AudioContext = class extends AudioContext {"
        " constructor() { super(); window.audio = this; } }; }"
    )
    await app.locator(".far").tap()
    await app.evaluate("audio.suspend()")
    await app.locator(".far").tap()
    await app.wait_for_function("() => audio.state === 'running'")


async def test_an_open_page_lasts_past_26_hours_and_a_dead_one_leads_to_the_chat(stage, client):
    mover, _ = await stage.begin("/long 1")
    page, app = await client(mover)
    await app.wait_for_url(lambda url: "auth_date" not in url)
    for hours, shown in ((30, "Your move"), (8 * 24, "Open this page again")):
        stage.time.advance(hours * 3600)
        async with app.expect_navigation():
            await app.evaluate("location.reload()")
        await expect(app.locator("main")).to_contain_text(shown)
    await key(app, "Open the bot's chat").tap()
    await expect(page.locator("iframe")).to_have_count(0)
    assert "?start=m-" in (await page.evaluate("told"))[0]


async def test_a_tournament_carries_a_player_on_once_the_result_has_been_seen(
    stage, pages, club, client
):
    await club.create("Online", "Sprint", "Match to", "1")
    users = await club.begin_online("Ann", "Bob", "Cy", "Di")
    await club.ready(*users)
    tables = [[club.users[name] for name in names] for names in await club.playing()]
    _, app = await client(tables[0][0])
    for _, loser in tables:
        await stage.resign(loser)
    await expect(app.locator(".card.won")).to_contain_text("it will open here")
    await stage.wait(120)
    await expect(app.locator("#notice")).to_contain_text("Your tournament match against")
    assert await app.locator(".card.won").is_visible()
    await app.evaluate("letPass(5000)")
    await expect(key(app, "Ready")).to_be_visible()
    await expect(app.locator(".far .name")).to_have_text(tables[1][0].first_name)


async def test_no_link_can_be_followed_before_the_script_that_keeps_the_launch_data(
    stage, pages, phone
):
    await stage.say(ann := stage.telegram.user("Ann"), "/start")
    page = await phone(f"{pages.origin}/app/", ann)
    await page.route("**/site.js", lambda route: route.abort())
    await page.reload()
    await expect(page.locator("header a").first).to_be_hidden()
    await page.unroute("**/site.js")
    await page.reload()
    await expect(page.locator("header a").last).to_have_text("Ann")
    await expect(page.locator("header a").last).to_be_visible()
