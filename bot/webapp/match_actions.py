"""What a player's page does to their match. `matches.actions` checks it, as it does a press."""

from contextlib import suppress

from bot.chat.visit import Visit
from bot.computer import hints
from bot.matches import actions
from bot.matches.actions import AutoRoll, PlayerAction, Request, Resign, Steps
from bot.matches.page_presence import Presence
from bot.play import set_phrases
from bot.play.presses import BoardAction, TablePress
from bot.play.refusal_text import declining
from bot.play.rematches import offer_rematch
from bot.webapp.messages import PageAction
from rules import Call, OutOfPlace, Refusal, WinKind


async def perform(visit: Visit, table_id: str, presence: Presence, asked: PageAction) -> None:
    """Apply an action. Whoever acts on a page is on it, and their chat board can rest."""
    tx, me = visit.tx, visit.player.id
    with declining(visit.tr):
        referee, seat = await actions.find_seat(tx, table_id, me)
        if asked.action != "shown":
            await referee.enter_page(seat, presence)
        match asked.action:
            case "here":
                pass
            case "shown":
                await referee.mark_shown([seat], asked.decision)
            case "hint" | "take_back":
                press = TablePress(table=table_id, decision=asked.decision, act=BoardAction.HINT)
                await (hints.ask_hint if asked.action == "hint" else hints.take_back)(visit, press)
            case "rematch" if referee.table.match.result:
                await offer_rematch(visit, referee, seat)
            case "phrase":
                await set_phrases.say(visit, referee, seat, asked.value)
            case "hear":
                set_phrases.set_hearing(visit, bool(asked.value))
            case _:
                at = await referee.time_of_page_action(visit.at)
                await actions.act(tx, table_id, me, _action(asked), decision=asked.decision, at=at)


async def leave(visit: Visit, table_id: str, presence: Presence, draft: PageAction | None) -> None:
    """Hand the match back to the chat, with any steps that were chosen on the page."""
    with suppress(Refusal):
        referee, seat = await actions.find_seat(visit.tx, table_id, visit.player.id)
        if referee.table.pages[seat] != presence:
            return
        at = await referee.time_of_page_action(visit.at)
        referee.leave_page(seat)
        if draft:
            steps = Steps(draft.play, final=False)
            await actions.act(
                visit.tx, table_id, visit.player.id, steps, decision=draft.decision, at=at
            )


def _action(asked: PageAction) -> PlayerAction:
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
