"""Learning's part in joining a guest to another account."""

from datetime import date

from bot.coach.own_errors import Blunders, ErrorRates
from bot.learn.progress import Progress, Solver
from bot.storage import Transaction
from bot.users import Player


async def hand_over(tx: Transaction, guest: Player, player: Player) -> None:
    """Add a guest's lessons, puzzles, error rates and blunders to the player's."""
    if old := await tx.load(Progress, guest.id):
        progress = await tx.load_or_new(Progress, player.id)
        for variant, names in old.passed.items():
            for name in names:
                progress.note_passed(tx, variant, name)
    if theirs := await tx.load(Solver, guest.id):
        own = await tx.load_or_new(Solver, player.id)
        tx.save(_joined(own, theirs))
    if old_rates := await tx.load(ErrorRates, guest.id):
        rates = await tx.load_or_new(ErrorRates, player.id)
        rates.matches = old_rates.matches | rates.matches
        tx.save(rates)
    if old_blunders := await tx.load(Blunders, guest.id):
        blunders = await tx.load_or_new(Blunders, player.id)
        blunders.unsolved = [*old_blunders.unsolved, *blunders.unsolved]
        tx.save(blunders)


def _joined(own: Solver, other: Solver) -> Solver:
    """The streak is that of whoever tried last. On the same day it stays the player's own."""
    latest = max(own, other, key=lambda each: each.tried_on or date.min)
    seen = {v: max(own.seen.get(v, 0), other.seen.get(v, 0)) for v in own.seen | other.seen}
    best = max(own.best_streak, other.best_streak)
    return latest.model_copy(update={"id": own.id, "seen": seen, "best_streak": best})
