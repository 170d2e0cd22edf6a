import asyncio
import re

import pytest

from bot.chat.learn.blunders import BlunderPress
from bot.child_process import call_in_child
from bot.coach import match_reading
from bot.coach.own_errors import Blunders
from bot.coach.reviews import Review
from rules import Call
from tests.rules.test_mat_reader import MATCH
from tests.stage import find, labels, texts


async def load(stage, cls, record_id):
    return await stage.app.store.transact(lambda tx: tx.load(cls, record_id))


async def reviewed(stage, *players):
    """Two people play twelve turns each of a sprint at random, one resigns, and it is reviewed."""
    players = players or (stage.telegram.user("Ann"), stage.telegram.user("Bob"))
    await stage.begin("/sprint 7", *players)
    match_id = (await stage.table(players[0])).id
    for _ in range(48):
        await stage.play_on(*players)
    await stage.resign(players[0])
    await stage.wait(5)
    await stage.tap(players[0], "Review")
    return match_id, *players


async def send(stage, user, content, name="match.mat"):
    user.send_document(name, content)
    await stage.settle()
    return user.chat.last


async def test_a_review_grades_both_and_opens_every_turn_with_its_plays(stage, monkeypatch):
    monkeypatch.setattr("bot.coach.review_jobs._SLICE_ENTRIES", 4)
    match_id, ann, bob = await reviewed(stage)
    assert any("%" in call.params.get("text", "") for call in stage.telegram.calls)
    assert "▰" not in texts(ann) and "▱" not in texts(ann)
    screen, review = ann.chat.last, await load(stage, Review, match_id)
    summary, graph = screen.text, screen.photo
    assert graph and "Master ≤ " in summary and summary.index("Ann") < summary.index("Bob")
    assert len(re.findall(r"Error rate \d+: checkers \d+, cube", summary)) == 2
    assert review.chances[0] == pytest.approx(500, abs=60) and len(set(review.chances)) > 5

    await stage.tap(ann, "worst", screen)
    while not find(screen, "✓"):
        await stage.tap(ann, " ›", screen)
    as_played = screen.photo
    assert re.search(r"(Error|Blunder): it cost \d+%", screen.text)
    assert re.search(r"\(played\) · wins \d+%, mars \d+%", screen.text)
    await stage.tap(ann, "1", screen)
    assert screen.photo != as_played and "✓ 1" in labels(screen)

    await stage.tap(ann, "‹ Review", screen)
    assert (screen.text, screen.photo) == (summary, graph)
    await stage.tap(ann, "Every move", screen)
    seen = [screen.text]
    while find(screen, "⚠️ ›"):
        await stage.tap(ann, "⚠️ ›", screen)
        seen.append(screen.text)
    marked = [int(each.partition("/")[0]) - 1 for each in seen if "it cost" in each]
    assert marked == sorted(review.costs)

    await stage.tap(ann, "Replay", screen)
    for _ in review.costs:
        assert re.search("Error|Blunder", screen.text)
        last = not find(screen, "‹ Error")
        if not last:
            await stage.tap(ann, "‹ Error", screen)
    assert last
    await stage.tap(bob, "Review")
    assert sorted(bob.chat.last.text.splitlines()) == sorted(summary.splitlines())


async def test_blunders_come_back_until_solved_and_me_shows_the_error_rate(stage):
    _, ann, bob = await reviewed(stage)
    while not find(await stage.say(ann, "/me"), "Error chart") or not find(
        ann.chat.last, "blunders"
    ):
        await reviewed(stage, ann, bob)
    me = ann.chat.last
    assert re.search(r"Sprint: \d+ → \d+.* · (Beginner|Amateur|Expert|Master)", me.text)
    unsolved = (await load(stage, Blunders, ann.id)).unsolved
    await stage.tap(ann, "My blunders", me)
    assert "From your match" in me.text

    async def answer(blunder, *, rightly):
        plays, cube = blunder.verdict
        press = BlunderPress(match=blunder.match, entry=blunder.entry)
        if plays:
            press.chosen = plays[0 if rightly else -1].steps
        if cube:
            calls = (
                (Call.ROLL, Call.DOUBLE)
                if plays or "Double" in labels(me)
                else (Call.TAKE, Call.PASS)
            )
            press.call = sorted(calls, key=cube.cost)[not rightly]
        pressed = ann.press_data(me, press.pack())
        await stage.settle()
        return pressed.text or me.text

    first = unsolved[0]
    assert "will come back" in await answer(first, rightly=False)
    assert (await load(stage, Blunders, ann.id)).unsolved == [*unsolved[1:], first]
    assert "Solved" in await answer(first, rightly=True)
    assert "already" in await answer(first, rightly=True)
    assert (await load(stage, Blunders, ann.id)).unsolved == unsolved[1:]

    await stage.tap(ann, "Error chart", await stage.say(ann, "/me"))
    assert "Lower is better" in ann.chat.last.text
    await stage.say(ann, "/forget")
    await stage.tap(ann, "Confirm")
    assert not await stage.redis.exists(f"blunders:{ann.id}", f"errorrates:{ann.id}")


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
