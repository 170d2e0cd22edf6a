"""Guests at the board: invites, the computer, their clocks, their history and one shared device."""

import hashlib
import re

import pytest

from rules.verification import verify
from tests.bot.web.steps import TURN, begin, guest_accepts, site_link, table_at, two_guests
from tests.stage import board, labels, link_in, opens, texts


async def test_one_button_starts_a_game_against_the_computer_and_twice_it_is_the_same(pages):
    visitor = await pages.visit()
    form = visitor.form("Play the computer")
    await visitor.press(form)
    first, table = visitor.url, await table_at(visitor)
    assert first.path.startswith("/app/m/") and table.begun and not table.timed
    await visitor.press(form)
    assert visitor.url == first
    await visitor.open("/app/computer")
    await visitor.press("Play", game="sprint", level="1")
    assert "Sprint, one game · Beginner" in await visitor.open("/app/")
    assert "Amateur" not in visitor.text


async def test_an_invite_says_who_invites_to_what_and_opening_it_seats_nobody(stage, pages):
    card = await stage.say(ann := stage.telegram.user("Ann <b>"), "/short 5")
    visitor = await pages.visit(site_link(card))
    assert visitor.html.meta["og:title"] == "Ann <b> invites you to play nardy"
    assert "Short nardy to 5 points" in visitor.html.meta["og:description"]
    assert (await pages.http.get(visitor.html.meta["og:image"])).content_type == "image/jpeg"
    assert "Unrated" in visitor.text and "guest it is unrated" in card.text
    assert visitor.link("Open in Telegram") == link_in(card) and not visitor.cookie
    assert not any(message.photo for message in ann.chat.messages)
    await stage.tap(ann, "QR code")
    assert ann.chat.last.photo


async def test_a_preview_is_in_the_language_of_the_host(stage, pages):
    card = await stage.say(stage.telegram.user("Аня", language_code="ru"), "/long")
    assert "Аня зовёт вас" in await (await pages.http.get(site_link(card))).text()


async def test_a_guest_takes_the_seat_once_and_nobody_else_does(stage, pages):
    address = site_link(await stage.say(ann := stage.telegram.user("Ann"), "/long 1"))
    guest, late = await pages.visit(address), await pages.visit(address)
    form = guest.form("Play")
    await guest.press(form)
    url, table = guest.url, await table_at(guest)
    assert re.fullmatch(r"Guest \d{4}", table.players.black.name) and not table.rated
    assert "Unrated" in board(ann).text and "cannot write" not in board(ann).text
    await guest.press(form)
    assert guest.url == url and "Unrated" in (await guest.board()).match["note"]
    assert "already accepted" in await late.press("Play") and not late.cookie
    assert await stage.redis.scard("guests") == 1
    assert not [call for call in stage.telegram.calls if call.chat_id == table.players.black.id]


async def test_an_inline_card_has_a_page_too(stage, pages):
    query = (ann := stage.telegram.user("Ann")).inline_query("")
    await stage.telegram.until(lambda: query.answered)
    text = query.results[0]["input_message_content"]["message_text"]
    guest = await pages.visit(re.search(r"http\S+/app/i/\S+", text)[0])
    await guest.press("Play")
    assert (await table_at(guest)).players.white.id == ann.id


async def test_a_challenge_in_a_group_has_no_page(stage, pages):
    ann = stage.telegram.user("Ann")
    card = await stage.say(ann, "/long@nardy_bot", stage.telegram.group("Club", [ann]))
    token = card.buttons[0].data.rpartition(":")[2]
    assert (await pages.visit(f"/app/i/{token}")).status == 404


async def test_a_guests_invite_is_accepted_in_the_chat_or_cancelled(stage, pages):
    host = await pages.visit("/app/friend")
    form = host.form("Make a link")
    await host.press(form, name="Gia")
    address = str(host.url)
    await host.press(form, name="Gia")
    assert str(host.url) == address and "<svg" in host.source
    link = (await pages.visit(address)).link("Open in Telegram")
    assert "Gia" in (await opens(stage, stage.telegram.user("Bob"), link)).text
    await host.open()
    assert not (await table_at(host)).rated
    await host.press(form, game="short")
    address = str(host.url)
    await host.press("Cancel the invite")
    assert "cancelled" in (await pages.visit(address)).text


async def test_a_rematch_a_replay_and_the_dice_days_later(stage, pages):
    stage.seed = "5eed" * 16
    ann, guest = await guest_accepts(pages)
    await stage.tap(ann, "Ready")
    [tab], url = await begin(guest), guest.url
    await guest.open(tab.match["dice"])
    assert hashlib.sha256(stage.seed.encode()).hexdigest() in guest.text
    assert "5eed5eed" not in guest.source
    assert (await pages.visit(f"{url}/match.mat")).status == 404
    await tab.send("say", value="resign_match")
    await tab.send("rematch")
    await stage.settle()
    await stage.tap(ann, "ematch")
    await tab.sees(lambda match: match["next"])
    await tab.ws.close()
    await stage.wait(9 * 86_400)
    await guest.open("/app/")
    await guest.follow("All my matches")
    assert guest.link("Ann") == str(url)
    await (tab := await guest.board(url)).send("replay")
    replay = tab.last["replay"]
    assert replay["seat"] == "black" and replay["review"].startswith("/app/review/")
    assert stage.seed in await guest.open(replay["dice"])
    await guest.follow(".mat")
    assert verify(guest.source)


async def test_a_guest_who_is_away_is_told_and_their_clock_runs(stage, pages):
    host, guest = await two_guests(pages)
    mover, waiter = await begin(host, guest)
    await waiter.ws.close()
    await mover.move()
    await pages.wait(3)
    assert (await table_at(host)).match.clock.started
    await pages.wait(TURN + 2)
    await mover.sees(lambda match: "ran out of time" in match["status"])
    away = guest if mover.match["seat"] == "white" else host
    assert "ran out of time" in await away.open("/app/schedule")


async def test_trouble_with_telegram_gives_a_guest_no_time(stage, pages):
    await stage.stop()
    await stage.start_without_telegram()
    host, guest = await two_guests(pages)
    mover, waiter = await begin(host, guest)
    for action in ("away", "here", "away"):
        await mover.send(action)
        await pages.wait(13, failing=True)
    assert (await table_at(host)).live
    await pages.wait(3, failing=True)
    await waiter.sees(lambda match: "ran out of time" in match["status"])


async def test_the_end_of_an_outage_gives_a_guest_nothing_back(stage, pages):
    host, guest = await two_guests(pages, "long")
    for tab in await begin(host, guest):
        await tab.ws.close()
    runs_out = (await table_at(host)).match.clock.runs_out
    stage.cut_off()
    await pages.wait(40, failing=True)
    await pages.reach_telegram()
    await host.board()
    assert (await table_at(host)).match.clock.runs_out == runs_out


@pytest.mark.parametrize("telegram", [True, False])
@pytest.mark.parametrize(("down", "left"), [(8, TURN - 20), (600, TURN)])
async def test_a_guest_is_not_charged_while_the_site_is_down(stage, pages, down, left, telegram):
    host, guest = await two_guests(pages)
    await begin(host, guest)
    await pages.wait(20)
    await stage.stop()
    stage.time.advance(down)
    await (stage.start() if telegram else stage.start_without_telegram())
    await pages.wait(1, failing=not telegram)
    await host.board()
    clock, now = (await table_at(host)).match.clock, stage.clock.now()
    assert (clock.bank_left(clock.seat, now) + clock.delay_left(now)).seconds == pytest.approx(
        left, abs=3
    )


async def test_a_guest_who_never_presses_ready_does_not_hold_the_table(stage, pages):
    ann, _ = await guest_accepts(pages, "/sprint 1")
    await stage.tap(ann, "Ready")
    await stage.wait(610)
    await pages.wait(2)
    assert "not started in time" in texts(ann)


async def test_a_new_name_shows_at_the_board(stage, pages):
    ann, guest = await guest_accepts(pages)
    await guest.open("/app/me")
    assert "too long" in await guest.press("rename", name="x" * 25)
    assert "Type your name" in await guest.press("rename", name="\u200b")
    await guest.press("rename", name="<i>Гия</i>")
    assert "<i>Гия</i>" in board(ann).text and "<i>" not in guest.source


async def test_a_guest_is_not_offered_as_a_recent_opponent(stage, pages):
    ann, guest = await guest_accepts(pages)
    await stage.tap(ann, "Ready")
    await begin(guest)
    assert not any("Recent" in label for label in labels(await stage.say(ann, "/play")))


async def test_two_play_a_match_on_one_device_with_no_account(stage, pages):
    visitor = await pages.visit("/app/together")
    await visitor.press("Play", game="sprint", length="3")
    tab, seats = await pages.open(str(visitor.url)), set()
    await tab.receives("match")
    first = tab.match["decision"]
    while "🏆" not in tab.match["status"]:
        seats.add((tab.match["seat"], tab.match["near"]))
        keys = tab.match["buttons"]
        await (tab.send("say", value=keys[-1]["value"]) if keys else tab.move())
    assert seats == {("white", "white"), ("black", "white")}
    assert (await tab.send("rematch", decision=first))["refused"]
    await tab.send("rematch")
    assert tab.match["actor"] and tab.match["score"] == {"white": 0, "black": 0}
    again = await pages.open(str(visitor.url))
    assert (await again.receives("match"))["position"] == tab.match["position"]
    assert not visitor.cookie and not await stage.redis.keys("player:*")


async def test_a_guest_whose_answer_was_lost_gets_their_seat_by_sending_it_again(stage, pages):
    address = site_link(await stage.say(stage.telegram.user("Ann"), "/long 1"))
    guest, other = await pages.visit(address), await pages.visit(address)
    form = guest.form("Play")
    await guest.press(form, name="Gia")
    guest.http.cookie_jar.clear()
    await guest.press(form, name="Gia")
    assert (await guest.board()).match["seat"] == "black"
    assert "already accepted" in await other.press("Play", name="Gia")
