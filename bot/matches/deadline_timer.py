"""A table's one timer, which does whatever has fallen due: a warning, a flag, the end of a wait."""

from datetime import datetime, timedelta

from bot.matches import seating
from bot.matches.deadlines import DeadlineKind, next_check, next_deadline
from bot.matches.occasions import Alert, Occasion
from bot.matches.on_page import check_pages
from bot.matches.page_presence import is_served
from bot.matches.referee import DEADLINE_TIMER, Referee
from bot.matches.table import AbortReason, Table
from bot.storage import Timer, Transaction, inbox_stream, outages
from bot.users import quiet_hours
from rules import Ruling, Seat

_LOOK_AGAIN = timedelta(milliseconds=250)


async def _check(tx: Transaction, table_id: str) -> None:
    """Do whatever has fallen due. Nothing ends while an earlier press may be on its way."""
    if (referee := await Referee.at(tx, table_id)) is None:
        return
    table, actor, now = referee.table, referee.table.match.actor, tx.now
    deadline, page = next_deadline(table), table.awaited and table.pages[table.awaited]
    if page and table.live and not await is_served(tx, page):
        await check_pages(referee)
    elif deadline is None or deadline.at > now:
        DEADLINE.set(tx, table.id, next_check(table, now))
    elif deadline.kind is DeadlineKind.PAGE:
        await check_pages(referee)
    elif deadline.kind is DeadlineKind.WARN and actor and table.pages[actor]:
        table.warned = True  # the page has a ticking clock
        referee.save()
    elif deadline.kind is DeadlineKind.WARN and await _time_in_doubt(referee):
        DEADLINE.set(tx, table.id, now + _LOOK_AGAIN)  # the time left is not known yet
    elif deadline.kind is DeadlineKind.WARN and actor:
        table.warned = True
        await referee.call_player(actor, Occasion.HURRY)
    elif deadline.kind is DeadlineKind.ALERT:
        for seat, notice in await _take_alert(tx, table):
            await referee.call_player(seat, notice)
        referee.save()
    elif deadline.kind is DeadlineKind.END_OFFER:
        table.rematch = None
        await referee.show_change()
    elif not await _no_answer_on_its_way(referee, deadline.at):
        DEADLINE.set(tx, table.id, now + _LOOK_AGAIN)
    elif deadline.kind is DeadlineKind.FLAG:
        await referee.apply(Ruling.FLAG, now)
    elif table.adjournment:
        await referee.close(AbortReason.ABANDONED)
    elif table.begun:
        await referee.apply(Ruling.NEXT_GAME, now)
    else:
        await referee.close(AbortReason.NOT_READY)


async def _time_in_doubt(referee: Referee) -> bool:
    return not referee.lost_time.site_alone and await outages.is_under_way(referee.tx)


async def _no_answer_on_its_way(referee: Referee, deadline: datetime) -> bool:
    """A player on a page does not depend on Telegram, so their worker's word is enough.

    It is enough for the next game too, whose clock waits for a player in the chat.
    """
    tx, table = referee.tx, referee.table
    if (service := await referee.lost_time.page_service()) and not referee.lost_time.in_doubt:
        waiting = await inbox_stream.waiting_since(tx, deadline, table.player_ids)
        return service.until > deadline and not waiting
    if referee.lost_time.site_alone:
        return False
    between_games = table.begun and table.waiting_since
    if between_games and any([await is_served(tx, page) for page in table.pages.values()]):
        return True
    return await outages.caught_up(tx, deadline, table.player_ids)


async def _take_alert(tx: Transaction, table: Table) -> list[tuple[Seat, Occasion]]:
    """Remove the first alert and say whom it calls. At night a mere nudge is put off instead."""
    alert, *table.alerts = table.alerts or []
    late = [seat for seat in table.people if table.waits_for(seat)]
    zones = [await quiet_hours.zone_of(tx, table.players[seat].id) for seat in late]
    if alert.notice is not Occasion.HURRY and all(quiet_hours.is_night(tx.now, z) for z in zones):
        morning = min(quiet_hours.not_before_morning(tx.now, zone) for zone in zones)
        table.alerts = [Alert(morning, alert.notice), *table.alerts]
        return []
    return [(seat, alert.notice) for seat in late]


async def recheck_tables(tx: Transaction, _: outages.OutageOver) -> None:
    """Have every timed match checked at once after an outage, which credits it with the time."""
    for table_id in await seating.timed_tables(tx):
        DEADLINE.set(tx, table_id, tx.now - _LOOK_AGAIN)


DEADLINE = Timer(DEADLINE_TIMER, _check)
