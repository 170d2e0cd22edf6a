"""A tournament's one timer. It refreshes the standings and, online, takes each next step."""

from datetime import datetime, timedelta

from bot.club import events
from bot.locales import Language, Translator
from bot.matches.page_presence import site_service
from bot.storage import Timer, Transaction, outages
from bot.storage.outages import Wait
from bot.tournaments import arena, ending, online_matches, pausing, rounds
from bot.tournaments.context import OPEN, TournamentContext
from bot.tournaments.news import News, StandingsChanged, Topic, add_club_chats, readers
from bot.tournaments.record import Round
from bot.tournaments.rounds import why_no_start
from bot.users.players import is_guest
from rules.tournaments import is_over

CHECK_IN = timedelta(minutes=15)
BREAK = timedelta(seconds=30)

LONGEST_CUP = timedelta(hours=3)

_LEAST_CHECK_IN = timedelta(minutes=2)
_LONG_OUTAGE = timedelta(minutes=10)
"""After so much downtime the players have gone, so the tournament pauses until it is resumed."""
_TOO_LATE = timedelta(hours=1)
_CHAT_GIVEN_UP = timedelta(hours=1)
_LOOK_AGAIN = timedelta(seconds=20)
_SOON = timedelta(seconds=2)
_AT_ONCE = 8
_UNFINISHED_KEPT = timedelta(days=60)


async def _check(tx: Transaction, event_id: str) -> None:
    await tx.wait_for_turn()
    if (context := await TournamentContext.load(tx, event_id)) is None:
        return
    tournament, due = context.tournament, None
    if tournament.cup and not tournament.closed and tx.now > tournament.details.start + LONGEST_CUP:
        await pausing.pause_at_once(context, Topic.TOO_LATE)
    elif not tournament.started:
        due = tournament.details.start + _UNFINISHED_KEPT
        if tx.now >= due or not (tournament.cup or await context.event()):
            context.delete()
            return
    elif tournament.cancelled:
        due = await _call_off(context)
    elif tournament.pause_untold:
        tournament.pause_untold = False
        await pausing.pause_at_once(context, Topic.PAUSED)
    elif tournament.under_way and not tournament.rules.online and ending.is_due(tournament):
        await ending.settle(context)  # its last player but one left while it was cancelled
    if tournament.arena and not tournament.closed:
        due = await arena.advance(context, tournament.arena)
    elif tournament.rules.online and not (tournament.closed or tournament.paused):
        due = await _advance(context) or due
    await tx.emit(StandingsChanged(tournament))
    CHECK.set(tx, event_id, due)


async def _call_off(context: TournamentContext) -> datetime | None:
    """Close the waiting matches of a tournament that was cancelled after its start. It stays among
    the open ones for a while, since that can be undone."""
    tournament, tx = context.tournament, context.tx
    if tournament.cup:
        return None
    if tournament.arena:
        await arena.call_off_unbegun(context, tournament.arena.playing)
    elif (current := tournament.current) and any(each.match for each in current.playing):
        await rounds.close_unbegun_matches(context, current)
        tx.save(tournament)
    if tx.now < (due := tournament.details.start + _UNFINISHED_KEPT):
        return due
    tx.command("ZREM", OPEN, tournament.id)
    return None


async def _advance(context: TournamentContext) -> datetime | None:
    """Do what is due in an online tournament, and say when to look again."""
    tournament, now = context.tournament, context.tx.now
    if (wait := tournament.wait) is None:
        return await _open_check_in(context)
    if tournament.rules.arena:
        return await _await_arena(context)
    if await _lost(context, wait) >= _LONG_OUTAGE:
        await pausing.pause_at_once(context, Topic.LONG_OUTAGE)
        return None
    if (current := tournament.current) is None:
        await _call_entrants(context)
        if now < (start := tournament.details.start):
            return min(start, now + _LOOK_AGAIN)
        end = max(start, wait.since + _LEAST_CHECK_IN)
    elif current.playing:
        return await _open_matches(context, current, wait)
    else:
        end = wait.since + BREAK
    if (again := await _not_yet(context, wait, end)) and not await _goes_on_pages(context, end):
        return again
    await start_round(context)
    return now - _SOON


async def _await_arena(context: TournamentContext) -> datetime | None:
    """An arena starts on time whatever has happened, since a latecomer loses nothing."""
    details, now = context.tournament.details, context.tx.now
    await _call_entrants(context)
    if now < details.start or details.all_day:
        return None if details.all_day else details.start
    if now > details.start + context.tournament.rules.duration:
        await pausing.pause(context, Topic.TOO_LATE)
        return None
    await start_round(context)
    return now - _SOON


async def start_round(context: TournamentContext) -> None:
    """Start an arena, or draw and publish an online round. If that cannot be, end or pause the
    tournament."""
    tournament = context.tournament
    if tournament.cup and not tournament.started:
        await check_in_reachable(context)
    if tournament.rules.arena:
        await arena.start(context)
    elif tournament.started and is_over(tournament.competition()):
        await ending.settle(context)
    elif tournament.started or not why_no_start(context, Translator(Language.ENGLISH)):
        await rounds.publish(context, await rounds.draw(context))
    else:
        await pausing.pause(context, Topic.CANNOT_START)


async def check_in_reachable(context: TournamentContext) -> set[int]:
    """Check in those who can be sent a board, and give their accounts. One can join a cup in its
    group, and never open the bot."""
    entrants = context.tournament.entrants
    told = {each.id for each in await readers(context, (each.person for each in entrants))}
    for entrant in entrants:
        entrant.checked_in = context.account(entrant.person) in told
    return told


async def _lost(context: TournamentContext, wait: Wait) -> timedelta:
    """How much of a wait its players could not use. Guests need only the site."""
    people = [each.person for each in context.tournament.entrants]
    if not (people and context.tx.links.origin and _all_guests(context, people)):
        return await wait.lost(context.tx)
    breaks = (await site_service(context.tx)).breaks
    return sum(
        (end - max(start, wait.since) for start, end in breaks if end > wait.since), timedelta(0)
    )


async def _not_yet(context: TournamentContext, wait: Wait, end: datetime) -> datetime | None:
    """When to look again at a wait, or None once it is over. Only working time counts."""
    tx = context.tx
    end += await _lost(context, wait)
    if end > tx.now:
        return min(end, tx.now + _LOOK_AGAIN)
    return None if await outages.caught_up(tx, end) else tx.now + _SOON


async def _goes_on_pages(context: TournamentContext, end: datetime) -> bool:
    """Whether a round that has just fallen due starts although Telegram is out of reach.

    That costs those in the chat nothing, since no match is forfeited during an outage. The first
    round would leave out whoever has not checked in, so it waits for those who have a chat, unless
    that has long been out of reach.
    """
    tx, tournament = context.tx, context.tournament
    absent = (
        [] if tournament.started else [e.person for e in tournament.entrants if not e.checked_in]
    )
    given_up = tx.now - await outages.last_heard(tx) > _CHAT_GIVEN_UP
    return (given_up or _all_guests(context, absent)) and await _due_in_outage(tx, end)


async def _due_in_outage(tx: Transaction, end: datetime) -> bool:
    due = timedelta(0) <= tx.now - end < _LONG_OUTAGE
    return bool(tx.links.origin) and due and await outages.is_under_way(tx)


def _all_guests(context: TournamentContext, people: list[int]) -> bool:
    return all(is_guest(context.account(person) or 0) for person in people)


async def _open_check_in(context: TournamentContext) -> datetime | None:
    details, now = context.tournament.details, context.tx.now
    if details.all_day:
        return None
    if now < details.start - CHECK_IN:
        return details.start - CHECK_IN
    if now > details.start + _TOO_LATE:
        await pausing.pause(context, Topic.TOO_LATE)
        return None
    await open_check_in(context)
    return now - _SOON


async def open_check_in(context: TournamentContext) -> None:
    context.tournament.paused = False
    await context.begin_wait()
    await add_club_chats(context)
    context.save()


async def _call_entrants(context: TournamentContext) -> None:
    entrants = context.tournament.entrants
    if uncalled := [each for each in entrants if not (each.called or each.checked_in)]:
        for entrant in uncalled:
            entrant.called = True
        await News(context, Topic.CHECK_IN).to_players(each.person for each in uncalled)
        context.save()


async def _open_matches(context: TournamentContext, current: Round, wait: Wait) -> datetime:
    now = context.tx.now
    if not (waiting := [each for each in current.playing if each.match is None]):
        return now + _LOOK_AGAIN
    end = wait.since + timedelta(minutes=context.tournament.rules.ready_minutes)
    time_is_up = await _not_yet(context, wait, end) is None
    fresh = [each for each in waiting if not each.told_busy]
    # Once the time is up each of them is opened or forfeited, so the rest come next.
    for pairing in (fresh or waiting)[: _AT_ONCE if fresh or time_is_up else None]:
        up = time_is_up or (
            _all_guests(context, pairing.people) and await _due_in_outage(context.tx, end)
        )
        await online_matches.open_match(
            context, current, pairing, last_chance=up and pairing.told_busy
        )
    return now - _SOON if fresh or time_is_up else now + _SOON


CHECK = Timer(events.TOURNAMENT_TIMER, _check)
