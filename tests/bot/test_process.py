"""The installed command as a process, on the real clock and with its own Redis."""

import asyncio
import json
import random
import re
import subprocess

import pytest

from emulator import Emulator
from tests.command import NARDY, PATIENCE, complaint, launcher, output
from tests.stage import GO_ON, board, find, link_in


@pytest.fixture
async def telegram():
    async with Emulator(private_rate=None, group_rate=None) as emulator:
        yield emulator


@pytest.fixture
async def run(telegram, tmp_path):
    """Starts `nardy run` in an empty folder, on the emulator."""
    emulated = {"BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url}
    async with launcher(tmp_path) as start:
        yield lambda **variables: start(NARDY, "run", **emulated | variables)


def redis_pids(folder):
    log = (folder / "data/redis/redis.log").read_text()
    return {int(pid) for pid in re.findall(r"^(\d+):M ", log, re.MULTILINE)}


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def choices(players, words=GO_ON):
    return [
        (player, button)
        for player in players
        if any(message.photo for message in player.chat.messages)
        for button in board(player).buttons
        if any(word in button.text for word in words)
    ]


async def play_until(telegram, players, done):
    """A press on a board that is already out of date is refused, which does no harm."""
    chance = random.Random(1)
    while True:
        await telegram.until(lambda: done() or choices(players), PATIENCE)
        if done():
            return
        player, button = chance.choice(choices(players))
        message = board(player)
        shown = message.content
        player.press(message, button)
        await telegram.until(lambda p=player, shown=shown: board(p).content != shown, PATIENCE)


async def test_a_match_survives_kill_9_and_a_second_poller(telegram, run, tmp_path):
    first = await run()
    players = host, guest = telegram.user("Host"), telegram.user("Guest")
    host.send("/sprint 1")
    await telegram.until(lambda: host.chat.last.from_bot, PATIENCE)
    guest.open_link(link_in(host.chat.last))
    await play_until(telegram, players, lambda: choices(players, ["→"]))

    mover, button = choices(players, ["→"])[0]
    [old_redis] = redis_pids(tmp_path)
    first.kill()
    log = await output(first)
    async with asyncio.timeout(PATIENCE):
        while await asyncio.to_thread(alive, old_redis):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    shown = board(mover).content
    mover.press(board(mover), button)
    second = await run()
    await telegram.until(lambda: board(mover).content != shown, PATIENCE)
    await play_until(telegram, players, lambda: all("🏆" in board(p).text for p in players))
    assert "time" not in board(host).text.lower()
    assert find(board(host), "Rematch")
    host.press(board(host), find(board(host), "More"))
    await telegram.until(lambda: find(board(host), "dice"), PATIENCE)
    host.press(board(host), find(board(host), "dice"))
    await telegram.until(lambda: "Dice seed" in host.chat.last.text, PATIENCE)
    seed = re.search(r"Dice seed: (\w+)", host.chat.last.text)[1]

    rival = await run(NARDY_DATA_DIR="rival", NARDY_ADMINS="1")
    assert "Another instance is already polling" in await complaint(rival)
    host.send("/help")
    await telegram.until(lambda: host.chat.last.from_bot, PATIENCE)

    second.terminate()
    log += await output(second)
    assert second.returncode == 0
    assert not any(map(alive, redis_pids(tmp_path)))
    assert "is running" in log
    for unwanted in (telegram.token.partition(":")[2], seed, "Traceback", "ERROR"):
        assert unwanted not in log


async def test_a_missing_token_gets_one_line(run):
    assert "BOT_TOKEN is not set" in await complaint(await run(BOT_TOKEN=""))


async def test_a_refused_token_gets_one_line_that_does_not_quote_it(run, tmp_path):
    line = await complaint(await run(BOT_TOKEN="123456:revoked"))
    assert "refused BOT_TOKEN" in line
    assert "revoked" not in line
    assert not any(map(alive, redis_pids(tmp_path)))


async def test_an_unreachable_redis_gets_one_line_without_its_password(run, tmp_path):
    line = await complaint(await run(REDIS_URL=f"unix://:hunter2@{tmp_path}/absent"))
    assert "check REDIS_URL" in line
    assert "hunter2" not in line


def test_moves_answers_json_lines_from_any_folder(tmp_path):
    question = {"game": "sprint", "mine": "2", "theirs": "1", "dice": [6, 5]}
    done = subprocess.run(
        [NARDY, "moves", "--json"],
        input=f"{json.dumps(question)}\nnonsense\n",
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    answer, refusal = map(json.loads, done.stdout.splitlines())
    assert [play["theirs"] for play in answer["plays"]] == ["1"]
    assert "error" in refusal
    assert (done.returncode, done.stderr) == (1, "")
