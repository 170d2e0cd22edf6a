"""Places, with each system's tie-breaks. What is still level is shared."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from rules.tournaments import knockout, round_robin
from rules.tournaments.competition import Competition, Result, System


@dataclass
class Standing:
    player: str
    place: int = 1
    wins: int = 0
    """Byes included, but not a round robin's rest."""
    losses: int = 0
    """Missed rounds included."""
    byes: int = 0
    played: int = 0
    """Matches that were neither a bye nor a forfeit."""
    buchholz: float = 0
    """The sum of the opponents' wins. In a Swiss, unplayed rounds can add halves."""
    points: int = 0
    """Points scored less points conceded. In an arena, only those scored."""
    out_in: int | None = None
    """The round in which the player went out, or the last before they withdrew."""
    for_third: bool = False
    """Has lost a semi-final, and has yet to finish the match for third place."""
    wins_among_tied: int = 0
    """Over those who are level on all that counts before that."""
    buchholz_parts: dict[int, float] = field(default_factory=dict, repr=False)
    """In a Swiss, what each round adds."""
    beaten: Counter[str] = field(default_factory=Counter, repr=False)

    @property
    def active(self) -> bool:
        return self.out_in is None or self.for_third


def standings(competition: Competition) -> list[Standing]:
    """Everyone, from the first place down. Nobody is first if the last ones left all forfeit."""
    table = {player: Standing(player) for player in competition.players}
    last_round = {
        player: number
        for number, results in enumerate(competition.rounds, start=1)
        for result in results
        for player in result.players
    }
    results = [result for each in competition.rounds for result in each]
    for result in results:
        table[result.pair.first].byes += result.finished and result.pair.second is None
    if competition.system is System.ROUND_ROBIN:
        results = round_robin.counted_results(competition)
    if competition.system.swiss:
        for number in range(1, len(competition.rounds) + 1):
            _count_swiss_round(competition, table, number, last_round)
        _add_swiss_buchholz(competition, table, last_round)
    else:
        _count_all(table, [result for result in results if result.finished])
    for player in competition.withdrawn & table.keys():
        if table[player].active:
            table[player].out_in = last_round.get(player, 0)
    medals = _close_knockout(competition, table, last_round)
    ordered = _ranked(competition, [*table.values()], medals)
    if competition.system.eliminating and len(ordered) > 1 and _has_no_winner(competition, ordered):
        _leave_first_vacant(ordered)
    return ordered


def _leave_first_vacant(ordered: list[Standing]) -> None:
    """The last two to go out share second place. The others move down only where they must."""
    if ordered[0].out_in == ordered[1].out_in and ordered[1].played:
        for each in [each for each in ordered if each.place == ordered[1].place]:
            each.place = 1
    above = 1
    for place, level in groupby(ordered, lambda each: each.place):
        above = min(max(place, above + 1), len(ordered))
        for each in [*level]:
            each.place = above


def _has_no_winner(competition: Competition, ordered: list[Standing]) -> bool:
    """Whether nobody is left, and one of the best placed went out by losing."""
    winners = {
        p: result.winner for each in competition.rounds for result in each for p in result.players
    }
    most = competition.limit if competition.system is System.SWISS_LOSSES else 1
    best = (each for each in ordered if each.place == 1)
    lost = (each.losses >= most or winners.get(each.player) != each.player for each in best)
    return all(each.out_in is not None for each in ordered) and any(lost)


def _count(table: dict[str, Standing], result: Result) -> None:
    for player, sign in zip(result.players, (1, -1), strict=False):
        each, won = table[player], player == result.winner
        each.wins += won
        each.losses += not won
        each.played += result.played
        each.points += sign * (result.score[0] - result.score[1])
        if won:
            each.beaten.update(other for other in result.players if other != player)


def _count_all(table: dict[str, Standing], results: list[Result]) -> None:
    for result in results:
        _count(table, result)
    for first, second in (result.pair for result in results):
        if second is not None:
            table[first].buchholz += table[second].wins
            table[second].buchholz += table[first].wins


def _count_swiss_round(
    competition: Competition, table: dict[str, Standing], number: int, last_round: dict[str, int]
) -> None:
    results = competition.rounds[number - 1]
    for result in results:
        if result.finished:
            _count(table, result)
    present = {player for result in results for player in result.players}
    excused = competition.excused[number - 1] if number <= len(competition.excused) else ()
    for player, each in table.items():
        left = player in competition.withdrawn and last_round.get(player, 0) < number
        if each.active and not (player in present or player in excused or left):
            each.losses += 1
        by_losses = competition.system is System.SWISS_LOSSES
        if by_losses and each.active and each.losses >= competition.limit:
            each.out_in = number


def _add_swiss_buchholz(
    competition: Competition, table: dict[str, Standing], last_round: dict[str, int]
) -> None:
    """Buchholz with FIDE's allowance for unplayed rounds.

    One's own counts as an opponent with one's own wins, but at most half the rounds. Each round
    that an opponent missed after withdrawing is half a win of theirs. Someone who is out on losses
    has no further rounds.
    """
    rounds = len(competition.rounds)
    worth = {player: float(each.wins) for player, each in table.items()}
    for player in competition.withdrawn & table.keys():
        worth[player] += table[player].active * (rounds - last_round.get(player, 0)) / 2
    for number, results in enumerate(competition.rounds, start=1):
        seated = {p for each in results if each.played or not each.finished for p in each.players}
        for first, second in (result.players for result in results if result.played):
            table[first].buchholz_parts[number] = worth[second]
            table[second].buchholz_parts[number] = worth[first]
        for player, each in table.items():
            if player not in seated and number <= (each.out_in or rounds):
                each.buchholz_parts[number] = min(each.wins, rounds / 2)
    for each in table.values():
        each.buchholz = sum(each.buchholz_parts.values())


def _close_knockout(
    competition: Competition, table: dict[str, Standing], last_round: dict[str, int]
) -> dict[str, int]:
    """Note who is out of a knock-out, and order those who went out in one round.

    Someone who withdrew unbeaten gets 2, and the players of a third-place match 1 and -1.
    """
    if competition.system is not System.KNOCKOUT or not competition.rounds:
        return {}
    column, number = knockout.bracket(competition)[-1], len(competition.rounds)
    latest = [*filter(None, column)]
    still_in = {p for r in latest for p in r.players if p == r.winner or not r.finished}
    for player, each in table.items():
        if player not in still_in:
            each.out_in = last_round.get(player, 0)
    medals = {player: 2 for player, each in table.items() if not (each.active or each.losses)}
    for player in knockout.due_for_third(competition, column):
        table[player].for_third = True
    for result in competition.rounds[-1]:
        for player in result.players if result not in latest else ():
            table[player].out_in, table[player].for_third = number - 1, not result.finished
            medals[player] = (1 if player == result.winner else -1) * result.finished
    return medals


def _ranked(
    competition: Competition, everyone: list[Standing], medals: dict[str, int]
) -> list[Standing]:
    system, never = competition.system, len(competition.rounds) + 1
    # In mid-round some have a result more than others, so fewer losses count before Buchholz.
    playing = any(not result.finished for each in competition.rounds[-1:] for result in each)
    one_left = system.eliminating and sum(each.out_in is None for each in everyone) == 1

    def first_key(each: Standing) -> tuple[float, ...]:
        lasted = never if each.out_in is None else each.out_in
        # Whoever played no match is last, unless they have missed none or won the tournament.
        # Even then a bye alone stands below a win at the board.
        wins = each.wins, -each.losses * playing, bool(each.played)
        took_part = bool(each.played) or (each.active and (one_left or not each.losses))
        return took_part, *{
            System.SWISS_LOSSES: (lasted, *wins, each.buchholz),
            System.SWISS_ROUNDS: (*wins, each.buchholz),
            System.KNOCKOUT: (lasted, medals.get(each.player, 0)),
            System.ROUND_ROBIN: (each.wins,),
        }[system]

    keys = {}
    for key, level in groupby(sorted(everyone, key=first_key), first_key):
        tied = {each.player: each for each in level}
        for player, each in tied.items():
            if not system.eliminating:
                each.wins_among_tied = sum(n for p, n in each.beaten.items() if p in tied)
            keys[player] = key, each.wins_among_tied, each.points * (system is System.ROUND_ROBIN)
    ordered = sorted(everyone, key=lambda each: keys[each.player], reverse=True)
    places: dict[object, int] = {}
    for place, each in enumerate(ordered, start=1):
        each.place = places.setdefault(keys[each.player], place)
    return ordered
