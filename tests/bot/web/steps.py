"""What the site's tests do again and again."""

import re

from bot.links import PageKind
from bot.matches.table import Table
from bot.ops.organiser_command import make_site_link

TURN = 40
"""The seconds that the first turn of a sprint to one point may last."""


def site_link(message, kind="i"):
    return re.search(rf"http\S+/app/{kind}/\S+", message.text)[0]


def telegram_link(visitor):
    return visitor.link("Open in Telegram")


def shown_address(visitor):
    return re.search(r'class="address">([^<]+)', visitor.source)[1]


async def guest_accepts(pages, command="/long 1", name="Gia", host=None):
    """A player in the chat, and a guest who has taken the seat."""
    host = host or pages.stage.telegram.user("Ann")
    guest = await pages.visit(site_link(await pages.stage.say(host, command)))
    await guest.press("Play", name=name)
    return host, guest


async def two_guests(pages, game="sprint"):
    host = await pages.visit("/app/friend")
    await host.press("Make a link", game=game, name="Hosta")
    guest = await pages.visit(str(host.url))
    await guest.press("Play", name="Gia")
    await host.open()
    return host, guest


async def begin(*visitors):
    """Open each one's board and press Ready. Returns the boards, the mover's first."""
    tabs = [await each.board() for each in visitors]
    for tab in tabs:
        await tab.send("say", value="ready")
    for tab in tabs:
        await tab.sees(lambda match: match["actor"])
        await tab.send("shown", decision=tab.match["version"] or 0)
    return sorted(tabs, key=lambda tab: tab.match["actor"] != tab.match["seat"])


async def table_at(visitor):
    store = visitor.stage.app.store
    kind, table_id = store.links.read(visitor.url.path)
    assert kind is PageKind.MATCH
    return await store.transact(lambda tx: tx.load(Table, table_id))


async def site_organiser(pages, redis_url):
    organiser = await pages.visit(await make_site_link(pages.origin, redis_url, pages.stage.clock))
    await organiser.press("Become an organiser", name="Olga")
    return organiser


async def add_event(organiser, title="Cup", day="2027-03-06", time="12:00", **more):
    """Returns the address of its public page."""
    await organiser.open("/app/organiser/new")
    await organiser.press("Save", title=title, day=day, time=time, **{"kind": "tournament"} | more)
    return organiser.link(title)


async def sign_up(pages, event, name, **options):
    guest = await pages.visit(event, **options)
    await guest.press("join", name=name)
    return guest


async def second_browser(pages, visitor):
    await visitor.open("/app/me")
    await visitor.press("Open in another browser")
    other = await pages.visit(shown_address(visitor))
    await other.press("sign_in")
    return other


async def join_telegram(stage, guest, user):
    """Returns the answer to the press of Confirm."""
    await guest.open("/app/me")
    await guest.press("Join my Telegram")
    user.open_link(telegram_link(guest))
    await stage.settle()
    return await stage.tap(user, "Confirm")
