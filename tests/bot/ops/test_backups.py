import asyncio
import gzip
import json
import re
import subprocess
from datetime import timedelta

import pytest

from bot.cli import main
from bot.errors import StartupError
from bot.ops.backups import back_up, read_backup, restore
from bot.ops.snapshot import LogRewritten, snapshot
from tests.bot.ops.club import busy_club
from tests.command import NARDY
from tests.stage import board, find, plays

FOR_GOOD = {
    "of a player": "player seating circle plan sparring progress solver",
    "of their stats": "career history rivals versus chart top errorrates blunders",
    "of a match": "match alias",
    "of the club's tournaments": "competition competitions roster seasons",
    "while subscribed": "subscription daily clubmuted alerts",
    "while under way": "table log positions room weekly mailing parcel jobs",
    "one of each": "pool herald zone club clubinfo organisers week hearing computer "
                   "links revoked inbox timers tables outbox pace lobby here digest newsposts",
}  # fmt: skip


@pytest.fixture
async def saved(stage, tmp_path):
    """A backup of a stopped bot that has had one visitor."""
    await stage.say(stage.telegram.user("Ann"), "/start")
    await stage.stop()
    await back_up(stage.redis, file := tmp_path / "backup.gz", stage.time.now())
    return file


async def test_live_matches_go_on_after_a_backup_and_a_restore(
    stage, redis_url, tmp_path, monkeypatch
):
    players = await busy_club(stage)
    file = tmp_path / "backup.jsonl.gz"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REDIS_URL", redis_url)

    async def nardy(*arguments):
        return await asyncio.to_thread(main, [*arguments, str(file)])

    assert await nardy("backup") == 0 and file.stat().st_mode & 0o077 == 0
    assert await nardy("restore", "--replace") == 1, "the bot is running"
    await stage.stop()
    assert await nardy("restore") == 1, "Redis is not empty"
    await stage.redis.flushall()
    assert await nardy("restore") == 0
    await back_up(stage.redis, again := tmp_path / "again.gz", stage.time.now())

    def contents(path):
        """All but the new seeds, and the work that a restore leaves for the bot."""
        return {
            item.key: (
                sorted(re.sub(r'"later_seeds":\[.*?\]', "", w) for w in words),
                item.millis > 0,
            )
            for item in read_backup(path).items
            if (words := item.words) and item.key not in ("timers", "jobs:revoked", "jobs:purge")
        }

    def timers(path):
        [listed] = (item.words[::2] for item in read_backup(path).items if item.key == "timers")
        return {timer for timer in listed if not timer.startswith("reseeded:")}

    assert contents(again) == contents(file) and timers(again) == timers(file)
    kept = {item.key.split(":")[0] for item in read_backup(file).items if item.millis < 0}
    assert kept <= set(" ".join(FOR_GOOD.values()).split())
    stage.time.advance(3600)
    await stage.start()
    for player in players:
        await stage.say(player, "/board")
    await stage.play_until("🏆", *players)
    assert "ran out of time" not in board(players[0]).text


@pytest.mark.parametrize("in_group", [False, True])
async def test_a_timed_match_from_an_old_backup_waits_for_both_players(stage, tmp_path, in_group):
    players = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    for player in players:
        await stage.say(player, "/start")
    if in_group:
        group = stage.telegram.group("Club", players)
        await stage.tap(
            players[1], "Accept", await stage.say(players[0], "/sprint@nardy_bot", group)
        )
        for player in players:
            await stage.tap(player, "Ready", board(group))
    else:
        await stage.begin("/sprint", *players)
    await back_up(stage.redis, file := tmp_path / "backup.gz", stage.time.now())
    await stage.wait(3600)
    await stage.stop()
    await restore(stage.redis, file, stage.time.now(), replace=True)
    await stage.start()
    await stage.wait(3600)
    for player in players:
        assert "restored from a backup" in board(player).text and not plays(player)
    for player in players:
        await stage.tap(player, "Continue", board(player))
    mover, _ = stage.in_turn(*players)
    assert find(board(mover), "→") and await stage.time_left(mover) > 95


async def test_a_damaged_or_newer_backup_changes_nothing(stage, saved):
    whole, keys = saved.read_bytes(), await stage.redis.dbsize()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    for content, cause in (
        (whole[:-9], "cut short"),
        (gzip.compress(b"".join(lines[:3])), "cut short"),
        (b"".join([lines[0], *lines[2:]]), "damaged"),
        (lines[0], "cut short"),
        (b"junk", "damaged"),
        (b"", "damaged"),
        (gzip.compress(b'{"format": 99, "nardy_backup": true}\n'), "newer release"),
    ):
        saved.write_bytes(content)
        with pytest.raises(StartupError, match=cause):
            await restore(stage.redis, saved, stage.time.now(), replace=True)
    assert await stage.redis.dbsize() == keys


async def test_a_backup_is_restored_unpacked_and_from_standard_input(stage, saved, redis_url):
    for content in (saved.read_bytes(), gzip.decompress(saved.read_bytes())):
        await stage.redis.flushall()
        options = {"input": content, "cwd": saved.parent, "env": {"REDIS_URL": redis_url}}
        await asyncio.to_thread(subprocess.run, [NARDY, "restore", "-"], check=True, **options)
        assert await stage.redis.keys("player:*")


async def test_a_backup_replaces_only_a_backup_and_never_with_an_empty_one(stage, saved, tmp_path):
    (club := tmp_path / "club.toml").write_text("name = 'Club'")
    await back_up(stage.redis, saved, stage.time.now() + timedelta(days=1))
    before = {file: file.read_bytes() for file in (club, saved)}
    for target, cause in ((club, "not a backup"), (tmp_path, "folder"), (club / "x", "Cannot")):
        with pytest.raises(StartupError, match=cause):
            await back_up(stage.redis, target, stage.time.now())
    await stage.redis.flushall()
    with pytest.raises(StartupError, match="empty"):
        await back_up(stage.redis, saved, stage.time.now())
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


ALTERED = [
    {"kind": "zset", "words": ["member", "soon"]},
    {"kind": "zset", "words": ["member", "nan"]},
    {"kind": "hash", "words": ["field"]},
    {"kind": "list", "words": []},
    {"kind": "string", "words": ["one", "two"]},
    {"kind": "string", "words": ["Аня"]},
    {"kind": "string", "words": ['{"format":1,"id":']},
    {"millis": 10**19},
    {"key": "hearing:until", "kind": "list"},
]


@pytest.mark.parametrize("checksum", [True, False], ids=["today's", "the first release's"])
@pytest.mark.parametrize("change", ALTERED, ids=str)
async def test_a_backup_with_an_altered_value_leaves_the_present_data_whole(
    stage, saved, change, checksum
):
    lines = [json.loads(line) for line in gzip.decompress(saved.read_bytes()).splitlines()]
    next(line for line in lines if line.get("key", "").startswith("player:")).update(change)
    if not checksum:
        del lines[-1]["sha256"]
    saved.write_text("".join(json.dumps(line) + "\n" for line in lines))
    await stage.redis.set("newer", 1)
    before = set(await stage.redis.keys("[^fs]*"))
    with pytest.raises(StartupError, match="is damaged"):
        await restore(stage.redis, saved, stage.time.now(), replace=True)
    assert set(await stage.redis.keys("[^fs]*")) == before


async def test_any_alteration_is_noticed_but_windows_line_ends_are_none(saved):
    plain, items = gzip.decompress(saved.read_bytes()), read_backup(saved).items
    saved.write_bytes(plain.replace(b"\n", b"\r\n"))
    assert read_backup(saved).items == items
    saved.write_bytes(plain.replace(b"Ann", b"Bob"))
    with pytest.raises(StartupError, match="has been altered"):
        read_backup(saved)


async def test_a_log_is_saved_as_it_stood_with_its_table(stage):
    mover, _ = await stage.begin()
    key = f"log:{(await stage.table(mover)).id}"
    length, items = await stage.redis.llen(key), snapshot(stage.redis)
    await anext(items)
    await stage.tap(mover, "→")
    assert [len(item.words) async for item in items if item.key == key] == [length]
    await anext(items := snapshot(stage.redis))
    await stage.redis.rpop(key)
    with pytest.raises(LogRewritten):
        _ = [item async for item in items]
