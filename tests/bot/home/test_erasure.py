"""After /forget nothing names the person: in Redis, on its disk, or through a page left open."""

from pathlib import Path

import pytest

from tests.bot.tournaments.conftest import club  # noqa: F401
from tests.pages import page_of, serving_pages
from tests.rules.test_mat_reader import MATCH
from tests.stage import find

NAME, USERNAME, PHONE, QUESTION = "Zoroastra", "zoro_the_user", "79005550123", "Quizzical words"


async def forget(stage, user):
    question = await stage.say(user, "/forget")
    confirm = find(question, "Confirm").data
    await stage.tap(user, "Confirm")
    return question, confirm


def on_disk(folder):
    return b"".join(file.read_bytes() for file in Path(folder).rglob("*") if file.is_file())


async def test_name_phone_and_messages_are_off_the_disk_within_a_minute(stage, club):  # noqa: F811
    await stage.redis.config_set("rdbcompression", "no")
    zoe = club.users[NAME] = stage.telegram.user(NAME, username=USERNAME)
    await club.create("Over")
    _, bob = await club.sign_up(NAME, "Bob")
    await club.publish()
    await stage.say(zoe, "/standings@nardy_bot", stage.telegram.group("Yard", [zoe]))
    await club.finish_round()
    await stage.begin("/sprint", zoe, bob)
    await stage.say(zoe, "good luck")
    await stage.resign(bob)
    await stage.say(bob, f"/long @{USERNAME}")
    await stage.begin("/long", bob, zoe)
    zoe.send_document("match.mat", MATCH.replace("One", NAME).encode())
    await stage.say(zoe, "/contact")
    await stage.say(zoe, QUESTION)
    await stage.say(zoe, "/lesson")
    await club.tap("Leave a request", "For me", "phone", user=zoe)
    zoe.send_contact(PHONE)
    await stage.settle()
    folder = (await stage.redis.config_get("dir"))["dir"]
    secrets = [each.encode() for each in (NAME, USERNAME, PHONE, QUESTION)]
    before = on_disk(folder)
    assert all(each in before for each in secrets)
    await forget(stage, zoe)
    await stage.wait(31)
    after = on_disk(folder)
    assert b"Bob" in after
    assert [after[: after.index(each)][-150:] for each in secrets if each in after] == []


@pytest.mark.parametrize("then", ["taps again", "blocks the bot"])
async def test_what_people_do_next_does_not_store_them_again(stage, then):
    zoe = stage.telegram.user(NAME)
    question, confirm = await forget(stage, zoe)
    zoe.press_data(question, confirm) if then == "taps again" else zoe.block()
    await stage.settle()
    assert not await stage.redis.exists(f"player:{zoe.id}")


async def test_a_page_left_open_does_not_store_them_again(stage):
    async with serving_pages(stage) as pages:
        zoe, _ = await stage.begin("/long 1")
        url, launch = page_of(zoe), stage.telegram.launch_data(zoe)
        board, home = await pages.join(zoe), await pages.visit(user=zoe)
        await forget(stage, zoe)
        await board.ws.send_json({"action": "hear", "value": "1"})
        assert "is erased" in await home.press("Play the computer")
        for tab in (board, await pages.open("/app/", launch=launch)):
            assert "is erased" in (await tab.receives("gone"))["text"]
        assert (await (await pages.open(url, launch=launch)).receives("match"))["seat"] is None
        assert not await stage.redis.exists(f"player:{zoe.id}", f"seating:{zoe.id}")
        await stage.say(zoe, "/start")
        assert "Play the computer" in await home.open()


@pytest.mark.parametrize(("backups", "said"), [(7, "about 7 days more"), (0, "minute. Copies")])
async def test_privacy_says_how_long_backups_keep_it(stage, backups, said):
    await stage.stop()
    await stage.start(backups=backups)
    assert said in (await stage.say(stage.telegram.user("Ann"), "/privacy")).text
