"""A match: an immutable value that `apply` turns into the next one."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from rules.actions import Action, AddPhrase, Call, Forfeit, Move, ResignGame, Ruling, Say
from rules.clock import Clock, TimeControl
from rules.copying import replace
from rules.cube import Cube
from rules.dice import Dice
from rules.events import Called, Ending, Event, GameResult, MatchResult, Opened, Played
from rules.game import Game, Phase
from rules.plays import Play
from rules.position import BAR
from rules.refusals import MatchOver, NotYourTurn, OutOfPlace, TimeRemains
from rules.seats import BySeat, Seat
from rules.situation import Situation
from rules.variants import Variant, WinKind

_ANSWERS = {
    Call.ROLL: Phase.ROLL,
    Call.DOUBLE: Phase.ROLL,
    Call.TAKE: Phase.TAKE,
    Call.PASS: Phase.TAKE,
    Call.ACCEPT: Phase.RESIGNATION,
    Call.REFUSE: Phase.RESIGNATION,
}
_NOBODY = BySeat(False, False)
_LOVE_ALL = BySeat(0, 0)


@dataclass(frozen=True)
class Terms:
    variant: Variant
    length: int
    control: TimeControl
    cube: bool = True
    start: Situation | None = None
    """Where the first game begins and the score stands, if not at the usual start."""

    @property
    def one_game(self) -> bool:
        return self.length == 1


@dataclass(frozen=True)
class Match:
    """The state of a match. It rolls by itself unless a double is possible, and plays forced
    moves."""

    terms: Terms
    dice: Dice
    clock: Clock
    game: Game
    """The present game. Game 0 is the board set up before the first roll."""
    score: BySeat[int] = _LOVE_ALL
    ready: BySeat[bool] = _NOBODY
    crawford_played: bool = False
    decision: int = 0
    """Counts the questions asked, so that an answer to an old one can be told apart."""
    delay_used: timedelta = timedelta(0)
    """The delay used by the player on turn, kept while the opponent answers a double or a
    resignation."""
    result: MatchResult | None = None
    events: tuple[Event, ...] = ()
    """What the last action brought about."""

    @classmethod
    def new(cls, terms: Terms, seed: str) -> "Match":
        cube = Cube() if terms.cube and terms.length > 1 else None
        start = terms.start or Situation(terms.variant, terms.variant.rules.start, cube=cube)
        board = Game(terms.variant, 0, start.turn, start.position, start.cube)
        return cls(terms, Dice(seed), Clock.full(terms.control), board, start.score)

    def at_start(self) -> "Match":
        """The match before any action, from which its log replays to it."""
        dice = Dice(self.dice.seed, later_seeds=self.dice.later_seeds)
        return replace(Match.new(self.terms, dice.seed), dice=dice)

    def replay(self, log: Iterable[tuple[Action, datetime]]) -> "Match":
        match = self
        for action, now in log:
            match = match.apply(action, now)
        return match

    @property
    def phase(self) -> Phase:
        if self.result:
            return Phase.OVER
        return self.game.phase if self.game.number else Phase.READY

    @property
    def actor(self) -> Seat | None:
        """Who must answer now. Nobody before, between and after games."""
        game = self.game
        if self.result or game.result or not game.number:
            return None
        return game.turn.other if game.resignation or game.doubled else game.turn

    @property
    def situation(self) -> Situation:
        game = self.game
        return Situation(
            game.variant,
            game.position,
            game.turn,
            game.roll,
            game.cube,
            game.doubled,
            self.score,
            self.terms.length,
            game.crawford,
        )

    def apply(self, action: Action, now: datetime) -> "Match":
        """The match after the action.

        Once the flag has fallen, anything but a forfeit or a return of time ends it on time.
        """
        if self.result:
            raise MatchOver
        match = replace(self, events=())
        if action is Ruling.RESTORE_CLOCK:
            return replace(match, clock=self.clock.restore())
        if isinstance(action, Forfeit):
            return match._pause(now)._forfeit(action.loser, Ending.FORFEIT)
        if self.actor and self.clock.flagged(now):
            return match._pause(now)._forfeit(self.actor, Ending.TIME)
        match action:
            case Ruling.FLAG:
                raise TimeRemains
            case Ruling.START_CLOCK:
                return replace(match, clock=self.clock.start(now))
            case Ruling.PAUSE_CLOCK:
                return match._pause(now)
            case Ruling.NEXT_GAME:
                return match._ready(BySeat(True, True))
            case Say(seat, Call.READY):
                return match._ready(self.ready.set(seat, True))
            case Say(seat, Call.RESIGN_MATCH):
                return match._pause(now)._forfeit(seat, Ending.MATCH_RESIGNED)
            case Say(seat, call):
                self._expect(seat, _ANSWERS[call])
                return match._pause(now)._answer(seat, call)
            case Move(seat, steps):
                self._expect(seat, Phase.MOVE)
                return match._pause(now)._play(self.game.legal.whole(steps), forced=False)._go_on()
            case AddPhrase(seat, text):
                if self.game.number or self.dice.phrases[seat] or len(text.splitlines()) != 1:
                    raise OutOfPlace("each player may add one line, before the first roll")
                phrases = self.dice.phrases.set(seat, text)
                return replace(match, dice=replace(self.dice, phrases=phrases))
            case ResignGame(seat, kind):
                return match._pause(now)._resign(seat, kind)

    def _expect(self, seat: Seat, phase: Phase) -> None:
        if self.actor is seat.other:
            raise NotYourTurn
        if self.phase is not phase:
            raise OutOfPlace(f"the match is at {self.phase}, not {phase}")

    def _pause(self, now: datetime) -> "Match":
        return replace(self, clock=self.clock.pause(now))

    def _with(self, game: Game, *events: Event) -> "Match":
        return replace(self, game=game, events=self.events + events)

    def _ready(self, ready: BySeat[bool]) -> "Match":
        if self.phase is not Phase.READY or ready == self.ready:
            raise OutOfPlace("nothing is waiting for that")
        return self._open() if all(ready.values()) else replace(self, ready=ready)

    def _open_at(self, start: Situation) -> "Match":
        game = replace(
            self.game, number=1, crawford=start.crawford, roll=start.roll, doubled=start.doubled
        )
        played = self.terms.length - 1 in self.score.values()
        match = replace(self, game=game, ready=_NOBODY, crawford_played=played)._time(game.turn)
        return match._ask_opponent() if game.doubled else match._go_on()

    def _open(self) -> "Match":
        if self.terms.start and not self.game.number:
            return self._open_at(self.terms.start)
        roll, dice = self.dice.opening()
        first = Seat.WHITE if roll.first > roll.second else Seat.BLACK
        variant, length = self.terms.variant, self.terms.length
        with_cube = self.terms.cube and length > 1
        crawford = with_cube and not self.crawford_played and length - 1 in self.score.values()
        cube = Cube() if with_cube and not crawford else None
        game = Game(variant, self.game.number + 1, first, variant.rules.start, cube, crawford, roll)
        played = self.crawford_played or crawford
        match = replace(self, dice=dice, ready=_NOBODY, crawford_played=played)
        return match._with(game, Opened(first, roll))._time(first)._go_on()

    def _answer(self, seat: Seat, call: Call) -> "Match":
        game = self.game
        match call:
            case Call.ROLL:
                return self._roll()._go_on()
            case Call.DOUBLE:
                doubled = Called(seat, call, game.stake * 2)
                return self._with(replace(game, doubled=True), doubled)._ask_opponent()
            case Call.TAKE if game.cube:
                taken = replace(game, doubled=False, cube=game.cube.taken_by(seat))
                return self._with(taken, Called(seat, call, taken.stake))._resume()._go_on()
            case Call.PASS:
                return self._end_game(seat.other, Ending.PASSED, WinKind.SINGLE)
            case Call.ACCEPT if game.resignation:
                return self._end_game(seat, Ending.RESIGNED, game.resignation)
            case _:
                refused = replace(game, resignation=None, refused=game.resignation)
                return self._with(refused, Called(seat, call, game.stake))._resume()._go_on()

    def _resign(self, seat: Seat, kind: WinKind) -> "Match":
        if self.phase is Phase.READY or kind not in self.game.resignations(seat):
            raise OutOfPlace("that resignation cannot be offered now")
        if kind is self.game.worst_loss(seat):
            return self._end_game(seat.other, Ending.RESIGNED, kind)
        return self._with(replace(self.game, resignation=kind))._ask_opponent()

    def _time(self, seat: Seat | None) -> "Match":
        return replace(self, clock=self.clock.hand_to(seat), delay_used=timedelta(0))

    def _ask_opponent(self) -> "Match":
        used = min(self.clock.spent, self.terms.control.delay)
        return replace(self._time(self.game.turn.other), delay_used=used)._ask()

    def _resume(self) -> "Match":
        return replace(self, clock=self.clock.hand_to(self.game.turn, delay_used=self.delay_used))

    def _ask(self) -> "Match":
        return replace(self, decision=self.decision + 1)

    def _roll(self) -> "Match":
        roll, dice = self.dice.roll()
        return replace(self, dice=dice, game=replace(self.game, roll=roll))

    def _go_on(self) -> "Match":
        """Do whatever leaves no choice, up to the next real decision."""
        match = self
        while not (game := match.game).result:
            if game.roll is None:
                needed = self.terms.length - self.score[game.turn]
                if game.cube and game.cube.may_double(game.turn, needed):
                    return match._ask()
                match = match._roll()
            elif game.legal.has_choice:
                return match._ask()
            else:
                only = next(iter(game.legal.plays), Play((), game.position))
                match = match._play(only, forced=True)
        return match

    def _play(self, play: Play, *, forced: bool) -> "Match":
        game = self.game
        assert game.roll
        after = replace(
            game, turn=game.turn.other, position=play.result.flipped(), roll=None, refused=None
        )
        why = game.legal.hindrances if forced else ()
        played = Played(game.turn, game.roll, play.steps, forced, BAR in play.result.mine, why)
        match = self._with(after, played)
        if play.result.mine:
            return match._time(after.turn)
        kind = game.variant.rules.win_kind(play.result)
        return match._end_game(game.turn, Ending.BORNE_OFF, kind)

    def _end_game(self, winner: Seat, ending: Ending, kind: WinKind) -> "Match":
        result = GameResult(winner, ending, kind, self.game.stake)
        score = self.score.set(winner, self.score[winner] + result.points)
        won = MatchResult(winner, ending) if score[winner] >= self.terms.length else None
        ended = replace(self.game, result=result, doubled=False, resignation=None)
        return replace(self._with(ended, result), score=score, result=won)._time(None)._ask()

    def _forfeit(self, loser: Seat, ending: Ending) -> "Match":
        return replace(self, result=MatchResult(loser.other, ending))._time(None)._ask()
