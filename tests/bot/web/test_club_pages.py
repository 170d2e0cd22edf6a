"""The club on the site: its page, sign-ups, lessons, questions, notices, calendars and posters."""

import re
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from bot.web.notices.push import KNOWN_SERVICES
from rendering.qr_codes import qr_code_svg
from tests.bot.web.steps import (
    add_event,
    begin,
    join_telegram,
    shown_address,
    sign_up,
    site_organiser,
    two_guests,
)
from tests.command import EXAMPLE_CLUB, NARDY, launcher, output
from tests.stage import texts

HOUR = 3600


@pytest.fixture
async def in_chat(stage, pages):
    """An organiser in Telegram."""
    user = stage.telegram.user("Boss")
    await stage.stop()
    await stage.start(admins={user.id}, club=EXAMPLE_CLUB)
    await stage.say(user, "/start")
    return user


async def tap_through(stage, user, command, *labels):
    await stage.say(user, command)
    for label in labels:
        await stage.tap(user, label)
    return user.chat.last


async def move(organiser, event, **changes):
    await organiser.open(event.replace("/app/", "/app/organiser/") + "/edit")
    await organiser.press("Save", **changes)


async def allow_push(visitor, pushes):
    await visitor.open("/app/me")
    assert "Notifications are on" in await visitor.press("push", **pushes.subscription)


async def test_the_front_page_has_the_club(stage, pages, in_chat, organiser):
    await add_event(organiser, "<b>Cup</b>")
    visitor, club = await pages.visit(), stage.app.club
    said = [
        club.name,
        club.about,
        *(v.address for v in club.venues),
        *(p.price for p in club.prices),
    ]
    assert all((each.get("en") or each["ru"]) in visitor.text for each in said + club.contacts)
    assert "yandex.ru/maps" in visitor.link("on the map") and "<b>Cup</b>" in visitor.text
    assert "Saturday, 6 March 2027, 12:00" in await visitor.follow("Cup")


async def test_the_chat_and_the_site_share_places_and_the_queue(stage, pages, organiser):
    event, ann = await add_event(organiser, places=1), stage.telegram.user("Ann")
    guest = await pages.visit(event)
    form = guest.form("Sign up")
    assert "Type your name" in await guest.press(form) and not guest.cookie
    for _ in range(2):
        assert "Signed up: 1 / 1" in await guest.press(form, name="Gia")
    await tap_through(stage, ann, "/schedule", "Cup", "Join the waiting list")
    last = await sign_up(pages, event, "Lev")
    assert "number 2 on the waiting list" in last.text
    await guest.press("leave")
    assert "A place has come free" in texts(ann)
    await tap_through(stage, ann, "/schedule", "Cup", "Withdraw")
    assert "A place has come free" in await last.open("/app/")
    assert "A place has come free" not in await last.press("Got it")
    assert "A place has come free" in await last.open("/app/notices")


async def test_a_question_stays_text_and_its_answer_is_read_on_the_site(stage, pages, in_chat):
    guest, name, words = (
        await pages.visit("/app/contact"),
        "<a href=x>G</a>",
        "<b>When</b> & where?",
    )
    form = guest.form("Send")
    assert "too long" in await guest.press(form, name=name, text="я" * 1001)
    assert "я" * 1001 in guest.source
    for _ in range(2):
        assert "The answer will appear here" in await guest.press(form, name=name, text=words)
    assert texts(in_chat).count(words) == 1 and name in in_chat.chat.last.text
    assert {each["type"] for each in in_chat.chat.last.entities} == {"bold"}
    await stage.tap(in_chat, "Reply")
    await stage.say(in_chat, "<i>On Saturday</i>")
    assert "has answered you" in await guest.open("/app/")
    assert "<i>On Saturday</i>" in await guest.follow("has answered") and words in guest.text


async def test_a_visitor_cannot_put_a_command_to_tap_in_an_organisers_chat(stage, pages, in_chat):
    guest = await pages.visit("/app/contact")
    await guest.press("Send", name="/mute", text="Tap /erase or see https://a.example/b, 1/2")
    notice = in_chat.chat.last.text
    await stage.tap(in_chat, "Details")
    for text in (notice, in_chat.chat.last.text):
        assert "/\N{WORD JOINER}mute" in text
        assert "Tap /\N{WORD JOINER}erase or see https://a.example/b, 1/2" in text


async def test_with_no_organiser_a_question_is_not_claimed_to_be_sent(pages):
    guest = await pages.visit("/app/contact")
    assert "No organiser can be reached" in await guest.press("Send", name="Gia", text="Hello")
    assert "/club" not in guest.text and "Hello" in guest.source


async def test_a_lesson_is_booked_for_a_child_placed_and_cancelled(
    stage, pages, in_chat, organiser
):
    guest = await pages.visit("/app/lesson")
    assert "For a child · waiting for a group" in await guest.press(
        "book", name="Gia", **{"for": 1}
    )
    assert "For a child" in in_chat.chat.last.text and "guest on the site" in in_chat.chat.last.text
    event = await add_event(organiser, "Beginners", kind="class", venue="Hall")
    await organiser.open("/app/organiser")
    await organiser.press("place", **{"class": event.rpartition("/")[2]})
    await guest.open("/app/")
    assert "You are signed up" in await guest.follow("has booked your lesson")
    await guest.open("/app/lesson")
    await guest.press("cancel")
    assert "Signed up: 0" in await guest.open(event)


async def test_a_guest_is_told_that_their_request_is_closed(pages, organiser):
    guest = await pages.visit("/app/lesson")
    await guest.press("book", name="Gia", **{"for": 1})
    assert "Dealt with" not in await organiser.open("/app/organiser")
    assert "Nobody is waiting" in await organiser.press("close")
    await guest.open("/app/")
    assert "waiting for a group" not in await guest.follow("has closed your request")


async def test_notices_follow_the_event_and_none_is_stale(stage, pages, organiser):
    event = await add_event(organiser, day="2027-03-03")
    guest = await sign_up(pages, event, "Gia")
    await stage.wait(25 * HOUR)
    assert "Tomorrow · Cup" in await guest.open("/app/")
    await stage.wait(20 * HOUR)
    assert "Starting soon" in await guest.open() and "Tomorrow" not in guest.text
    await move(organiser, event, day="2027-03-10")
    await move(organiser, event, day="2027-03-11")
    assert "11 March" in await guest.open() and guest.text.count("Moved to another time") == 1
    assert "Starting soon" not in guest.text and "10 March" not in guest.text
    await organiser.press("cancel")
    assert "Cancelled: Cup" in await guest.open() and "Moved" not in guest.text


async def test_two_organisers_edits_both_stay(pages, organiser, redis_url):
    event, second = await add_event(organiser), await site_organiser(pages, redis_url)
    await second.open(event.replace("/app/", "/app/organiser/") + "/edit")
    await move(organiser, event, venue="The park")
    assert "already passed" in await second.press("Save", fee="500 ₽", day="2020-01-01")
    await second.press("Save", day="2027-03-06")
    assert "The park" in await second.open(event) and "500 ₽" in second.text


async def test_a_calendar_follows_moves_the_queue_and_cancellations(pages, organiser):
    event, _ = (
        await add_event(organiser, "Cup; the, best", places=1),
        await add_event(organiser, "Other"),
    )
    first, guest = [await sign_up(pages, event, name) for name in ("Ann", "Gia")]
    await guest.open("/app/me")
    address = shown_address(guest)

    async def entry():
        [only] = Calendar.from_ical(await (await pages.http.get(address)).read()).events
        return only

    assert (await entry())["status"] == "TENTATIVE"
    await first.press("leave")
    listed = await entry()
    assert listed["summary"] == "Cup; the, best" and len(listed.subcomponents) == 2
    await move(organiser, event, time="15:00")
    moved = await entry()
    assert (moved["uid"], moved.start.hour) == (listed["uid"], 12) and moved["sequence"] > listed[
        "sequence"
    ]
    await organiser.press("cancel")
    assert (await entry())["status"] == "CANCELLED"
    await guest.press("calendar")
    assert (await pages.http.get(address)).status == 404
    assert (await pages.http.get(shown_address(guest))).status == 200


async def test_a_push_carries_a_reminder_and_a_cancellation(stage, pages, organiser, pushes):
    event = await add_event(organiser, day="2027-03-03")
    guest = await sign_up(pages, event, "Gia")
    await allow_push(guest, pushes)
    await stage.wait(25 * HOUR)
    await organiser.press("cancel")
    await stage.wait(5)
    assert [each["body"].split("\n")[0] for each in pushes.shown] == [
        "🔔 Tomorrow · Cup",
        "❌ Cancelled: Cup",
    ]
    assert event.endswith(pushes.shown[0]["path"]) and not pushes.shown[0]["silent"]
    [(sender, key)] = pushes.senders
    await guest.press("no_push")
    assert sender == pages.origin and f'data-push="{key}"' in guest.source


async def test_your_turn_is_pushed_only_to_someone_who_is_away(stage, pages, pushes):
    host, guest = await two_guests(pages, "long")
    mover, waiter = await begin(host, guest)
    await allow_push(guest if mover.match["seat"] == "white" else host, pushes)
    await mover.move()
    await waiter.sees(lambda match: match["version"] is not None)
    await waiter.send("shown", decision=waiter.match["version"])
    await stage.wait(200)
    assert not pushes.shown
    await waiter.move()
    await waiter.ws.close()
    await mover.sees(lambda match: match["actor"] == match["seat"])
    await mover.move()
    await pages.wait(3)
    await stage.wait(200)
    assert [each["body"][:9] for each in pushes.shown] == ["Your turn"]


@pytest.mark.parametrize(
    ("status", "calls", "stays"), [(410, 1, False), (404, 1, False), (307, 1, True), (503, 5, True)]
)
async def test_what_a_push_service_answers_is_heeded(
    stage, pages, organiser, pushes, status, calls, stays
):
    guest = await sign_up(pages, await add_event(organiser), "Gia")
    await allow_push(guest, pushes)
    pushes.status = status
    await organiser.press("cancel")
    await stage.wait(HOUR)
    assert pushes.calls == ["/phone"] * calls
    assert ("Notifications are on" in await guest.open()) == stays


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com.other.example/a", False),
        ("https://fcm.googleapis.com@other.example/a", False),
        ("https://other.example/.push.apple.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_the_known_push_services_are_known(endpoint, known):
    assert bool(KNOWN_SERVICES.fullmatch(endpoint)) == known


async def test_a_push_address_of_another_host_is_refused(pages, organiser, pushes):
    await organiser.open("/app/me")
    for wrong in ({"endpoint": f"{pages.origin}/health"}, {"auth": "short"}):
        assert "do not know" in await organiser.press("push", **pushes.subscription | wrong)


async def test_the_organiser_sees_how_each_is_reached_and_writes_to_all(
    stage, pages, in_chat, organiser, pushes
):
    event, ann = await add_event(organiser), stage.telegram.user("Ann")
    await tap_through(stage, ann, "/schedule", "Cup", "Sign up")
    gia, lev = [await sign_up(pages, event, name) for name in ("Gia", "Lev")]
    await allow_push(gia, pushes)
    ways = ("Gia · gets the site's notifications", "Lev · sees news only on opening the site")
    listed = await tap_through(stage, in_chat, "/schedule", "Cup", "Manage", "List")
    assert all(each in listed.text for each in ways)
    await organiser.open()
    assert all(each.replace(" ·", "") in organiser.text for each in (*ways, "Ann Telegram"))
    await tap_through(stage, in_chat, "/schedule", "Cup", "Manage", "Write")
    await tap_through(stage, in_chat, "Bring boards", "Send")
    await stage.wait(15)
    assert "Delivered to 1 of 3" in texts(in_chat) and "site for: Gia, Lev" in texts(in_chat)
    form = organiser.form("write")
    for _ in range(2):
        assert "on its way" in await organiser.press(form, text="And dice")
    assert "Bring boards" in await lev.open() and texts(ann).count("And dice") == 1


async def test_an_organiser_removes_a_guest_in_the_chat(stage, pages, in_chat, organiser):
    guest = await sign_up(pages, await add_event(organiser), "Gia")
    await tap_through(stage, in_chat, "/schedule", "Cup", "Manage", "List", "Guests", "Gia")
    assert "taken you off the list" in await guest.open() and "Signed up: 0" in guest.text


async def test_only_an_organiser_has_the_organisers_pages(pages, organiser):
    event = await add_event(organiser)
    guest, forms = await sign_up(pages, event, "Gia"), []
    await guest.open("/app/contact")
    await guest.press("Send", text="A secret")
    await organiser.press("format")
    own = organiser.url.path
    for path in ("/app/organiser", "/app/organiser/new", own, f"{own}/edit"):
        await organiser.open(path)
        forms += [
            each for each in organiser.html.forms if each["label"] not in ("Русский", "Got it")
        ]
        assert "Only the club's organisers" in await guest.open(path)
    for form in forms:
        await guest.press(form, text="x", title="x", day="2027-04-01")
        assert guest.status == 404, form
    assert len(forms) > 9 and "A secret" in await organiser.open("/app/organiser")


async def test_posters_carry_the_address_of_their_page(pages, in_chat, organiser):
    event = await add_event(organiser)
    for page in (f"{pages.origin}/app/", f"{pages.origin}/app/lesson", event):
        poster = await pages.visit(page.rstrip("/") + "/poster")
        assert qr_code_svg(page) in poster.source


async def test_the_command_prints_a_link_for_the_site_although_telegram_was_never_reached(
    stage, pages, redis_url, tmp_path
):
    await stage.stop()
    await stage.redis.flushall()
    stage.clock.error = datetime.now(UTC) - stage.time.now()  # the command reads the real clock
    await stage.start_without_telegram()
    variables = {"BOT_TOKEN": stage.telegram.token, "TELEGRAM_API_URL": stage.telegram.url}
    async with launcher(tmp_path) as start:
        said = await output(
            await start(
                NARDY,
                "organiser",
                REDIS_URL=redis_url,
                NARDY_PUBLIC_URL="https://club.example",
                **variables,
            )
        )
    assert "no link for Telegram" in said
    path = said.splitlines()[-1].removeprefix("https://club.example")
    first, second = await pages.visit(path), await pages.visit(path)
    assert (
        "Who is waiting" in await first.press("Become an organiser") and "t.me" not in first.source
    )
    assert "has been used" in await second.press("Become an organiser")


async def test_a_weekly_class_is_stopped_and_brought_back_on_the_site(pages, organiser):
    await add_event(organiser, "Beginners", kind="class", weekly="on")
    visitor = await pages.visit("/app/lesson")
    assert visitor.text.count("Beginners") == 5
    await organiser.press("cancel", series="on")
    assert "Beginners" not in await visitor.open()
    await organiser.press("reinstate", series="on")
    assert (await visitor.open()).count("Beginners") == 5


async def test_leaving_a_class_cancels_its_bookings_and_the_organisers_hear_who(
    pages, in_chat, organiser
):
    event = await add_event(organiser, "Beginners", kind="class", venue="Hall")
    guest = await pages.visit("/app/lesson")
    for whom in (1, 0):
        await guest.press("book", name="Maria", **{"for": whom})
    assert "free of charge 🧒 For a child · 🙋 For an adult" in await organiser.open()
    assert "Withdraw everyone" in await guest.open(event)
    await guest.press("leave")
    assert texts(in_chat).count("A booking is cancelled") == 1
    assert "cancelled · Maria 🧒 For a child" in await organiser.open("/app/notices")


async def test_a_family_books_on_the_site_and_keeps_its_places_on_joining_telegram(
    stage, pages, in_chat, organiser
):
    await organiser.open("/app/organiser/new")
    fields = {"title": "Kids", "day": "2027-03-06", "time": "11:00", "fee": "500 ₽"}
    assert "Pick the kind" in await organiser.press("Save", **fields)
    assert "several venues" in await organiser.press("Save", kind="class")
    await organiser.press(
        "Save", at=re.search('name="at".*?value="(\\w+)"', organiser.source, re.S)[1]
    )
    event, guest = organiser.link("Kids"), await pages.visit("/app/lesson", language="ru")
    for number in (1, 2, 2):
        await guest.press("book", name="Maria", **{"for": number})
    page = await guest.open(event)
    assert "Гагарина, 72/1А · на карте" in page and "№ 2" in page and "₽" not in page
    parent = stage.telegram.user("Maria")
    await tap_through(stage, parent, "/lesson", "New group", "For a child")
    await guest.press("language", language="en")
    await join_telegram(stage, guest, parent)
    booked = (await stage.say(parent, "/lesson")).text
    assert "For a child · waiting" in booked and booked.count("Kids · ул. Гагарина") == 2
    assert "Signed up: 2" in await organiser.open()


async def test_a_guest_who_has_joined_is_answered_and_can_follow_an_announcements_links(
    stage, pages, in_chat
):
    reader = stage.telegram.user("Reader")
    await tap_through(stage, reader, "/reminders", "All")
    guest = await pages.visit("/app/contact")
    await guest.press("Send", name="Gia", text="Hello")
    question = in_chat.chat.last
    await join_telegram(stage, guest, reader)
    await stage.say(in_chat, "Welcome", reply_to=question)
    assert "Welcome" in reader.chat.last.text
    in_chat.send_formatted('/announce <a href="https://example.org/rules">The rules</a> are new')
    await stage.settle()
    await stage.tap(in_chat, "Send")
    assert "The rules (https://example.org/rules) are new" in await guest.open("/app/notices")
    assert guest.link("example.org") == "https://example.org/rules"
