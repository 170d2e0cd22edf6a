"""Entering a result, in the transaction that ends its match, and erasing a player's stats."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.history import activity, dice_counts, player_stats
from bot.history.archives import Archive, history_key, whole_history
from bot.history.player_stats import COMPUTERS, PlayerStats, Tally
from bot.storage import Transaction
from bot.timekeeping import to_millis
from bot.users import Player
from engine.verdicts import Level
from rules import Action, BySeat, Ending, GameResult, Match, Move, Seat, Variant, WinKind
from rules.transcript import pack

CHART_POINTS = 100
FREE_EXITS = 2
"""How many rated matches a player can leave after the first roll and before both have moved, in
`EXITS_PERIOD`. Further ones are losses, or a bad first roll could always be thrown away."""
EXITS_PERIOD = timedelta(days=30)


@dataclass(frozen=True)
class Finished:
    id: str
    match: Match
    actions: Sequence[Action]
    games: Sequence[GameResult]
    players: BySeat[Player]
    rated: bool
    group: int | None = None
    computer: Level | None = None
    """The computer's level, if it played. It is always Black."""

    @property
    def abandoned(self) -> bool:
        """Whether the match was given up before both players had chosen a move."""
        assert self.match.result
        late = self.match.result.ending is Ending.TIME
        movers = {a.seat for a in self.actions[: -1 if late else None] if isinstance(a, Move)}
        return len(movers) < 2 and self.match.result.ending not in (Ending.BORNE_OFF, Ending.PASSED)


@dataclass(frozen=True)
class RatingChange:
    before: float
    after: float


async def enter(tx: Transaction, finished: Finished) -> BySeat[RatingChange] | None:
    """Archive a match and update both players' stats. Returns the changes in rating, if any."""
    match, result = finished.match, finished.match.result
    assert result
    people = finished.players.values()[: 1 if finished.computer else 2]
    own = [await player_stats.stats_of(tx, player) for player in people]
    changes = None
    if not (finished.computer or (finished.abandoned and _excuse(tx, finished, BySeat(*own)))):
        both = BySeat(*own)
        changes = _count(tx, finished, both, result.winner)
        group = await player_stats.first_id(tx, finished.group) if finished.group else None
        for stats in both.values():
            player_stats.publish(tx, stats, group)
    control = match.terms.control
    archive = Archive(
        id=finished.id,
        at=int(tx.now.timestamp()),
        who=(own[0].id, COMPUTERS[finished.computer] if finished.computer else own[1].id),
        game=match.terms.variant,
        to=match.terms.length,
        cube=match.terms.cube,
        clock=(int(control.bank.total_seconds()), int(control.delay.total_seconds())),
        seed=match.dice.seed,
        later_seeds=match.dice.later_seeds,
        phrases=match.dice.phrases.values(),
        score=match.score.values(),
        won=result.winner,
        by=result.ending,
        gain=(_gain(changes.white), _gain(changes.black)) if changes else None,
        moves=pack(finished.actions, on_time=result.ending is Ending.TIME),
    )
    tx.save(archive)
    activity.note(tx, archive.id, [stats.id for stats in own])
    for stats in own:
        tx.command("LPUSH", history_key(stats.id), archive.id)
        dice_counts.count_later(tx, stats.id)
    return changes


def _excuse(tx: Transaction, finished: Finished, both: BySeat[PlayerStats]) -> bool:
    """Whether an abandoned match goes uncounted. That uses one of the loser's free exits."""
    match, result = finished.match, finished.match.result
    assert result
    if not (finished.rated and match.game.number) or result.ending is Ending.FORFEIT:
        return True
    loser = both[result.winner.other]
    if left := free_exits(loser.left_early, tx.now):
        loser.left_early = [*loser.left_early, tx.now][-FREE_EXITS:]
        tx.save(loser)
    return left > 0


def free_exits(left_early: Sequence[datetime], now: datetime) -> int:
    """How many are left to someone who has used theirs at those moments."""
    return max(FREE_EXITS - sum(now - at < EXITS_PERIOD for at in left_early), 0)


def _count(
    tx: Transaction, finished: Finished, both: BySeat[PlayerStats], winner: Seat
) -> BySeat[RatingChange] | None:
    terms = finished.match.terms
    tallies = BySeat(*(each.tallies.setdefault(terms.variant, Tally()) for each in both.values()))
    before = BySeat(tallies.white.rating, tallies.black.rating)
    for seat in Seat:
        tally, own, other = tallies[seat], both[seat].id, both[seat.other].id
        kinds = [game.kind for game in finished.games if game.winner is seat]
        tally.matches += 1
        tally.wins += seat is winner
        tally.marses += kinds.count(WinKind.MARS)
        tally.koks += kinds.count(WinKind.KOKS)
        tx.command("ZADD", rivals_key(own), to_millis(tx.now), other)
        tx.command("HINCRBY", versus_key(own), f"{other}{'+' if seat is winner else '-'}", 1)
        if finished.rated:
            tally.rating = before[seat].after(before[seat.other], terms.length, won=seat is winner)
            key, first = chart_key(own, terms.variant), not before[seat].experience
            points = [before[seat].value] * first + [tally.rating.value]
            tx.command("RPUSH", key, *map(round, points))
            tx.command("LTRIM", key, -CHART_POINTS - 1, -1)
    changes = (RatingChange(before[seat].value, tallies[seat].rating.value) for seat in Seat)
    return BySeat(*changes) if finished.rated else None


async def erase(tx: Transaction, player: Player) -> None:
    """Delete a player's stats and history. Opponents' matches keep a handle that names nobody."""
    if player.handle and (stats := await tx.load(PlayerStats, player.handle)):
        stats.hidden = True
        player_stats.publish(tx, stats)
        tx.delete(stats)
        if player.guest:
            await _drop_unclaimed(tx, stats.id)
        lists = (key(stats.id) for key in (history_key, rivals_key, versus_key))
        tx.command("DEL", *lists, *(chart_key(stats.id, variant) for variant in Variant))


async def _drop_unclaimed(tx: Transaction, handle: str) -> None:
    """Delete those of a guest's matches that are now in nobody's history."""
    played = await whole_history(tx, handle)
    others = [*{each for archive in played for each in archive.who} - {handle}]
    staying = {stats.id for stats in await tx.peek_all(PlayerStats, others)}
    for archive in played:
        if staying.isdisjoint(archive.who):
            tx.delete(archive)


def rivals_key(handle: str) -> str:
    """A player's opponents, by when they last met."""
    return f"rivals:{handle}"


def versus_key(handle: str) -> str:
    """A player's wins (`<handle>+`) and losses (`<handle>-`) against each opponent."""
    return f"versus:{handle}"


def chart_key(handle: str, variant: Variant) -> str:
    """A player's latest ratings, oldest first."""
    return f"chart:{handle}:{variant}"


def _gain(change: RatingChange) -> float:
    return round(change.after - change.before, 1)
