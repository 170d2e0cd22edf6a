"""What the server takes from a page, and what it gives away."""

import asyncio
import hmac
import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError

from bot.web import routes, socket_route, sockets
from bot.web.sockets import PageSocket
from tests.pages import page_of
from tests.stage import board, labels, opens

STATIC = Path(routes.__file__).with_name("static")


async def test_with_no_public_address_nothing_changes(stage):
    mover, _ = await stage.begin()
    assert not any(button.web_app or button.url for button in board(mover).buttons)
    assert not [call for call in stage.telegram.calls if call.method == "setChatMenuButton"]


@pytest.mark.parametrize("fault", ["another user", "no hash", "not ASCII", "old"])
async def test_bad_launch_data_opens_nothing(stage, pages, fault):
    host, guest = await stage.seat("/long 1")
    launch = stage.telegram.launch_data(guest)
    launch = {
        "another user": launch.replace(str(guest.id), str(host.id)),
        "no hash": launch.partition("&hash")[0],
        "not ASCII": launch.partition("&hash")[0] + "&hash=ё",
    }.get(fault, launch)
    url = page_of(host)
    stage.time.advance(27 * 3600 * (fault == "old"))
    tab = await pages.open(url, launch=launch)
    assert "again from the bot" in (await tab.receives("gone"))["text"] and not tab.match


@pytest.mark.parametrize("signed_in", [False, True])
async def test_a_watcher_can_do_nothing(stage, pages, signed_in):
    mover, _ = await stage.begin()
    player, before = await pages.join(mover), await stage.table(mover)
    watcher = await pages.open(page_of(mover), stage.telegram.user("Eve") if signed_in else None)
    await watcher.receives("match")
    await watcher.send("move", steps=player.some_play())
    for action, value in [
        ("say", "resign_match"),
        ("resign", "1"),
        ("phrase", "luck"),
        ("away", ""),
    ]:
        await watcher.send(action, value=value)
    assert await stage.table(mover) == before
    assert watcher.match["buttons"] == watcher.match["menu"] == [] and "moves" not in watcher.last


async def test_a_play_must_be_legal_in_turn_and_is_made_once(stage, pages):
    mover, waiter = [await pages.join(user) for user in await stage.begin("/long 1")]
    play, decision = mover.some_play(), mover.match["decision"]
    assert (await waiter.send("move", steps=play))["refused"]
    assert (await mover.send("move", steps=[[3, 1], [3, 2]]))["refused"]
    await mover.move()
    assert (await mover.send("move", steps=play, decision=decision))["refused"]


async def test_no_message_holds_the_seed_of_a_live_match(stage, pages):
    stage.seed = "5eed" * 16
    users = await stage.begin()
    tabs = [
        await pages.join(users[0]),
        await pages.join(users[1]),
        await pages.open(page_of(users[0])),
    ]
    await tabs[0].move()
    await tabs[2].receives("match")
    for tab in tabs:
        await tab.send("replay")
    assert not any("5eed5eed" in text for tab in tabs for text in tab.raw)


async def test_a_link_cannot_be_guessed(stage, pages):
    host, _ = await stage.seat()
    url = page_of(host)
    for wrong in (url[:-16], url[:-16] + "A" * 16, url.replace("/m/", "/t/"), url + "ё"):
        assert (await pages.http.get(wrong)).status == 404
        tab = await pages.open(wrong, host)
        await tab.reading
        assert not tab.match


async def test_links_outlive_a_change_of_token_and_older_ones_last_as_long_as_it(stage, pages):
    host, _ = await stage.seat("/long 1")
    url, table, token = page_of(host), await stage.table(host), stage.telegram.token
    signature = hmac.digest(token.encode(), f"page:m:{table.id}".encode(), "sha256")[:12]
    older = f"{pages.origin}/app/m/{table.id}{urlsafe_b64encode(signature).decode()}"
    query = host.inline_query("")
    await stage.telegram.until(lambda: query.answered)
    card = f"https://t.me/nardy_bot?start={query.results[0]['id']}"
    fields = urlsafe_b64decode(query.results[1]["id"][2:])[:-12]
    signed = fields + hmac.digest(token.encode(), b"invite" + fields, "sha256")[:12]
    older_card = f"https://t.me/nardy_bot?start=q-{urlsafe_b64encode(signed).decode()}"
    assert [(await pages.http.get(each)).status for each in (url, older)] == [200, 200]
    assert (await opens(stage, stage.telegram.user("Cat"), older_card)).photo
    await stage.stop()
    stored = [await stage.redis.dump(key) or b"" for key in await stage.redis.keys()]
    assert not any(token.partition(":")[2].encode() in value for value in stored)
    stage.telegram.token = stage.telegram._gateway._token = token + "new"
    await stage.start()
    assert [(await pages.http.get(each)).status for each in (url, older)] == [200, 404]
    assert (await opens(stage, stage.telegram.user("Dan"), card)).photo


async def test_someone_out_of_the_top_is_not_named_to_watchers(stage, pages):
    ann, bob = await stage.begin(host=stage.telegram.user("Ann"), guest=stage.telegram.user("Bob"))
    address = page_of(bob)
    await stage.resign(ann)
    await stage.say(ann, "/privacy")
    await stage.tap(ann, "Hide me")
    watcher = await pages.open(address)
    await watcher.receives("match")
    await watcher.send("replay")
    said = "".join(watcher.raw)
    assert "replay" in watcher.last and bob.first_name in said and ann.first_name not in said


async def test_the_page_is_light_and_has_a_strict_policy(pages):
    names = [file.name for file in STATIC.iterdir() if file.suffix in (".js", ".css")]
    paths = ["", *(f"static/{name}" for name in [*names, "wood.jpg", "contrast.jpg"])]
    answers = [await pages.http.get(f"{pages.origin}/app/{path}") for path in paths]
    assert {each.status for each in answers} == {200}
    assert sum(each.content_length for each in answers) < 200_000
    assert "default-src 'none'; script-src 'self';" in answers[0].headers["Content-Security-Policy"]
    assert not [name for name in names if re.search("innerHTML", (STATIC / name).read_text())]


@pytest.mark.parametrize("abuse", ["size", "rate", "shape"])
async def test_a_socket_past_a_limit_is_closed(stage, pages, monkeypatch, abuse):
    monkeypatch.setattr(sockets, "BURST", 5)
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 0)
    tab = await pages.open(page_of((await stage.seat())[0]))
    ping = json.dumps({"action": "ping"})
    for text in {"size": [ping.ljust(8193)], "rate": [ping] * 6, "shape": ["[1"]}[abuse]:
        await tab.ws.send_str(text)
    await tab.reading
    assert tab.ws.close_code in (WSCloseCode.POLICY_VIOLATION, WSCloseCode.MESSAGE_TOO_BIG)


async def test_a_message_of_exactly_the_largest_size_is_taken(stage, pages):
    tab = await pages.open(page_of((await stage.seat())[0]))
    await tab.ws.send_str(json.dumps({"action": "ping"}).ljust(8192))
    await stage.until(lambda: "pong" in tab.last or tab.reading.done())
    assert "pong" in tab.last


async def test_watchers_leave_room_for_players(stage, pages, monkeypatch):
    monkeypatch.setattr(socket_route, "MOST_ANONYMOUS", 1)
    monkeypatch.setattr(socket_route, "MOST_SOCKETS", 2)
    host, _ = await stage.seat()
    await (await pages.open(page_of(host))).receives("match")
    await (extra := await pages.open(page_of(host))).reading
    assert extra.ws.close_code == WSCloseCode.TRY_AGAIN_LATER and (await pages.join(host)).match
    with pytest.raises(WSServerHandshakeError, match="503"):
        await pages.open(page_of(host))


async def test_another_site_cannot_open_the_socket(pages):
    with pytest.raises(WSServerHandshakeError, match="403"):
        await pages.http.ws_connect(f"{pages.origin}/app/socket", origin="https://other.example")


async def test_a_reader_who_has_stopped_holds_up_nobody(stage, pages, monkeypatch):
    users, flush, stuck = await stage.begin("/long 1"), PageSocket.flush, []

    async def stall_the_first(socket):
        stuck[:] = stuck or [socket]
        await (
            asyncio.Event().wait() if socket is stuck[0] and not socket.ws.closed else flush(socket)
        )

    monkeypatch.setattr(PageSocket, "flush", stall_the_first)
    slow = await pages.open(page_of(users[0]))
    await stage.until(lambda: stuck)
    mover, waiter = [await pages.join(user) for user in users]
    await mover.move()
    await waiter.sees(lambda match: match["actor"] == match["seat"])
    assert not slow.last and "👆 Touch" in labels(board(users[0]))


async def test_a_page_in_use_outlives_its_launch_data_for_a_month_at_most(stage, pages):
    ann, _ = await stage.seat("/long 1")
    url, token = page_of(ann), stage.telegram.launch_data(ann)

    async def opened(days, launch):
        stage.time.advance(days * 86_400)
        tab = await pages.open(url, launch=launch)
        await stage.until(lambda: {"launch", "gone"} & {*tab.last})
        return tab.last.get("launch", {}).get("token")

    tokens = [token]
    for days in (1, 6, 6, 6, 6, 4):
        tokens.append(await opened(days, tokens[-1]))
    assert all(tokens)
    for unusable in (token, tokens[1], tokens[-1][1:], tokens[-1][:-1] + "ё"):
        assert not await opened(0, unusable)
    assert not await opened(2, tokens[-1])
    assert "start=m-" in pages.tabs[-1].last["gone"]["chat"]
    page = await pages.http.get(f"{pages.origin}/app/", headers={"X-Telegram-Launch": token})
    assert "https://t.me/" in await page.text()


async def test_each_of_telegrams_web_clients_may_frame_the_page(stage, pages):
    stage.app.store.links.origin = "https://club.example"
    policy = (await pages.http.get(f"{pages.origin}/app/")).headers["Content-Security-Policy"]
    parents = policy.partition("frame-ancestors ")[2].split()
    assert parents == [f"https://{name}.telegram.org" for name in ("web", "webk", "weba")]
