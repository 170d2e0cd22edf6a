"""The time to pair each round of a Swiss to three losses for 256 players. The limit is 1 s."""

import time
from dataclasses import replace
from random import Random

from rules.tournaments import Competition, Result, System, next_round

if __name__ == "__main__":
    random, seconds = Random(1), []
    for seed, size in enumerate((256, 255) * 3):
        state = Competition(System.SWISS_LOSSES, tuple(map(str, range(size))), seed=seed)
        while True:
            began = time.process_time()
            if not (pairs := next_round(state)):
                break
            seconds.append(time.process_time() - began)
            results = (Result(pair, random.choice([*filter(None, pair)])) for pair in pairs)
            state = replace(state, rounds=(*state.rounds, tuple(results)))
    print(f"{len(seconds)} rounds; the first, with its import, took {seconds[0]:.2f} s")
    print(f"the slowest of the others took {max(seconds[1:]):.2f} s")
