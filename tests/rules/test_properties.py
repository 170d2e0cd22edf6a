"""What holds in every position and every match, tried on seeded random ones."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from rules import (
    BySeat,
    Call,
    Dice,
    Ending,
    GameResult,
    IllegalPlay,
    LegalPlays,
    Match,
    Move,
    Phase,
    Position,
    ResignGame,
    Roll,
    Ruling,
    Say,
    Terms,
    TimeControl,
    Variant,
    format_play,
    format_side,
    parse_position,
)
from rules.position import BAR, OFF
from tests.rules.table import BLACK, WHITE, at, seconds

pytestmark = pytest.mark.parametrize("variant", list(Variant))


def random_side(random, variant, free):
    reach = random.choice([6, 8, 24, BAR])
    points = [point for point in free if point <= reach] or free
    size = random.randint(1, variant.rules.checkers)
    return tuple(sorted(random.choices(points, k=size), reverse=True))


@cache
def random_turns(variant):
    random = Random(1)
    turns = []
    for _ in range(200):
        points = range(1, BAR + variant.rules.has_bar)
        mine = random_side(random, variant, points)
        free = [point for point in points if variant.rules.opposite(point) not in mine]
        theirs = random_side(random, variant, free)
        position, roll = Position(mine, theirs), Roll(random.randint(1, 6), random.randint(1, 6))
        turns.append((position, roll, LegalPlays(variant, position, roll)))
    return turns


def paths(legal, steps=()):
    onward = legal.next_steps(steps)
    if not onward:
        yield steps
    for step in onward:
        yield from paths(legal, (*steps, step))


def random_action(random, match):
    seat, game = match.actor, match.game
    if match.phase is Phase.READY:
        return Say(BLACK if match.ready[WHITE] else WHITE, Call.READY)
    if match.clock.started is None and random.random() < 0.8:
        return Ruling.START_CLOCK
    if random.random() < 0.05:
        return random.choice([Ruling.PAUSE_CLOCK, Ruling.RESTORE_CLOCK])
    if random.random() < 0.02:
        return ResignGame(seat, game.resignations(seat)[0])
    if match.phase is Phase.MOVE:
        return Move(seat, random.choice(game.legal.plays).steps)
    calls = {
        Phase.ROLL: [Call.ROLL] * 15 + [Call.DOUBLE],
        Phase.TAKE: [Call.TAKE, Call.TAKE, Call.PASS],
        Phase.RESIGNATION: [Call.ACCEPT, Call.REFUSE, Call.REFUSE],
    }
    return Say(seat, random.choice(calls[match.phase]))


@cache
def random_matches(variant):
    """Each match as its log and every state that it went through."""
    matches = []
    for number in range(20 if variant is Variant.SPRINT else 5):
        random, second = Random(number), 0
        terms = Terms(variant, random.choice([1, 3, 5, 7]), TimeControl.blitz(3))
        log, states = [], [Match.new(terms, f"seed-{number}")]
        while not states[-1].result:
            second += random.uniform(0, 12)
            log.append((random_action(random, states[-1]), at(second)))
            states.append(states[-1].apply(*log[-1]))
        matches.append((log, states))
    return matches


def test_checkers_leave_the_board_only_by_bearing_off(variant):
    for (mine, theirs), _, legal in random_turns(variant):
        for play in legal.plays:
            borne_off = sum(step.target == OFF for step in play.steps)
            hits = sum(step.hit for step in play.steps)
            assert len(play.result.mine) == len(mine) - borne_off
            assert len(play.result.theirs) == len(theirs)
            assert play.result.theirs.count(BAR) == theirs.count(BAR) + hits


def test_every_result_is_a_position_that_reads_back_from_its_text(variant):
    for _, _, legal in random_turns(variant):
        for play in legal.plays:
            assert parse_position(variant, *map(format_side, play.result)) == play.result


def test_the_order_of_the_dice_does_not_matter(variant):
    for position, roll, legal in random_turns(variant):
        assert LegalPlays(variant, position, Roll(roll.second, roll.first)).plays == legal.plays


def test_step_by_step_paths_end_in_legal_plays_and_reach_them_all(variant):
    for _, _, legal in random_turns(variant):
        reached = {legal.whole(path).result for path in paths(legal) if path}
        assert sorted(reached) == sorted(play.result for play in legal.plays)


def test_a_whole_play_is_accepted_only_if_it_is_among_the_legal_paths(variant):
    random = Random(1)
    for position, roll, legal in random_turns(variant):
        allowed = {tuple(path) for path in paths(legal)}
        assert legal.has_choice == (len(legal.plays) > 1)
        for path in random.sample(sorted(allowed, key=repr), min(len(allowed), 4)):
            for steps in {path, path[::-1], path[:-1], *altered(path, random)}:
                fresh = LegalPlays(variant, position, roll)
                if steps in allowed:
                    assert fresh.whole(steps).result == legal.position_after(steps)
                    assert fresh.with_hits([replace(each, hit=False) for each in steps]) == steps
                else:
                    with pytest.raises(IllegalPlay):
                        fresh.whole(steps)


def altered(path, random):
    for at_step, step in enumerate(path):
        for other in ({"source": random.randint(1, BAR)}, {"hit": not step.hit}):
            yield (*path[:at_step], replace(step, **other), *path[at_step + 1 :])


def test_the_completions_of_a_step_are_the_results_still_within_reach(variant):
    for _, _, legal in random_turns(variant):
        for step in legal.next_steps(()):
            reached = {legal.position_after(path) for path in paths(legal, (step,))}
            assert sorted(play.result for play in legal.completions([step])) == sorted(reached)


def test_distinct_results_have_distinct_labels_in_any_order_of_steps(variant):
    for _, _, legal in random_turns(variant):
        results = {}
        for path in paths(legal):
            result = legal.position_after(path)
            assert results.setdefault(format_play(path), result) == result


def test_a_log_replays_to_the_same_state(variant):
    for log, states in random_matches(variant):
        assert Match.new(states[0].terms, states[0].dice.seed).replay(log) == states[-1]


def test_the_score_is_the_sum_of_the_games(variant):
    endings = set()
    for _, states in random_matches(variant):
        games = [e for state in states for e in state.events if isinstance(e, GameResult)]
        endings |= {game.ending for game in games}
        for seat in (WHITE, BLACK):
            assert states[-1].score[seat] == sum(g.points for g in games if g.winner is seat)
    assert Ending.BORNE_OFF in endings


def test_banks_never_grow_and_only_the_player_asked_is_timed(variant):
    for _, states in random_matches(variant):
        for before, after in pairwise(states):
            assert after.clock.seat is after.actor
            for seat in (WHITE, BLACK):
                assert seconds(0) <= after.clock.banks[seat] <= before.clock.banks[seat]


def test_a_player_is_asked_to_move_only_when_there_is_a_choice(variant):
    for _, states in random_matches(variant):
        assert all(len(s.game.legal.plays) > 1 for s in states if s.phase is Phase.MOVE)


@dataclass(frozen=True)
class SwappedDice(Dice):
    """Gives White's opening die to Black, and Black's to White."""

    def roll(self):
        roll, _ = super().roll()
        return Roll(roll.second, roll.first), replace(self, rolled=self.rolled + 1)


def test_swapping_the_colours_swaps_the_outcome(variant):
    for log, states in random_matches(variant):
        start, end = states[0], states[-1]
        mirror = replace(start, dice=SwappedDice(start.dice.seed)).replay(
            (action if isinstance(action, Ruling) else replace(action, seat=action.seat.other), now)
            for action, now in log
        )
        assert mirror.result == replace(end.result, winner=end.result.winner.other)
        assert mirror.score == BySeat(end.score.black, end.score.white)
        assert mirror.clock.banks == BySeat(end.clock.banks.black, end.clock.banks.white)
        assert mirror.game.seen_by(WHITE) == end.game.seen_by(BLACK)
