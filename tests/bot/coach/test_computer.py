import asyncio
import re
import signal
from dataclasses import replace
from datetime import date
from functools import partial

import pytest

from bot import engines
from bot.child_process import ChildFailed, Pool
from bot.engines import try_engine
from bot.learn.puzzles import game_of
from bot.storage.jobs import Job
from rules import Roll, Situation, Variant, parse_position
from rules.ids import format_xgid
from rules.verification import verify
from tests.command import PATIENCE
from tests.stage import board, find, labels, plays, texts

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@pytest.fixture
def user(stage):
    return stage.telegram.user("Host")


async def start(stage, user, *taps):
    screen = await stage.say(user, "/start")
    for label in ("Computer", *taps):
        await stage.tap(user, label, screen)
    await stage.tap(user, "Ready")


async def until_plays(stage, user):
    while not plays(user):
        await stage.play_on(user)


@pytest.mark.parametrize(
    "taps", [("Master", "to 3", "Sprint"), ("Beginner", "Short"), ("Expert", "Long")], ids=str
)
async def test_a_whole_match_is_played_unrated_and_kept(stage, user, taps):
    await start(stage, user, *taps)
    await stage.play_until("🏆", user)
    assert f"Bot · {taps[0]}" in board(user).text and "Rating" not in board(user).text
    assert "first match against a person" in (await stage.say(user, "/me")).text
    assert "Bot · " in labels(await stage.say(user, "/history"))[0]
    await stage.tap(user, "Rematch")
    assert find(board(user), "Ready")


async def test_a_hint_names_a_button_and_takes_no_time(stage, user):
    await start(stage, user, "Clock in a sprint", "Sprint")
    await until_plays(stage, user)
    await stage.wait(4)
    await stage.tap(user, "Hint")
    assert await stage.time_left(user) == pytest.approx(36, abs=0.2)
    best = board(user).text.partition("Best: ")[2].partition(" · ")[0]
    assert best in labels(board(user))
    assert len(re.findall(r"(?m)wins \d+%$", board(user).text)) > 1  # one point: no marses


async def test_a_move_is_taken_back_once_for_a_doubled_press_and_the_match_still_verifies(
    stage, user
):
    await start(stage, user, "Sprint")
    await stage.play_on(user)
    await until_plays(stage, user)
    before, keys = (await stage.table(user)).match.game, plays(user)
    await stage.tap(user, keys[0].text)
    for key in [find(board(user), "Replay my move")] * 2:
        user.press(board(user), key)
    await stage.settle()
    assert (await stage.table(user)).match.game == before
    await stage.tap(user, keys[-1].text)
    await stage.play_until("🏆", user)
    assert verify((await stage.say(user, "/export")).document.data.decode()).games == 1


async def test_it_answers_a_double_and_a_resignation(stage, user):
    await start(stage, user, "to 7", "Short")
    while not find(board(user), "Double"):
        await stage.play_on(user)
    await stage.arrange(user, "18x15", "1")
    await stage.resign(user, "1 point")
    assert "refuses" in board(user).text
    await stage.arrange(user, "1", "6x5")
    await stage.tap(user, "Double")
    assert "passes the double" in board(user).text and find(board(user), "Next game")


async def test_a_broken_engine_costs_no_time_and_the_match_goes_on_when_it_is_mended(
    stage, user, monkeypatch
):
    stage.errors_expected = True
    await start(stage, user, "Clock in a sprint", "Sprint")
    await until_plays(stage, user)
    with monkeypatch.context() as broken:
        broken.setattr("sys.executable", "/bin/false")
        await stage.app.jobs.pool.close()
        await stage.tap(user, "Hint")
        assert "did not work out" in board(user).text
        while "👉" in board(user).text:
            await stage.play_on(user)
        await stage.wait(300)
        assert "out of order" in board(user).text
        assert "How to play" in (await stage.say(user, "/help")).text
    await stage.wait(212)
    assert "👉" in board(user).text and await stage.time_left(user) > 35


async def test_the_pool_outlives_a_killed_process_and_reports_an_error():
    pool = Pool()
    judge = partial(pool.call, "engine.judges:judge_of", Variant.SPRINT, seconds=PATIENCE)
    try:
        with pytest.raises(ChildFailed, match="ModuleNotFoundError"):
            await pool.call("engine.missing:function", seconds=PATIENCE)
        # It is killed with the call in hand. One that had died sooner would just be replaced.
        (child := pool.idle[0]).send_signal(signal.SIGSTOP)
        asking = asyncio.create_task(judge())
        await asyncio.sleep(0)
        assert not pool.idle
        child.kill()
        with pytest.raises(ChildFailed, match="died"):
            await asking
        assert (await judge()).variant is Variant.SPRINT
    finally:
        await pool.close()


async def test_a_move_goes_before_a_review_that_was_asked_for_first(stage, user, monkeypatch):
    monkeypatch.setattr("bot.coach.review_jobs._SLICE_ENTRIES", 1)
    await stage.stop()
    await stage.start(engines=1)
    players = await stage.begin("/sprint", stage.telegram.user("Other"))
    await stage.play_until("🏆", *players)
    await start(stage, user, "Sprint")
    await until_plays(stage, user)
    asked, call = [], stage.app.jobs.pool.call
    monkeypatch.setattr(
        stage.app.jobs.pool, "call", lambda *a, **k: asked.append(a[0]) or call(*a, **k)
    )
    players[0].press(board(players[0]), find(board(players[0]), "Review"))
    user.press(board(user), plays(user)[-1])
    await stage.settle()
    assert asked.index("engine.player:choose") < len(asked) / 2


async def test_a_pasted_position_gets_a_picture_and_a_bad_one_its_cause(stage, user):
    answer = await stage.say(user, f"what now? {OPENING}")
    assert answer.photo and "Short nardy · 3-1\n💡 Best: 8→5 6→5" in answer.text
    assert "no double" in (await stage.say(user, OPENING.replace(":31:", ":00:"))).text
    assert (
        "Sprint"
        in (await stage.say(user, "XGID=-aaa------------------AAA-:0:0:1:32:0:0:0:3:6")).text
    )
    for text, cause in [
        (OPENING[:30], "cut short"),
        (OPENING.replace("-b-", "-o-"), "checkers cannot"),
        (OPENING.replace(":31:", ":77:"), "cannot occur"),
        (f"{OPENING} sprint", "checkers cannot"),
    ]:
        assert cause in (await stage.say(user, text)).text


async def test_an_id_is_read_however_it_is_pasted(stage, user):
    gnu = "Position ID: 4HPwATDgc/ABMA Match ID: cIgFAAAAAAAA"
    for text in (
        f"«{OPENING}»",
        f'"{OPENING}"?',
        f"{OPENING}?",
        gnu,
        gnu.replace(" Match ID", "\n   Match ID   "),
        "4HPwATDgc/ABMA:cIgFAAAAAAAA",
        "4HPwATDgc/ABMA cIgFAAAAAAAA",
        "4HPwATDgc/ABMA 3-1",
    ):
        assert "Best: 8→5 6→5" in (await stage.say(user, text)).text, text
    assert "add the dice" in (await stage.say(user, "4HPwATDgc/ABMA")).text
    assert "cut short" in (await stage.say(user, gnu[:-3])).text
    assert "cut short" not in (await stage.say(user, "Congratulating")).text


async def test_a_long_nardy_id_from_a_replay_is_analysed_as_long_nardy(stage, user):
    players = await stage.begin("/long 1", user)
    for _ in range(90):
        await stage.play_on(*players)
    await stage.resign(user)
    await stage.tap(user, "More")
    await stage.tap(user, "Replay")
    replay = user.chat.last
    for leap in ("▶️", "⏭"):
        await stage.tap(user, leap, replay)
        copied = replay.text.splitlines()[-1]
        for text in (copied, copied.split()[0]):
            assert (await stage.say(user, text)).text.startswith("Long nardy")


async def test_no_engine_helps_in_a_match_against_a_person(stage, user):
    await start(stage, user, "Long")
    against_computer = board(user)
    mover, other = await stage.begin("/short", user)
    while (await stage.table(mover)).match.dice.rolled < 4:
        await stage.play_on(mover, other)
    earlier = format_xgid((await stage.table(mover)).match.situation)
    for _ in range(16):
        await stage.play_on(mover, other)
    for xgid in (earlier, format_xgid((await stage.table(mover)).match.situation)):
        for player in (mover, other):
            assert "still playing" in (await stage.say(player, xgid)).text
    elsewhere = "XGID=-AB--------------------ba-:0:0:1:31:0:0:0:0:10"
    assert (await stage.say(user, elsewhere)).photo

    await stage.resign(next(player for player in (mover, other) if player is not user))
    await stage.begin("/sprint", user)
    assert "timed match" in (await stage.say(user, elsewhere)).text
    assert "timed match" in (await stage.tap(user, "Hint", against_computer)).text
    assert "timed match" in (await stage.tap(user, "Review")).text
    assert "Error rate" not in texts(user)


async def test_one_persons_many_reviews_take_turns_with_anothers_single_one(stage, monkeypatch):
    monkeypatch.setattr("bot.coach.review_jobs._SLICE_ENTRIES", 1)
    greedy, modest = stage.telegram.user("Greedy"), stage.telegram.user("Modest")
    finished = []
    for player in (greedy, greedy, greedy, modest):
        players = await stage.begin("/sprint 1", player)
        for _ in range(4):
            await stage.play_on(*players)
        await stage.resign(player)
        finished.append((player, board(player)))
    with monkeypatch.context() as paused:
        paused.setattr(stage.app.jobs, "rooms", lambda: dict.fromkeys(Job, 0))
        for player, message in finished:
            await stage.tap(player, "Review", message)
    served, run_job = [], stage.app.jobs.run_job

    async def taking_time(queue, subject):
        # The queue is ordered by time, so slices that took none would tie.
        stage.time.advance(0.01)
        served.append(subject)
        await run_job(queue, subject)

    monkeypatch.setattr(stage.app.jobs, "run_job", taking_time)
    stage.app.store.signals[stage.app.jobs.signal].set()
    while await stage.redis.zcard(Job.REVIEW):
        await stage.wait(0.01)
    await stage.settle()
    own = [n for n, job in enumerate(served) if job.endswith(str(modest.id))]
    assert len(own) > 1 and own[-1] < 2 * len(own) < len(served)
    assert texts(greedy).count("Luck is") == 3


async def test_without_the_short_nardy_engine_players_are_told_and_the_rest_works(
    stage, user, monkeypatch
):
    monkeypatch.setattr("bot.engines._short_problem", lambda: "no AVX2")
    await stage.say(user, "/computer")
    assert "cannot play or analyse short" in (await stage.tap(user, "Short")).text
    assert "cannot play or analyse short" in (await stage.say(user, OPENING)).text
    assert Variant.SHORT not in {game_of(date(2027, 3, day)) for day in range(1, 8)}
    await start(stage, user, "Long")
    await until_plays(stage, user)


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        ("import os, signal; os.kill(os.getpid(), signal.SIGILL)", "lacks AVX2"),
        ("raise ModuleNotFoundError(\"No module named 'bgsage'\")", "C++ compiler"),
    ],
)
def test_an_engine_that_cannot_load_is_explained(tmp_path, monkeypatch, module, cause):
    (tmp_path / "bgsage.py").write_text(module)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert cause in try_engine(Variant.SHORT) and not try_engine(Variant.SPRINT)


@pytest.mark.parametrize(
    "module",
    [
        "import os, signal; os.kill(os.getpid(), signal.SIGILL)",
        "raise RuntimeError('NumPy was built with baseline optimizations: (X86_V2)')",
    ],
)
def test_a_processor_that_numpy_fails_on_is_named_for_every_game(tmp_path, monkeypatch, module):
    (tmp_path / "numpy.py").write_text(module)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert all("lacks x86-64-v2" in try_engine(game) for game in Variant)


async def test_without_numpy_the_bot_says_what_it_cannot_do_and_people_play(
    stage, user, monkeypatch, caplog
):
    await stage.stop()
    monkeypatch.setattr(engines, "_try_numpy", lambda: "it lacks x86-64-v2")
    engines.numpy_problem.cache_clear()
    try:
        await stage.start()
        assert "will not play, analyse or set puzzles: it lacks x86-64-v2" in caplog.text
        await stage.say(user, "/computer")
        assert "cannot play, analyse or set" in (await stage.tap(user, "Long")).text
        for text in ("/puzzle", OPENING):
            assert "cannot play, analyse or set" in (await stage.say(user, text)).text
        await stage.play_on(*await stage.begin("/long 1", user))
    finally:
        engines.numpy_problem.cache_clear()


@pytest.mark.parametrize(
    ("mine", "theirs", "refused"),
    [
        ("24 20 13x3 9 8x3 6x3 5x2 1", "22x2 13x3 8x2 7x2 6x4 4x2", True),
        ("23 22 13x3 10 8x3 6x3 5x2 4", "22x2 13x3 8x2 7x2 6x4 4x2", True),
        ("24 20 13x3 9 8x3 6x3 5x2", "21x2 13x3 8x2 7x2 6x4 4x2", True),
        ("22x2 13x3 8x2 7x2 6x4 4x2", "24 20 13x3 9 8x3 6x3 5x2 1", True),
        ("23 22 13x3 10 8x3 6x3 5x2 4", "22x2 13x3 8x2 7x2 6x3 5 4x2", False),
    ],
    ids=["one pip", "four checkers", "one off", "other side", "five checkers"],
)
async def test_a_position_near_that_of_a_live_match_is_refused(stage, mine, theirs, refused):
    mover, other = await stage.begin("/short")
    await stage.arrange(mover, "24 20 13x3 9 8x3 6x3 5x2 2", "22x2 13x3 8x2 7x2 6x4 4x2", 2, 1)
    asked = Situation(Variant.SHORT, parse_position(Variant.SHORT, mine, theirs), roll=Roll(2, 1))
    for player in (mover, other):
        answer = await stage.say(player, f"{format_xgid(asked)} short")
        assert ("still playing" in answer.text, bool(answer.photo)) == (refused, not refused)


async def test_a_race_is_refused_under_the_name_of_another_game_too(stage):
    mover, _ = await stage.begin("/long")
    await stage.arrange(mover, "9 8 6x3 5x3 4x3 3x2 1x2", "7 6x4 5x3 4x3 3x2 2x2", 2, 1)
    race = parse_position(Variant.SHORT, "9 7 6x3 5x3 4x3 3x2 1x2", "7 6x4 5x3 4x3 3x2 2x2")
    asked = format_xgid(Situation(Variant.SHORT, race, roll=Roll(2, 1)))
    assert "still playing" in (await stage.say(mover, f"{asked} short")).text


async def test_the_first_moves_of_a_game_are_analysed_although_a_match_is_at_them(stage):
    mover, other = await stage.begin("/short")
    await stage.play_on(mover)
    replying = replace((await stage.table(other)).match.situation, roll=Roll(2, 1))
    for xgid in (OPENING, format_xgid(replying)):
        assert (await stage.say(other, xgid)).photo
