"""An organiser's steps in running a tournament, from the first draw to its end.

With `dry_run` a function only checks that it can be done, for a screen that asks first.
"""

from bot.errors import Declined
from bot.text import too_long_text
from bot.tournaments import arena, ending, pausing, rounds, timer
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_round, require_not_cancelled
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Round, Tournament
from bot.users import Caller
from bot.users.names import legible
from rules.tournaments import System

LONGEST_REFEREE = 80


async def draw(caller: Caller, context: TournamentContext, number: int) -> Round:
    """The preview of that round over the board. It is drawn if it has not been."""
    caller.require_organiser()
    require_not_cancelled(caller, context)
    tournament = context.tournament
    if number <= len(tournament.rounds):
        raise caller.tr.refusal("Round {n} has already been published.", n=number)
    if tournament.finished_at or tournament.rules.online or not tournament.between_rounds:
        raise caller.stale_button()
    if not tournament.started and (why := rounds.why_no_start(context, caller.tr)):
        raise Declined(why)
    return tournament.preview or await rounds.draw(context)


def find_preview(caller: Caller, context: TournamentContext, round_id: int) -> Round:
    caller.require_organiser()
    require_not_cancelled(caller, context)
    if (preview := context.tournament.preview) is None or preview.id != round_id:
        tr = caller.tr
        raise tr.refusal("The draw has changed meanwhile. Look at it again.")
    return preview


def swap(caller: Caller, context: TournamentContext, round_id: int, one: int, other: int) -> Round:
    """Exchange two players' seats. The round gets a new id, since it is no longer what was seen."""
    tournament, preview = context.tournament, find_preview(caller, context, round_id)
    tables = preview.pairing_of(one), preview.pairing_of(other)
    if tournament.rules.system is System.ROUND_ROBIN or not all(tables):
        raise caller.stale_button()
    if tables[0] is tables[1]:
        raise caller.tr.refusal("Those two are at the same table.")
    exchanged = {one: other, other: one}
    for pairing in preview.pairings:
        pairing.first = exchanged.get(pairing.first, pairing.first)
        pairing.second = pairing.second and exchanged.get(pairing.second, pairing.second)
    preview.id = tournament.last_round_id = tournament.last_round_id + 1
    context.save()
    return preview


async def publish(caller: Caller, context: TournamentContext, round_id: int) -> None:
    if not any(each.id == round_id for each in context.tournament.rounds):
        await rounds.publish(context, find_preview(caller, context, round_id))


async def take_back(
    caller: Caller, context: TournamentContext, round_id: int, *, dry_run: bool = False
) -> Round:
    caller.require_organiser()
    require_not_cancelled(caller, context)
    tournament, published = context.tournament, find_round(caller, context, round_id)
    is_last = published is tournament.current and not tournament.finished_at
    if not is_last or await rounds.has_begun(context, published):
        raise caller.tr.refusal(
            "Round {n} has begun, so it cannot be taken back. Its results can be corrected.",
            n=published.number,
        )
    if not dry_run:
        await rounds.take_back(context, published)
    return published


async def end_early(
    caller: Caller, context: TournamentContext, round_id: int, *, dry_run: bool = False
) -> None:
    caller.require_organiser()
    tournament = context.tournament
    if tournament.arena and not tournament.closed:
        if not dry_run:
            await arena.end(context, tournament.arena)
        return
    if tournament.closed or find_round(caller, context, round_id) is not tournament.current:
        raise caller.stale_button()
    if not tournament.between_rounds:
        raise caller.tr.refusal("First enter this round's results, or take it back.")
    if not dry_run:
        tournament.cut_short = True
        await ending.settle(context)


async def reopen(caller: Caller, context: TournamentContext) -> None:
    """Undo an early end."""
    caller.require_organiser()
    if context.tournament.cut_short:
        context.tournament.cut_short = False
        await ending.settle(context)


def name_referee(caller: Caller, context: TournamentContext, text: str) -> None:
    caller.require_organiser()
    if len(name := legible(text)) > LONGEST_REFEREE:
        raise Declined(too_long_text(caller.tr, LONGEST_REFEREE))
    context.tournament.referee = name
    context.save()


async def open_check_in(caller: Caller, context: TournamentContext) -> None:
    if _online(caller, context).wait is None:
        await timer.open_check_in(context)


async def start_now(caller: Caller, context: TournamentContext, *, dry_run: bool = False) -> None:
    if not _online(caller, context).started:
        if why := rounds.why_no_start(context, caller.tr):
            raise Declined(why)
        if not dry_run:
            await timer.start_round(context)


async def pause(caller: Caller, context: TournamentContext, on: bool) -> None:
    if (tournament := _online(caller, context)).paused == on:
        return
    tournament.paused, current = on, tournament.current
    if (put_off := tournament.arena) and put_off.resumes_at:
        put_off.resumes_at, put_off.ends_at = None, context.tx.now + tournament.rules.duration
    if on and current:
        await rounds.close_unbegun_matches(context, current)
    await context.begin_wait()
    context.save()
    tables = current.playing if current else ()
    playing = {person for each in tables if each.match for person in each.people}
    waiting = [person for person in pausing.waiting_players(context) if person not in playing]
    await News(context, Topic.PAUSED if on else Topic.RESUMED).to_players(waiting, skip_actor=True)


def _online(caller: Caller, context: TournamentContext) -> Tournament:
    caller.require_organiser()
    tournament = context.tournament
    if not tournament.rules.online or tournament.closed:
        raise caller.stale_button()
    return tournament
