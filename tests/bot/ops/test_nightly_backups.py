from bot.ops.backups import read_backup

DAY = 24 * 3600


async def restart(stage, folder):
    owner = stage.telegram.user("Owner")
    await stage.stop()
    await stage.start(admins={owner.id}, data_dir=folder, backups=2)
    await stage.say(owner, "/start")
    return owner


async def test_a_backup_is_taken_each_night_and_the_last_few_are_kept(stage, tmp_path):
    owner = await restart(stage, tmp_path)
    await stage.wait(3 * DAY)
    older, newer = (read_backup(file) for file in sorted((tmp_path / "backups").iterdir()))
    assert (newer.made_at - older.made_at).total_seconds() == DAY
    assert (stage.time.now() - newer.made_at).total_seconds() < DAY
    assert f"player:{owner.id}" in {item.key for item in newer.items}
    assert "Last backup" in (await stage.say(owner, "/week")).text


async def test_organisers_hear_of_a_failed_backup_and_the_next_is_tried(stage, tmp_path):
    (tmp_path / "backups").write_text("not a folder")
    owner = await restart(stage, tmp_path)
    await stage.wait(DAY)
    assert "backup failed" in owner.chat.last.text
    (tmp_path / "backups").unlink()
    await stage.wait(DAY)
    assert "Last backup" in (await stage.say(owner, "/week")).text
