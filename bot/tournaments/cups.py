"""A cup: a small knock-out or arena that one group holds for itself, with no organiser."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from bot.club.details import Details
from bot.errors import Declined
from bot.history import player_stats
from bot.storage import Place, Record, Transaction
from bot.tournaments import entrants, pausing, taking_part, timer
from bot.tournaments.context import CUP_KEPT, TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.record import Cup, Entrant, Tournament
from bot.tournaments.roster import Roster
from bot.users import Caller, data_index
from rules import Variant
from rules.tournaments import System

SYSTEMS = (System.KNOCKOUT, System.ARENA)
TIME_TO_JOIN = timedelta(minutes=5)
ARENA_MINUTES = 30
MOST_A_DAY = 10

_DAY = timedelta(days=1)


class GroupCups(Record):
    kind = "cups"

    id: int
    latest: str = ""
    begun: list[datetime] = []


async def latest(tx: Transaction, chat_id: int) -> TournamentContext | None:
    return await TournamentContext.load(tx, (await tx.load_or_new(GroupCups, chat_id)).latest)


async def under_way(tx: Transaction, chat_id: int) -> TournamentContext | None:
    """The group's cup, unless it is over."""
    context = await latest(tx, chat_id)
    return context if context and not context.tournament.closed else None


async def follow_group(tx: Transaction, old_id: int, new_id: int) -> None:
    """Move the cups of a group that has become a supergroup."""
    if group := await tx.load(GroupCups, old_id):
        tx.save(group.model_copy(update={"id": new_id}), CUP_KEPT)
    if context := await under_way(tx, old_id):
        context.tournament.chats = [Place(new_id)]
        context.save()


async def create(caller: Caller, place: Place, game: Variant, system: System) -> TournamentContext:
    """Open a cup in a group, with the caller as its first player."""
    tx, tr, group = caller.tx, caller.tr, await caller.tx.load_or_new(GroupCups, place.chat_id)
    if place.private or system not in SYSTEMS:
        raise caller.stale_button()
    if await under_way(tx, place.chat_id):
        raise tr.refusal("This group has a cup already. /cup shows it.")
    group.begun = [each for each in group.begun if tx.now - each < _DAY]
    if len(group.begun) >= MOST_A_DAY:
        raise tr.refusal("A group can hold {n} cups a day. Try again tomorrow.", n=MOST_A_DAY)
    tournament = Tournament(
        id=secrets.token_urlsafe(6),
        details=Details(title=tr("The group's cup"), start=tx.now + TIME_TO_JOIN, game=game),
        rules=Format.single_games(game, system, ARENA_MINUTES),
        seed=secrets.randbelow(10**9),
        cup=Cup(host=caller.player.id, language=tr.language),
        chats=[replace(place, reply_to=None)],
    )
    group.latest, group.begun = tournament.id, [*group.begun, tx.now]
    tx.save(group, CUP_KEPT)
    context = TournamentContext(tx, tournament, Roster(id=tournament.id), caller.player.id)
    await context.begin_wait()
    await join(caller, context, place)
    return context


async def join(caller: Caller, context: TournamentContext, place: Place) -> None:
    """Join by the card in the cup's own group. That puts the player on the group's /top."""
    tx, me, tournament = caller.tx, caller.player, context.tournament
    in_its_group = any(each.chat_id == place.chat_id for each in tournament.chats)
    is_open = tournament.can_be_joined and in_its_group
    if is_open and not context.entrant_of(me.id):
        if why := entrants.why_no_entry(tournament, caller.tr):
            raise Declined(why)
        tournament.entrants.append(Entrant(person=context.roster.of_players([me])[0]))
        data_index.note(tx, me.id, tournament)
        group = await player_stats.first_id(tx, place.chat_id)
        player_stats.publish(tx, await player_stats.stats_of(tx, me), group)
    elif in_its_group and not (tournament.closed or context.entrant_of(me.id)):
        raise caller.tr.refusal("It has begun, and sign-up is closed.")
    await taking_part.join(caller, context)


async def leave(caller: Caller, context: TournamentContext) -> None:
    """Leave a cup that has not started."""
    if context.tournament.closed or not context.tournament.cup:
        raise caller.stale_button()
    if context.tournament.started:
        raise caller.tr.refusal("It has already begun.")
    if entrant := context.entrant_of(caller.player.id):
        await entrants.leave(context, entrant)


async def start_now(
    caller: Caller, context: TournamentContext, is_admin: Callable[[], bool]
) -> None:
    _require_say(caller, context, is_admin)
    if len(await timer.check_in_reachable(context)) < 2:
        raise caller.tr.refusal("It needs two players who have opened their chat with me.")
    await timer.start_round(context)


async def cancel(caller: Caller, context: TournamentContext, is_admin: Callable[[], bool]) -> None:
    _require_say(caller, context, is_admin)
    await pausing.call_off_cup(context)


def _require_say(caller: Caller, context: TournamentContext, is_admin: Callable[[], bool]) -> None:
    """Until its start, a cup is in the hands of its host and of the group's admins."""
    tournament = context.tournament
    if tournament.cup is None or tournament.closed:
        raise caller.stale_button()
    if tournament.started:
        raise caller.tr.refusal("It has already begun.")
    if caller.player.id != tournament.cup.host and not is_admin():
        raise caller.tr.refusal("Only whoever started this cup, or an admin, can do that.")
