"""Whether the coach's words and figures are true, over the computer's games against itself."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, cycle, islice
from random import Random

from benchmarks.claims import Comparison, claims_in
from bot.locales import Language, Translator
from bot.wording.advice import advice_text, chances_texts, difference_text
from bot.wording.markup import PLAIN
from engine.coach import advise
from engine.judges import judge_of
from engine.verdicts import Ranked
from rules import BySeat, Cube, Roll, Seat, Situation, Variant
from rules.differences import differences

ENGLISH = Translator(Language.ENGLISH)
ONLY_WINNING = [{"length": 1}, {"length": 5, "score": BySeat(3, 3), "cube": Cube(2, Seat.BLACK)}]
WITH_CUBE = [
    {"cube": Cube()},
    {"cube": Cube(), "jacoby": True},
    {"cube": Cube(2, Seat.WHITE)},
    {"cube": Cube(), "length": 5, "score": BySeat(1, 3)},
    {"cube": Cube(), "length": 7, "score": BySeat(4, 1)},
]
WITH_MARSES = [{}, {"length": 3, "score": BySeat(2, 1), "crawford": True}, *WITH_CUBE]
Tally = dict[str, list[bool]]


def self_play(game: Variant, scores: list[dict]) -> Iterator[tuple[Situation, list[Ranked]]]:
    """Every turn with a choice, with its plays at first sight. Each game is at the next score."""
    random, judge = Random(1), judge_of(game)
    for conditions in cycle(scores):
        now = Situation(game, game.rules.start, **conditions)
        while now.position.theirs:
            now = replace(now, roll=Roll(random.randint(1, 6), random.randint(1, 6)))
            if len(ranked := judge.rank(now, deep=False)) > 1:
                yield now, ranked
            played = max(ranked, key=lambda each: each.equity + random.gauss(0, 0.02), default=None)
            position = played.play.result if played else now.position
            now = replace(now, position=position.flipped(), turn=now.turn.other)


def _may_bear_off_first(now: Situation, ranked: list[Ranked]) -> bool:
    return len(now.position.mine) == now.variant.rules.checkers > len(ranked[0].play.result.mine)


def sentences(game: Variant, count: int) -> Tally:
    """Sets the best play against the second and a random one, on every fifth turn and on each that
    bears off a first checker, since a mars is seldom spoken of."""
    random, tally = Random(2), defaultdict(list)
    turns = enumerate(self_play(game, ONLY_WINNING + WITH_MARSES))
    chosen = (turn for n, turn in turns if n % 5 == 0 or _may_bear_off_first(*turn))
    for now, (best, *rest) in islice(chosen, count):
        for other in dict.fromkeys([rest[0].play, random.choice(rest).play]):
            found = differences(now, best.play.result, other.result)
            said = [difference_text(Translator(each), found, other.steps) for each in Language]
            plays = Comparison(now, best.play, other)
            holds = cache(partial(_holds, plays))
            for wordings in zip(*map(claims_in, said), strict=True):
                tally[wordings[0][0].replace("_", " ")].append(all(map(holds, wordings)))
    return dict(sorted(tally.items()))


def _holds(plays: Comparison, claim: tuple[str, tuple[int, ...]]) -> bool:
    return getattr(plays, claim[0])(*claim[1])


def _figure(name: str, row: str) -> float:
    found = re.search(rf"{name} ([\d.]+)%", row)
    return float(found[1]) if found else 0


def _mars_counts(now: Situation, winner: Seat) -> bool:
    if now.length:
        return now.score[winner] + now.stake < now.length
    return not (now.jacoby and now.cube.owner is None)


def _needs_a_reason(now: Situation, above: str, below: str) -> bool:
    """Whether a row shows more wins than one above it, and too few marses to account for it."""
    wins, won, lost = (
        round(_figure(name, below) - _figure(name, above), 1) for name in ("wins", "mars", "risk")
    )
    return (
        wins > 0 and (max(-won, lost, lost - won) if now.length else (lost - won) / 2) < wins - 0.01
    )


def lists(game: Variant, count: int) -> Tally:
    """The five best plays, as a pasted position gets them."""
    tally = defaultdict(list)
    for scores in (ONLY_WINNING, WITH_MARSES):
        for now, _ in islice(self_play(game, scores), 0, 7 * count, 7):
            plays = advise(now, 5).plays
            rows = chances_texts(ENGLISH, now, plays)
            odd = [
                below
                for above, below in combinations(rows, 2)
                if _needs_a_reason(now, above, below)
            ]
            if scores is ONLY_WINNING:
                tally["only winning matters: shown chances never rise"].append(not odd)
                rises = (b.win - a.win for a, b in combinations(plays, 2))
                tally["only winning matters: nor do the engine's"].append(max(rises) < 1e-4)
            else:
                tally["marses count: figures bear out the order"].append(not odd)
                noted = all(re.search("but worse|slight", row) for row in odd)
                tally["marses count: figures or a note do"].append(noted)
            shown = {now.turn: r"mars \d", now.turn.other: "mars risk"}
            idle = [words for seat, words in shown.items() if not _mars_counts(now, seat)]
            if idle:
                told = any(re.search(words, row) for words in idle for row in rows)
                tally["a mars that does not count is not shown"].append(not told)
    return tally


def cubes(game: Variant, count: int) -> Tally:
    """A verdict is at odds with its figure if it doubles under 50%, waits over 80%, takes under
    18% or passes over 28%, or waits though the double would be passed, with no reason given."""
    plain = {"double": (50, 100), "no double": (0, 80), "take": (18, 100), "pass": (0, 28)}
    tally = defaultdict(list)
    turns = (replace(now, roll=None) for now, _ in self_play(game, WITH_CUBE) if now.may_double)
    near = (now for now in turns if judge_of(game).weigh_cube(now, deep=False).worth_a_thought)
    for now in islice(near, 0, 3 * count, 3):
        advice = advise(now)
        for asked in (now, replace(now, doubled=True)):
            verdict, *reason = advice_text(ENGLISH, PLAIN, asked, advice).splitlines()
            call = re.search("Best: (.*) ·", verdict)[1]
            fits = plain[call][0] <= _figure("wins", verdict) <= plain[call][1]
            fits &= not (call == "no double" and advice.cube.take > 1)
            tally["a cube verdict fits its figure, or says why not"].append(fits or bool(reason))
            if "Too good" in "".join(reason):
                marses = judge_of(game).evaluator.glance([now.position.flipped()])[0, 4:].sum()
                tally["too good: a mars counts, and has 0.5% or more"].append(
                    _mars_counts(now, now.turn) and marses >= 0.005
                )
    return tally


if __name__ == "__main__":
    parts = {"sentences": (sentences, 3000), "lists": (lists, 200), "cubes": (cubes, 150)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=parts, help="one part alone")
    parser.add_argument("--positions", type=int, help="how many of each game")
    arguments = parser.parse_args()
    for part, usual in [parts[arguments.part]] if arguments.part else parts.values():
        for game in Variant:
            for name, found in part(game, arguments.positions or usual).items():
                share = f"{sum(found) / len(found):.1%}"
                print(f"{game}, {name}: {sum(found)} of {len(found)}, {share}", flush=True)
