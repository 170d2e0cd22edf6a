"""The page, with the test itself in the bot's place."""

import json

import pytest
from aiohttp import ClientSession, FormData
from playwright.async_api import expect

from emulator import Emulator
from emulator.page import add_page
from tests.browser import CUT_LABELS, click, open_page, type_in

MARKUP = '<img src=x onerror="document.title=1"> <b>&amp;'


class Desk:
    def __init__(self, telegram, people, web):
        self.url, self.token = telegram.url, telegram.token
        self.people = people
        self.web = web
        self.offset = 0

    async def call(self, method, form=None, **params):
        body = {"data": form} if form else {"json": params}
        answer = await (await self.web.post(f"/bot{self.token}/{method}", **body)).json()
        return answer["result"]

    async def next(self, kind):
        while True:
            [update] = await self.call("getUpdates", offset=self.offset, limit=1, timeout=10)
            self.offset = update["update_id"] + 1
            if kind in update and "new_chat_members" not in update[kind]:
                return update[kind]


@pytest.fixture
async def desk():
    telegram = Emulator(private_rate=None, group_rate=None)
    people = add_page(telegram, kept=False)
    async with telegram, ClientSession(telegram.url) as web:
        yield Desk(telegram, people, web)


async def test_a_private_chat_shows_what_telegram_would(desk, browser):
    chat_id = desk.people.users[0].id
    for code, about in (("", "Справка"), ("en", "Help")):
        commands = [{"command": "help", "description": about}]
        await desk.call("setMyCommands", commands=commands, language_code=code)
    async with open_page(browser, desk.url) as page:
        phone = page.locator("#first")
        await expect(page.locator("#notice")).to_contain_text("nothing will be kept")

        await type_in(phone, MARKUP)
        assert (await desk.next("message"))["text"] == MARKUP
        await expect(phone.locator(".own .text")).to_contain_text(MARKUP)
        await expect(phone.locator(".feed img, .feed b")).to_have_count(0)

        await click(phone, "EN")
        await click(phone, "Commands")
        await click(phone, "/help Help")
        asked = await desk.next("message")
        assert (asked["text"], asked["from"]["language_code"]) == ("/help", "en")

        keys = [
            {"text": "Short", "callback_data": "a", "style": "danger"},
            {"text": "A label that is much too long for half a row", "callback_data": "b"},
        ]
        screen = {"chat_id": chat_id, "parse_mode": "HTML"}
        text = "🎲 <b>bold <i>both</i></b> <code>&lt;x&gt;</code>"
        sent = await desk.call(
            "sendMessage", **screen, text=text, reply_markup={"inline_keyboard": [keys]}
        )
        await expect(phone.locator(".text b > i")).to_have_text("both")
        await expect(phone.locator(".text code")).to_have_text("<x>")
        await expect(phone.locator(".key.danger")).to_have_text("Short")
        assert await phone.locator(".key").evaluate_all(CUT_LABELS) == [keys[1]["text"]]

        for label, where, alert in (("Short", ".toast", False), ("A label", ".sheet p", True)):
            await click(phone, label)
            press = (await desk.next("callback_query"))["id"]
            answer = {"callback_query_id": press, "text": MARKUP, "show_alert": alert}
            await desk.call("answerCallbackQuery", **answer)
            await expect(phone.locator(where)).to_have_text(MARKUP)
        await click(phone, "Close")

        await desk.call("editMessageText", **screen, message_id=sent["message_id"], text="edited")
        await expect(phone.locator(".message").last).to_contain_text("edited")
        await expect(phone.locator(".message")).to_have_count(3)
        await expect(phone.locator(".key")).to_have_count(0)

        upload = {"name": "даты.csv", "mimeType": "text/csv", "buffer": b"\xff\x00;"}
        await phone.locator("input").set_input_files(upload)
        document = (await desk.next("message"))["document"]
        assert (document["file_name"], document["file_size"]) == ("даты.csv", 3)

        form = FormData({"chat_id": str(chat_id)})
        form.add_field("document", b"<script>", filename="notes.html")
        await desk.call("sendDocument", form)
        async with page.expect_download() as download:
            await phone.get_by_text("notes.html").click()
        assert (await (await download.value).path()).read_bytes() == b"<script>"


async def test_a_wide_font_cuts_no_label_that_a_phone_would_show(desk, browser):
    rows = [["20→17 18→15 11→8"] * 2, ["24→18* 23→20*"] * 2, ["24→18(2)"] * 3, ["24→18*"] * 4]
    keys = [[{"text": label, "callback_data": "a"} for label in row] for row in rows]
    async with open_page(browser, desk.url) as page:
        await page.evaluate("""document.body.style.fontFamily = '"DejaVu Sans", Verdana'""")
        await type_in(page.locator("#first"), "Hello")
        chat_id = (await desk.next("message"))["chat"]["id"]
        screen = {"text": "Long enough to fill the bubble. " * 3, "chat_id": chat_id}
        await desk.call("sendMessage", **screen, reply_markup={"inline_keyboard": keys})
        await expect(page.locator(".key")).to_have_count(11)
        assert await page.locator(".key").evaluate_all(CUT_LABELS) == []


async def test_the_group_has_replies_topics_and_inline_results(desk, browser):
    async with open_page(browser, desk.url) as page:
        group = page.locator("#group")
        await type_in(group, "hello")
        await click(group, "Игрок 2")
        await group.locator(".message").hover()
        await click(group, "↩")
        await type_in(group, "/go@nardy_bot")
        reply = await desk.next("message")
        assert reply["from"]["username"] == "player_two"
        assert reply["reply_to_message"]["text"] == "hello"

        await group.locator("textarea").fill("@nardy_bot ")
        content = {"message_text": "a card"}
        card = {"type": "article", "id": "1", "title": "Card", "input_message_content": content}
        query = (await desk.next("inline_query"))["id"]
        await desk.call("answerInlineQuery", inline_query_id=query, results=[card])
        await click(group, "Card")
        await expect(group.locator(".message").last).to_contain_text("via @nardy_bota card")

        for label in ("Ещё", "Создать тему", "#1"):
            await click(group, label)
        await type_in(group, "/go@nardy_bot")
        while "is_topic_message" not in (message := await desk.next("message")):
            pass
        assert message["chat"]["type"] == "supergroup"


@pytest.mark.parametrize("header", [{"Origin": "https://example.org"}, {"Host": "example.org"}])
async def test_another_site_can_neither_read_nor_act(desk, header):
    order = {"person": 0, "text": "hello"}
    assert (await desk.web.post("/page/actions/send", json=order, headers=header)).status == 403
    assert (await desk.web.get("/page/state", headers=header)).status == 403
    assert desk.people.users[0].chat.messages == []


@pytest.mark.parametrize(
    ("action", "order"),
    [
        ("send", {"person": 7, "text": "x"}),
        ("send", {"person": 0, "text": "x" * 4097}),
        ("press", {"person": 0, "message": 5}),
        ("open", {"person": 0, "text": "https://t.me/other_bot"}),
        ("pick", {"person": 0}),
        ("upload", {"person": 0, "name": "empty.csv"}),
    ],
)
async def test_an_impossible_action_is_refused_with_its_cause(desk, action, order):
    answer = await desk.web.post(f"/page/actions/{action}", data=json.dumps(order))
    assert answer.status == 400
    assert (await answer.json())["error"]
