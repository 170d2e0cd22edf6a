"""The computer as a coach: hints, and the review of a match."""

import time
from collections.abc import Sequence
from dataclasses import replace

from engine.chances import ROLL_ODDS, ROLLS, roll_index
from engine.judges import judge_of
from engine.verdicts import Advice, Assessment, Decision
from rules import Call, Played, Situation
from rules.transcript import Entry


def advise(situation: Situation, most: int = 3) -> Advice:
    judge = judge_of(situation.variant)
    if situation.roll:
        return Advice(plays=tuple(judge.rank(situation)[:most]))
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
        return Assessment(_cube_decision(before, event.call), 0)
    judge = judge_of(before.variant)
    opening = before.position == before.variant.rules.start
    decisions = () if opening or not before.may_double else _cube_decision(before, Call.ROLL)
    if not event.forced:
        result = entry.after.position.flipped()
        ranked = judge.rank(before, deep=False)
        if ranked[0].play.result != result:
            ranked = judge.rank(before, also=result)
        made = next(each for each in ranked if each.play.result == result)
        decisions += (Decision(event.steps, ranked[0].play.steps, ranked[0].equity - made.equity),)
    equities = judge.roll_equities(before)
    odds = ROLL_ODDS * [not opening or high != low for high, low in ROLLS]
    luck = equities[roll_index(event.roll)] - odds @ equities / odds.sum()
    return Assessment(decisions, float(luck))


def _cube_decision(situation: Situation, call: Call) -> tuple[Decision, ...]:
    """Assess a choice about the cube. An obvious no-double counts as no decision."""
    judge, situation = judge_of(situation.variant), replace(situation, roll=None)
    if call is Call.ROLL and not judge.weigh_cube(situation, deep=False).worth_a_thought:
        return ()
    verdict = judge.weigh_cube(situation)
    best = verdict.answer if situation.doubled else verdict.action
    return (Decision(call, best, verdict.cost(call)),)
