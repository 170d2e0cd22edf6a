"""Calendars: a person's own to subscribe to, at a private address, and one event's file."""

import asyncio
from datetime import timedelta

from bot.club import events, exports, signups, subscriptions
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.long_loops import with_pauses
from bot.storage import Place
from bot.users import Player
from bot.users.sessions import CalendarAddress
from bot.web.documents import Documents, no_such_page
from bot.web.page_visit import Download, PageVisit

_PAST_KEPT = timedelta(days=62)


def add_pages(on: Documents) -> None:
    on.page("calendar/{token}.ics", _subscription)
    on.page("e/{event}/event.ics", _one_event)


async def _subscription(visit: PageVisit) -> Download:
    tx, address = visit.tx, await visit.tx.load(CalendarAddress, visit.params["token"])
    if not (address and (owner := await tx.load(Player, address.player))):
        raise no_such_page(visit.tr)
    tr, entries = owner.tr, []
    wanted = await subscriptions.subscription_at(tx, Place(owner.id))
    async for event in with_pauses(await events.upcoming(tx, tx.now - _PAST_KEPT), 20):
        if owner.id in event.readers or (wanted and wanted.covers(event.details, [])):
            link = tx.links.on_site(f"e/{event.id}")
            entries.append(await exports.calendar_entry(tx, tr, event, link, owner.id))
            if (
                wanted
                and owner.id in event.entrants + event.parents
                and not (event.cancelled or owner.id in event.muted)
            ):
                exports.add_alarms(entries[-1], wanted.leads)
    name = text_in(tr, (await current_club(tx)).name) or tr("Nardy")
    return Download(
        "nardy.ics", "text/calendar", await asyncio.to_thread(exports.calendar_file, entries, name)
    )


async def _one_event(visit: PageVisit) -> Download:
    tx, event = visit.tx, await signups.find(visit, visit.params["event"])
    link = tx.links.on_site(f"e/{event.id}")
    entry = await exports.calendar_entry(tx, visit.tr, event, link, visit.player.id)
    return Download("event.ics", "text/calendar", exports.calendar_file([entry]))
