"""Past a number of games the computer says that it is busy."""

import pytest

from bot.matches import computer_load
from tests.bot.coach.test_computer import start, until_plays
from tests.bot.web.conftest import pages  # noqa: F401
from tests.stage import texts

BUSY = "The computer is busy with too many games. Try again in a couple of minutes."


@pytest.fixture(autouse=True)
def room_for_six(monkeypatch):
    monkeypatch.setattr(computer_load, "GAMES_AN_ENGINE", 3)


async def guest_game(pages, **options):  # noqa: F811
    guest = await pages.visit("/app/", **options)
    await guest.press("Play the computer")
    return guest


async def test_a_master_counts_for_five_and_a_game_that_ends_or_rests_for_none(stage, pages):  # noqa: F811
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    await start(stage, ann, "Master", "Sprint")
    assert (await guest_game(pages)).status == 200
    refused = await guest_game(pages)
    assert BUSY in refused.text and "/play" not in refused.text
    screen = await stage.say(bob, "/start")
    await stage.tap(bob, "Computer", screen)
    assert BUSY in (await stage.tap(bob, "Sprint", screen)).text
    await until_plays(stage, ann)
    await stage.play_on(ann)
    await until_plays(stage, ann)
    await stage.resign(ann, "🏳")
    await start(stage, bob, "Master", "Sprint")
    assert BUSY in (await guest_game(pages)).text
    await stage.wait(computer_load.IDLE.total_seconds() + 1)
    assert "/app/m/" in str((await guest_game(pages)).url) and BUSY not in texts(ann)


async def test_no_one_person_or_network_can_keep_it_busy(stage, pages, monkeypatch):  # noqa: F811
    monkeypatch.setattr(computer_load, "MOST_OF_ONE_NETWORK", 2)
    ann = stage.telegram.user("Ann")
    for _ in range(6):
        await start(stage, ann, "Sprint")
        assert "/app/m/" in str((await guest_game(pages, network="100.64.9.9")).url)
    assert "/app/m/" in str((await guest_game(pages)).url)
