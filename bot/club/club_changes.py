"""Changes to the stored club. Those of the club file and of the organisers are merged."""

from collections.abc import Hashable
from datetime import timedelta
from typing import Any, TypeVar

from pydantic import BaseModel

from bot.club import events, schedule_changes, venue_changes, zone_changes
from bot.club.club_record import PROFILE_TIMER, current_club, load_stored, load_venues
from bot.club.clubfile import MOST_ITEMS, Club, Price, Venue, is_too_long
from bot.club.notices import DatesAtRemovedVenue
from bot.club.organisers import tell_organisers
from bot.club.venues import has_moved
from bot.locales import Language, Translator
from bot.storage import Transaction, set_timer
from bot.users import Caller
from bot.users.quiet_hours import HomeZone, home_zone

M = TypeVar("M", bound=BaseModel)


async def apply_file(tx: Transaction, club: Club) -> None:
    """Apply what has changed in the club file. With no file the club stays as it is."""
    stored = await load_stored(tx)
    if club not in (Club(), stored.from_file):
        venues = stored.club.venues
        await apply_change(tx, stored.from_file, club)
        if left := (await venue_changes.affected(tx, venues, stored.club.venues)).removed:
            await tell_organisers(tx, DatesAtRemovedVenue(len(left)))
        stored.from_file = club
    elif (zone := (await home_zone(tx)).key) != stored.club.timezone:
        # An older release stored only the zone.
        stored.club = stored.club.model_copy(update={"timezone": zone})
        tx.save(stored)


async def apply_change(
    tx: Transaction, before: Club, after: Club, *, keep_clock: bool = True
) -> None:
    """Change the stored club in just the ways in which `after` differs from `before`.

    In another time zone, events keep their times on the clock or else their moments.
    """
    stored, old_zone = await load_stored(tx), await home_zone(tx)
    old, new = stored.club, await changed_club(tx, before, after)
    if old.venues != new.venues:
        await venue_changes.link_addresses(tx)
    stored.club = new
    tx.save(stored)
    async with schedule_changes.revising(tx) as revision:
        if new.timezone != old_zone.key:
            tx.save(HomeZone(name=new.timezone))
            await zone_changes.follow(revision, old_zone, new.zone, keep_clock=keep_clock)
        if old.venues != new.venues:
            await venue_changes.follow(revision, stored, old.venues)
    # A lesson that was booked as free stays so.
    for event in await events.upcoming(tx) if new.first_lesson_free > old.first_lesson_free else ():
        for pupil in (each for family in event.pupils.values() for each in family):
            pupil.free = pupil.first
            events.save(tx, event)


async def changed_club(tx: Transaction, before: Club, after: Club) -> Club:
    """The club as `apply_change` would leave it."""
    old, new = venue_changes.identified(await load_venues(tx), before.venues, after.venues)
    club = merged(
        before.model_copy(update={"venues": old}),
        after.model_copy(update={"venues": new}),
        await current_club(tx),
    )
    # Two lists that are each within the limit may not be so together.
    return club.model_copy(
        update={name: getattr(club, name)[:most] for name, most in MOST_ITEMS.items()}
    )


def merged(before: M, after: M, current: M) -> M:
    changes = {}
    for name, new in after:
        if new != (old := getattr(before, name)):
            now = getattr(current, name)
            changes[name] = _merged_list(old, new, now) if isinstance(new, list) else new
    return current.model_copy(update=changes)


def _merged_list(before: list[Any], after: list[Any], current: list[Any]) -> list[Any]:
    """Merge item by item, so that a new price leaves the others as they are now."""
    if current == before:
        return after
    old, new = ({_name(item): item for item in items} for items in (before, after))
    kept = {_name(item): item for item in current if _name(item) in new or _name(item) not in old}
    for name, item in new.items():
        if item != old.get(name):
            is_part = name in old and name in kept and isinstance(item, BaseModel)
            merge = _merged_venue if isinstance(item, Venue) else merged
            kept[name] = merge(old[name], item, kept[name]) if is_part else item
    return [*kept.values()]


def _merged_venue(before: Venue, after: Venue, current: Venue) -> Venue:
    """A point on the map goes with the address that it was given for."""
    venue = merged(before, after, current)
    if has_moved(before, after):
        return venue.model_copy(update={"point": after.point})
    return (
        venue.model_copy(update={"point": current.point}) if has_moved(before, current) else venue
    )


def _name(item: Venue | Price | dict[Language, str]) -> Hashable:
    if isinstance(item, Venue):
        return item.id
    text = item.name if isinstance(item, Price) else item
    return text.get(Language.RUSSIAN) or next(iter(text.values()), "")


async def save(
    caller: Caller, before: Club, after: Club, logo: str | None, *, keep_clock: bool = True
) -> Club:
    """Apply an organiser's changes. A logo of None stays as it is."""
    caller.require_organiser()
    tx, stored = caller.tx, await load_stored(caller.tx)
    await apply_change(tx, before, after, keep_clock=keep_clock)
    check_length(caller.tr, stored.club)
    stored.logo = stored.logo if logo is None else logo
    if after.name != before.name:
        set_timer(tx, PROFILE_TIMER, "", tx.now - timedelta(seconds=1))
    return stored.club


def check_length(tr: Translator, club: Club) -> None:
    if is_too_long(club):
        raise tr.refusal("With that the club's page would not fit one message. Shorten something.")
