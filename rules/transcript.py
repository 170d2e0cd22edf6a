"""A match in a few bytes: the players' choices alone, from which the seed gives back the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import chain

from rules.actions import Action, Call, Forfeit, Move, ResignGame, Ruling, Say
from rules.dice import Dice, Roll
from rules.events import Called, Event, GameResult, MatchResult, Opened, Played
from rules.game import legal_plays
from rules.match import Match, Terms
from rules.position import Step
from rules.refusals import IllegalPlay, Refusal
from rules.seats import BySeat, Seat
from rules.situation import Situation
from rules.variants import WinKind

_STEP_CODES = 150
"""How many codes the steps take. The other actions follow, in an order that must not change."""
_CALLS = ("ready", "roll", "double", "take", "pass", "accept", "refuse", "resign_match")
_OTHERS: tuple[Action, ...] = (
    Ruling.NEXT_GAME,
    Ruling.FLAG,
    *(Say(seat, Call(call)) for call in _CALLS for seat in Seat),
    *(ResignGame(seat, kind) for kind in WinKind for seat in Seat),
    *(Forfeit(seat) for seat in Seat),
)
_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Entry:
    """A play, a double, a take or a pass."""

    before: Situation
    event: Played | Called
    after: Situation


@dataclass
class GameRecord:
    start: Situation
    opening: Opened
    entries: list[Entry] = field(default_factory=list)
    unplayed: Roll | None = None
    """The roll that had been thrown when the game was given up."""
    result: GameResult | None = None

    @property
    def end(self) -> Situation:
        return self.entries[-1].after if self.entries else self.start

    @property
    def scored(self) -> Situation:
        """The end, with the game's points in the score and no double left unanswered."""
        score = self.end.score
        if result := self.result:
            score = score.set(result.winner, score[result.winner] + result.points)
        return replace(self.end, score=score, doubled=False)


@dataclass(frozen=True)
class MatchRecord:
    terms: Terms
    dice: Dice
    games: list[GameRecord]
    score: BySeat[int]
    result: MatchResult | None


def pack(actions: Iterable[Action], *, on_time: bool = False) -> bytes:
    """A match's actions as bytes. `on_time` says that the last came too late, and lost the
    match."""
    listed = list(actions)
    codes: list[int] = []
    for action in [*listed[:-1], Ruling.FLAG] if on_time else listed:
        if isinstance(action, Move):
            codes += map(_code, action.steps)
        elif action in _OTHERS:
            codes.append(_STEP_CODES + _OTHERS.index(action))
    return bytes(codes)


def unpack(terms: Terms, dice: Dice, packed: bytes) -> MatchRecord:
    """Replay packed actions from the dice before the first roll. Bad codes raise a `Refusal`."""
    match, codes = replace(Match.new(terms, dice.seed), dice=dice), iter(packed)
    games: list[GameRecord] = []
    for code in codes:
        before = match
        action = _other(code) if code >= _STEP_CODES else _move(match, chain([code], codes))
        if action is Ruling.FLAG:
            match = match.apply(Ruling.START_CLOCK, _ANY_TIME)
        match = match.apply(action, _ANY_TIME + timedelta(days=365) * (action is Ruling.FLAG))
        events = match.events
        if before.actor and action == Say(before.actor, Call.PASS):
            events = (Called(before.actor, Call.PASS, before.game.stake), *events)
        for event in events:
            _note(games, event, before, match)
        if games:
            games[-1].unplayed = match.game.roll
    return MatchRecord(terms, dice, games, match.score, match.result)


def _other(code: int) -> Action:
    if code >= _STEP_CODES + len(_OTHERS):
        raise Refusal(f"no action has the code {code}")
    return _OTHERS[code - _STEP_CODES]


def _move(match: Match, codes: Iterator[int]) -> Move:
    legal, steps = match.game.legal, list[Step]()
    while onward := {_code(step): step for step in legal.next_steps(steps)}:
        if (code := next(codes, -1)) not in onward:
            raise IllegalPlay("a recorded play breaks off, or has an illegal step")
        steps.append(onward[code])
    return Move(match.game.turn, tuple(steps))


def _code(step: Step) -> int:
    return (step.source - 1) * 6 + step.die - 1


def _note(games: list[GameRecord], event: Event, before: Match, match: Match) -> None:
    if isinstance(event, Opened):
        start = replace(
            match.situation,
            position=match.terms.variant.rules.start,
            turn=event.first,
            roll=None,
            score=before.score,
        )
        games.append(GameRecord(start, event))
        return
    game, now = games[-1], games[-1].end
    if isinstance(event, GameResult):
        game.result = event
    elif isinstance(event, Played):
        result = legal_plays(now.variant, now.position, event.roll).position_after(event.steps)
        after = replace(now, position=result.flipped(), turn=now.turn.other)
        game.entries.append(Entry(replace(now, roll=event.roll), event, after))
    elif event.call is not Call.REFUSE:
        cube = now.cube.taken_by(event.seat) if now.cube and event.call is Call.TAKE else now.cube
        after = replace(now, cube=cube, doubled=event.call is Call.DOUBLE)
        game.entries.append(Entry(now, event, after))
