"""The stored tournament: its format, entrants, rounds and results. It is kept for good.

People appear in it only by their ids in the `roster`, which holds their names.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from pydantic import BaseModel, model_validator

from bot.club.details import Details
from bot.locales import Language
from bot.storage import Place, Record
from bot.storage.outages import Wait
from bot.tournaments.formats import Format
from rules.tournaments import (
    Competition,
    Pair,
    Result,
    Standing,
    System,
    absences,
    arena,
    standings,
)


class Entrant(BaseModel):
    person: int
    checked_in: bool = False
    paid: bool = False
    amount: int | None = None
    """What they have paid, if that is known. The event's fee may have changed since."""
    withdrawn: bool = False
    may_return: bool = False
    """They can undo their withdrawal themselves, since no organiser made it."""
    called: bool = False
    """Has been asked to check in for an online tournament."""
    made_from: list["Entrant"] = []
    """The entries as they were before they were found to be one person's, which can be undone."""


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
    table: int = 0
    """0 for a bye."""
    late: bool = False
    """It was a bye until a latecomer took the second seat, and has had no result yet."""
    outcome: Outcome | None = None
    as_played: Outcome | None = None
    """The outcome by which a knock-out went on. The places follow it, though it was corrected."""
    changes: int = 0
    """How often the outcome has been set. A button quotes it, and so cannot undo a newer one."""
    claims: dict[int, Outcome] = {}
    """What each player has reported."""
    offered: Outcome | None = None
    """What the table's clock has reported, on a phone that is neither player's."""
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

    @property
    def reported(self) -> list[Outcome]:
        """The outcomes that wait to be confirmed."""
        return [*dict.fromkeys(filter(None, (*self.claims.values(), self.offered)))]

    def set_outcome(self, outcome: Outcome | None) -> None:
        self.outcome, self.changes = outcome, self.changes + 1
        self.claims, self.offered, self.disputed, self.late = {}, None, False, False

    def result(self, length: int, outcome: Outcome | None) -> Result:
        pair = Pair(str(self.first), None if self.second is None else str(self.second))
        if outcome is None:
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
    """As drawn, which in a knock-out is from the top of the bracket."""
    excused: list[int] = []
    """Those who were out of the tournament when this round was drawn."""
    annulled: list[Pairing] = []
    """The matches that a knock-out's correction took out of it. They return if it is undone."""

    @model_validator(mode="after")
    def _number_tables(self) -> Self:
        """Format 2 stored no table numbers. They were the positions, and buttons quote them."""
        for number, pairing in enumerate(self.pairings, start=1):
            if "table" not in pairing.model_fields_set:
                pairing.table = number * (pairing.second is not None)
        return self

    @property
    def by_table(self) -> list[Pairing]:
        """With the byes last."""
        return sorted(self.pairings, key=lambda each: (each.second is None, each.table))

    @property
    def playing(self) -> list[Pairing]:
        return [pairing for pairing in self.by_table if pairing.outcome is None]

    @property
    def people(self) -> list[int]:
        return [person for pairing in self.pairings for person in pairing.people]

    def pairing_of(self, person: int) -> Pairing | None:
        return next((pairing for pairing in self.pairings if person in pairing.people), None)

    def at_table(self, table: int) -> Pairing | None:
        return next((each for each in self.pairings if each.second and each.table == table), None)


class NameQuestion(BaseModel):
    """A line of a typed list that could be read in several ways. It has entered nobody yet."""

    id: int
    line: str
    readings: list[list[str]]
    """The names that it may hold."""
    known: list[int] = []
    """Those of the roster whom it may mean. With any, its one reading is a new person."""


class ArenaGame(NamedTuple):
    first: int
    second: int
    match: str
    opened_at: datetime

    @property
    def people(self) -> list[int]:
        return [self.first, self.second]


class ArenaWin(NamedTuple):
    winner: int
    loser: int
    points: int
    match: str


class Arena(BaseModel):
    """What an arena has in place of rounds. An entrant who is `withdrawn` is taking a pause."""

    ends_at: datetime
    resumes_at: datetime | None = None
    """The start of its event, if that has been put off since it began."""
    time_is_up: bool = False
    """No more games are opened."""
    playing: list[ArenaGame] = []
    wins: list[ArenaWin] = []
    free_since: dict[int, datetime] = {}
    """When each player last became free."""

    def game_of(self, person: int) -> ArenaGame | None:
        return next((each for each in self.playing if person in each.people), None)

    def last_opponents(self) -> dict[int, int]:
        return {a: b for each in self.wins for a, b in (each[:2], each[1::-1])}


class Cup(BaseModel):
    """Marks a tournament as one group's own. It has no event, no organiser and its own roster."""

    host: int
    """The player's id of whoever started it."""
    language: Language


class Tournament(Record):
    kind = "competition"

    id: str
    """The id of its event, unless it is a cup."""
    details: Details
    """A copy of the event's, which is not kept for good."""
    cancelled: bool = False
    rules: Format
    seed: int
    entrants: list[Entrant] = []
    players: list[int] = []
    """Those who are in the draw, in the order of their numbers or seeds."""
    rounds: list[Round] = []
    arena: Arena | None = None
    cup: Cup | None = None
    repeats_from: str = ""
    """The date of its series on which its format was set, if later dates are to have it too."""
    preview: Round | None = None
    """The next round, drawn but not published."""
    reopened: list[Round] = []
    """The rounds that a correction in a knock-out has undone. Two who meet in the same round again
    keep their match."""
    last_round_id: int = 0
    started_at: datetime | None = None
    finished_at: datetime | None = None
    not_held: bool = False
    """It has finished with no game, since too few came."""
    cut_short: bool = False
    """An organiser has ended it before its last round."""
    podium: list[tuple[int, int]] = []
    """The places and people that were last announced as the best three."""
    places: dict[int, int] = {}
    """Everyone's place as last announced. It outlasts a change of the rules for ties."""
    referee: str = ""
    questions: list[NameQuestion] = []
    last_question_id: int = 0
    told_apart: list[tuple[int, int]] = []
    """Entrants with like names whom an organiser has said to be two people."""
    paused: bool = False
    pause_untold: bool = False
    """A change of the event has paused it, and its timer has yet to say so."""
    wait: Wait | None = None
    """An online tournament's wait: for check-in, for busy players or between rounds."""
    applicants: list[int] = []
    """The players' ids of those who have asked to enter late."""
    chats: list[Place] = []
    """The group chats in which its standings are kept up to date."""
    bot_username: str = ""  # stored by format 2, and no longer read

    @property
    def started(self) -> bool:
        return bool(self.rounds or self.arena)

    @property
    def closed(self) -> bool:
        return bool(self.finished_at or self.cancelled)

    @property
    def under_way(self) -> bool:
        return self.started and not self.closed

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def has_result(self) -> bool:
        """Until a match has one, a table of places says nothing."""
        if self.arena:
            return bool(self.arena.wins)
        return any(p.second and p.outcome for each in self.rounds for p in each.pairings)

    @property
    def can_be_joined(self) -> bool:
        """Whether one tap now puts a player among those to be paired."""
        if self.arena:
            return not (self.closed or self.arena.time_is_up)
        return self.rules.online and self.wait is not None and not (self.started or self.closed)

    @property
    def waiting(self) -> list[int]:
        """Those who are waiting for an opponent in an arena."""
        playing = {p for each in self.arena.playing for p in each.people} if self.arena else set()
        away = playing | {each.person for each in self.entrants if each.withdrawn}
        return [each for each in self.players if each not in away]

    @property
    def between_rounds(self) -> bool:
        return not (self.current and self.current.playing)

    @property
    def stage(self) -> str:
        """A mark that changes whenever what players were last told to do may be out of date."""
        current = (self.current.id, self.between_rounds) if self.current else None
        current = (0, self.arena.time_is_up) if self.arena else current
        return f"{current} {self.closed} {self.paused} {self.details.start.timestamp()}"

    def close_check_in(self) -> None:
        self.wait, self.paused, self.not_held, self.finished_at = None, False, False, None
        for entrant in self.entrants:
            entrant.checked_in = entrant.called = False

    def entrant(self, person: int) -> Entrant | None:
        return next((each for each in self.entrants if each.person == person), None)

    def meetings(self) -> set[frozenset[int]]:
        """Each two who have been paired, and alone each who has had a bye."""
        return {frozenset(each.people) for played in self.rounds for each in played.pairings}

    def listed(self, played: Round) -> list[Pairing]:
        """A round's pairings by table, to be shown. In a round robin, a match that someone was
        away for is among them as a forfeit, with no table."""
        if self.rules.system is not System.ROUND_ROBIN or played.number > len(self.rounds):
            return played.by_table
        forfeits = [
            Pairing(
                first=int(first), second=int(second), outcome=Outcome(int(each.winner or 0) or None)
            )
            for each in absences(self.competition())[played.number - 1]
            for first, second in [each.players]
        ]
        due = {person for each in forfeits for person in each.people}
        others = [each for each in played.by_table if each.first not in due]
        return sorted(others + forfeits, key=lambda each: each.second is None)

    def standings(self) -> list[Standing]:
        """From the first place down, as the results stand."""
        if not self.rules.arena:
            return standings(self.competition())
        wins = self.arena.wins if self.arena else []
        won = (arena.Win(str(each.winner), str(each.loser), each.points) for each in wins)
        return arena.standings(map(str, self.players), won)

    def competition(self) -> Competition:
        rules, withdrawn = self.rules, {each.person for each in self.entrants if each.withdrawn}
        # They left only later, so they keep their seats in the rounds that are drawn again.
        withdrawn -= {person for each in self.reopened for person in each.people}
        return Competition(
            rules.system,
            tuple(map(str, self.players)),
            tuple(
                tuple(p.result(rules.length, p.as_played or p.outcome) for p in each.pairings)
                for each in self.rounds
            ),
            limit=rules.limit,
            withdrawn=frozenset(map(str, withdrawn)),
            excused=tuple(frozenset(map(str, each.excused)) for each in self.rounds),
            third_place=rules.third_place,
            seed=self.seed,
        )
