"""What a restore must not lose, and what it must not bring back."""

import asyncio
import gzip
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.errors import StartupError
from bot.ops.backups import back_up, read_backup, restore
from bot.ops.organiser_command import make_link
from rules.verification import Tampered, verify
from tests.bot.tournaments.conftest import club  # noqa: F401
from tests.stage import board, find, link_in, opens, texts

DAY = 24 * 3600


@pytest.fixture
def folder(stage):
    return stage.data_dir / "backups"


def contents(folder, pattern="nardy-*"):
    return {file.name: file.read_bytes() for file in folder.glob(pattern)}


async def saved(stage):
    await back_up(stage.redis, file := stage.data_dir / "by-hand.gz", stage.time.now())
    return file


async def go_back(stage, file, *, lost=False):
    """Restore that backup over the present data or, if that is `lost`, into an empty Redis."""
    await stage.stop()
    if lost:
        await stage.redis.flushall()
    folder = stage.data_dir / "backups"
    done = await restore(stage.redis, file, stage.time.now(), replace=not lost, folder=folder)
    await stage.start()
    return done


async def with_nightly_backups(stage, nights):
    await stage.stop()
    stage.settings["backups"] = 2
    await stage.start()
    await stage.say(stage.telegram.user("Ann"), "/start")
    await stage.wait(nights * DAY)


@pytest.mark.parametrize("accident", ["restored", "emptied", "restored into an empty one"])
async def test_no_backup_gives_way_to_one_of_restored_or_emptied_data(stage, folder, accident):
    await with_nightly_backups(stage, 2)
    good = contents(folder)
    if accident == "emptied":
        await stage.stop()
        await stage.redis.flushall()
        await stage.start()
    else:
        await go_back(stage, folder / min(good), lost=accident != "restored")
    await stage.redis.zadd("jobs:backup", {"nightly": 0})  # as after a missed night
    await stage.wait(4 * DAY)
    after = contents(folder)
    assert len(good) == 2 and good.items() <= after.items() and len(after) == 4


async def test_backups_from_before_lineages_go_on_rotating(stage, folder):
    await with_nightly_backups(stage, 2)
    await stage.stop()
    await stage.redis.delete("lineage")
    for name, packed in contents(folder).items():
        (folder / name).write_bytes(re.sub(rb',"lineage":"\w+"', b"", gzip.decompress(packed)))
    old = contents(folder)
    await stage.start()
    await stage.wait(2 * DAY)
    assert len(contents(folder)) == 2 and not old.keys() & contents(folder).keys()


async def test_a_backup_by_hand_is_not_replaced_by_one_of_other_data(stage):
    file = await saved(stage)
    await saved(stage)
    before = file.read_bytes()
    await go_back(stage, file)
    with pytest.raises(StartupError, match="backup of other data"):
        await saved(stage)
    assert file.read_bytes() == before


async def test_what_is_replaced_is_saved_named_and_expires_like_a_backup(
    stage, folder, redis_url, monkeypatch, capsys
):
    await with_nightly_backups(stage, 0)
    file, bob = await saved(stage), stage.telegram.user("Bob")
    await stage.say(bob, "/start")
    await stage.stop()
    monkeypatch.chdir(stage.data_dir)
    monkeypatch.setenv("REDIS_URL", redis_url)
    monkeypatch.setenv("NARDY_DATA_DIR", str(stage.data_dir))
    monkeypatch.setattr("bot.ops.commands.Time", lambda: stage.clock)
    for _ in range(2):
        assert await asyncio.to_thread(main, ["restore", "--replace", str(file)]) == 0
    first, second = map(Path, re.findall(r"saved as (.+\.gz)", capsys.readouterr().out))
    assert first != second and first.parent == folder and first.stat().st_mode & 0o077 == 0
    assert f"player:{bob.id}" in {item.key for item in read_backup(first).items}
    await stage.start()
    await stage.wait(2 * DAY)
    assert first.exists()
    await stage.wait(DAY)
    assert not contents(folder, "replaced-*")


async def test_nothing_is_replaced_if_it_cannot_be_saved(stage, folder):
    file = await saved(stage)
    await stage.say(bob := stage.telegram.user("Bob"), "/start")
    folder.write_text("not a folder")
    with pytest.raises(StartupError, match=r"cannot be saved.*Nothing is changed"):
        await go_back(stage, file)
    assert await stage.redis.exists(f"player:{bob.id}")


async def test_a_match_that_has_ended_since_goes_on_with_fresh_dice_that_can_be_checked(stage):
    players = await stage.begin("/long 1")
    for _ in range(4):
        await stage.play_on(*players)
    file, before = await saved(stage), (await stage.table(players[0])).match.dice
    await stage.resign(players[0])
    await go_back(stage, file)
    dice = (await stage.table(players[0])).match.dice
    [seed] = dice.later_seeds
    assert seed.first_roll == before.rolled and seed.text != before.seed
    for player in players:
        assert "new seed" in texts(player) and seed.commitment in texts(player)
        assert seed.text not in texts(player)
    for _ in range(24):
        await stage.play_on(*players)
    await stage.resign(players[0])
    await stage.tap(players[0], "More")
    assert {seed.commitment, seed.text} <= set(await stage.fair_dice(players[0]))
    exported = (await stage.say(players[0], "/export")).document.data.decode()
    assert verify(exported).later_seeds == (seed,)
    unchecked = re.sub(r"(?m)^; \[Line Checks.*\n", "", exported)
    with pytest.raises(Tampered, match="the seed gives"):
        verify(re.sub(r"(?m)^; \[Dice \w+ 2.*\n", "", unchecked))
    (stage.data_dir / "match.mat").write_text(exported)
    script = (Path(__file__).parents[3] / "docs/record.md").read_text().split("```")[1]
    command = [sys.executable, "-c", script.removeprefix("python"), stage.data_dir / "match.mat"]
    assert seed.commitment in await asyncio.to_thread(subprocess.check_output, command, text=True)


@pytest.mark.parametrize("lost", [False, True], ids=["replaced", "lost"])
async def test_someone_erased_stays_erased_until_they_come_back_themselves(stage, lost):
    zoe, bob = stage.telegram.user("Zoroastra"), stage.telegram.user("Bob")
    await stage.begin("/sprint", zoe, bob)
    file = await saved(stage)
    await stage.say(zoe, "/forget")
    await stage.tap(zoe, "Confirm")
    stage.time.advance(3600)
    assert (await go_back(stage, file, lost=lost)).erased == [zoe.id]
    await back_up(stage.redis, after := stage.data_dir / "after.gz", stage.time.now())
    assert b"Zoroastra" not in gzip.decompress(after.read_bytes())
    assert "🏆 Bob wins" in board(bob).text
    assert str(zoe.id) not in (stage.data_dir / "backups/revoked.json").read_text()
    await stage.say(zoe, "/start")
    await back_up(stage.redis, after, stage.time.now())
    for backup in (file, after):
        await go_back(stage, backup, lost=lost)
    assert await stage.redis.exists(f"player:{zoe.id}")


@pytest.mark.parametrize("lost", [False, True], ids=["replaced", "lost"])
async def test_a_spent_link_and_a_removed_organiser_do_not_return(stage, redis_url, lost):
    ann, bob, cat, eve = map(stage.telegram.user, ("Ann", "Bob", "Cat", "Eve"))
    links = [await make_link(stage.app.settings, redis_url, stage.clock) for _ in range(4)]
    for user in (ann, bob):
        await opens(stage, user, links.pop())
    file, (spent, unused) = await saved(stage), links
    await opens(stage, cat, spent)
    await stage.say(ann, "/organisers")
    for label in ("Bob", "Confirm"):
        await stage.tap(ann, label)
    await go_back(stage, file, lost=lost)
    assert "has been used" in (await opens(stage, eve, spent)).text
    await opens(stage, cat, unused)
    assert re.findall("Ann|Bob|Cat|Eve", (await stage.say(ann, "/organisers")).text) == [
        "Ann",
        "Cat",
    ]
    assert not find(await stage.say(bob, "/organisers"), "Add")


async def test_a_spent_link_to_someone_entered_by_name_does_not_return(stage, club):  # noqa: F811
    await club.create("Over")
    await club.add("Пётр Сидоров")
    await club.panel()
    link = link_in(await club.tap("Players", "Пётр", "Join"))
    file, (peter, eve) = await saved(stage), map(stage.telegram.user, ("Peter", "Eve"))
    await stage.tap(peter, "That is me", await opens(stage, peter, link))
    await go_back(stage, file)
    assert "Сидоров" not in (await opens(stage, eve, link)).text
