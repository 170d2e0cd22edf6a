"""Places, with each system's tie-breaks. What is still level is shared."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from rules.tournaments.competition import Competition, Result, System
from rules.tournaments.knockout import bracket


@dataclass
class Standing:
    player: str
    place: int = 1
    wins: int = 0
    """Byes included."""
    losses: int = 0
    """Missed rounds included."""
    byes: int = 0
    played: int = 0
    """Matches that were neither a bye nor a forfeit."""
    buchholz: int = 0
    """The sum of the opponents' wins."""
    points: int = 0
    """Points scored less points conceded."""
    out_in: int | None = None
    """The round in which the player went out, or the last before they withdrew."""
    beaten: Counter[str] = field(default_factory=Counter, repr=False)

    @property
    def active(self) -> bool:
        return self.out_in is None


def standings(competition: Competition) -> list[Standing]:
    """Everyone, from the first place down."""
    table = {player: Standing(player) for player in competition.players}
    last_round = {
        player: number
        for number, results in enumerate(competition.rounds, start=1)
        for result in results
        for player in result.players
    }
    for number in range(1, len(competition.rounds) + 1):
        _count_round(competition, table, number, last_round)
    for result in (each for results in competition.rounds for each in results):
        if result.finished and (second := result.pair.second) is not None:
            table[result.pair.first].buchholz += table[second].wins
            table[second].buchholz += table[result.pair.first].wins
    for player, each in table.items():
        if each.active and player in competition.withdrawn:
            each.out_in = last_round.get(player, 0)
    medals = _close_knockout(competition, table, last_round)
    return _ranked(competition, [*table.values()], medals)


def _count_round(
    competition: Competition, table: dict[str, Standing], number: int, last_round: dict[str, int]
) -> None:
    results = competition.rounds[number - 1]
    for result in results:
        if result.finished:
            _count(table, result)
    if competition.system is System.KNOCKOUT:
        return
    present = {player for result in results for player in result.players}
    excused = competition.excused[number - 1] if number <= len(competition.excused) else ()
    for player, each in table.items():
        left = player in competition.withdrawn and last_round.get(player, 0) < number
        if each.active and not (player in present or player in excused or left):
            each.losses += 1
        by_losses = competition.system is System.SWISS_LOSSES
        if by_losses and each.active and each.losses >= competition.limit:
            each.out_in = number


def _count(table: dict[str, Standing], result: Result) -> None:
    for player, sign in zip(result.players, (1, -1), strict=False):
        each, won = table[player], player == result.winner
        each.wins += won
        each.losses += not won
        each.byes += result.pair.second is None
        each.played += result.played
        each.points += sign * (result.score[0] - result.score[1])
        if won:
            each.beaten.update(other for other in result.players if other != player)


def _close_knockout(
    competition: Competition, table: dict[str, Standing], last_round: dict[str, int]
) -> dict[str, int]:
    """Note who is out of a knock-out, and order those who went out in one round.

    Someone who withdrew unbeaten gets 2, and the players of a third-place match 1 and -1.
    """
    if competition.system is not System.KNOCKOUT or not competition.rounds:
        return {}
    latest, number = [*filter(None, bracket(competition)[-1])], len(competition.rounds)
    still_in = {p for r in latest for p in r.players if p == r.winner or not r.finished}
    for player, each in table.items():
        if player not in still_in:
            each.out_in = last_round.get(player, 0)
    medals = {player: 2 for player, each in table.items() if not (each.active or each.losses)}
    for result in competition.rounds[-1]:
        for player in result.players if result not in latest else ():
            table[player].out_in = number - 1
            medals[player] = (1 if player == result.winner else -1) * result.finished
    return medals


def _ranked(
    competition: Competition, everyone: list[Standing], medals: dict[str, int]
) -> list[Standing]:
    system, never = competition.system, len(competition.rounds) + 1
    eliminating = system in (System.SWISS_LOSSES, System.KNOCKOUT)
    one_left = eliminating and sum(each.active for each in everyone) == 1

    def first_key(each: Standing) -> tuple[int, ...]:
        lasted = never if each.out_in is None else each.out_in
        # Whoever played no match is last, unless they have missed none or won the tournament.
        took_part = bool(each.played) or (each.active and (one_left or not each.losses))
        return took_part, *{
            System.SWISS_LOSSES: (lasted, each.wins, each.buchholz),
            System.SWISS_ROUNDS: (each.wins, each.buchholz),
            System.KNOCKOUT: (lasted, medals.get(each.player, 0)),
            System.ROUND_ROBIN: (each.wins,),
        }[system]

    keys = {}
    for key, level in groupby(sorted(everyone, key=first_key), first_key):
        tied = {each.player: each for each in level}
        for player, each in tied.items():
            among = 0 if eliminating else sum(n for p, n in each.beaten.items() if p in tied)
            keys[player] = key, among, each.points * (system is System.ROUND_ROBIN)
    ordered = sorted(everyone, key=lambda each: keys[each.player], reverse=True)
    places: dict[object, int] = {}
    for place, each in enumerate(ordered, start=1):
        each.place = places.setdefault(keys[each.player], place)
    return ordered
