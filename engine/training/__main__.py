"""`python -m engine.training sprint|long`: rebuilds one game's weights."""

import argparse
from pathlib import Path

from engine.network import WEIGHTS
from engine.training.long import train_long

parser = argparse.ArgumentParser(prog="python -m engine.training", description=__doc__)
parser.add_argument("game", choices=["sprint", "long"])
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--games", type=int, default=230_400, help="of self-play, for long nardy")
parser.add_argument("--samples", type=int, default=50_000_000, help="to fit to, for sprint")
parser.add_argument("--cache", type=Path, default=Path("data/sprint-exact.npy"))
parser.add_argument("--hold-out", type=Path, help="JSON lines of sprint turns not to fit to")
parser.add_argument("--output", type=Path, help="default: the weights that the bot loads")
arguments = parser.parse_args()
output = arguments.output or WEIGHTS / f"{arguments.game}.npz"

if arguments.game == "long":
    train_long(output, arguments.games, arguments.seed)
else:
    from engine.training.sprint import exact_chances, read_cases, train_sprint

    held_out = read_cases(arguments.hold_out) if arguments.hold_out else []
    train_sprint(
        output, exact_chances(arguments.cache), held_out, arguments.samples, arguments.seed
    )
