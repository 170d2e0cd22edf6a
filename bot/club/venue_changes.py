"""What follows for the schedule when a venue is added, moves or is removed."""

from typing import NamedTuple

from bot.club import enquiries, events
from bot.club.announcements import News
from bot.club.club_record import StoredClub, load_venues
from bot.club.clubfile import Venue, with_ids
from bot.club.details import VenueRef
from bot.club.events import ClubEvent
from bot.club.notices import GroupMoved
from bot.club.schedule_changes import Revision, weekly_series
from bot.club.venues import FormerVenue, Venues, has_moved, main_address
from bot.storage import Transaction
from bot.users import tell


class Affected(NamedTuple):
    """The coming dates at the venues that a change moves, and at those that it removes."""

    moved: list[ClubEvent]
    removed: list[ClubEvent]


def identified(
    venues: Venues, before: list[Venue], after: list[Venue]
) -> tuple[list[Venue], list[Venue]]:
    """Two versions of a list, with the ids that the club's venues have. A club file has none.

    There a new address in the place of one that has gone is the same venue, moved.
    """
    known = [*venues.current, *(each.venue for each in reversed(venues.former))]

    def namesake(venue: Venue, among: list[Venue]) -> str:
        return next((each.id for each in among if not has_moved(each, venue)), "")

    before = with_ids([_with_id(each, each.id or namesake(each, known)) for each in before])
    ids = [each.id or namesake(each, before) for each in after]
    gone = [each.id for each in before if each.id not in ids]
    if len(gone) == ids.count(""):
        ids = [each or gone.pop(0) for each in ids]
    else:
        in_place = [each.id * (each.id in gone) for each in before] + [""] * len(ids)
        ids = [own or there for own, there in zip(ids, in_place, strict=False)]
    # A venue that is added again, where it was, has its events again.
    last = {each.id: each for each in reversed(known)}
    free = [each for each in last.values() if each.id not in ids]
    ids = [
        id_ if id_ in last or id_ in (each.id for each in before) else namesake(venue, free) or id_
        for id_, venue in zip(ids, after, strict=True)
    ]
    return before, with_ids([*map(_with_id, after, ids)], taken=last)


def _with_id(venue: Venue, venue_id: str) -> Venue:
    return venue.model_copy(update={"id": venue_id})


async def affected(tx: Transaction, old: list[Venue], new: list[Venue]) -> Affected:
    after, listed = {each.id: each for each in new}, await events.unfinished(tx)

    def dates_at(venues: list[Venue]) -> list[ClubEvent]:
        places = {VenueRef(id=each.id) for each in venues}
        return [each for each in listed if each.details.venue in places]

    return Affected(
        moved=dates_at([v for v in old if v.id in after and has_moved(v, after[v.id])]),
        removed=dates_at([each for each in old if each.id not in after]),
    )


async def follow(revision: Revision, stored: StoredClub, old: list[Venue]) -> None:
    """Remember where the venues were, and tell everyone concerned of those that have moved."""
    tx, new = revision.tx, {each.id: each for each in stored.club.venues}
    left = [each for each in old if each.id not in new or has_moved(each, new[each.id])]
    stored.former += [FormerVenue(venue=each, until=tx.now) for each in left]
    was = {VenueRef(id=each.id): each for each in old if each != new.get(each.id, each)}
    for event in await events.unfinished(tx):
        if isinstance(where := event.details.venue, VenueRef) and (venue := was.get(where)):
            event.revision += 1
            events.save(tx, event)
            if venue in left:
                before = event.details.model_copy(update={"venue": main_address(venue)})
                revision.tell(News.NEW_VENUE, event, before)
    await _tell_those_who_wait(tx, {VenueRef(id=each.id): new.get(each.id) for each in left})
    await link_addresses(tx)


async def _tell_those_who_wait(tx: Transaction, left: dict[VenueRef, Venue | None]) -> None:
    """Whoever waits for a group at a venue that is removed now waits for one anywhere."""
    for enquiry in await enquiries.unsettled(tx):
        for where in left.keys() & {each.venue for each in enquiry.requests}:
            await tell(tx, enquiry.id, GroupMoved(left[where]))
            for request in enquiry.requests:
                if request.venue == where and left[where] is None:
                    request.venue = ""
                    tx.rewrite(enquiry)


async def link_addresses(tx: Transaction) -> None:
    """Have whatever spells out the address of one of the club's venues refer to that venue."""
    venues, listed = await load_venues(tx), await events.all_listed(tx)
    for event in listed:
        if (where := venues.linked(event.details.venue)) != event.details.venue:
            event.details = event.details.model_copy(update={"venue": where})
            events.save(tx, event)
    for weekly in await weekly_series(tx, listed):
        weekly.next = weekly.next.model_copy(update={"venue": venues.linked(weekly.next.venue)})
        tx.save(weekly)
    for enquiry in await enquiries.unsettled(tx):
        for request in enquiry.requests:
            if (where := venues.linked(request.venue)) != request.venue:
                request.venue = where
                tx.rewrite(enquiry)
