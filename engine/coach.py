"""The computer as a coach: hints, and the review of a match."""

import time
from collections.abc import Sequence
from dataclasses import replace

from engine.chances import ROLL_ODDS, ROLLS, roll_index
from engine.judges import judge_of
from engine.verdicts import ERROR, Advice, Assessment, Decision, Ranked
from rules import Call, Played, Situation, WinKind
from rules.differences import differences
from rules.transcript import Entry

_PLAYS_KEPT = 3
_AS_GOOD = 0.0001
"""A play within this much equity of the best is not said to differ from it."""


def advise(situation: Situation, most: int = 3) -> Advice:
    judge = judge_of(situation.variant)
    if situation.roll:
        plays = tuple(_ties_in_order(situation, judge.rank(situation))[:most])
        if len(plays) < 2 or plays[0].equity - plays[1].equity < _AS_GOOD:
            return Advice(plays)
        return Advice(plays, None, differences(situation, *(e.play.result for e in plays[:2])))
    if situation.may_double:
        return Advice(cube=judge.weigh_cube(situation))
    return Advice()


def assess_some(entries: Sequence[Entry], seconds: float) -> list[Assessment]:
    """Assess the first entries for about that long, so that a review can give way to a move."""
    deadline, done = time.monotonic() + seconds, []
    for entry in entries:
        done.append(assess(entry))
        if time.monotonic() > deadline:
            break
    return done


def assess(entry: Entry) -> Assessment:
    before, event = entry.before, entry.event
    if not isinstance(event, Played):
        return _assess_call(before, event.call)
    judge, result = judge_of(before.variant), entry.after.position.flipped()
    opening = before.position == before.variant.rules.start
    decisions, cube = tuple[Decision, ...](), None
    if before.may_double and not opening:
        unrolled = replace(before, roll=None)
        # An obvious no-double counts as no decision.
        if judge.weigh_cube(unrolled, deep=False).worth_a_thought:
            cube = judge.weigh_cube(unrolled)
            decisions = (Decision(Call.ROLL, cube.action, cube.cost(Call.ROLL)),)
    equities = judge.roll_equities(before)
    odds = ROLL_ODDS * [not opening or high != low for high, low in ROLLS]
    equity = float(equities[roll_index(event.roll)])
    luck, plays = float(equity - odds @ equities / odds.sum()), tuple[Ranked, ...]()
    if not event.forced:
        ranked = judge.rank(before, deep=False)
        if ranked[0].play.result != result:
            ranked = _ties_in_order(before, judge.rank(before, also=result))
        best, made = ranked[0], next(each for each in ranked if each.play.result == result)
        decisions += (Decision(event.steps, best.play.steps, best.equity - made.equity),)
        equity = made.equity
        plays = tuple(
            each
            for place, each in enumerate(ranked)
            if place < _PLAYS_KEPT or each is made or best.equity - each.equity < ERROR
        )
    win = float(judge.evaluator.glance([result])[0, :3].sum())
    chance = judge.match_chance(before, equity) if before.length else win
    return Assessment(decisions, luck, chance, plays, cube)


def _ties_in_order(situation: Situation, ranked: list[Ranked]) -> list[Ranked]:
    """Plays after which the opponent can double and be passed are all worth -1. They are listed by
    their chances, in case no double comes."""
    if not (ranked and situation.cube_is_live) or abs(ranked[0].equity + 1) > _AS_GOOD:
        return ranked
    won, lost = (
        situation.at_stake(WinKind.MARS, seat) for seat in (situation.turn, situation.turn.other)
    )
    tied = [replace(each, equity=-1) for each in ranked if each.equity >= -1 - _AS_GOOD]
    tied.sort(key=lambda each: lost * (each.lost_mars or 0) - won * (each.mars or 0) - 2 * each.win)
    return tied + ranked[len(tied) :]


def _assess_call(situation: Situation, call: Call) -> Assessment:
    judge = judge_of(situation.variant)
    if not situation.may_double:
        # Other programs allow a double that can gain nothing. It is not judged.
        equity = float(ROLL_ODDS @ judge.roll_equities(situation))
        chance = judge.match_chance(situation, 1 if call is Call.PASS else equity)
        return Assessment((), 0, 1 - chance if situation.doubled else chance)
    cube = judge.weigh_cube(situation)
    equity = {Call.DOUBLE: min(cube.take, 1), Call.TAKE: cube.take, Call.PASS: 1}[call]
    win = 1 if call is Call.PASS else cube.win
    chance = judge.match_chance(situation, equity) if situation.length else win
    decision = Decision(call, cube.answer if situation.doubled else cube.action, cube.cost(call))
    return Assessment((decision,), 0, 1 - chance if situation.doubled else chance, cube=cube)
