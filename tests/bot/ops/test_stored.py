"""Backups, and the dumps of every released format, which must go on opening.

After a change of format, add a dump and keep the old ones:
NARDY_NEW_DUMP=tests/bot/ops/formats/<number>.jsonl.gz pytest tests/bot/ops/test_stored.py
"""

import asyncio
import gzip
import json
import os
from pathlib import Path

import pytest

from bot import features
from bot.cli import main
from bot.club.bulletins import BulletinCopy
from bot.club.mailings import send_reminders
from bot.club.reminders import Reminder
from bot.club.tournaments import upcoming
from bot.nights import HomeZone
from bot.ops.backups import back_up, read_backup, restore
from bot.play.slips import DueNotice, DueResult
from bot.play.tables import LogEntry
from bot.records import Record
from bot.startup import StartupError
from bot.telegram.inbox import Arrival, receive
from bot.telegram.letters import Removal
from bot.telegram.parcels import Slip
from tests.stage import board, find

DUMPS = sorted(Path(__file__).with_name("formats").glob("*.jsonl.gz"))
RECORDS = {cls.kind: cls for cls in Record.__subclasses__() if cls.__module__.startswith("bot.")}
PARCELS = {cls.kind: cls for cls in features.PARCELS}
STORED = [*RECORDS.values(), *PARCELS.values(), LogEntry, Arrival]
FOR_GOOD = {
    "of a player": "player seating circle plan sparring progress solver",
    "of a career": "career history rivals versus chart top",
    "of a match": "match alias",
    "while subscribed": "subscription daily",
    "while under way": "table log positions room weekly mailing parcel jobs",
    "one of each": "pool herald zone club hearing inbox timers tables outbox pace",
}  # fmt: skip


async def busy_club(stage):
    """Leaves records of nearly every kind, with matches in progress."""
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    await stage.stop()
    await stage.start(admins={ann.id})

    async def visit(user, command, *labels):
        await stage.say(user, command)
        for label in labels:
            await stage.tap(user, label)

    await stage.begin("/sprint 1", ann, bob)
    await stage.play_until("🏆", ann, bob)
    await stage.tap(ann, "Review")
    await visit(ann, "/event каждую субботу в 12 Cup", "Save", "Sign up", "Remind me")
    await visit(ann, "/export")
    await visit(ann, "/learn", "Long", "20→13")
    await visit(ann, "/puzzle")
    while find(board(ann), "→"):
        await stage.tap(ann, "→")
    await stage.tap(ann, "every day")
    await visit(ann, "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
    await visit(bob, "/play", "Find")
    await visit(bob, "/computer", "Long", "Ready")
    group = stage.telegram.group("Club", [ann, bob], supergroup=False)
    await stage.tap(bob, "Accept", await stage.say(ann, "/short@nardy_bot", group))
    group.migrate()
    await visit(ann, "/schedule", "Cup", "Manage", "Write")
    await visit(ann, "Hello")
    ann.send_document("a.csv", b"Title;Date\nOpen;1.12.2027")
    players = await stage.begin("/sprint", ann, bob)
    await stage.play_on(*players)
    await visit(ann, "/event")
    return players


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
    await back_up(stage.redis, again := tmp_path / "again.gz")

    def contents(path):
        return {i.key: (sorted(i.words), i.millis > 0) for i in read_backup(path) if i.words}

    assert contents(again) == contents(file)
    kept = {item.key.split(":")[0] for item in read_backup(file) if item.millis < 0}
    assert kept <= set(" ".join(FOR_GOOD.values()).split())
    stage.time.advance(3600)
    await stage.start()
    for player in players:
        await stage.say(player, "/board")
    await stage.play_until("🏆", *players)
    assert "ran out of time" not in board(players[0]).text


async def test_a_dump_can_be_made_with_every_kind_of_record_and_parcel(
    stage, tmp_path, monkeypatch
):
    posted, post = {}, Slip.post

    def remember(slip, tx):
        posted[slip.kind] = slip
        post(slip, tx)

    async def leave_unfinished(tx):
        [cup] = await upcoming(tx, most=1)
        place, table = posted["board"].place, posted["board"].table
        rare = [
            Reminder(place=place, tournament=cup.id),
            DueNotice(place=place, table=table, timed=True),
            DueResult(place=place, table=table, timed=False),
            BulletinCopy(place=place, bulletin="expired"),
            Removal(place=place, message_id=1),
        ]
        for slip in [*posted.values(), *rare]:
            slip.post(tx)
        tx.save(HomeZone(name="Asia/Omsk"))
        send_reminders(tx, cup, None)
        await receive(tx, [{"update_id": 1, "message": {"text": "/start"}}], tx.now)

    monkeypatch.setattr(Slip, "post", remember)
    await busy_club(stage)
    await stage.stop()
    await stage.app.store.transact(leave_unfinished)
    file = Path(__file__).parents[3] / os.environ.get("NARDY_NEW_DUMP", tmp_path / "dump.gz")
    await back_up(stage.redis, file)
    assert {cls for cls, _ in stored_values(file)} == set(STORED)


async def test_a_damaged_or_newer_backup_changes_nothing(stage, tmp_path):
    await stage.say(stage.telegram.user("Ann"), "/start")
    await stage.stop()
    whole, keys = DUMPS[0].read_bytes(), await stage.redis.dbsize()
    newer = gzip.compress(b'{"format": 99, "nardy_backup": true}\n')
    for content, cause in (
        (whole[:-9], "cut short"),
        (b"junk", "damaged"),
        (newer, "newer release"),
    ):
        (tmp_path / "b.gz").write_bytes(content)
        with pytest.raises(StartupError, match=cause):
            await restore(stage.redis, tmp_path / "b.gz", replace=True)
    assert await stage.redis.dbsize() == keys


def stored_values(dump):
    for item in read_backup(dump):
        kind, _, rest = item.key.partition(":")
        cls = (
            PARCELS[rest.split(":")[0]]
            if kind == "parcel"
            else (RECORDS | {"log": LogEntry}).get(kind)
        )
        if item.kind == "stream":
            yield from ((Arrival, word.encode("latin-1")) for word in item.words[1::2])
        elif cls:
            yield from ((cls, word.encode("latin-1")) for word in item.words)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.name)
async def test_a_released_dump_opens_whole_and_its_matches_go_on(stage, dump):
    for cls, raw in stored_values(dump):
        opened, stored = json.loads(cls.model_validate_json(raw).model_dump_json()), json.loads(raw)
        assert opened["format"] != stored["format"] or stored.keys() <= opened.keys(), cls
    await stage.stop()
    await restore(stage.redis, dump, replace=True)
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    stage.time.advance(3600)
    await stage.start()
    assert (await stage.say(ann, "/export")).document and "Sprint: 1" in (
        await stage.say(bob, "/me")
    ).text
    for player in (ann, bob):
        await stage.say(player, "/board")
    await stage.play_on(ann, bob)


def test_every_present_format_has_a_dump():
    dumped = {
        (cls, json.loads(raw)["format"]) for dump in DUMPS for cls, raw in stored_values(dump)
    }
    assert {(cls, cls.model_fields["format"].default) for cls in STORED} <= dumped


async def test_what_a_newer_release_stored_is_refused_and_left_untouched(stage):
    stage.errors_expected = True
    mover, _ = await stage.begin()
    key = f"table:{(await stage.table(mover)).id}"
    newer = (await stage.redis.get(key)).replace(b'"format":1', b'"format":2', 1)
    await stage.redis.set(key, newer)
    assert "went wrong" in (await stage.tap(mover, "→")).text
    await stage.redis.set(parcel := f"parcel:hologram:{mover.id}:1", "{}")
    await stage.redis.zadd(f"outbox:live:{mover.id}", {parcel: 1})
    await stage.redis.zadd("outbox:live", {mover.id: 0})
    await stage.wait(120)
    assert await stage.redis.mget(key, parcel) == [newer, b"{}"]
