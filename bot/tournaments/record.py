"""The stored tournament: its format, entrants, rounds and results. It is kept for good.

People appear in it only by their ids in the `roster`, which holds their names.
"""

from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel

from bot.club.details import Details
from bot.storage import Place, Record
from bot.storage.outages import Wait
from bot.tournaments.formats import Format
from rules.tournaments import Competition, Pair, Result


class Entrant(BaseModel):
    person: int
    checked_in: bool = False
    paid: bool = False
    withdrawn: bool = False
    may_return: bool = False
    """They can undo their withdrawal themselves, since no organiser made it."""
    called: bool = False
    """Has been asked to check in for an online tournament."""


@dataclass(frozen=True)
class Outcome:
    """How a pairing ended. The winner's score is always the match's length."""

    winner: int | None
    """None if both have forfeited."""
    points: int | None = None
    """The loser's score. None for a forfeit or a bye."""


class Pairing(BaseModel):
    first: int
    second: int | None
    """None for a bye."""
    outcome: Outcome | None = None
    changes: int = 0
    """How often the outcome has been set. A button quotes it, and so cannot undo a newer one."""
    claims: dict[int, Outcome] = {}
    """What each player has reported."""
    disputed: bool = False
    match: str | None = None
    """The id of the online match."""
    told_busy: bool = False
    """The players know that the match is waiting for one of them to finish another."""

    @property
    def people(self) -> list[int]:
        return [self.first] if self.second is None else [self.first, self.second]

    def opponent(self, person: int) -> int | None:
        return self.second if person == self.first else self.first

    def allows(self, outcome: Outcome, length: int) -> bool:
        scored = outcome.winner in self.people and 0 <= (outcome.points or 0) < length
        return self.second is not None and (scored or outcome == Outcome(None))

    def result(self, length: int) -> Result:
        pair = Pair(str(self.first), None if self.second is None else str(self.second))
        if (outcome := self.outcome) is None:
            return Result(pair, None, finished=False)
        winner = None if outcome.winner is None else str(outcome.winner)
        if outcome.points is None:
            return Result(pair, winner, forfeit=self.second is not None)
        won = outcome.winner == self.first
        return Result(pair, winner, (length, outcome.points) if won else (outcome.points, length))


class Round(BaseModel):
    id: int
    """Never used twice in a tournament, so a button for a round that was redrawn does nothing."""
    number: int
    pairings: list[Pairing]
    """By table, with the byes last."""
    excused: list[int] = []
    """Those who were out of the tournament when this round was drawn."""

    @property
    def playing(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.outcome is None]

    def pairing_of(self, person: int) -> Pairing | None:
        return next((pairing for pairing in self.pairings if person in pairing.people), None)

    def table_of(self, pairing: Pairing) -> int:
        return next(n for n, each in enumerate(self.pairings, start=1) if each is pairing)


class Tournament(Record):
    kind = "competition"

    id: str
    """The id of its event."""
    details: Details
    """A copy of the event's, which is not kept for good."""
    cancelled: bool = False
    rules: Format
    seed: int
    entrants: list[Entrant] = []
    players: list[int] = []
    """Those who are in the draw, in the order of their numbers or seeds."""
    rounds: list[Round] = []
    preview: Round | None = None
    """The next round, drawn but not published."""
    last_round_id: int = 0
    started_at: datetime | None = None
    finished_at: datetime | None = None
    cut_short: bool = False
    """An organiser has ended it before its last round."""
    podium: list[tuple[int, int]] = []
    """The places and people that were last announced as the best three."""
    paused: bool = False
    wait: Wait | None = None
    """An online tournament's wait: for check-in, for busy players or between rounds."""
    applicants: list[int] = []
    """The players' ids of those who have asked to enter late."""
    chats: list[Place] = []
    """The group chats in which its standings are kept up to date."""
    bot_username: str = ""  # stored by format 2, and no longer read

    @property
    def started(self) -> bool:
        return bool(self.rounds)

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def between_rounds(self) -> bool:
        return not (self.current and self.current.playing)

    @property
    def stage(self) -> str:
        """A mark that changes whenever what players were last told to do may be out of date."""
        over = bool(self.finished_at or self.cancelled)
        current = self.current and (self.current.id, self.between_rounds)
        return f"{current} {over} {self.paused} {self.details.start.timestamp()}"

    def close_check_in(self) -> None:
        self.wait, self.paused = None, False
        for entrant in self.entrants:
            entrant.checked_in = entrant.called = False

    def entrant(self, person: int) -> Entrant | None:
        return next((each for each in self.entrants if each.person == person), None)

    def competition(self) -> Competition:
        rules = self.rules
        return Competition(
            rules.system,
            tuple(map(str, self.players)),
            tuple(tuple(p.result(rules.length) for p in each.pairings) for each in self.rounds),
            limit=rules.limit,
            withdrawn=frozenset(str(each.person) for each in self.entrants if each.withdrawn),
            excused=tuple(frozenset(map(str, each.excused)) for each in self.rounds),
            third_place=rules.third_place,
            seed=self.seed,
        )
