"""A player who follows a match on a web page, and so does not depend on Telegram."""

from datetime import datetime

from bot.matches.page_presence import Presence, is_served
from bot.matches.referee import Referee
from bot.storage import outages
from rules import Seat


async def enter_page(referee: Referee, seat: Seat, presence: Presence) -> None:
    """Note that a player follows the match on a page, so that other screens can rest."""
    table = referee.table
    if table.pages[seat] == presence or not table.live:
        return
    if table.match.actor is seat and table.match.clock.started:
        same_worker = (was := table.pages[seat]) and was.worker == presence.worker
        if not (same_worker and await referee.lost_time.page_service()):
            table.came_to_page = referee.tx.now
    table.pages = table.pages.set(seat, presence)
    await referee.give_back_lost_time()
    referee.save()


async def leave_page(referee: Referee, seat: Seat) -> None:
    """Note that a player is off the page, and bring their other screens up to date."""
    if referee.table.pages[seat]:
        referee.table.pages = referee.table.pages.set(seat, None)
        if referee.table.match.actor is seat and not referee.table.is_guest(seat):
            referee.table.unthrown = False
        if referee.table.live:
            await referee.show_change(seat)
        referee.save()


async def time_of_page_action(referee: Referee, at: datetime) -> datetime:
    """When an action from a page counts as made.

    It does not wait for an outage to be recorded. So the clock of someone in the chat counts
    only as far as the bot surely worked, and time that is in doubt brings down no flag.
    """
    clock = referee.table.match.clock
    if clock.started and not await referee.lost_time.page_service():
        return min(at, max(clock.started, await outages.last_heard(referee.tx)))
    return at - referee.lost_time.in_doubt if clock.flagged(at) else at


async def check_pages(referee: Referee) -> None:
    """Give up on a page whose worker has died, or that has not said what it shows.

    A guest has no other screen to wait for.
    """
    table = referee.table
    table.page_due = None
    for seat in [seat for seat in table.people if table.pages[seat] or table.is_guest(seat)]:
        served = await is_served(referee.tx, table.pages[seat])
        if not served or table.is_waiting_to_show(seat):
            await leave_page(referee, seat)
            # It was sent the decision, so to wait for the chat would give it free time.
            if served or (table.is_guest(seat) and await referee.lost_time.site_is_up()):
                await referee.mark_shown([seat], table.version)
    referee.save()
