"""Joining someone who was entered by name to their Telegram account, by a single-use link."""

import secrets
from datetime import timedelta

from bot.club import events
from bot.storage.revocations import Revoked
from bot.tournaments import summaries
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_entrant
from bot.tournaments.roster import Roster, load_roster
from bot.users import Caller

LINK_PREFIX = "tp"
LIFETIME = timedelta(days=7)


def make_link(caller: Caller, context: TournamentContext, person: int) -> str:
    guest = context.roster.people[find_entrant(caller, context, person).person]
    if guest.account or not guest.name:
        raise caller.stale_button()
    if not (guest.link_token and guest.link_until and guest.link_until > caller.at):
        guest.link_token = secrets.token_urlsafe(12)
    guest.link_until = caller.at + LIFETIME
    caller.tx.save(context.roster)
    return caller.tx.links.to_bot(f"{LINK_PREFIX}-{guest.link_token}")


async def join_account(caller: Caller, token: str) -> str:
    """Take over the results of the person whose link this is, and give their name."""
    tx, me = caller.tx, caller.player.id
    roster, person = await find_link(caller, token)
    own, contexts = set(roster.with_account(me)), await TournamentContext.load_open(tx, me)
    await require_one_person(caller, contexts, {person}, own)
    guest = roster.people[person]
    guest.account, guest.link_token, guest.link_until = me, None, None
    tx.save(roster)
    Revoked.JOIN_LINK.note(tx, token)
    for context in contexts:
        if context.tournament.entrant(person):
            await enter_once(context, own | {person}, me)
    return guest.name


async def require_one_person(
    caller: Caller, contexts: list[TournamentContext], some: set[int], others: set[int]
) -> None:
    """Refuse to join entries that have been in the same draw."""
    fields = [set(each.places) for each in await summaries.read_all(caller.tx)]
    fields += [set(each.tournament.players) for each in contexts if each.tournament.started]
    if any(some & field and others & field for field in fields):
        raise caller.tr.refusal(
            "You and that player have been in one tournament, so you are two people."
        )


async def enter_once(context: TournamentContext, same: set[int], account: int) -> None:
    """Leave one entry of a person who may have been entered both by name and by their account."""
    tournament = context.tournament
    entries = [each for each in tournament.entrants if each.person in same]
    kept, *others = sorted(entries, key=lambda each: each.person not in tournament.players)
    for other in others:
        kept.paid, kept.checked_in = kept.paid or other.paid, kept.checked_in or other.checked_in
        tournament.entrants.remove(other)
        tournament.preview = None
    if not tournament.started and (event := await context.event()):
        event.entrants = [*dict.fromkeys([*event.entrants, account])]
        event.waiting = [each for each in event.waiting if each != account]
        events.save(context.tx, event)
        await context.follow_event()
    context.save()


async def find_link(caller: Caller, token: str) -> tuple[Roster, int]:
    roster = await load_roster(caller.tx)
    for person, each in roster.people.items():
        if each.link_token == token and each.link_until and each.link_until > caller.at:
            return roster, person
    raise caller.tr.refusal(
        "That link has been used or has expired. Ask the organiser for a new one."
    )
