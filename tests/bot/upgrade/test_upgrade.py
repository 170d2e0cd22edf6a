"""What a release stored goes on from the buttons that it left in people's chats.

Each release's two files were written by its own code: a backup, and its messages in each chat.
"""

import json
from pathlib import Path

import pytest

from bot.ops.backups import read_backup, restore
from emulator.files import File
from emulator.keyboards import Button
from emulator.messages import Content
from emulator.texts import Text
from tests.command import EXAMPLE_CLUB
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
    return await left_by(stage, "0fd3274")


async def left_by(stage, release):
    await stage.stop()
    backup = HERE / f"{release}-redis.jsonl.gz"
    await restore(stage.redis, backup, read_backup(backup).made_at, replace=True)
    chats = json.loads((HERE / f"{release}-chats.json").read_text())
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


async def test_copied_addresses_and_bookings_become_references(stage, tmp_path):
    """The venue moves in the club file with the very start that migrates."""
    boss, ann, bob = (await left_by(stage, "565fb67")).values()
    group = stage.telegram.group("Club", [boss], admins=[boss])
    file = tmp_path / "club.toml"
    file.write_text(EXAMPLE_CLUB.read_text().replace("Гагарина", "Морская"))
    await stage.start(club=file)
    assert "venue has changed" in ann.chat.last.text and "Морская" in group.last.text
    await stage.tap(boss, "Send")
    assert group.last.text == "Hello"
    await stage.stop()
    await stage.start(club=file)
    assert "Signed up: 2 / 5" in (await stage.say(boss, "/week")).text
    await stage.tap(ann, "Cancel the child's booking")
    assert "For an adult · Sat 06.03" in texts(ann) and "For a child · Sat" not in texts(ann)
    await stage.tap(bob, "For me")
    assert (await stage.say(bob, "/lesson")).text.count("a group · ул. Возрождения") == 2
    await stage.wait(4 * 86_400)
    assert all(e in ann.chat.last.text for e in ("Tomorrow", "Class", "Морская", "free of charge"))
    assert "₽" not in ann.chat.last.text
