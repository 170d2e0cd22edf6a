"""`nardy run` on a system clock that is out by the seconds that a file holds."""

import mmap
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.cli import main
from bot.timekeeping import Time

if __name__ == "__main__":
    with Path(sys.argv[1]).open("rb") as file:
        error = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("d")
    Time.now = lambda _: datetime.now(UTC) + timedelta(seconds=error[0])
    sys.exit(main(["run"]))
