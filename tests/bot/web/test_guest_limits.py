"""One visitor who drops their cookie in a loop, beside a club that shares one Wi-Fi."""

from datetime import timedelta

import pytest

from bot.users import Player, guest_limits, guests
from bot.users.guest_limits import LIMITS, Limit, Limited
from bot.users.players import FIRST_GUEST
from engine.verdicts import Level
from tests.bot.web.steps import add_event, sign_up, table_at
from tests.stage import texts

WIFI = "203.0.113.7"


async def loop(pages, page, button, times, **typed):
    """Send a form again and again from one address, with no cookie. Returns the statuses."""
    visitor, statuses = await pages.visit(page, network=WIFI), []
    form = visitor.form(button)
    for n in range(times):
        visitor.http.cookie_jar.clear()
        await visitor.press(form, settle=False, name=f"N{n}", **typed)
        statuses.append(visitor.status)
    await pages.stage.settle()
    return statuses


async def test_forty_on_one_wifi_all_sign_up_and_a_loop_stops_at_the_limit(pages, organiser):
    event = await add_event(organiser)
    assert await loop(pages, event, "join", 50) == [200] * 48 + [429] * 2
    assert "Signed up: 49" in (await sign_up(pages, event, "Gia")).text
    assert await pages.stage.redis.scard("guests") == 50


async def test_one_network_does_not_fill_an_event_without_the_organisers_word(pages, organiser):
    event = await add_event(organiser, places=8)
    await loop(pages, event, "join", 7)
    held = await sign_up(pages, event, "Held", network=WIFI)
    assert "Signed up: 6 / 8" in held.text and "an organiser has to give you one" in held.text
    other = await sign_up(pages, event, "Gia")
    assert "You are signed up" in other.text
    await other.press("leave")
    assert "Signed up: 6 / 8" in other.text and "need your word" in await organiser.open()
    await organiser.press("remove", person=organiser.form("remove")["ticks"][0])
    await organiser.press("Give them places")
    assert "A place has come free" in await held.open() and "Signed up: 7 / 8" in held.text


async def test_a_loop_cannot_flood_the_organisers_and_forty_can_book(stage, pages):
    boss = stage.telegram.user("Boss")
    await stage.stop()
    await stage.start(admins={boss.id})
    await stage.say(boss, "/start")
    assert await loop(pages, "/app/contact", "ask", 12, text="Spam") == [200] * 10 + [429] * 2
    assert await loop(pages, "/app/lesson", "book", 40) == [200] * 40
    assert (texts(boss).count("Spam"), texts(boss).count("🎓 First lesson")) == (10, 10)
    assert "First lessons: 40" in (await stage.say(boss, "/week")).text


async def test_a_loop_stops_growing_redis(stage, pages, monkeypatch):
    monkeypatch.setitem(LIMITS, Limited.NEW_GUESTS, Limit(1, 3, 4))
    monkeypatch.setitem(LIMITS, Limited.MATCHES, Limit(40, 5, 100))
    assert await loop(pages, "/app/friend", "play", 4) == [200, 200, 200, 429]
    assert await loop(pages, "/app/together", "play", 3) == [200, 200, 429]
    size = await stage.redis.dbsize()
    for page, button in (("", "computer"), ("together", "play"), ("lesson", "book")):
        assert set(await loop(pages, f"/app/{page}", button, 3)) == {429}
    assert await stage.redis.dbsize() == size
    await stage.wait(3600)
    assert await loop(pages, "/app/friend", "play", 2) == [200, 429]
    assert "new guests from one network is 4 a day" in pages.visitors[-1].text


async def test_the_number_of_all_guests_is_limited(pages, monkeypatch):
    monkeypatch.setattr(guests, "MOST_GUESTS", 1)
    assert await loop(pages, "/app/friend", "play", 2) == [200, 429]


@pytest.mark.parametrize(
    ("proxies", "addresses", "second"),
    [
        ("127.0.0.1", ["198.51.100.1", "198.51.100.2"], 200),
        ("10.0.0.1", ["198.51.100.1", "198.51.100.2"], 429),
        ("127.0.0.1", ["192.0.2.1, 198.51.100.1", "192.0.2.2, 198.51.100.1"], 429),
        ("127.0.0.1", ["2001:db8:0:1::1", "2001:db8:0:2::2"], 429),
    ],
)
async def test_a_forwarded_address_is_believed_only_from_the_proxy(
    stage, pages, monkeypatch, proxies, addresses, second
):
    monkeypatch.setitem(LIMITS, Limited.NEW_GUESTS, Limit(1, 1, 1))
    await stage.stop()
    await stage.start(trusted_proxies=proxies)
    for address in addresses:
        visitor = await pages.visit("/app/friend", network=address)
        await visitor.press("play")
    assert visitor.status == second


async def test_one_network_gets_a_share_of_the_engines_and_others_do_not_wait_for_it(store):
    async def waits(tx):
        for number, network in enumerate(["loop", "home"]):
            tx.save(Player(id=FIRST_GUEST + number, network=network))

    def turn(player):
        return store.transact(lambda tx: guest_limits.engine_turn(tx, player, Level.MASTER))

    await store.transact(waits)
    turns, now = [await turn(FIRST_GUEST) for _ in range(90)], store.time.now()
    assert turns[29] == now and turns[-1] == now + timedelta(seconds=60)
    assert await turn(FIRST_GUEST + 1) == await turn(5) == now


async def test_the_computer_waits_for_its_networks_turn(stage, pages, monkeypatch):
    monkeypatch.setattr(guest_limits, "_ENGINE_BURST", timedelta(0))
    visitor = await pages.visit("/app/computer")
    await visitor.press("Play", game="sprint", level="1")
    if not (await table_at(visitor)).computers_turn:
        await (await visitor.board()).move()
    await stage.idle()
    assert (await table_at(visitor)).computers_turn
    await stage.wait(1)
    assert not (await table_at(visitor)).computers_turn


async def test_a_form_that_is_too_large_is_refused(pages):
    answer = await pages.http.post(f"{pages.origin}/app/contact", data={"text": "x" * 70_000})
    assert answer.status == 413
