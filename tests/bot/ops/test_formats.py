"""The dumps of every released format, which must go on opening.

After a change of format, add a dump and keep the old ones:
NARDY_NEW_DUMP=tests/bot/ops/formats/<number>.jsonl.gz pytest tests/bot/ops/test_formats.py -k made
"""

import json
import os
from datetime import timedelta
from pathlib import Path

import pytest

from bot import wiring
from bot.chat.club.notify.announcements import AnnouncementItem
from bot.chat.club.notify.delivery_reports import DeliveryReport
from bot.chat.club.notify.digests import DigestItem
from bot.chat.club.notify.list_posts import ListEdit, ListPosts
from bot.chat.club.notify.reminders import Reminder
from bot.chat.club.organiser.replying import HeldReply
from bot.chat.home.profile_jobs import ProfileCall
from bot.chat.late_messages import PassingMessage
from bot.chat.play.group_results import GroupResultItem
from bot.chat.play.lobby.seek_alerts import SeekAlertItem
from bot.chat.play.notice_delivery import NoticeItem
from bot.club.club_record import LastBackup
from bot.club.events import upcoming
from bot.club.mailings import send_reminders
from bot.coach.reviews import ReviewQueue
from bot.matches.action_log import LogEntry
from bot.ops.backups import back_up, read_backup, restore
from bot.storage.records import Record
from bot.telegram.inbox import StoredUpdate, receive
from bot.telegram.messages import Album, KeyboardEdit, Removal
from bot.telegram.outbox_items import OutboxItem
from bot.telegram.screens import Screen, blank, keyboard
from bot.users.quiet_hours import HomeZone
from tests.bot.ops.club import busy_club, busy_site

DUMPS = sorted(Path(__file__).with_name("formats").glob("*.jsonl.gz"))
RECORDS = {cls.kind: cls for cls in Record.__subclasses__() if cls.__module__.startswith("bot.")}
ITEMS = {cls.kind: cls for cls in wiring.OUTBOX_ITEMS}
STORED = [*RECORDS.values(), *ITEMS.values(), LogEntry, StoredUpdate]


async def test_a_dump_can_be_made_with_every_kind_of_record_and_item(stage, tmp_path, monkeypatch):
    posted, post = {}, OutboxItem.post

    def remember(entry, tx):
        posted[entry.kind] = entry
        post(entry, tx)

    async def leave_unfinished(tx):
        [cup] = await upcoming(tx, most=1)
        place, table = posted["board"].place, posted["board"].table
        rare = [
            Reminder(place=place, event=cup.id),
            NoticeItem(place=place, table=table, timed=True),
            GroupResultItem(place=place, table=table, timed=False),
            AnnouncementItem(place=place, announcement="expired"),
            ProfileCall(place=place),
            SeekAlertItem(place=place, token="expired"),
            DigestItem(place=place, due=tx.now),
            KeyboardEdit(place=place, message_id=1, keyboard=keyboard([blank()])),
            Removal(place=place, message_id=1),
            Album(place=place, file_ids=["a", "b"], caption=""),
            ListEdit(place=place, message_id=1),
            PassingMessage(place=place, screen=Screen("Good luck!"), posted_at=tx.now),
        ]
        for entry in [*posted.values(), *rare]:
            entry.post(tx)
        tx.save(ReviewQueue(id=place.chat_id, matches=[table]), timedelta(days=1))
        tx.save(LastBackup(id="club", made_at=tx.now))
        fields = {"event": cup.id, "title": "Cup", "people": [], "tried": 0, "sent_at": tx.now}
        tx.save(DeliveryReport(id="letter", organiser=place.chat_id, **fields))
        tx.save(HeldReply(id=place.chat_id, messages=[("Yes", "")]), timedelta(days=1))
        tx.save(ListPosts(id="club"))
        tx.save(HomeZone(name="Asia/Omsk"))
        send_reminders(tx, cup, None)
        await receive(tx, [{"update_id": 1, "message": {"text": "/start"}}], tx.now)

    monkeypatch.setattr(OutboxItem, "post", remember)
    await busy_club(stage)
    await busy_site(stage)
    await stage.stop()
    await stage.app.store.transact(leave_unfinished)
    file = Path(__file__).parents[3] / os.environ.get("NARDY_NEW_DUMP", tmp_path / "dump.gz")
    await back_up(stage.redis, file, stage.time.now())
    assert {cls for cls, _ in stored_values(file)} == set(STORED)


def stored_values(dump):
    for item in read_backup(dump).items:
        kind, _, rest = item.key.partition(":")
        cls = (
            ITEMS[rest.split(":")[0]]
            if kind == "parcel"
            else (RECORDS | {"log": LogEntry}).get(kind)
        )
        if item.kind == "stream":
            yield from ((StoredUpdate, word.encode("latin-1")) for word in item.words[1::2])
        elif cls:
            yield from ((cls, word.encode("latin-1")) for word in item.words)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.name)
async def test_a_released_dump_opens_whole_and_its_matches_go_on(stage, dump):
    for cls, raw in stored_values(dump):
        opened, stored = json.loads(cls.model_validate_json(raw).model_dump_json()), json.loads(raw)
        assert opened["format"] != stored["format"] or stored.keys() <= opened.keys(), cls
    await stage.stop()
    await restore(stage.redis, dump, read_backup(dump).made_at, replace=True)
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
    await stage.redis.set(item := f"parcel:hologram:{mover.id}:1", "{}")
    await stage.redis.zadd(f"outbox:live:{mover.id}", {item: 1})
    await stage.redis.zadd("outbox:live", {mover.id: 0})
    await stage.wait(120)
    assert await stage.redis.mget(key, item) == [newer, b"{}"]
