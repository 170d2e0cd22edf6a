"""`nardy pair`: the next round and the standings of tournaments given as JSON lines."""

import json
from collections import Counter
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool, StrictInt, StrictStr

from bot.ops.json_lines import BadLine, answer_lines
from rules.tournaments import Competition, Pair, Result, Standing, System, next_round, standings

MOST_PLAYERS = 256

Name = Annotated[StrictStr, Field(min_length=1)]
Count = Annotated[StrictInt, Field(ge=1, le=1000)]
Points = Annotated[StrictInt, Field(ge=0, le=1000)]


class Question(BaseModel):
    system: Literal["swiss", "knockout", "round-robin"]
    losses: Count | None = None
    length: Count | None = None
    players: list[Name] = Field(max_length=MOST_PLAYERS)
    rounds: list[list[list[Name | Points | None]]] = Field(default=[], max_length=1000)
    withdrawn: list[Name] = []
    excused: list[list[Name]] = []
    third_place: StrictBool = False
    seed: StrictInt = 0

    def competition(self) -> Competition:
        if self.losses and self.length and self.system == "swiss":
            raise BadLine("a Swiss has either losses or length, not both")
        rounds = tuple(tuple(map(_result, results)) for results in self.rounds)
        self._check_names("players", self.players)
        self._check_names("withdrawn", [*dict.fromkeys(self.withdrawn)])
        for number, results in enumerate(rounds, start=1):
            self._check_names(f"round {number}", [p for each in results for p in each.players])
        swiss = System.SWISS_ROUNDS if self.length else System.SWISS_LOSSES
        return Competition(
            swiss if self.system == "swiss" else System(self.system),
            tuple(self.players),
            rounds,
            limit=self.length or self.losses or Competition.limit,
            withdrawn=frozenset(self.withdrawn),
            excused=tuple(map(frozenset, self.excused)),
            third_place=self.third_place,
            seed=self.seed,
        )

    def _check_names(self, where: str, names: list[str]) -> None:
        for name, times in Counter(names).items():
            if name not in self.players:
                raise BadLine(f"{where}: {name} is not among the players")
            if times > 1:
                raise BadLine(f"{where}: {name} occurs twice")


def pair(*, as_json: bool) -> int:
    def answer(line: bytes) -> str:
        competition = Question.model_validate_json(line).competition()
        return (_json if as_json else _table)(next_round(competition), standings(competition))

    return answer_lines(answer, as_json=as_json)


def _result(written: list[str | int | None]) -> Result:
    match written:
        case [str(winner), str() | None as loser]:
            return Result(Pair(winner, loser), winner)
        case [str(winner), str(loser), int(won), int(lost)]:
            return Result(Pair(winner, loser), winner, (won, lost))
        case [str(winner), str(loser), "forfeit"]:
            return Result(Pair(winner, loser), winner, forfeit=True)
        case [str(one), str(other), "both-forfeit"]:
            return Result(Pair(one, other), None, forfeit=True)
    raise BadLine(f"rounds: expected [winner, loser] or [player, null], not {written}")


def _json(pairs: list[Pair], table: list[Standing]) -> str:
    fields = ("player", "place", "wins", "losses", "byes", "buchholz", "points", "active")
    rows = [{name: getattr(each, name) for name in fields} for each in table]
    for row in rows:  # a whole number has no point after it
        row["buchholz"] = row["buchholz"] if row["buchholz"] % 1 else int(row["buchholz"])
    return json.dumps({"pairs": pairs, "standings": rows})


def _table(pairs: list[Pair], table: list[Standing]) -> str:
    width = max((len(each.player) for each in table), default=0)
    paired = [f"{n:>5}  {a:<{width}}  {b or 'bye'}" for n, (a, b) in enumerate(pairs, start=1)]
    rows = [
        f"{each.place:>5}  {each.wins:>4}  {each.losses:>6}  {each.buchholz:>8g}  {each.player}"
        for each in table
    ]
    heading = "table  next round" if pairs else "The tournament is over."
    return "\n".join([heading, *paired, "", "place  wins  losses  Buchholz  player", *rows, ""])
