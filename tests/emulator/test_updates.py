import pytest


def ids(answer):
    return [update["update_id"] for update in answer["result"]]


async def test_updates_stay_until_an_offset_confirms_them(emulator, poll_later):
    first, second = (emulator.push_update({"message": "malformed"}) for _ in range(2))
    assert ids(await poll_later(limit=1)) == [first]
    assert ids(await poll_later()) == [first, second]
    assert ids(await poll_later(offset=second)) == [second]
    assert emulator.pending_updates == 1


async def test_a_confirmed_update_can_be_delivered_once_more(emulator, poll_later):
    update_id = emulator.push_update({})
    await poll_later(offset=update_id + 1)
    emulator.redeliver(update_id)
    assert ids(await poll_later(offset=update_id + 1)) == [update_id]
    assert ids(await poll_later(offset=update_id + 1)) == []


async def test_a_long_poll_ends_with_an_update(host, long_poll):
    poll = await long_poll()
    host.open_link("https://t.me/nardy_bot?start=invite-1")
    assert (await poll)["result"][0]["message"]["text"] == "/start invite-1"


async def test_a_long_poll_lasts_50_seconds_at_most(long_poll, time):
    poll = await long_poll(timeout=600)
    time.advance(50)
    assert ids(await poll) == []


async def test_the_older_of_two_polls_gets_the_conflict(poll_later, long_poll):
    older = await long_poll()
    assert (await poll_later())["ok"]
    assert (await older)["description"].startswith("Conflict: terminated by other getUpdates")


async def test_a_poll_ends_when_its_caller_hangs_up(emulator, long_poll):
    (await long_poll()).cancel()
    assert await emulator.until(lambda: not emulator.polling)


async def test_allowed_updates_persist(emulator, poll_later, host):
    await poll_later(allowed_updates=["callback_query"])
    await poll_later()
    press = host.press_data(host.send("Unwanted"), "roll")
    assert ids(await poll_later()) == [press.update_id]


async def test_updates_expire_by_kind(emulator, host, time):
    host.press_data(host.send("Hello"), "roll")
    host.inline_query()
    pending = []
    for seconds in (29, 1, 119, 1, 24 * 3600):
        time.advance(seconds)
        pending.append(emulator.pending_updates)
    assert pending == [3, 2, 2, 1, 0]


async def test_numbering_restarts_after_a_quiet_week(emulator, poll_later, time):
    for _ in range(5):
        old = emulator.push_update({})
        time.advance(7 * 24 * 3600)
        new = emulator.push_update({})
        assert new != old + 1
        assert ids(await poll_later(offset=old + 1)) == [new]


@pytest.mark.parametrize("url", ["t.me/other_bot?start=a", "t.me/nardy_bot?start=a.b"])
async def test_a_bad_deep_link_cannot_be_opened(host, url):
    with pytest.raises(ValueError, match=r"does not lead|payload"):
        host.open_link(url)


async def test_a_poll_that_repeats_an_offset_soon_is_stretched_to_three_seconds(
    emulator, call, long_poll, time
):
    await call("getUpdates")
    time.advance(2.9)
    poll = await long_poll(timeout=0)
    time.advance(2.9)
    assert (await call("getMe"))["ok"] and emulator.polling
    time.advance(0.1)
    assert ids(await poll) == []


async def test_a_poll_that_repeats_an_offset_at_once_gets_one_update(emulator, call):
    first, second = (emulator.push_update({}) for _ in range(2))
    assert [ids(await call("getUpdates")) for _ in range(2)] == [[first, second], [first]]
