"""What the tests of lessons, puzzles, reviews and the editor do again and again."""

from bot.coach.reviews import Review, ReviewedTurn, plays_of, turn_id
from bot.history.archives import Archive
from bot.position_links import position_query
from rules import Roll, Situation, parse_position
from tests.bot.web.board_steps import centre, key, slide
from tests.bot.web.steps import begin, table_at, two_guests

_SPOT = """async ([game, seat, point]) => {
  // A board is fitted to its place just before it is painted.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const board = document.querySelector('.board'), { x, y, width } = board.getBoundingClientRect();
  const { Geometry, LENGTH } = await import('/app/static/geometry.js');
  const box = board.viewBox.baseVal, upright = board.classList.contains('upright');
  const near = document.querySelector('.plate.near.white') ? 'white' : 'black';
  const shape = { upright, breadth: upright ? box.width : box.height };
  const spot = new Geometry(game, near, false, shape).checker(seat, point, 1, 2);
  return [x + spot.x * width / box.width, y + spot.y * width / box.width];
}"""


async def spot_of(page, game, point, seat="white"):
    """Where one of a side's points is on the screen."""
    return await page.evaluate(_SPOT, [game, seat, point])


async def drag(page, game, source, target, seat="white"):
    start, end = [await spot_of(page, game, each, seat) for each in (source, target)]
    await slide(page, start, (end[0] - start[0], end[1] - start[1]))


async def make_play(page, steps):
    """Tap each checker, with the dice swapped where the smaller is to be played, and confirm."""
    for step in steps:
        source = page.locator(f'.source[data-point="{step.source}"]')
        await source.wait_for()
        first = page.locator(".die:not(.used):not(.later)").first
        if await first.get_attribute("data-value") != str(step.die):
            await page.touchscreen.tap(*await centre(first))
        await page.touchscreen.tap(*await centre(source))
    await key(page, "✅").tap()


def written(steps):
    return " ".join(f"{step.source}-{step.die}" for step in steps)


def position_path(variant, mine, theirs, *dice, **conditions):
    position, roll = parse_position(variant, mine, theirs), Roll(*dice) if dice else None
    return f"/app/position?{position_query(Situation(variant, position, roll=roll, **conditions))}"


async def load(stage, cls, record_id):
    return await stage.app.store.transact(lambda tx: tx.load(cls, record_id))


async def finished_match(pages, turns=10):
    """Two guests play a sprint without thinking, and one resigns. Returns its id and them."""
    guests = await two_guests(pages)
    tabs = await begin(*guests)
    for _ in range(turns):
        await pages.stage.until(lambda: len({tab.match["decision"] for tab in tabs}) == 1)
        await next(tab for tab in tabs if tab.match["actor"] == tab.match["seat"]).move()
    await tabs[0].send("say", value="resign_match")
    return (await table_at(guests[0])).id, *guests


async def errors_in(stage, match_id, seat):
    """For each of a side's errors: its number, the best play, and the one made."""
    games = (await (await load(stage, Archive, match_id)).record()).games
    entries, found = [entry for game in games for entry in game.entries], []
    for number in sorted((await load(stage, Review, match_id)).costs):
        if entries[number].event.seat is seat:
            turn = await load(stage, ReviewedTurn, turn_id(match_id, number))
            best = plays_of(entries[number].before, turn.verdict.plays)[0]
            found.append((number, best.steps, entries[number].event.steps))
    return found


async def state(visitor, address, **fields):
    """What a page's script is answered. With fields it posts them, and lets the bot work."""
    pages, headers = visitor.pages, {"Accept": "application/json", "Origin": visitor.pages.origin}
    ask = visitor.http.post if fields else visitor.http.get
    answer = await ask(pages.origin + address, data=fields or None, headers=headers)
    if fields:
        await pages.stage.settle()
    if answer.content_type != "application/json":
        visitor.url = answer.url
        return {"type": "left", "path": answer.url.path}
    return await answer.json() | {"path": answer.url.path}


async def share_cookie(visitor, page):
    """Make a browser the visitor's own."""
    cookie = {
        "name": "nardy_session",
        "value": visitor.cookie,
        "url": f"{visitor.pages.origin}/app/",
    }
    await page.context.add_cookies([cookie])
