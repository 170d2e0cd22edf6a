"""Live matches on pages, and then many watchers of one match, on one worker with its defaults."""

import argparse
import asyncio
from functools import partial
from pathlib import Path

from hall import Hall, open_hall, run, spread

GAMES = ("long", "short", "sprint")


async def fill(hall: Hall, matches: int, watchers: int, think: float) -> None:
    await asyncio.gather(*(hall.begin(GAMES[n % 3], watchers, think) for n in range(matches)))


async def measure(options: argparse.Namespace) -> None:
    notes = []
    if options.matches > 1:
        async with open_hall(options.workers, unpaced=options.unpaced) as hall:
            await fill(hall, options.matches, 0, options.think)
            for _ in range(options.computers):
                hall.start(hall.play_computer())
            figures = await hall.measure(options.seconds)
            print(f"{options.matches}  0  {figures.row()}", flush=True)
            if hall.answers:
                answers = spread(hall.answers)
                notes.append(f"{len(hall.answers)} moves of the computer, in ms: {answers}")
            else:
                notes.append(f"a move: {figures.per_move}")
    if options.watchers:
        async with open_hall(options.workers) as hall:
            await fill(hall, 1, options.watchers, 0)
            print(f"1  {options.watchers}  {(await hall.measure(options.seconds)).row()}")
    print(*notes, sep="\n")


async def compare(options: argparse.Namespace) -> None:
    """Both run at once, so that they meet the same machine."""
    release, opened = (
        (options.against.absolute(), "run"),
        partial(open_hall, unpaced=options.unpaced),
    )
    async with opened() as ours, opened(1, release) as theirs:
        halls = ours, theirs
        theirs.random.seed(2)  # or both would move at the same moments
        await asyncio.gather(*(fill(each, options.matches, 0, options.think) for each in halls))
        own, other = await asyncio.gather(*(each.measure(options.seconds) for each in halls))
    for figures in (own, other):
        print(f"{options.matches}  0  {figures.row()}")
    print(f"a move here: {own.per_move}\na move there: {other.per_move}")
    print(f"the workers' ratio: {own.per_move.worker / other.per_move.worker:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--watchers", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="measured for each row")
    parser.add_argument("--think", type=float, default=0, help="a move takes up to so many seconds")
    parser.add_argument("--computers", type=int, default=0, help="more games, against the computer")
    parser.add_argument("--workers", type=int, default=1, help="their CPU is added up")
    parser.add_argument(
        "--unpaced", action="store_true", help="seat them without Telegram's limits"
    )
    parser.add_argument("--against", type=Path, help="another release's nardy, to run beside it")
    arguments = parser.parse_args()
    print("matches  watchers  moves seen  median ms  99% ms  worst ms  worker's CPU  peak MB")
    run(compare(arguments) if arguments.against else measure(arguments))
