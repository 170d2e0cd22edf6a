"""How long one person's request holds up the rest: a backup, a schedule file, `nardy check`."""

import asyncio
import subprocess
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from rig import NARDY, scratch_redis

from bot.ops.backups import back_up, read_backup
from bot.storage.store import connect

DUMP = Path(__file__).parents[1] / "tests/bot/upgrade/0fd3274-redis.jsonl.gz"
TABLES = 20_000
LOG_LENGTH = 200


async def backup_block(url: str, folder: Path, live: int) -> float:
    """The longest that one command of a backup runs in Redis, in seconds."""
    samples = {item.key.split(":")[0]: item.words for item in read_backup(DUMP).items}
    async with connect(url) as redis:
        await redis.config_set("appendonly", "no")
        await redis.flushall()
        for number in range(TABLES):
            filling = redis.pipeline(transaction=False)
            filling.set(table := f"table:{number}", samples["table"][0].encode("latin-1"))
            filling.rpush(log := f"log:{number}", *samples["log"][-1:] * LOG_LENGTH)
            if number >= live:
                filling.set(f"match:{number}", "x" * 1000).expire(table, 9999).expire(log, 9999)
            await filling.execute()
        await redis.slowlog_reset()
        await back_up(redis, folder / "backup.gz", datetime.now(UTC))
        return max((each["duration"] for each in await redis.slowlog_get(128)), default=0) / 1e6


def calendar(rule: str, count: int) -> str:
    event = "BEGIN:VEVENT\nUID:{0}\nSUMMARY:{0}\nDTSTART:20200101T120000Z\nRRULE:{1}\nEND:VEVENT\n"
    return f"BEGIN:VCALENDAR\n{''.join(event.format(n, rule) for n in range(count))}END:VCALENDAR"


def sheet(rows: int) -> str:
    days = (
        f"Cup;{n % 28 + 1}.{n % 12 + 1}.{2000 + n % 25};{n % 10 + 10}:00\n" for n in range(rows)
    )
    return "Title;Date;Time\n" + "".join(days)


FILES = {
    "an empty CSV": sheet(0),
    "10,000 past rows": sheet(10_000),
    "30,000 past rows": sheet(30_000),
    "3,000 expired daily series": calendar("FREQ=DAILY;UNTIL=20250101T000000Z", 3000),
    "8 series on 30 February": calendar("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", 8),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, scratch_redis() as url:
        for name, content in FILES.items():
            (file := Path(scratch, "schedule")).write_text(content)
            began = time.monotonic()
            done = subprocess.run([NARDY[0], "check", file], capture_output=True, text=True)
            print(f"nardy check, {name}: {time.monotonic() - began:.1f} s", done.stderr.strip())
        for live in (1000, TABLES):
            blocked = asyncio.run(backup_block(url, Path(scratch), live))
            print(f"backup, {TABLES} tables of which {live} live: Redis blocked {blocked:.2f} s")
