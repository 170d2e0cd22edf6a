"""Sessions, the links between a browser and Telegram, joining accounts, and erasure."""

import pytest
from yarl import URL

from bot.ops.backups import back_up, restore
from tests.bot.web.steps import (
    add_event,
    begin,
    guest_accepts,
    join_telegram,
    second_browser,
    shown_address,
    sign_up,
    site_link,
    table_at,
    telegram_link,
)
from tests.stage import board, find, opens, texts

DAY = 86_400


async def link_from_bot(stage, user):
    await stage.say(user, "/site")
    await stage.tap(user, "Sign in in a browser")
    return site_link(user.chat.last, "in")


async def signed_in(pages, user):
    browser = await pages.visit(await link_from_bot(pages.stage, user))
    await browser.press("sign_in")
    return browser


async def everything(stage):
    """All of Redis but what only says that the bot is running."""
    keys = [
        k for k in await stage.redis.keys() if not k.startswith((b"hearing", b"leader", b"inbox"))
    ]
    return {key: await stage.redis.dump(key) for key in keys}


async def test_a_players_link_asks_first_works_once_and_the_browser_stays_signed_in(stage, pages):
    ann, _ = await stage.seat("/long 1", stage.telegram.user("Ann"))
    link = await link_from_bot(stage, ann)
    browser, thief = await pages.visit(link), await pages.visit(link)
    assert "Sign in as Ann?" in browser.text and not browser.cookie
    assert "Ann" not in "".join(filter(None, browser.html.meta.values()))
    assert "Long nardy, one game" in await browser.press("sign_in") and browser.id == ann.id
    assert "has been used" in await thief.press("sign_in") and not thief.cookie
    for _ in range(3):
        await stage.wait(100 * DAY)
        await browser.open("/app/me")
        await browser.press("reminders")
    assert browser.id == ann.id


async def test_a_link_ends_after_ten_minutes_or_with_the_next(stage, pages):
    ann = stage.telegram.user("Ann")
    first, second = [await link_from_bot(stage, ann) for _ in range(2)]
    assert [(await pages.visit(each)).status for each in (first, second)] == [404, 200]
    await stage.wait(600)
    assert (await pages.visit(second)).status == 404


async def test_a_session_ended_in_the_chat_does_nothing_even_on_an_open_board(stage, pages):
    mover, _ = await stage.begin("/long 1")
    thief = await signed_in(pages, mover)
    await thief.follow("Long nardy")
    url, tab, before = thief.url, await thief.board(), await table_at(thief)
    await thief.open("/app/me")
    await thief.press("Open in another browser")
    spare = shown_address(thief)
    assert "Chrome, Android" in (await stage.say(mover, "/site")).text
    await stage.tap(mover, "✖️")
    await tab.reading
    await thief.open(str(url))
    again = await thief.board()
    await again.send("move", steps=tab.some_play())
    assert again.match["seat"] is None and (await table_at(thief)).match.game == before.match.game
    assert "Sign in" in await thief.open("/app/me") and thief.id == 0
    assert (await pages.visit(spare)).status == 404


@pytest.mark.parametrize("fault", ["forged", "its id", "expired"])
async def test_a_bad_session_is_a_stranger(stage, pages, fault):
    browser = await signed_in(pages, ann := stage.telegram.user("Ann"))
    await browser.open("/app/me")
    form, [key] = browser.form("erase"), await stage.redis.keys("session:*")
    value = {"forged": "A" * 43, "its id": key.decode().partition(":")[2]}.get(
        fault, browser.cookie
    )
    browser.http.cookie_jar.clear()
    browser.http.headers["Cookie"] = f"nardy_session={value}"
    await stage.wait(181 * DAY * (fault == "expired"))
    await browser.press(form)
    assert (browser.status, browser.id) == (400, 0) and await stage.redis.exists(f"player:{ann.id}")


async def test_the_cookie_is_guarded_and_is_not_stored(stage, pages):
    stage.app.store.links.origin = "https://club.example"
    answer = await pages.http.post(
        f"{pages.origin}/app/", data={"do": "computer"}, allow_redirects=False
    )
    cookie = answer.cookies["nardy_session"]
    assert cookie["httponly"] and cookie["secure"] and cookie["samesite"] == "Lax"
    assert not any(cookie.value.encode() in k + v for k, v in (await everything(stage)).items())


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}],
)
async def test_another_origin_can_post_nothing(stage, pages, headers):
    _, guest = await guest_accepts(pages)
    await guest.open("/app/me")
    fields = {"do": "erase", "person": str(guest.id)}
    assert (await guest.http.post(guest.url, data=fields, headers=headers)).status == 403
    assert "Gia" in await guest.open()


async def test_a_get_changes_nothing(stage, pages, organiser):
    event = await add_event(organiser)
    await organiser.press("format")
    guest = await sign_up(pages, event, "Gia")
    ann = stage.telegram.user("Ann")
    await stage.wait(2 * 3600)
    links = [site_link(await stage.say(ann, "/long")), await link_from_bot(stage, ann)]
    await pages.wait(1)
    browsers = [
        guest,
        organiser,
        await pages.visit(),
        await pages.visit(user=stage.telegram.user("New")),
    ]
    before, seen = await everything(stage), set()
    for browser in browsers:
        waiting = [f"{pages.origin}/app/?do=computer", *links]
        while waiting:
            if (browser, address := waiting.pop()) not in seen and address.startswith(pages.origin):
                seen.add((browser, address))
                await browser.open(address)
                assert browser.status == 200, address
                waiting += [str(browser.url.join(URL(each["href"]))) for each in browser.html.links]
    after = await everything(stage)
    expired = {key for key in before.keys() - after.keys() if key.startswith((b"flood", b"pace"))}
    assert len(seen) > 50 and after == {k: v for k, v in before.items() if k not in expired}


async def test_only_the_club_and_the_schedule_may_be_indexed(pages, organiser):
    paths = ["/app/", "/app/schedule", await add_event(organiser), "/app/me", "/app/nothing"]
    robots = [(await pages.visit(each)).headers["X-Robots-Tag"] for each in paths]
    assert robots == ["all", "all", "noindex", "noindex", "noindex"]


async def test_a_guest_is_the_same_person_in_two_browsers_and_keeps_one(pages):
    _, phone = await guest_accepts(pages)
    laptop = await second_browser(pages, phone)
    assert "Ann" in laptop.text and laptop.id == phone.id
    await laptop.open("/app/me")
    forms = [each for each in laptop.html.forms if each["label"] == "Sign out"]
    await laptop.press(forms[1])
    assert "only browser" in await laptop.press(forms[0])
    assert "Gia" not in await phone.open("/app/")


async def test_a_guest_joins_telegram_with_history_places_and_bookings(stage, pages, organiser):
    event = await add_event(organiser, places=1)
    bob, _ = await stage.begin("/sprint 1", stage.telegram.user("Bob"), stage.telegram.user("Cat"))
    await stage.play_until("🏆", bob, _)
    ann, guest = await guest_accepts(pages, "/sprint 1")
    await stage.tap(ann, "Ready")
    [tab] = await begin(guest)
    await stage.settle()
    while "🏆" not in tab.match["status"]:
        decision = tab.match["decision"]
        await (tab.move() if tab.match["actor"] == "black" else stage.play_on(ann))
        await tab.sees(lambda match, asked=decision: match["decision"] > asked)
        await stage.settle()
    await guest.open(event)
    await guest.press("Sign up")
    await guest.open("/app/lesson")
    await guest.press("book", **{"for": 1})
    old = guest.id
    await stage.say(bob, "/schedule")
    for label in ("Cup", "Join the waiting list"):
        await stage.tap(bob, label)
    await join_telegram(stage, guest, bob)
    assert "now part of your account" in texts(bob)
    assert "You are signed up" in await guest.open(event) and "waiting" not in guest.text
    assert guest.id == bob.id and "For a child" in (await stage.say(bob, "/lesson")).text
    rows = (await stage.say(bob, "/history")).buttons
    assert "Ann" in rows[0].text and _.first_name in rows[1].text
    assert find(await stage.say(ann, "/history"), bob.first_name)
    assert not [
        k
        for k, v in (await everything(stage)).items()
        if str(old).encode() in k and b"flood" not in k
    ]


async def test_a_guest_joins_telegram_in_mid_match_and_goes_on_in_the_chat(stage, pages):
    ann, guest = await guest_accepts(pages)
    await stage.tap(ann, "Ready")
    [tab], url = await begin(guest), guest.url
    await join_telegram(stage, guest, bob := stage.telegram.user("Bob"))
    await tab.reading
    await stage.settle()
    for _ in range(4):
        await stage.play_on(ann, bob)
    table = await stage.table(bob)
    assert "Bob" in board(ann).text and not table.rated and table.match.decision > 2
    assert (await guest.board(url)).match["seat"] == "black"


async def test_opponents_cannot_be_joined_until_their_match_is_over(stage, pages):
    ann, guest = await guest_accepts(pages)
    url = guest.url
    assert "playing each other" in (await join_telegram(stage, guest, ann)).text
    await (await guest.board(url)).send("cancel")
    await stage.tap(ann, "Confirm")
    await guest.open("/app/")
    assert guest.id == ann.id


async def test_a_link_to_join_names_both_and_works_once(stage, pages):
    _, guest = await guest_accepts(pages)
    await guest.open("/app/me")
    await guest.press("Join my Telegram")
    bob, cat = stage.telegram.user("Bob"), stage.telegram.user("Cat")
    for user in (bob, cat):
        question = (await opens(stage, user, telegram_link(guest))).text
        assert "Gia" in question and user.first_name in question
    await stage.tap(bob, "Confirm")
    assert "has been used" in (await stage.tap(cat, "Confirm")).text


@pytest.mark.parametrize("bring", ["on", ""])
async def test_signing_in_over_a_guest_brings_them_along_if_asked(stage, pages, bring):
    _, guest = await guest_accepts(pages)
    cookie = guest.cookie
    await guest.open(await link_from_bot(stage, bob := stage.telegram.user("Bob")))
    assert ("Ann" in await guest.press("sign_in", bring=bring)) == bool(bring)
    assert guest.id == bob.id and guest.cookie != cookie
    assert len(await stage.redis.keys("session:*")) == 1


async def test_someone_elses_link_does_not_take_an_organisers_rights(stage, pages, organiser):
    await organiser.open(await link_from_bot(stage, eve := stage.telegram.user("Eve")))
    assert "signed out of another account" in organiser.text
    await organiser.press("sign_in", bring="on")
    assert "Only the club's organisers" in (await stage.say(eve, "/week")).text


async def test_an_organiser_of_the_site_stays_one_in_telegram(stage, pages, organiser):
    await join_telegram(stage, organiser, olga := stage.telegram.user("Olga"))
    assert "The coming week" in (await stage.say(olga, "/week")).text


@pytest.mark.parametrize("how", ["by themselves", "when idle"])
async def test_an_erased_guest_leaves_nothing(stage, pages, organiser, how):
    guest = await sign_up(pages, await add_event(organiser), "Zoe")
    await guest.open("/app/contact")
    await guest.press("Send", text="Hello")
    await guest.open("/app/")
    await guest.press("Play the computer")
    await (await guest.board()).send("say", value="resign_match")
    await guest.open("/app/me")
    calendar, person = shown_address(guest), str(guest.id).encode()
    if how == "when idle":
        await stage.wait(179 * DAY)
        assert "Zoe" in await guest.open()
        await stage.wait(2 * DAY)
    else:
        assert "is erased" in await guest.press("erase") and not guest.cookie
    left = {
        k: v
        for k, v in (await everything(stage)).items()
        if not k.startswith((b"flood", b"bulletin"))
    }
    assert not [key for key, value in left.items() if person in key + value or b"Zoe" in value]
    assert not await stage.redis.keys("match:*") and (await pages.visit(calendar)).status == 404


async def test_a_restore_brings_back_no_ended_session_and_no_used_link(stage, pages, tmp_path):
    ann = stage.telegram.user("Ann")
    kept, stolen = await signed_in(pages, ann), await signed_in(pages, ann)
    link = await link_from_bot(stage, ann)
    await back_up(stage.redis, file := tmp_path / "backup.gz", stage.time.now())
    await stolen.open("/app/me")
    copy = await pages.visit()
    copy.http.headers["Cookie"] = f"nardy_session={stolen.cookie}"
    await stolen.press("Sign out")
    await stage.stop()
    await restore(stage.redis, file, stage.time.now(), replace=True, folder=tmp_path / "backups")
    await stage.start()
    for browser in (kept, copy):
        await browser.open("/app/")
    assert (kept.id, copy.id, (await pages.visit(link)).status) == (ann.id, 0, 404)


async def test_a_language_is_chosen_with_no_account_and_kept_with_one(pages):
    visitor = await pages.visit(language="ru-RU,ru;q=0.9")
    assert "Play the computer" in await visitor.press("English") and not visitor.cookie
    await visitor.press("Play the computer")
    assert (await visitor.board()).last["words"]["language"] == "en"
    other = await second_browser(pages, visitor)
    assert "Играть с компьютером" in await other.press("Русский")
