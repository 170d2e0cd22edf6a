"""What "Play it out" gives away against the master's plays, in the races of seeded self-play."""

import argparse
from random import Random
from statistics import mean

from engine.judges import judge_of, quick_judge_of
from rules import LegalPlays, Roll, Seat, Situation, Variant
from rules.races import is_race, plain_play


def race_losses(variant: Variant, random: Random) -> list[float]:
    """The equity that each side loses in one game's race. Empty if it never comes to one."""
    position, seat, lost = variant.rules.start, Seat.WHITE, dict[Seat, float]()
    while position.theirs:
        roll = Roll(random.randint(1, 6), random.randint(1, 6))
        legal, situation = (
            LegalPlays(variant, position, roll),
            Situation(variant, position, roll=roll),
        )
        if legal.plays and is_race(variant, position):
            ranked, position = judge_of(variant).rank(situation), plain_play(legal).result
            own = next(each for each in ranked if each.play.result == position)
            lost[seat] = lost.get(seat, 0) + ranked[0].equity - own.equity
        elif legal.plays:
            position = quick_judge_of(variant).rank(situation, deep=False)[0].play.result
        position, seat = position.flipped(), seat.other
    return [*lost.values()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    for each in Variant:
        losses = [loss for seed in range(games) for loss in race_losses(each, Random(seed))]
        print(f"{each}: {len(losses)} races, mean loss {mean(losses):.4f}, worst {max(losses):.3f}")
