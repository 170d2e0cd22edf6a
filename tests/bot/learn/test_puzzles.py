import re

import pytest

from bot.chat.learn.puzzle_presses import PuzzlePress
from bot.learn.puzzles import Puzzle
from bot.matches.step_codes import encode
from engine.puzzles import CLEARLY, compose
from rules import Variant
from tests.stage import board, find, labels, plays

DAY = 86_400


@pytest.fixture
def user(stage):
    return stage.telegram.user("Solver")


async def answer(stage, user, rank):
    """Give the play that the engine ranks so."""
    puzzle_id = PuzzlePress.unpack(plays(user)[0].data).id
    puzzle = await stage.app.store.transact(lambda tx: tx.load(Puzzle, puzzle_id))
    chosen = encode(puzzle.plays[rank].play.steps)
    press = user.press_data(board(user), PuzzlePress(id=puzzle_id, chosen=chosen).pack())
    await stage.settle()
    return press.text or board(user).text


def photos(chat):
    return sum(bool(message.photo) for message in chat.messages)


@pytest.mark.parametrize("variant", list(Variant))
def test_a_seed_gives_one_puzzle_with_one_clearly_best_play(variant):
    situation, ranked = compose(variant, "a")
    assert ranked[0].equity - ranked[1].equity >= CLEARLY[variant]
    assert compose(variant, "a")[0] == situation != compose(variant, "b")[0]


async def test_everyone_gets_the_same_puzzle_and_the_chances_of_a_wrong_play(stage, user):
    other = stage.telegram.user("Other")
    for each in (user, other):
        each.send("/puzzle")
    await stage.settle()
    first = board(user).photo
    assert first == board(other).photo
    verdict = await answer(stage, user, 1)
    assert len(re.findall(r"(?:Yours|Best): .* · wins \d+%, mars \d+%", verdict)) == 2
    await stage.tap(user, "Sprint", board(user))
    assert "Puzzle · Sprint" in board(user).text and board(user).photo != first
    while plays(user):
        await stage.tap(user, "→")
    assert "best" in board(user).text.lower() and "in a row" not in board(user).text


async def test_a_streak_counts_first_tries_on_consecutive_days(stage, user):
    for days, rank, streak, best in [
        (0, 0, 1, 1),
        (0, 1, 1, 1),
        (1, 0, 2, 2),
        (2, 0, 1, 2),
        (1, 1, 0, 2),
        (0, 0, 0, 2),
    ]:
        await stage.wait(days * DAY)
        await stage.say(user, "/puzzle")
        assert f"in a row: {streak} · your best: {best}" in await answer(stage, user, rank)


async def test_the_daily_message_is_opt_in_comes_once_a_morning_and_stops(stage, user):
    await stage.say(user, "/puzzle")
    await answer(stage, user, 0)
    before = labels(board(user))
    await stage.tap(user, "every day")
    assert labels(board(user)) == [*before[:3], "🔕 Stop the daily puzzle", *before[4:]]
    await stage.stop()
    stage.time.advance(2 * DAY + 13 * 3600)
    await stage.start()
    assert photos(user.chat) == 1
    await stage.wait(DAY + 12 * 3600)
    assert photos(user.chat) == 3 and user.chat.last.date.hour == 7
    await stage.tap(user, "Stop")
    assert find(user.chat.last, "every day") and plays(user)
    await stage.wait(2 * DAY)
    assert photos(user.chat) == 3


async def test_a_group_sees_the_puzzle_solves_it_in_private_and_its_admin_subscribes(stage, user):
    admin = stage.telegram.user("Admin")
    group = stage.telegram.group("Club", [admin, user], admins=[admin], supergroup=False)
    posted = await stage.say(user, "/puzzle@nardy_bot", group)
    user.open_link((await stage.tap(user, "Solve", posted)).url)
    assert "Only an admin" in (await stage.tap(user, "every day", posted)).text
    assert plays(user) and not find(posted, "→")
    await stage.tap(admin, "every day", posted)
    assert labels(posted) == ["🧩 Solve", "🔕 Stop the daily puzzle"]
    supergroup = group.migrate()
    await stage.wait(2 * DAY)
    assert photos(supergroup) == 2


async def test_no_answer_is_given_during_a_timed_match(stage, user):
    puzzle = await stage.say(user, "/puzzle")
    await stage.begin("/sprint", user)
    assert "timed match" in (await stage.say(user, "/puzzle")).text
    while not (press := await stage.tap(user, "→", puzzle)).text:
        assert find(puzzle, "Undo")
    assert "timed match" in press.text


async def test_the_daily_puzzle_is_switched_in_the_settings(stage, user):
    settings = await stage.say(user, "/settings")
    for label, puzzles in (("Daily puzzle", 1), ("No daily puzzle", 1)):
        await stage.tap(user, label, settings)
        assert f"✓ {label}" in labels(settings)
        await stage.wait(DAY + 3600)
        assert photos(user.chat) == puzzles
