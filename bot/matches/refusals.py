"""Why a match refuses a request, beyond the reasons that the rules give."""

from enum import Enum, auto

from bot.errors import Declined
from rules import OutOfPlace, Refusal


class NoSuchMatch(Refusal):
    """The match never existed, or ended over a week ago."""


class NotSeated(Refusal):
    """The person is not one of the two players."""


class StaleDecision(OutOfPlace):
    """The action answers an earlier question than the one being asked."""


class AlreadyWaiting(OutOfPlace):
    """The player has already said Ready or Continue, and the opponent has not."""


class SeatLimit(Enum):
    """What keeps a player from one more match."""

    ONE_TIMED_MATCH = auto()
    MOST_MATCHES = auto()


class PlayerBusy(Refusal):
    """One of the players cannot take a seat now."""

    def __init__(self, player_id: int, limit: SeatLimit) -> None:
        super().__init__(f"player {player_id} is at the limit {limit.name}")
        self.player_id, self.limit = player_id, limit


class CallerBusy(Declined):
    """The person must finish a match of theirs first."""


class OpponentBusy(Declined):
    """The same request may succeed later."""
