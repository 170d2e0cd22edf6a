"""A board that Telegram keeps refusing never leaves its match waiting."""

import pytest

from tests.stage import board, find, texts

FOR_GOOD = 10_000


async def seat_in_group(stage, refusal, method=None):
    people = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    for person in people:
        await stage.say(person, "/start")
    group = stage.telegram.group("Club", people)
    card = await stage.say(people[0], "/sprint@nardy_bot", group)
    stage.telegram.fail(method, 400, refusal, chat_id=group.id, times=FOR_GOOD)
    await stage.tap(people[1], "Accept", card)
    return group, people


async def assert_tries_have_ended(stage):
    await stage.wait(60)
    stage.telegram.calls.clear()
    await stage.wait(120)
    assert not [call for call in stage.telegram.calls if call.chat_id]


@pytest.mark.parametrize(
    "refusal", ["CHAT_RESTRICTED", "CHAT_WRITE_FORBIDDEN", "CHAT_SEND_PHOTOS_FORBIDDEN"]
)
async def test_a_group_that_refuses_the_board_sends_the_match_to_private_chats(stage, refusal):
    _, people = await seat_in_group(stage, refusal)
    assert all(find(board(person), "Ready") for person in people)
    await assert_tries_have_ended(stage)


async def test_an_unknown_refusal_in_a_group_does_so_after_a_few_tries(stage):
    stage.errors_expected = True
    group, people = await seat_in_group(stage, "SOMETHING_NEW", "sendPhoto")
    await assert_tries_have_ended(stage)
    assert all(find(board(person), "Ready") for person in people)
    assert find(group.last, "Show the board").url


async def test_an_unknown_refusal_in_private_adjourns_the_match_and_tells_both(stage):
    stage.errors_expected = True
    mover, other = await stage.begin()
    for method in ("sendPhoto", "editMessageMedia"):
        stage.telegram.fail(method, 400, "SOMETHING_NEW", chat_id=other.id, times=FOR_GOOD)
    await stage.tap(mover, "→")
    await assert_tries_have_ended(stage)
    assert all("the clocks are stopped" in texts(player) for player in (mover, other))
    stage.telegram.recover()
    await stage.tap(other, "Show the board")
    for player in (mover, other):
        await stage.tap(player, "Continue", board(player))
    assert await stage.play_on(mover, other) is other


async def test_a_message_on_which_the_server_alone_fails_stops_blocking_its_chat(stage):
    stage.errors_expected = True
    unlucky, other = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    stage.telegram.fail("sendMessage", 500, chat_id=unlucky.id, times=60)
    unlucky.send("/help")
    unlucky.send("/id")
    for _ in range(70):
        other.send("/id")
        await stage.wait(2)
    assert [message.text[:16] for message in unlucky.chat.messages[2:]] == ["Your Telegram id"]


async def test_no_message_is_given_up_while_telegram_fails_on_all(stage):
    user = stage.telegram.user("Ann")
    stage.telegram.fail(None, 502, times=120)
    assert "Your Telegram id" in (await stage.say(user, "/id")).text
