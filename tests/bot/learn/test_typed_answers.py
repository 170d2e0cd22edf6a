import pytest

from bot.learn.puzzles import Puzzle
from rules import format_play
from tests.stage import board, find

RACE = "13x5 8x3 6x7", "13x5 8x3 6x7"


@pytest.fixture
def user(stage):
    return stage.telegram.user("Solver")


async def best_play(stage):
    puzzle = await stage.app.store.transact(lambda tx: tx.load(Puzzle, "2027-03-01"))
    return format_play(puzzle.plays[0].play.steps)


async def on_turn(stage):
    mover, _ = await stage.begin("/short 1")
    await stage.arrange(mover, *RACE, 4, 3)
    return mover


async def test_a_puzzle_takes_a_typed_answer_once_and_explains_an_illegal_one(stage, user):
    await stage.say(user, "/puzzle")
    assert "larger numbers to smaller" in (await stage.say(user, "6/13")).text
    verdict = await stage.say(user, best := await best_play(stage))
    assert "That is the best play" in verdict.text and "in a row: 1" in verdict.text
    assert "best play" not in (await stage.say(user, best)).text


async def test_a_lesson_takes_a_typed_answer(stage, user):
    await stage.tap(user, "Long", await stage.say(user, "/learn"))
    assert "uses another checker" in (await stage.say(user, "24/17")).text
    assert "Right" in (await stage.say(user, "с 20 на 13")).text


async def test_where_a_match_waits_too_the_player_is_asked_and_nothing_is_played(stage):
    mover = await on_turn(stage)
    decision, puzzle = (
        (table := await stage.table(mover)).match.decision,
        await stage.say(mover, "/puzzle"),
    )
    asked, stale = [await stage.say(mover, await best_play(stage)) for _ in range(2)]
    assert "Where is this one?" in asked.text
    await stage.tap(mover, "In the puzzle", asked)
    assert "That is the best play" in mover.chat.last.text and asked not in mover.chat.messages
    assert "no longer waits" in (await stage.tap(mover, "In the puzzle", stale)).text
    assert "first try" in (await stage.say(mover, await best_play(stage), reply_to=puzzle)).text
    await stage.say(mover, "/board")
    assert (await stage.table(mover)).match.decision == decision

    await stage.say(mover, "/puzzle")
    asked, stale = [await stage.say(mover, "13/9 6/3") for _ in range(2)]
    opponent = table.players[table.seat_of(mover.id).other].name
    await stage.tap(mover, opponent, asked)
    assert "13→9 6→3" in board(mover).text
    assert (await stage.tap(mover, opponent, stale)).text and find(stale, opponent)


async def test_a_reply_to_a_board_and_a_timed_match_begun_since_ask_nothing(stage):
    mover = await on_turn(stage)
    relaxed = board(mover)
    await stage.say(mover, "/puzzle")
    assert "13→9 6→3" in (await stage.say(mover, "13/9 6/3", reply_to=relaxed)).text
    await stage.wait(1)
    if (players := await stage.begin("/sprint 1", mover, stage.telegram.user("Third")))[
        0
    ] is not mover:
        await stage.play_on(players[0])
    await stage.arrange(mover, "13 6 6", "24 23 3", 4, 3)
    assert "13→9 6→3" in (await stage.say(mover, "13/9 6/3")).text


async def test_an_age_typed_to_the_organiser_is_not_taken_for_an_answer(stage, user):
    await stage.stop()
    await stage.start(admins=[(organiser := stage.telegram.user("Olga")).id])
    await stage.say(organiser, "/start")
    await stage.say(user, "/puzzle")
    await stage.tap(user, "Write to", await stage.say(user, "/club"))
    await stage.say(user, "My son would like to come")
    await stage.say(user, "5-6")
    assert "5-6" in organiser.chat.last.text
