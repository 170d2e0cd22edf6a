"""Throwing the dice by hand, on a page.

The roll is settled when the turn begins, so a throw only shows it. The wait for it is on the
clock, and the tumble is not.
"""

from datetime import datetime, timedelta

from bot.matches.referee import Referee
from rules import Seat

TUMBLE = timedelta(milliseconds=600)


def throw(referee: Referee, seat: Seat, decision: int, at: datetime) -> None:
    """Let others see that decision's dice, and give back the tumble's time. It counts once."""
    table = referee.table
    if table.unthrown and table.awaited is seat and decision == table.match.decision:
        table.unthrown = False
        if not table.match.clock.flagged(at):
            referee.give_time(TUMBLE)
        referee.save()
