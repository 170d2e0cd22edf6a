"""What a release stored goes on from the buttons that it left in people's chats.

The two files were written by that release's own code: a backup, and its messages in each chat.
"""

import json
from pathlib import Path

import pytest

from bot.ops.backups import read_backup, restore
from emulator.files import File
from emulator.keyboards import Button
from emulator.messages import Content
from emulator.texts import Text
from tests.stage import board, find, link_in, opens, texts

HERE = Path(__file__).parent


def key(raw):
    return Button(raw["text"], raw.get("callback_data"), raw.get("url"), raw=raw)


def fill_chat(stage, user, messages):
    user.chat.bot_status = "member"
    for message in messages:
        photo = File("photo", "board.jpg", b"old", 1, 1) if message["photo"] else None
        keyboard = [[*map(key, row)] for row in message["keyboard"]]
        content = Content(Text(message["text"]), photo, keyboard)
        while (posted := user.chat.post(stage.telegram._world.bot, content)).id < message["id"]:
            user.delete(posted)
    return user


@pytest.fixture
async def people(stage):
    await stage.stop()
    backup = HERE / "0fd3274-redis.jsonl.gz"
    await restore(stage.redis, backup, read_backup(backup).made_at, replace=True)
    chats = json.loads((HERE / "0fd3274-chats.json").read_text())
    people = {name: fill_chat(stage, stage.telegram.user(name), chats[name]) for name in chats}
    stage.settings = {"admins": {people["Organiser"].id}}
    stage.time.advance(60)
    return people


async def test_a_match_goes_on_from_a_press_made_during_the_upgrade(stage, people):
    mover, other = stage.in_turn(people["White"], people["Black"])
    old, move = board(mover), find(board(mover), "→")
    press = mover.press(old, move)
    await stage.start()
    assert not press.text and "👉" in board(other).text
    await stage.play_until("🏆", mover, other)
    assert board(mover) is old and "ran out of time" not in old.text


async def test_an_invite_seats_its_guest(stage, people):
    await stage.start()
    await opens(stage, people["Guest"], link_in(people["Host"].chat.last))
    for player in (people["Host"], people["Guest"]):
        assert "Long nardy to 5" in board(player).text and find(board(player), "Ready")


async def test_an_invite_is_cancelled_by_its_old_button(stage, people):
    await stage.start()
    link = link_in(people["Host"].chat.last)
    await stage.tap(people["Host"], "Cancel")
    assert "cancelled" in (await opens(stage, people["Guest"], link)).text


async def test_an_event_takes_a_sign_up_and_is_managed(stage, people):
    await stage.start()
    await stage.tap(people["Entrant"], "Sign up")
    assert "You are signed up" in texts(people["Entrant"])
    for label in ("Manage", "List"):
        await stage.tap(people["Organiser"], label)
    assert "Entrant" in people["Organiser"].chat.last.text
