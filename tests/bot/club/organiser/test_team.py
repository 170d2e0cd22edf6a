import pytest

from bot.ops.organiser_command import make_link
from tests.stage import find, link_in, opens


@pytest.fixture
def new_link(stage, redis_url):
    return lambda: make_link(stage.app.settings, redis_url, stage.time)


async def test_a_bot_with_no_organiser_names_the_command(stage, caplog):
    await stage.stop()
    await stage.start()
    assert "nardy organiser" in caplog.text


async def test_a_link_works_once_and_for_a_day(stage, player, new_link):
    link, late, other = await new_link(), await new_link(), stage.telegram.user("Other")
    assert "What is the club called?" in (await opens(stage, player, link)).text
    assert "has been used" in (await opens(stage, other, link)).text
    await stage.wait(24 * 3600)
    assert "24 hours old" in (await opens(stage, other, late)).text
    assert "Only the club's organisers" in (await stage.say(other, "/week")).text
    assert "coming week" in (await stage.say(player, "/week")).text


async def test_organisers_add_and_remove_each_other_but_not_the_last(
    stage, player, new_link, visit
):
    await opens(stage, player, await new_link())
    screen = await visit(player, "/organisers")
    assert "last organiser" in (await stage.tap(player, "✖️ Player", screen)).text
    assert "last organiser" in (await stage.say(player, "/forget")).text
    other, third = stage.telegram.user("Other"), stage.telegram.user("Third")
    await opens(stage, other, link_in(await visit(player, "/organisers", "Add")))
    assert "Other is now an organiser" in player.chat.last.text
    left_behind = link_in(await visit(player, "/organisers", "Add"))
    week = await visit(player, "/week")
    await visit(other, "/organisers", "✖️ Player", "Confirm")
    assert "no longer" in player.chat.last.text
    assert "Only the club's organisers" in (await stage.tap(player, "Announce", week)).text
    assert "Ask for a new one" in (await opens(stage, third, left_behind)).text


async def test_an_organiser_from_the_settings_cannot_be_removed_from_a_phone(organiser, visit):
    screen = await visit(organiser.user, "/organisers")
    assert "NARDY_ADMINS" in screen.text and not find(screen, "✖️")
