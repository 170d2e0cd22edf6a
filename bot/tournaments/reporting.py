"""A result over the board: one player reports it, and the other confirms or disputes it."""

from typing import NamedTuple

from bot.tournaments import results
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.lookup import find_pairing, own_entry
from bot.tournaments.news import News, Topic, readers
from bot.tournaments.record import Outcome, Pairing, Round
from bot.users import Caller


class OwnTable(NamedTuple):
    played: Round
    pairing: Pairing
    me: int


def own_table(caller: Caller, context: TournamentContext, round_id: int, table: int) -> OwnTable:
    """The caller's table, if its result is still for the players to give."""
    tr, me = caller.tr, own_entry(caller, context).person
    played, pairing = find_pairing(caller, context, round_id, table)
    if me not in pairing.people or context.tournament.rules.online:
        raise caller.stale_button()
    if pairing.outcome:
        result = pairing_text(context, tr, pairing, pairing.outcome)
        raise tr.refusal(
            "The result is already in: {result}. Only an organiser can change it.", result=result
        )
    if pairing.disputed:
        raise tr.refusal("An organiser will settle this result.")
    return OwnTable(played, pairing, me)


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
    topic = Topic.REPORTED if await readers(context, [opponent]) else Topic.UNCONFIRMED
    if topic is Topic.REPORTED and not repeated:
        await News(context, topic, played, pairing).to_players([opponent])
    elif not repeated:
        await News(context, topic, played, pairing).to_organisers(skip_actor=False)
    return topic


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
