"""What a frame costs, against encoding the same picture alone: `python benchmarks/frame.py`.

The scenes are the turns of seeded random games, each shown to both players, and shuffled as if
all the games ran at once. No scene is drawn beforehand, so the figures include filling the caches.
Times are CPU time.
"""

import argparse
import sys
from collections.abc import Iterator
from io import BytesIO
from itertools import count, islice
from random import Random
from statistics import mean
from time import process_time

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from rendering import Labels, LastPlay, Plate, Scene, Theme, draw, encode, render, warm_up
from rules.cube import Cube
from rules.dice import Roll
from rules.plays import LegalPlays
from rules.seats import BySeat, Seat
from rules.variants import Variant

MOST_RATIO = 1.7
BYTES_LIMIT = 100_000


def game(variant: Variant, theme: Theme, random: Random) -> Iterator[Scene]:
    table = random.randrange(1000)
    plates = BySeat(
        Plate(f"Белые {table}", random.randrange(5)), Plate(f"Black {table}", random.randrange(5))
    )
    labels = Labels("пипсы", "до 5")
    cube = random.choice([Cube(), Cube(2, Seat.WHITE), Cube(4, Seat.BLACK)])
    position, turn, last = variant.rules.start, Seat.WHITE, None
    while position.theirs:
        roll = Roll(random.randint(1, 6), random.randint(1, 6))
        for near, seen in ((turn, position), (turn.other, position.flipped())):
            yield Scene(
                variant, seen, near, plates, labels, turn, roll, cube=cube, last=last, theme=theme
            )
        plays = LegalPlays(variant, position, roll).plays
        play = random.choice(plays) if plays else None
        last = LastPlay(turn, play.steps if play else (), roll)
        position, turn = (play.result if play else position).flipped(), turn.other


def measure(variant: Variant, theme: Theme, frames: int) -> bool:
    """Prints one row, and tells whether it keeps to both limits."""
    games = (scene for seed in count() for scene in game(variant, theme, Random(seed)))
    scenes = list(islice(games, frames))
    Random(0).shuffle(scenes)
    whole, alone, sizes = [], [], []
    # A frame that took a second pass to fit would flatter the ratio, so those are counted.
    finest = JpegImageFile(BytesIO(encode(Image.new("RGB", (8, 8))))).quantization
    retried = 0
    for scene in scenes:
        start = process_time()
        jpeg = render(scene)
        whole.append(process_time() - start)
        image = draw(scene)
        start = process_time()
        encode(image)
        alone.append(process_time() - start)
        sizes.append(len(jpeg))
        retried += JpegImageFile(BytesIO(jpeg)).quantization != finest
    ratio = sum(whole) / sum(alone)
    print(
        f"{variant:8}{theme:10}{mean(whole) * 1000:9.2f}{mean(alone) * 1000:11.2f}"
        f"{ratio:7.2f}{mean(sizes):12,.0f}{max(sizes):12,}{retried:9}"
    )
    return ratio <= MOST_RATIO and max(sizes) < BYTES_LIMIT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=1000, help="for each variant and theme")
    frames = parser.parse_args().frames
    start = process_time()
    warm_up()
    print(f"set-up: {process_time() - start:.2f} s")
    print("variant theme      frame ms  encode ms  ratio  mean bytes  most bytes  retried")
    kept = [measure(variant, theme, frames) for theme in Theme for variant in Variant]
    return 0 if all(kept) else 1


if __name__ == "__main__":
    sys.exit(main())
