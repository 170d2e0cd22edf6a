"""The pages of lessons, puzzles, reviews and the editor, as their script reaches them."""

from dataclasses import replace

import pytest
from yarl import URL

from bot.coach.own_errors import Blunders, ErrorRates, entry_of
from bot.coach.reviews import Review, ReviewedTurn, plays_of, turn_id
from bot.learn.lessons import course
from bot.learn.puzzles import Puzzle
from bot.position_links import position_query, read_position_query
from rules import BySeat, Cube, LegalPlays, Seat, Variant
from tests.bot.web.steps import join_telegram, table_at
from tests.bot.web.study_steps import (
    errors_in,
    finished_match,
    load,
    position_path,
    state,
    written,
)
from tests.pages import page_of
from tests.stage import board, find, labels, texts

SPRINT, LONG = Variant.SPRINT, Variant.LONG
HITTING = position_path(SPRINT, "22 13 8", "24 23 18", 6, 1)


async def analysed(visitor, path):
    refusal = (await state(visitor, path, do="analyse"))["error"]
    return refusal or (await state(visitor, path))["analysis"]


@pytest.mark.parametrize("variant", list(Variant))
async def test_a_course_can_be_finished_on_the_board_and_ends_in_a_game(pages, variant):
    guest, path = await pages.visit(), f"/app/learn/{variant}"
    for name, lesson in course(variant).items():
        task, situation = await state(guest, path), lesson.situation(variant)
        assert task["path"] == f"/app/learn/{variant}/{name}" and "button" not in task["text"]
        if task["buttons"]:
            answers = [each["fields"] for each in task["buttons"]]
        else:
            plays = LegalPlays(variant, situation.position, situation.roll).plays
            right = next(each for each in plays if lesson.goal.met_by(each))
            answers = [{"do": "answer", "steps": written(right.steps)}]
        verdicts = [await state(guest, task["path"], **each) for each in answers]
        [passed] = [each for each in verdicts if each["outcome"] == "right"]
        path = passed["buttons"][0].get("path")
    for _ in range(2):
        await state(guest, task["path"], **passed["buttons"][0]["fields"])
    table = await table_at(guest)
    assert (table.match.terms.variant, table.computer.level) == (variant, 1)
    assert "✅" in await guest.open("/app/learn") and (await guest.open("/app/")).count("0:0") == 1


async def test_a_look_changes_nothing_and_what_cannot_be_shown_says_why(stage, pages):
    visitor, before = await pages.visit(), {*await stage.redis.keys("*")}
    assert (await state(visitor, "/app/puzzle"))["start"]
    for path, cause in {
        "/app/puzzle/long-7": "no longer here",
        "/app/learn/long/koks": "no such page",
        "/app/blunders": "no unsolved blunders",
        "/app/review/abc": "not signed in",
        "/app/position?game=long&white=24x16": "mistyped",
        "/app/position?dice=7": "mistyped",
        "/app/why?source=x": "out of date",
    }.items():
        assert cause in (await state(visitor, path))["text"]
    assert {*await stage.redis.keys("*")} - before <= {f"pages:{stage.app.site.worker}".encode()}
    cheating = await state(visitor, "/app/learn/long/head", do="answer", steps="24-4 24-3")
    assert "out of date" in cheating["error"] and not visitor.cookie


async def test_a_streak_and_lessons_follow_a_guest_to_telegram(stage, pages):
    guest, ann = await pages.visit(), stage.telegram.user("Ann")
    await state(guest, "/app/learn/long/opening", do="answer", picked="I play both")
    await state(guest, "/app/puzzle", do="start")
    about, puzzle = (
        (await state(guest, "/app/puzzle"))["about"],
        await load(stage, Puzzle, "2027-03-01"),
    )
    best, second = (written(each.play.steps) for each in puzzle.plays[:2])
    assert (
        "in a row: 1"
        in (await state(guest, "/app/puzzle", do="answer", steps=best, **about))["text"]
    )
    again = await state(guest, "/app/puzzle", do="answer", steps=second, **about)
    assert "in a row: 1" in again["text"] and "only the first try" in again["text"]
    await join_telegram(stage, guest, ann)
    assert "Long nardy · 1/13" in labels(await stage.say(ann, "/learn"))
    await stage.wait(86_400)
    late = await state(guest, "/app/puzzle", do="answer", steps=best, **about)
    assert "best play" in late["text"] and "in a row" not in late["text"]
    await state(guest, "/app/puzzle", do="start")
    best = written((await load(stage, Puzzle, "2027-03-02")).plays[0].play.steps)
    today = await state(guest, "/app/puzzle", do="answer", steps=best, puzzle="2027-03-02")
    assert "in a row: 2" in today["text"]


async def test_a_review_is_its_players_alone_and_leaves_them_their_blunders(stage, pages):
    match_id, host, guest = await finished_match(pages, turns=22)
    path, other = f"/app/review/{match_id}", await pages.visit()
    await other.press("Play the computer")
    assert (await state(host, path))["start"] and not await load(stage, Review, match_id)
    await state(host, path, do="start")
    for each in (path, f"{path}/0"):
        refusal = await state(other, each)
        assert "Only its two players" in refusal["text"]
        assert [key["label"] for key in refusal["buttons"]] == ["Sign in"]
    own, theirs = await state(host, path), await state(guest, path)
    assert [round(1 - t["chance"], 3) for t in own["turns"]] == [
        t["chance"] for t in theirs["turns"]
    ]
    marked = [n for n, turn in enumerate(own["turns"]) if turn["mark"]]
    assert marked == sorted((await load(stage, Review, match_id)).costs)

    form = (await load(stage, Review, match_id)).forms[Seat.WHITE]
    assert f"Sprint: {form.error_rate:.0f} · Beginner" in await host.open("/app/learn")
    first, *rest = (await load(stage, Blunders, host.id)).unsolved
    entry = await stage.app.store.transact(lambda tx: entry_of(tx, first))
    about, best = (
        (await state(host, "/app/blunders"))["about"],
        plays_of(entry.before, first.verdict.plays)[0],
    )
    for steps, outcome in ((entry.event.steps, "will come back"), (best.steps, "Solved")):
        answer = await state(host, "/app/blunders", do="answer", steps=written(steps), **about)
        assert outcome in answer["text"]
    assert (
        "already" in (await state(host, "/app/blunders", do="answer", steps="", **about))["error"]
    )

    await join_telegram(stage, host, ann := stage.telegram.user("Ann"))
    assert rest and (await load(stage, Blunders, ann.id)).unsolved == rest
    assert match_id in (await load(stage, ErrorRates, ann.id)).matches
    await stage.begin("/sprint", ann)
    for each in (path, f"{path}/0", "/app/blunders", "/app/puzzle"):
        refusal = await state(host, each)
        assert "timed match" in refusal["text"]
        assert refusal["buttons"][0]["path"] == URL(page_of(ann)).path


async def test_a_play_that_ties_with_the_best_is_the_best_on_both_screens(stage, pages):
    match_id, host, _ = await finished_match(pages)
    await join_telegram(stage, host, ann := stage.telegram.user("Ann"))
    await state(host, f"/app/review/{match_id}", do="start")
    assert "Review" not in texts(ann)
    number = (await errors_in(stage, match_id, Seat.WHITE))[0][0]

    async def tie(tx):
        turn = await tx.load(ReviewedTurn, turn_id(match_id, number))
        turn.verdict.plays[:] = [each._replace(cost=0) for each in turn.verdict.plays]
        tx.save(turn)

    await stage.app.store.transact(tie)
    [play] = (await state(host, f"/app/review/{match_id}/{number}"))["plays"]
    assert "The best choice" in play["text"] and "Unlike" not in play["text"]
    ann.press_data(await stage.say(ann, "/start"), f"rt:{match_id}:{number}::")
    await stage.settle()
    lines = ann.chat.last.text.splitlines()
    assert "The best choice" in lines[1] and "(played)" in lines[2] and "Unlike" not in lines[-1]
    await stage.tap(ann, "‹ Review")
    assert find(ann.chat.last, "Open the board").web_app == f"{pages.origin}/app/review/{match_id}"


def test_a_situation_comes_back_from_its_address():
    situation = read_position_query(URL(HITTING).query)
    for each in (
        situation,
        replace(situation, turn=Seat.BLACK, cube=Cube(4, Seat.BLACK), roll=None, doubled=True),
        replace(situation, length=7, score=BySeat(6, 2), crawford=True),
        replace(situation, cube=Cube(), jacoby=True),
    ):
        assert read_position_query(URL(f"?{position_query(each)}").query) == each


async def test_a_position_is_analysed_for_an_account_and_checked_against_each_viewer(stage, pages):
    guest, (mover, _) = await pages.visit(), await stage.begin("/short")
    await guest.press("Play the computer")
    for do in ("analyse", "play"):
        assert "Telegram account" in (await state(guest, HITTING, do=do, level="1"))["error"]
    fan, player = await pages.visit(user=stage.telegram.user("Fan")), await pages.visit(user=mover)
    live = position_path(
        Variant.SHORT, "bar 24 13x4 9 8x2 6x4 5x2", "18x2 13x2 8x4 7x2 6x4 4", 2, 1
    )
    assert (await analysed(player, live))["plays"] and (await analysed(fan, live))["plays"]
    await stage.arrange(mover, "bar 24 13x4 9 8x2 6x4 5x2", "18x2 13x2 8x4 7x2 6x4 4", 2, 1)
    assert (await state(player, live))["analysis"] is None and (await state(fan, live))["analysis"]
    for do in ("analyse", "play"):
        assert "still playing" in (await state(player, live, do=do, level="1"))["error"]
    assert (
        "If doubled: take"
        in (await analysed(player, position_path(SPRINT, "3 2", "1", cube=Cube())))["text"]
    )
    await stage.begin("/sprint", mover)
    assert "timed match" in await analysed(player, HITTING)
    assert "already over" in await analysed(fan, position_path(SPRINT, "", "1", 2, 1))
    assert "cannot occur" in await analysed(fan, f"{HITTING}&crawford=1")


async def test_a_position_is_played_out_with_its_cube_and_score_and_is_not_kept(stage, pages):
    visitor = await pages.visit(user=(ann := stage.telegram.user("Ann")))
    await stage.say(ann, "/start")
    conditions = {"cube": Cube(), "length": 3, "score": BySeat(1, 1), "turn": Seat.BLACK}
    offered = position_path(SPRINT, "1", "6 6", doubled=True, **conditions)
    first, second = [await state(visitor, offered, do="play", level="4") for _ in range(2)]
    assert first == second and "Take or pass?" in board(ann).text
    await stage.tap(ann, "Take", board(ann))
    assert "Score 3:1" in board(ann).text and not find(board(ann), "Review")
    assert "no finished" in (await stage.say(ann, "/history")).text
    await stage.tap(ann, "Rematch")
    await stage.tap(ann, "Ready")
    assert "Take or pass?" in board(ann).text

    await state(visitor, HITTING, do="play", level="1")
    before = (await table_at(visitor)).match.game
    await stage.play_on(ann)
    await stage.tap(ann, "Replay my move", board(ann))
    assert (await table_at(visitor)).match.game == before

    closed = "bar 6x2 5x2 4x2 3x2 2x2 1x2"
    stuck = position_path(Variant.SHORT, closed, closed)
    assert "Nobody can move" in (await state(visitor, stuck, do="play", level="1"))["error"]


@pytest.mark.parametrize("do", ["analyse", "play"])
async def test_a_long_position_that_cannot_occur_is_refused_with_its_cause(stage, pages, do):
    visitor = await pages.visit(user=stage.telegram.user("Ann"))
    for white, black, cause in [
        ("6x3 5x3 4x3 3x2 2x2 1x2", "24x15", "Six points in a row"),
        ("24x15", "24x13 7", "Black: not all the checkers"),
    ]:
        path = position_path(LONG, white, black, 2, 1)
        assert cause in (await state(visitor, path, do=do, level="1"))["error"]
