import re

import pytest

from bot.chat.learn.blunders import BlunderPress
from bot.coach.own_errors import Blunders
from bot.coach.reviews import Review
from rules import Call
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
