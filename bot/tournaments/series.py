"""An online format that repeats with its weekly series, so that an evening is set up once."""

import secrets
from datetime import timedelta

from bot.club import events, schedule_changes
from bot.club.events import ClubEvent
from bot.club.schedule_changes import WEEKS_AHEAD, DatesAdded
from bot.storage import Transaction
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.news import News, Topic, TournamentDropped
from bot.tournaments.record import Tournament


async def set_format(
    tx: Transaction, event: ClubEvent, rules: Format, repeats_from: str
) -> TournamentContext:
    """Give a date that has not started a format, and a tournament if it has none."""
    if await tx.load(Tournament, event.id) is None:
        seed, event.has_system = secrets.randbelow(10**9), True
        if rules.online:
            await schedule_changes.follow_format(tx, event, online=True)
        tx.save(Tournament(id=event.id, details=event.details, rules=rules, seed=seed))
        events.save(tx, event)
    context = await TournamentContext.load(tx, event.id)
    assert context
    context.tournament.rules, context.tournament.repeats_from = rules, repeats_from
    context.save()
    return context


async def drop_format(context: TournamentContext) -> None:
    context.delete()
    called = (each.person for each in context.tournament.entrants if each.called or each.checked_in)
    if context.tournament.can_be_joined:
        await News(context, Topic.SYSTEM_DROPPED).to_players(called)
    await context.tx.emit(TournamentDropped(context.tournament))
    if event := await context.event():
        event.has_system, event.by_name, event.parents, event.child_networks = False, 0, [], {}
        event.finished = False
        if context.tournament.rules.online:
            await schedule_changes.follow_format(context.tx, event, online=False)
        schedule_changes.fill_places(context.tx, event)


async def carry_forward(context: TournamentContext) -> None:
    """Give a repeating format to the later dates, except those that have one of their own."""
    tx, source = context.tx, context.tournament
    for event in await _later_dates(context) if source.repeats_from else ():
        own = await tx.load(Tournament, event.id)
        if own is None or (own.repeats_from == source.repeats_from and not own.started):
            await set_format(tx, event, source.rules, source.repeats_from)


async def stop_after(context: TournamentContext) -> None:
    """Take a repeating format off the later dates."""
    origin = context.tournament.repeats_from
    for event in await _later_dates(context) if origin else ():
        later = await TournamentContext.load(context.tx, event.id)
        if later and later.tournament.repeats_from == origin and not later.tournament.started:
            await drop_format(later)


async def set_repeating(context: TournamentContext, on: bool) -> None:
    """Have a date's format repeat, or keep it to that date.

    Later dates lose it only on the date where it was set. Elsewhere this date becomes an exception.
    """
    tournament = context.tournament
    if on and not tournament.repeats_from:
        later = await context.tx.load_all(Tournament, [e.id for e in await _later_dates(context)])
        origins = (each.repeats_from for each in later if each.repeats_from)
        tournament.repeats_from = next(origins, tournament.id)
    elif not on:
        if tournament.repeats_from == tournament.id:
            await stop_after(context)
        tournament.repeats_from = ""
    context.save()
    if tournament.rules.online:
        await carry_forward(context)


async def inherit(tx: Transaction, added: DatesAdded) -> None:
    """Give each new date the format that repeats on the dates just before it."""
    dates = sorted(await events.upcoming(tx, tx.now - timedelta(weeks=WEEKS_AHEAD)), key=_start)
    for event in sorted(added.events, key=_start):
        for earlier in reversed(dates):
            if earlier.series != event.series or _start(earlier) >= _start(event):
                continue
            if not (earlier.has_system and (source := await tx.load(Tournament, earlier.id))):
                break
            if source.repeats_from:
                await set_format(tx, event, source.rules, source.repeats_from)
                break


async def _later_dates(context: TournamentContext) -> list[ClubEvent]:
    """Cancelled ones are among them, since they may come back."""
    if not ((event := await context.event()) and event.series):
        return []
    listed = await events.upcoming(context.tx)
    return [each for each in listed if each.series == event.series and _start(each) > _start(event)]


def _start(event: ClubEvent) -> float:
    return (event.slot or event.details.start).timestamp()
