import asyncio
import re

import pytest

from bot.chat.coach.review_summary import summary_screen
from bot.child_process import call_in_child
from bot.coach import match_reading
from bot.coach.own_errors import Blunders, ErrorRates, entry_of
from bot.coach.reviewed_match import ReviewedMatch, SentMatch
from bot.coach.reviews import Review
from bot.locales import Language
from bot.users import Player
from rules.mat_reader import read_match
from tests.rules.test_mat_reader import MATCH, MONEY, sample
from tests.rules.test_sgf_reader import GAME
from tests.stage import find, labels, picture


async def load(stage, cls, record_id):
    return await stage.app.store.transact(lambda tx: tx.load(cls, record_id))


async def send(stage, user, content, name="match.mat"):
    user.send_document(name, content)
    await stage.settle()
    return user.chat.last


async def counted(stage, user):
    """The decisions of each match in the user's error rate, and the turns of their blunders."""
    rates, blunders = [await load(stage, cls, user.id) for cls in (ErrorRates, Blunders)]
    decisions = [each.form.decisions for each in rates.matches.values()] if rates else []
    return decisions, sorted(each.entry for each in blunders.unsolved) if blunders else []


async def test_a_sent_file_is_reviewed_in_any_encoding_and_by_any_name(stage):
    user = stage.telegram.user("Player")
    named = MATCH.replace("One", "Арам <b>").replace("Two", "Борис")
    summary = (await send(stage, user, named.encode())).text
    assert "Арам <b> ·" in summary and "counts for no rating" in summary
    for raw, name in [
        (named.replace("\n", "\r\n").encode("cp1251"), "ПАРТИЯ.MAT"),
        (named.encode("utf-16"), "match.csv"),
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
    assert "Only whoever sent" in stolen.text
    await stage.say(user, "/forget")
    await stage.tap(user, "Confirm")
    assert not await stage.redis.keys("sentmatch:*")


async def test_a_bad_file_is_refused_with_its_cause(stage):
    user = stage.telegram.user("Player")
    for raw, name, cause in [
        (MATCH.replace("13/9", "13/8").encode(), "a.mat", "Line 6: 2) 43: 24/21 13/8"),
        (bytes(range(256)), "a.mat", "no match"),
        (b" " * 2_000_001, "a.mat", "2 MB"),
        (b"RGMH\1\0\0\0", "a", "Export → Match to Text File"),
        (sample("noplay.txt").encode(), "a.txt", "no moves"),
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
    await stage.tap(user, "I am Two", summary)
    assert await counted(stage, user) == ([1], [])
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
    assert await counted(stage, user) == ([5], [3])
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


async def test_a_claimed_side_counts_once_and_its_puzzles_outlive_the_file(stage):
    user = stage.telegram.user("Player")
    summary = await send(stage, user, MATCH.encode())
    assert await counted(stage, user) == ([], [])
    await stage.tap(user, "I am One", summary)
    as_one = await counted(stage, user)
    for _ in range(2):
        await stage.tap(user, "I am Two", summary)
    as_two = await counted(stage, user)
    assert as_one != as_two == ([5], [3]) and "counts for your error rate" in summary.text
    assert summary.text.index("Two") < summary.text.index("One") and find(summary, "My blunders")
    assert "✓ I am Two" in labels(summary)
    await stage.tap(user, "Not my match", summary)
    assert await counted(stage, user) == ([], [])
    await stage.tap(user, "I am Two", summary)

    saved_anew = await send(stage, user, MATCH.replace("Two", "Me").replace("Bar", "25").encode())
    await stage.tap(user, "I am Me", saved_anew)
    assert await counted(stage, user) == as_two
    first = find(summary, "Every move").data.split(":")[1]
    assert (await load(stage, SentMatch, first)).claimed is None

    await stage.redis.delete(*await stage.redis.keys("*:file_*"))
    [blunder] = (await load(stage, Blunders, user.id)).unsolved
    entry = await stage.app.store.transact(lambda tx: entry_of(tx, blunder))
    assert entry == read_match(MATCH).games[0][3]
    assert "no longer have" in (await stage.tap(user, "I am One", saved_anew)).text
    assert "no longer counts" in (await stage.tap(user, "Not my match", saved_anew)).text
    assert await counted(stage, user) == ([], [])


async def test_the_file_of_a_match_that_was_played_here_does_not_count_again(stage):
    ann, bob = await stage.begin("/sprint 1")
    for _ in range(4):
        await stage.play_on(ann, bob)
    await stage.resign(ann)
    await stage.wait(5)
    result = next(each for each in reversed(ann.chat.messages) if find(each, "Review"))
    summary = await send(stage, ann, (await stage.say(ann, "/export")).document.data)
    await stage.tap(ann, "I am", summary)
    await stage.tap(ann, "Review", result)
    [match_id] = (await load(stage, ErrorRates, ann.id)).matches
    assert not match_id.startswith("file_")
    assert "counts already" in (await stage.tap(ann, "I am", summary)).text


async def test_the_summary_says_what_was_left_out_or_assumed_and_fits_a_caption(stage):
    user = stage.telegram.user("Player")
    summary = await send(stage, user, sample("badturn.mat").encode())
    assert "Only 1 game is reviewed, because of line 14. That is no legal move" in summary.text
    text = MONEY.replace(" Takes", " Beavers => 4").replace("One", "Щ" * 30) + MATCH
    summary = await send(stage, user, text.replace("Two", "Ю" * 30).encode())
    assert (
        "Jacoby rule applied. I assumed that it did." in summary.text and "beaver" in summary.text
    )

    async def longest(tx):
        reader = Player(id=user.id, chosen_language=Language.RUSSIAN)
        match = await ReviewedMatch.find(tx, reader, find(summary, "Every move").data.split(":")[1])
        review = await tx.load(Review, match.id)
        return await summary_screen(tx, reader, match, review.model_copy(update={"withheld": [1]}))

    assert (
        len(re.sub("<.*?>", "", (await stage.app.store.transact(longest)).text).encode("utf-16"))
        < 2048
    )


async def test_an_organisers_file_is_a_match_or_a_schedule_by_its_content(stage):
    boss = stage.telegram.user("Boss")
    await stage.stop()
    await stage.start(admins={boss.id})
    assert "Error rate" in (await send(stage, boss, sample("organiser.txt").encode(), "a.csv")).text
    assert "Error rate" in (await send(stage, boss, GAME.encode(), "match")).text
    assert "as a photo" in (await send(stage, boss, picture(), "poster.jpg")).text
    await stage.begin("/sprint", boss)
    assert find(await send(stage, boss, b"Title;Date\nOpen;1.12.2027", "a.mat"), "Import")
    assert "timed match" in (await send(stage, boss, MATCH.encode())).text

    user = stage.telegram.user("Player")
    await stage.say(user, "/contact")
    await send(stage, user, MATCH.encode(), "match")
    said, summary = user.chat.messages[-2:]
    assert "have not got that file" in said.text and "Error rate" in summary.text
