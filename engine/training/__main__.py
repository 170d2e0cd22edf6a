"""`python -m engine.training <network>`: rebuilds one network's weights."""

import argparse
from pathlib import Path

from engine.network import WEIGHTS, Network
from engine.training.bearoff import solve_bearoff
from engine.training.long import train_long

parser = argparse.ArgumentParser(prog="python -m engine.training", description=__doc__)
parser.add_argument("game", choices=["sprint", "sprint-cube", "long", "long-master"])
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--games", type=int, help="of self-play, for long nardy")
parser.add_argument("--samples", type=int, help="to fit to, for sprint")
parser.add_argument("--cache", type=Path, default=Path("data/sprint-exact.npy"))
parser.add_argument("--checkpoint", type=Path, default=Path("data/long-master.pickle"))
parser.add_argument("--hold-out", type=Path, help="JSON lines of sprint turns not to fit to")
parser.add_argument("--output", type=Path, help="default: the weights that the bot loads")
arguments = parser.parse_args()
output = arguments.output or WEIGHTS / f"{arguments.game}.npz"

if arguments.game == "long":
    train_long(output, arguments.games or 230_400, arguments.seed)
elif arguments.game == "long-master":
    from engine.training.long_master import train_master

    bearoff, quick = solve_bearoff(), Network.load(WEIGHTS / "long.npz")
    bearoff.save(output.with_name("bearoff.npz"))
    games = arguments.games or 249_600
    train_master(output, arguments.checkpoint, quick, bearoff, games, arguments.seed)
elif arguments.game == "sprint-cube":
    from engine.training.sprint import exact_chances
    from engine.training.sprint_cube import train_cube

    cubeless, exact = Network.load(WEIGHTS / "sprint.npz"), exact_chances(arguments.cache)
    tables = arguments.cache.with_name("sprint-cube")
    train_cube(output, cubeless, exact, tables, arguments.samples or 30_000_000, arguments.seed)
else:
    from engine.training.sprint import exact_chances, read_cases, train_sprint

    held_out = read_cases(arguments.hold_out) if arguments.hold_out else []
    train_sprint(
        output,
        exact_chances(arguments.cache),
        held_out,
        arguments.samples or 45_000_000,
        arguments.seed,
    )
