"""Taps that the move keyboard takes for a turn's play, over seeded self-play."""

import argparse
from collections import Counter
from random import Random
from statistics import mean

from bot.chat.play.choices import Choice
from bot.chat.play.move_keys import move_rows
from bot.locales import Language, Translator
from bot.telegram.screens import Blank
from rules import LegalPlays, Position, Roll, Variant

RUSSIAN = Translator(Language.RUSSIAN)


def taps(legal: LegalPlays, wanted: Position, heights: Counter[int]) -> int:
    """For a player who takes the first of the buttons that go furthest towards their play."""
    draft, count = Choice((), final=False), 1
    while True:
        offered: list[Choice] = []

        def note(choice: Choice, offered: list[Choice] = offered) -> Blank:
            offered.append(choice)
            return Blank()

        rows = move_rows(RUSSIAN, legal, draft.steps, note, stepwise=False, taps=draft.taps)
        heights[len(rows) + 1] += 1
        useful = [
            choice
            for choice in offered
            if any(play.result == wanted for play in legal.completions(choice.steps))
        ]
        if any(choice.final for choice in useful):
            return count
        draft, count = max(useful, key=lambda choice: len(choice.steps)), count + 1


def worth(variant: Variant, position: Position) -> float:
    """Enough sense to give positions like those of real games: points made, blots hit, a race."""
    stacks = Counter(position.mine)
    held = sum(count >= variant.rules.closed_by for count in stacks.values())
    outside = sum(max(point - 6, 0) for point in position.mine)
    return 3 * held - len(stacks) + sum(position.theirs) / 4 - outside / 2 - 3 * len(position.mine)


def measure(variant: Variant, games: int, heights: Counter[int]) -> Counter[int]:
    random, tally = Random(1), Counter[int]()
    for _ in range(games):
        position = variant.rules.start
        while position.theirs:
            legal = LegalPlays(variant, position, Roll(random.randint(1, 6), random.randint(1, 6)))
            results = [play.result for play in legal.plays] or [position]
            position = max(results, key=lambda result: worth(variant, result) + random.random())
            tally[taps(legal, position, heights) if len(results) > 1 else 0] += 1
            position = position.flipped()
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    print("game     turns  taps a turn  without forced turns  most  mean rows  most rows")
    for game in Variant:
        counts = measure(game, parser.parse_args().games, heights := Counter[int]())
        total, turns = sum(n * times for n, times in counts.items()), counts.total()
        chosen = total / (turns - counts[0])
        rows = f"{mean(heights.elements()):>10.1f} {max(heights):>10}"
        print(f"{game:<7} {turns:>6} {total / turns:>12.2f} {chosen:>21.2f} {max(counts):>5}", rows)
