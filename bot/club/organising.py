"""What an organiser does with the schedule: adding, changing, cancelling, deleting, writing."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from bot.club import events, mailings, signups
from bot.club.announcements import News
from bot.club.club_record import load_venues
from bot.club.dates import DateProblem, date_problem_text
from bot.club.details import Details
from bot.club.events import MOST_DATES, ClubEvent
from bot.club.notices import TakenOffList
from bot.club.schedule_changes import (
    Revision,
    Weekly,
    fill_places,
    item_about,
    revising,
    series_of,
    withdraw,
)
from bot.errors import Declined
from bot.text import too_long_text, utf16_length
from bot.users import Caller, Player, quiet_hours, tell
from bot.users.players import is_guest

_LONGEST_MESSAGE = 3000


async def add(caller: Caller, details: Details, weekdays: Sequence[int] | None = None) -> ClubEvent:
    """List an event. With `weekdays` it repeats every week, on its own day and on those."""
    caller.require_organiser()
    tx, moment = caller.tx, details.closes_at
    if moment <= caller.at:
        raise Declined(date_problem_text(caller.tr, DateProblem.PAST))
    details = (venues := await load_venues(tx)).placed(details)
    if venues.must_be_chosen_for(details):
        raise _no_venue(caller)
    at_once = await events.upcoming(tx, moment - timedelta(seconds=1), moment)
    if any(each.details == details and not each.cancelled for each in at_once):
        raise caller.tr.refusal("That event is already in the schedule.")
    if await events.count_upcoming(tx) >= MOST_DATES:
        raise caller.tr.refusal("The schedule holds at most {n} dates.", n=MOST_DATES)
    async with revising(tx) as revision:
        await _repeat(revision, event := revision.add(details), weekdays)
    return event


async def change(
    caller: Caller,
    event_id: str,
    changes: dict[str, object],
    weekdays: Sequence[int] | None = None,
    *,
    series: bool = False,
) -> ClubEvent:
    """Change one date or, with `series`, it and the later ones. `weekdays` is as for `add`."""
    caller.require_organiser()
    event = await signups.find_to_change(caller, event_id)
    if event.started and changes.get("game", event.details.game) != event.details.game:
        raise caller.tr.refusal("The format cannot change once the tournament has started.")
    after = event.details.model_copy(update=changes)
    if not event.can_become(after.kind):
        if event.pupils:
            raise caller.tr.refusal("First lessons are booked in it, so it must stay a class.")
        raise caller.tr.refusal("It is set up as a tournament, so it cannot become a class.")
    async with revising(caller.tx) as revision:
        if changes.keys() & {"venue", "kind"} and revision.venues.must_be_chosen_for(after):
            raise _no_venue(caller)
        if series:
            await revision.change_series(event, changes)
        else:
            if event.series and "start" in changes:
                event.slot = event.slot or event.details.start
            revision.change(event, changes)
        await _repeat(revision, event, weekdays)
    return event


async def cancel(caller: Caller, event_id: str, *, series: bool = False) -> None:
    caller.require_organiser()
    if (event := await signups.find_to_change(caller, event_id)).finished:
        raise caller.tr.refusal("The tournament is over.")
    async with revising(caller.tx) as revision:
        if series:
            await revision.cancel_series(event)
        else:
            revision.cancel(event)


async def reinstate(caller: Caller, event_id: str, *, series: bool = False) -> None:
    caller.require_organiser()
    if (event := await signups.find(caller, event_id)).cancelled:
        async with revising(caller.tx) as revision:
            if series:
                await revision.reinstate_series(event)
            else:
                revision.reinstate(event)


async def delete(caller: Caller, event_id: str, *, series: bool, dry_run: bool = False) -> bool:
    """Delete a mistake, and say whether its series goes with it. A weekly one made here does."""
    caller.require_organiser()
    tx, tr, event = caller.tx, caller.tr, await signups.find(caller, event_id)
    whole = series or bool(await tx.load(Weekly, event.series or ""))
    if not all(each.is_empty for each in (await series_of(tx, event) if whole else [event])):
        raise tr.refusal("People have signed up, so it can only be cancelled, and they are told.")
    if not dry_run:
        async with revising(tx) as revision:
            await revision.delete(event, series=whole)
    return whole


async def find_to_write(caller: Caller, event_id: str, text: str = "") -> ClubEvent:
    """An event whose entrants can be sent that text: it is not over, or the bot has run it."""
    caller.require_organiser()
    if not (event := await signups.find(caller, event_id)).started:
        await signups.find_to_change(caller, event_id)
    if utf16_length(text) > _LONGEST_MESSAGE:
        raise Declined(too_long_text(caller.tr, _LONGEST_MESSAGE))
    return event


async def write_to_entrants(
    caller: Caller, event_id: str, text: str, message_id: str
) -> list[Player]:
    """Send a message to those on an event's lists who can be reached, and say who they are."""
    tx, event = caller.tx, await find_to_write(caller, event_id, text)
    readers = [each for each in await tx.load_all(Player, event.readers) if each.can_be_told]
    item = item_about(event, News.MESSAGE, [each.id for each in readers])
    item.message = text
    mailings.send_announcement(tx, [item], message_id)
    return readers


async def admit_guests(caller: Caller, event_id: str, people: Collection[int]) -> None:
    """Vouch for guests, so that they take free places whatever network they came from."""
    caller.require_organiser()
    event = await signups.find_open(caller, event_id)
    event.networks = {each: mark for each, mark in event.networks.items() if each not in people}
    fill_places(caller.tx, event)


async def remove_guests(caller: Caller, event_id: str, people: Collection[int]) -> None:
    caller.require_organiser()
    event = await signups.find_open(caller, event_id)
    # Those who wait go first, or they would be told of a place that they are about to lose.
    for person in [each for each in event.people[::-1] if each in people and is_guest(each)]:
        withdraw(caller.tx, event, person)
        await tell(caller.tx, person, TakenOffList(event))


def _no_venue(caller: Caller) -> Declined:
    return caller.tr.refusal("The club has several venues. Pick one, or type another address.")


async def _repeat(revision: Revision, event: ClubEvent, weekdays: Sequence[int] | None) -> None:
    """Begin a series with the event, and one more for each other weekday."""
    if weekdays is None or event.series:
        return
    details, zone = event.details, await quiet_hours.home_zone(revision.tx)
    await revision.repeat_weekly(event)
    for weekday in weekdays:
        if later := (weekday - details.start.astimezone(zone).weekday()) % 7:
            start = events.shifted(details.start, timedelta(days=later), zone)
            await revision.repeat_weekly(revision.add(details.model_copy(update={"start": start})))
