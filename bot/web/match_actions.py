"""What a player's page does to their match. `matches.actions` checks it, as it does a press."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from bot.coach import hints
from bot.matches import actions
from bot.matches.actions import AutoRoll, PlayerAction, Request, Resign, Steps
from bot.matches.lobby.rematches import offer_rematch
from bot.matches.on_page import enter_page, leave_page, time_of_page_action
from bot.matches.page_presence import Presence
from bot.matches.referee import Referee
from bot.matches.set_phrases import say
from bot.matches.throwing import throw
from bot.storage import Transaction
from bot.users import Caller
from bot.web.messages import PageAction
from bot.wording.refusals import declining
from rendering import Theme
from rules import Call, OutOfPlace, Refusal, Seat, WinKind


class Report(NamedTuple):
    """A page's word that it shows a version of the match, or has thrown a decision's dice."""

    thrown: bool
    number: int
    at: datetime


async def perform(
    caller: Caller,
    table_id: str,
    presence: Presence,
    reports: Sequence[Report],
    asked: PageAction | None,
) -> str:
    """Note the reports, apply any action, and give its answer. Whoever acts on a page, or throws
    there, has left the chat."""
    tx, tr = caller.tx, caller.tr
    with declining(tr):
        referee, seat = seated = await actions.find_seat(tx, table_id, caller.player.id)
        for report in reports:
            if report.thrown:
                await enter_page(referee, seat, presence)
                throw(referee, seat, report.number, report.at)
            else:
                await referee.mark_shown([seat], report.number, ago=tx.now - report.at)
        if asked is None:
            return ""
        await enter_page(referee, seat, presence)
        match asked.action:
            case "here":
                pass
            case "hint":
                return tr("Thinking…") * await hints.ask_hint(caller, table_id, asked.decision)
            case "take_back":
                await hints.take_back(caller, table_id, asked.decision)
            case "rematch":
                await offer_rematch(caller, table_id, accepting=bool(asked.value))
            case "phrase":
                await say(caller, table_id, asked.value)
            case "hear":
                caller.set_preference("phrases", bool(asked.value))
            case "contrast":
                caller.set_preference("theme", Theme.CONTRAST if asked.value else Theme.WOOD)
            case "mirror":
                caller.set_preference("home_left", bool(asked.value))
            case _:
                at = await time_of_page_action(referee, caller.at)
                await actions.act_from(seated, player_action(asked), decision=asked.decision, at=at)
    return ""


async def leave(
    tx: Transaction, table_id: str, presence: Presence, draft: PageAction | None, at: datetime
) -> None:
    """Hand the match back to the chat, with any steps that were chosen on the page."""
    with suppress(Refusal):
        referee = await Referee.at(tx, table_id)
        seats = [seat for seat in Seat if referee and referee.table.pages[seat] == presence]
        if not (referee and seats):
            return
        seat, at = seats[0], await time_of_page_action(referee, at)
        await leave_page(referee, seat)
        if draft:
            steps = Steps(draft.play, final=False)
            seated = actions.SeatAtTable(referee, seat)
            await actions.act_from(seated, steps, decision=draft.decision, at=at)


def player_action(asked: PageAction) -> PlayerAction:
    with suppress(ValueError):
        match asked.action:
            case "say":
                return Call(asked.value)
            case "move":
                return Steps(asked.play)
            case "resign":
                return Resign(WinKind(int(asked.value)))
            case "auto_roll":
                return AutoRoll(bool(asked.value))
            case "resume":
                return Request.RESUME
            case "cancel":
                return Request.CANCEL
    raise OutOfPlace
