import asyncio
import json
from collections import Counter
from datetime import timedelta

import pytest

from bot.storage.places import Place
from bot.telegram.messages import TextMessage
from bot.telegram.outbox import Outbox
from bot.telegram.outbox_items import Lane
from bot.telegram.screens import Screen
from bot.wiring import OUTBOX_ITEMS
from tests.stage import board, plays


class Reminder(TextMessage):
    @property
    def lane(self):
        return Lane.BULK


class Timed(TextMessage):
    @property
    def lane(self):
        return Lane.CLOCK


def message_to(chat, text, kind=TextMessage, **fields):
    return kind(place=Place(chat.id), screen=Screen(str(text)), **fields)


async def post(stage, *items):
    async def work(tx):
        for item in items:
            item.post(tx)

    await stage.app.store.transact(work)


async def chats(stage, count):
    """Private chats that the bot may write to, with their pacing at rest and no calls logged."""
    users = [stage.telegram.user(f"Player {number}") for number in range(count)]
    for user in users:
        await stage.say(user, "/start")
    await stage.wait(5)
    stage.telegram.calls.clear()
    return [user.chat for user in users]


async def restart(stage, **settings):
    await stage.stop()
    await stage.start(**settings)


def writes(stage):
    return [call for call in stage.telegram.calls if call.chat_id]


def delivered(stage):
    return [call.params["text"] for call in writes(stage) if call.status == 200]


def assert_paced(calls, rate):
    """Never over the rate in any minute, and no more than a fifth under it."""
    assert {call.status for call in calls} == {200}
    spans = [later.at - call.at for call, later in zip(calls, calls[rate:], strict=False)]
    assert timedelta(seconds=60) <= min(spans) <= max(spans) <= timedelta(seconds=75)


@pytest.mark.parametrize("rate", [60, 20])
async def test_a_private_chat_is_paced_in_order_and_without_a_429(stage, rate):
    stage.telegram.limits.private_rate = rate
    await restart(stage, private_rate=rate)
    [chat] = await chats(stage, 1)
    texts = [str(number) for number in range(rate + 10)]
    await post(stage, *(message_to(chat, text) for text in texts))
    await stage.settle()
    assert delivered(stage) == texts
    assert_paced(writes(stage), rate)


async def test_a_group_is_paced_without_a_429(stage):
    group = stage.telegram.group("Club", [stage.telegram.user("Ann")])
    await post(stage, *(message_to(group, number) for number in range(45)))
    await stage.settle()
    assert len(delivered(stage)) == 45
    assert_paced(writes(stage), 20)


async def test_the_global_rate_holds_across_chats(stage):
    everyone = await chats(stage, 10)
    await restart(stage, global_rate=30)
    await post(stage, *(message_to(chat, number) for chat in everyone for number in range(4)))
    await stage.settle()
    assert len(delivered(stage)) == 40
    assert_paced(writes(stage), 30)


async def test_retry_after_is_waited_out_in_that_chat_alone(stage):
    ann, bob = await chats(stage, 2)
    stage.telegram.fail("sendMessage", 429, chat_id=ann.id, retry_after=17)
    await post(stage, message_to(ann, "one"), message_to(ann, "two"), message_to(bob, "other"))
    await stage.wait(16.9)
    assert delivered(stage) == ["other"]
    await stage.wait(2)
    assert delivered(stage) == ["other", "one", "two"]


@pytest.mark.parametrize("status", [500, 502, 504])
async def test_a_server_error_is_retried_and_the_order_kept(stage, status):
    [chat] = await chats(stage, 1)
    stage.telegram.fail("sendMessage", status, times=3)
    await post(stage, message_to(chat, "one"), message_to(chat, "two"))
    await stage.settle()
    assert delivered(stage) == ["one", "two"]


async def test_a_letter_that_telegram_rejects_does_not_block_its_chat(stage):
    stage.errors_expected = True
    [chat] = await chats(stage, 1)
    await post(stage, message_to(chat, "<unclosed"), message_to(chat, "next"))
    await stage.settle()
    assert delivered(stage) == ["next"]


async def test_after_a_429_only_the_newest_state_is_sent(stage):
    [chat] = await chats(stage, 1)
    stage.telegram.fail("editMessageText", 429, retry_after=5)
    for state in range(3):
        await post(stage, message_to(chat, state, replacing=chat.last.id))
        await stage.idle()
    await stage.settle()
    assert delivered(stage) == ["2"]


async def test_an_edit_in_flight_is_followed_by_the_newest_state_alone(stage):
    [chat] = await chats(stage, 1)
    hold = stage.telegram.hold("editMessageText")
    stage.stalled = 1
    for state in range(4):
        await post(stage, message_to(chat, state, replacing=chat.last.id))
        await hold.reached()
        await stage.wait(2)
    stage.stalled = 0
    hold.release()
    await stage.settle()
    assert delivered(stage) == ["0", "3"]


async def test_a_slow_chat_holds_up_no_other(stage):
    slow, quick = await chats(stage, 2)
    hold = stage.telegram.hold("sendMessage", chat_id=slow.id)
    await post(stage, message_to(slow, "slow"))
    await hold.reached()
    await post(stage, message_to(quick, "quick"))
    await stage.telegram.until(lambda: quick.last.text == "quick")
    hold.release()
    await stage.settle()
    assert delivered(stage) == ["quick", "slow"]


async def test_a_live_letter_overtakes_reminders_in_its_own_chat_and_in_others(stage):
    everyone = await chats(stage, 4)
    await restart(stage, global_rate=30)
    await post(stage, *(message_to(chat, "reminder", Reminder) for chat in everyone * 2))
    await stage.idle()
    await post(stage, message_to(everyone[-1], "live"))
    await stage.settle()
    assert delivered(stage) == ["reminder", "live", *["reminder"] * 7]


async def test_at_the_global_rate_no_lane_starves_another(stage):
    everyone = await chats(stage, 9)
    await restart(stage, global_rate=30)
    lanes = {"timed": Timed, "live": TextMessage, "reminder": Reminder}
    for n, (text, kind) in enumerate(lanes.items()):
        await post(stage, *(message_to(chat, text, kind) for chat in everyone[n::3] * 15))
    await stage.settle()
    first = Counter(delivered(stage)[:31])
    assert first["timed"] > first["live"] >= 8 and first["reminder"] == 3


async def test_at_the_global_rate_the_chats_of_a_lane_take_turns(stage):
    everyone = await chats(stage, 4)
    await restart(stage, global_rate=30)
    await post(stage, *(message_to(chat, chat.id) for chat in everyone * 3))
    await stage.settle()
    # The very first goes at the moment when all were posted, and keeps its place.
    assert delivered(stage)[1:9] == [str(chat.id) for chat in everyone] * 2


async def test_a_lanes_share_never_puts_it_before_a_timed_board_of_its_own_chat(stage):
    everyone = await chats(stage, 2)
    await restart(stage, global_rate=30)
    for text, kind in (("live", TextMessage), ("timed", Timed)):
        await post(stage, *(message_to(chat, text, kind) for chat in everyone * 5))
        await stage.idle()
    await stage.settle()
    assert delivered(stage) == ["live", *["timed"] * 10, *["live"] * 9]


@pytest.mark.parametrize("rival_has_finished", [True, False])
async def test_a_board_that_lands_after_another_workers_is_drawn_again(stage, rival_has_finished):
    mover, other = await stage.begin()
    lease, item = f"lease:{other.id}", f"parcel:board:{other.id}:{(await stage.table(mover)).id}"
    async with stage.slow_edit(other) as hold:
        mover.press(board(mover), plays(mover)[0])
        await hold.reached()
        await stage.idle()
        stage.telegram.calls.clear()
        claimed = await stage.redis.get(item)
        await stage.redis.set(lease, "rival")
        if rival_has_finished:
            await stage.redis.delete(lease, item)
    if not rival_has_finished:
        # A rival removes only the item that it claimed.
        assert await stage.redis.get(item) not in (claimed, None)
        await stage.redis.delete(lease)
    await stage.wait(3)
    assert [call.chat_id for call in writes(stage)].count(other.id) == 2


async def test_a_letter_that_another_worker_has_replaced_does_not_come_back(stage):
    [chat] = await chats(stage, 1)
    hold = stage.telegram.hold("editMessageText", applied=True)
    await post(stage, message_to(chat, "old", replacing=chat.last.id))
    await hold.reached()
    await stage.redis.delete(f"lease:{chat.id}", f"outbox:live:{chat.id}")
    await stage.redis.delete(f"parcel:letter:{chat.id}:{chat.last.id}")
    hold.release()
    await stage.settle()
    assert delivered(stage) == ["old"]


async def test_a_board_shows_what_another_worker_has_changed_since_this_one_last_looked(stage):
    mover, other = await stage.begin()
    stored = json.loads(await stage.redis.get(key := f"player:{other.id}"))
    await stage.redis.set(key, json.dumps(stored | {"chosen_language": "ru"}))
    await stage.tap(mover, "→")
    assert "Ваш ход" in board(other).text


async def test_a_text_that_looks_like_a_parcels_own_field_is_only_text(stage):
    [chat] = await chats(stage, 1)
    await post(stage, message_to(chat, text := '"needs":["timers", "inbox"]'))
    await stage.settle()
    assert delivered(stage) == [text]


@pytest.mark.parametrize("damage", ["{", "7", '{"needs":null}'])
async def test_a_damaged_item_is_dropped_and_blocks_nothing(stage, damage):
    stage.errors_expected = True
    [chat] = await chats(stage, 1)
    await stage.stop()
    await post(stage, damaged := message_to(chat, "one"), message_to(chat, "two"))
    await stage.redis.set(f"parcel:letter:{chat.id}:{damaged.subject}", damage)
    await stage.start()
    assert delivered(stage) == ["two"]


async def test_a_board_whose_send_is_answered_after_another_workers_does_not_replace_it(stage):
    mover, other = await stage.begin()
    hold = stage.telegram.hold("sendPhoto", chat_id=other.id, applied=True)
    other.send("/board")
    await hold.reached()
    late, first = board(other), stage.app
    await stage.redis.delete(f"lease:{other.id}")
    second = Outbox(first.store, first.loops[1]._bot, first.loops[1]._pacing, OUTBOX_ITEMS)
    await second.claim(1)
    await asyncio.gather(*second.tasks.values())
    in_use = board(other)
    hold.release()
    await stage.settle()
    assert late.deleted and not in_use.deleted
    await stage.tap(mover, "→")
    assert board(other) is in_use and "👉" in in_use.text


async def test_a_board_that_could_not_be_drawn_is_tried_again(stage, monkeypatch):
    stage.errors_expected = True
    mover, other = await stage.begin()
    with monkeypatch.context() as patch:
        patch.setattr("bot.chat.pictures.render", lambda scene: 1 / 0)
        await stage.tap(mover, "→")
    assert "👉" not in board(other).text
    await stage.wait(31)
    assert "👉" in board(other).text
