"""What a player may do in a match just now: the one list from which both screens make buttons."""

from enum import Enum, auto
from typing import TypeAlias

from bot.matches.actions import AutoRoll, Request, Resign
from bot.matches.view import MatchView
from rules import Call, Phase, Played, Seat


class Extra(Enum):
    """The options that `actions.act` does not take as they are."""

    MOVE = auto()
    REMATCH = auto()
    TALK = auto()
    HINT = auto()
    TAKE_BACK = auto()


Option: TypeAlias = Call | Resign | AutoRoll | Request | Extra

_ANSWERS: dict[Phase, list[Option]] = {
    Phase.MOVE: [Extra.MOVE],
    Phase.ROLL: [Call.DOUBLE, Call.ROLL],
    Phase.TAKE: [Call.PASS, Call.TAKE],
    Phase.RESIGNATION: [Call.REFUSE, Call.ACCEPT],
}


def options(match: MatchView, seat: Seat) -> list[Option]:
    """The answers to the match's question, and then whatever else is open to the player."""
    talk: list[Option] = [Extra.TALK] if match.players[seat.other].id else []
    if not match.live:
        closed = match.abort_reason or match.owner or match.rematched or match.rematch is seat
        return talk if closed else [Extra.REMATCH, *talk]
    if match.adjournment:
        return [Request.RESUME, *talk, Call.RESIGN_MATCH]
    listed = _ANSWERS[match.phase] + talk if match.awaited is seat else talk
    if match.phase is Phase.READY and not match.ready[seat]:
        listed.insert(0, Call.READY)
    if not match.begun:
        return listed if match.owner and not match.in_arena else [*listed, Request.CANCEL]
    if match.computer and match.awaited is seat:
        plays = (event for event in match.last_events if isinstance(event, Played))
        listed += [Extra.HINT] * (match.phase is not Phase.RESIGNATION)
        listed += [Extra.TAKE_BACK] * any(each.seat is seat and not each.forced for each in plays)
    if match.terms.cube and not match.terms.one_game:
        listed.append(AutoRoll(not match.auto_roll[seat]))
    games = [] if match.terms.one_game else match.game.resignations(seat)
    return [*listed, *map(Resign, games), Call.RESIGN_MATCH]
