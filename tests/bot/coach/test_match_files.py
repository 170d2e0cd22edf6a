import asyncio

import pytest

from bot.child_process import call_in_child
from bot.coach import match_reading
from bot.coach.reviews import Review
from tests.rules.test_mat_reader import MATCH
from tests.stage import find


async def load(stage, cls, record_id):
    return await stage.app.store.transact(lambda tx: tx.load(cls, record_id))


async def send(stage, user, content, name="match.mat"):
    user.send_document(name, content)
    await stage.settle()
    return user.chat.last


async def test_a_sent_file_is_reviewed_in_any_encoding_and_counts_for_nothing(stage):
    user = stage.telegram.user("Player")
    named = MATCH.replace("One", "Арам <b>").replace("Two", "Борис")
    summary = (await send(stage, user, named.encode())).text
    assert "Арам <b> ·" in summary and "counts for no rating" in summary
    for raw, name in [
        (named.replace("\n", "\r\n").encode("cp1251"), "ПАРТИЯ.MAT"),
        (named.encode("utf-16"), "match.txt"),
    ]:
        assert (await send(stage, user, raw, name)).text == summary
    screen = user.chat.last
    await stage.tap(user, "Every move", screen)
    assert "The best choice" in screen.text
    for _ in range(5):
        await stage.tap(user, "▶️", screen)
    assert "Cube: double" in screen.text and "Best: no double" in screen.text
    assert "first match" in (await stage.say(user, "/me")).text and not find(
        user.chat.last, "blunders"
    )
    assert "no finished" in (await stage.say(user, "/history")).text
    other = stage.telegram.user("Other")
    stolen = other.press_data(await stage.say(other, "/start"), find(screen, "Review").data)
    await stage.settle()
    assert "no longer have" in stolen.text
    await stage.say(user, "/forget")
    await stage.tap(user, "Confirm")
    assert not await stage.redis.keys("sentmatch:*")


async def test_a_bad_file_is_refused_with_its_cause(stage):
    user = stage.telegram.user("Player")
    for raw, name, cause in [
        (MATCH.replace("13/9", "13/8").encode(), "a.mat", "Line 6: 2) 43: 24/21 13/8"),
        (bytes(range(256)), "a.mat", "no match"),
        (b" " * 200_001, "a.mat", "200 KB"),
        (b"(;FF[4])", "a.sgf", ".mat format"),
    ]:
        assert cause in (await send(stage, user, raw, name)).text
    assert not await stage.redis.keys("sentmatch:*")


async def test_a_file_gets_no_review_during_a_timed_match_nor_on_turns_like_a_live_one(stage):
    user, other = await stage.begin("/short")
    assert "Error rate" in (await send(stage, user, MATCH.encode())).text
    await stage.say(user, "/board")
    await stage.arrange(user, "bar 24 13x4 9 8x2 6x4 5x2", "18x2 13x2 8x4 7x2 6x4 4", 2, 1)
    summary = await send(stage, user, MATCH.encode() + b"\n")
    assert "Error rate" in summary.text and "turns are left out" in summary.text
    await stage.tap(user, "Every move", summary)
    locked = []
    for _ in range(7):
        locked.append("still playing" in summary.text)
        assert not (locked[-1] and "%" in summary.text)
        await stage.tap(user, "▶️", summary)
    assert locked == [False, False, True, True, True, True, True]
    review = await load(stage, Review, find(summary, "Review").data.partition(":")[2])
    assert review.withheld == [2, 3, 4, 5, 6, 7] and len(set(review.chances[1:])) == 1
    assert review.forms.white.decisions + review.forms.black.decisions == 2
    await stage.resign(other)
    await stage.tap(user, "Review", summary)
    assert "Error rate" in user.chat.last.text and "left out" not in user.chat.last.text
    await stage.begin("/sprint", user)
    assert "timed match" in (await send(stage, user, MATCH.encode())).text


async def test_a_score_line_of_blanks_is_refused_by_its_number_and_not_read_in_the_worker(
    stage, monkeypatch
):
    monkeypatch.setattr("rules.mat_reader._Reader", None)
    monkeypatch.setattr("chardet.detect", None)
    user, line = stage.telegram.user("Eve"), "Eve : 1" + "\t " * 2000 + "Tom"
    answer = await send(stage, user, f" 3 point match\n Game 1\n{line}\n".encode())
    assert "Line 3: Eve : 1 Tom" in answer.text
    assert "Error rate" in (await send(stage, user, MATCH.encode())).text
    match_reading._remembered.clear()
    await stage.tap(user, "Every move")
    assert "The best choice" in user.chat.last.text


async def test_a_file_that_takes_too_long_is_stopped(stage, monkeypatch):
    user = stage.telegram.user("Eve")

    async def endless(raw):
        await call_in_child(sum, range(10**15), seconds=0.01)

    monkeypatch.setattr(match_reading, "read_file", endless)
    assert "so I stopped" in (await send(stage, user, MATCH.encode())).text


@pytest.mark.parametrize("crash", [False, True], ids=["raises", "kills the worker"])
async def test_a_file_whose_job_keeps_failing_is_given_up_and_its_sender_told(
    stage, monkeypatch, crash
):
    stage.errors_expected, tries, user = True, [], stage.telegram.user("Eve")

    async def failing(raw):
        tries.append(raw)
        await (asyncio.Event().wait() if crash else None)

    with monkeypatch.context() as patch:
        patch.setattr(match_reading, "read_file", failing)
        user.send_document("a.mat", MATCH.encode())
        for attempt in (1, 2, 3):
            await stage.until(lambda: len(tries) == attempt)  # noqa: B023
            await (stage.stop() if crash else stage.idle())
            stage.time.advance(6)
            if crash:
                await stage.start_unsettled()
        await stage.wait(60)
    assert len(tries) == 3 and "went wrong" in user.chat.last.text
    assert not await stage.redis.exists("jobs:matchfile", "jobs:attempts")
    assert "Error rate" in (await send(stage, user, MATCH.encode())).text
