"""A result over the board: one player reports it, and the other confirms or disputes it."""

from typing import NamedTuple

from bot.tournaments import results
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.lookup import find_pairing, require_not_cancelled
from bot.tournaments.news import News, Topic, readers
from bot.tournaments.record import Outcome, Pairing, Round
from bot.users import Caller, guest_limits
from bot.users.guest_limits import Limited


class OwnTable(NamedTuple):
    played: Round
    pairing: Pairing
    me: int


def own_table(caller: Caller, context: TournamentContext, round_id: int, table: int) -> OwnTable:
    """The table of the caller or their child, if its result is still for the players to give."""
    if not (own := context.people_of(caller.player.id)):
        raise caller.tr.refusal("You are not in this tournament.")
    played, pairing = find_pairing(caller, context, round_id, table)
    if (me := next((person for person in own if person in pairing.people), None)) is None:
        raise caller.stale_button()
    _require_open(caller, context, pairing)
    return OwnTable(played, pairing, me)


def _require_open(caller: Caller, context: TournamentContext, pairing: Pairing) -> None:
    require_not_cancelled(caller, context)
    tr = caller.tr
    if context.tournament.rules.online:
        raise caller.stale_button()
    if pairing.outcome:
        result = pairing_text(context, tr, pairing, pairing.outcome)
        raise tr.refusal(
            "The result is already in: {result}. Only an organiser can change it.", result=result
        )
    if pairing.disputed:
        raise tr.refusal("An organiser will settle this result.")


def to_confirm(context: TournamentContext, pairing: Pairing, person: int) -> Outcome | None:
    """What a player's opponent has reported, unless one parent speaks for both."""
    people, opponent = context.roster.people, pairing.opponent(person) or 0
    apart = opponent and people[opponent].contact != people[person].contact
    return pairing.claims.get(opponent) if apart else None


async def report(
    caller: Caller, context: TournamentContext, round_id: int, table: int, claim: Outcome
) -> Topic:
    """Report a score, or confirm the opponent's by reporting the same. Returns what came of it."""
    played, pairing, me = own_table(caller, context, round_id, table)
    if claim.points is None or not pairing.allows(claim, context.tournament.rules.length):
        raise caller.stale_button()
    opponent = pairing.opponent(me) or 0
    repeated, pairing.claims[me] = pairing.claims.get(me) == claim, claim
    if pairing.claims.get(opponent) == claim:
        await results.record_outcome(context, played, pairing, claim)
        return Topic.RESULT
    if opponent in pairing.claims:
        return await dispute(caller, context, round_id, table)
    context.save()
    # Nobody confirms their own report, as a parent of both players would.
    others = [each for each in await readers(context, [opponent]) if each.id != caller.player.id]
    topic = Topic.REPORTED if others else Topic.UNCONFIRMED
    if topic is Topic.REPORTED and not repeated:
        await News(context, topic, played, pairing).to_players([opponent])
    elif not repeated:
        await News(context, topic, played, pairing).to_organisers(skip_actor=False)
    return topic


async def offer(
    caller: Caller, context: TournamentContext, round_id: int, table: int, outcome: Outcome
) -> None:
    """Take a score from a table's clock. On a phone of one of the two it is their report; on any
    other it waits for an organiser. To send it again changes nothing."""
    played, pairing = find_pairing(caller, context, round_id, table)
    if outcome == pairing.outcome:
        return
    if set(context.people_of(caller.player.id)) & set(pairing.people):
        await report(caller, context, round_id, table, outcome)
        return
    _require_open(caller, context, pairing)
    if outcome.points is None or not pairing.allows(outcome, context.tournament.rules.length):
        raise caller.stale_button()
    await guest_limits.spend(caller, Limited.FORMS)
    first, pairing.offered = pairing.offered is None, outcome
    context.save()
    if first:
        await News(context, Topic.UNCONFIRMED, played, pairing).to_organisers(skip_actor=False)


async def dispute(caller: Caller, context: TournamentContext, round_id: int, table: int) -> Topic:
    played, pairing, me = own_table(caller, context, round_id, table)
    if not pairing.claims.keys() - {me}:
        raise caller.stale_button()
    pairing.disputed = True
    context.save()
    news = News(context, Topic.DISPUTED, played, pairing)
    await news.to_organisers(skip_actor=False)
    await news.to_players(pairing.people, skip_actor=True)
    return news.topic
