"""Joining someone who was entered by name to their own account or a parent's."""

import secrets
from datetime import timedelta

from bot.club import events
from bot.history.player_stats import note_member
from bot.storage.revocations import Revoked
from bot.tournaments import adding, entrants, namesakes, summaries
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_entrant
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Entrant
from bot.tournaments.roster import Person, Roster, load_roster
from bot.users import Caller, Player

LINK_PREFIX = "tp"
LIFETIME = timedelta(days=7)


def make_token(caller: Caller, context: TournamentContext, person: int) -> str:
    """The secret of a single-use link, by which the person or their parent joins an account."""
    typed = context.roster.people[find_entrant(caller, context, person).person]
    if typed.contact or not typed.name:
        raise caller.stale_button()
    if not (typed.link_token and typed.link_until and typed.link_until > caller.at):
        typed.link_token = secrets.token_urlsafe(12)
    typed.link_until = caller.at + LIFETIME
    caller.tx.save(context.roster)
    return typed.link_token


async def find_link(caller: Caller, token: str) -> tuple[Roster, int]:
    roster = await load_roster(caller.tx)
    for person, each in roster.people.items():
        if each.link_token == token and each.link_until and each.link_until > caller.at:
            return roster, person
    raise caller.tr.refusal(
        "That link has been used or has expired. Ask the organiser for a new one."
    )


async def join_account(caller: Caller, token: str, *, as_parent: bool = False) -> str:
    """Take over the results of the person whose link this is, and give their name."""
    roster, person = await find_link(caller, token)
    await _join(caller, person, caller.player.id, as_parent=as_parent)
    return roster.people[person].name


async def join_applicant(
    caller: Caller, context: TournamentContext, account: int, person: int
) -> None:
    """Answer a request to enter: it is from someone who is on the list by name."""
    player = await adding.find_applicant(caller, context, account)
    if person not in namesakes.entered_as(context, player.name):
        raise caller.stale_button()
    await _join(caller, person, account)
    if context.tournament.started and person not in context.tournament.players:
        await adding.add(caller, context, [person])
    await News(context, Topic.JOINED, person=person).to_players([person])


async def join_namesakes(
    caller: Caller, context: TournamentContext, typed: int, other: int
) -> None:
    """Make two entries of one person into one."""
    caller.require_organiser()
    if (typed, other) not in namesakes.on_the_list(context):
        raise caller.stale_button()
    twin = context.roster.people[other]
    if context.roster.people[typed].parent:
        await _drop_double(caller, context, typed, other)
        return
    if twin.parent and not twin.passing:
        raise caller.tr.refusal("Both have played here before, so remove one of the two entries.")
    await _join(caller, typed, twin.contact or 0, as_parent=bool(twin.parent))
    if twin.parent:
        for each in await TournamentContext.load_open(caller.tx, caller.player.id):
            if entrant := each.tournament.entrant(other):
                entrant.person = typed
                await enter_once(each, {typed}, None)
        context.roster.people[other] = Person(name="", passing=True)
    await News(context, Topic.JOINED, person=typed).to_players([typed])


async def _drop_double(caller: Caller, context: TournamentContext, child: int, other: int) -> None:
    """A child has one contact, so of a parent's entry and another, one leaves the list."""
    tournament, people = context.tournament, context.roster.people
    drawn = tournament.players if tournament.started else []
    order = sorted((child, other), key=lambda p: (p not in drawn, not people[p].account))
    kept, dropped = (find_entrant(caller, context, person) for person in order)
    _take_marks(kept, dropped)
    await entrants.leave(context, dropped)
    await News(context, Topic.ENTERED_TWICE, person=dropped.person).to_players([dropped.person])


def _take_marks(kept: Entrant, other: Entrant) -> None:
    kept.amount = kept.amount if kept.paid else other.amount
    kept.paid, kept.checked_in = kept.paid or other.paid, kept.checked_in or other.checked_in


async def _join(caller: Caller, person: int, account: int, *, as_parent: bool = False) -> None:
    tx, roster = caller.tx, await load_roster(caller.tx)
    contexts, typed = await TournamentContext.load_open(tx, caller.player.id), roster.people[person]
    own = set[int]() if as_parent else set(roster.with_account(account))
    await require_one_person(caller, contexts, {person}, own)
    if typed.link_token:
        Revoked.JOIN_LINK.note(tx, typed.link_token)
    typed.account, typed.parent = (None, account) if as_parent else (account, None)
    typed.joined, typed.link_token, typed.link_until = True, None, None
    roster.set_name(person, typed.name)
    tx.save(roster)
    if not as_parent:
        await note_member(tx, await tx.load_or_new(Player, account))
    for context in contexts:
        if any(map(context.tournament.entrant, own | {person})):
            await enter_once(context, own | {person}, typed.account)


async def require_one_person(
    caller: Caller, contexts: list[TournamentContext], some: set[int], others: set[int]
) -> None:
    """Refuse to join entries that have been in the same draw."""
    fields = [set(each.places) for each in await summaries.read_all(caller.tx)]
    fields += [set(each.tournament.players) for each in contexts if each.tournament.started]
    if any(some & field and others & field for field in fields):
        raise caller.tr.refusal("Those two have been in one tournament, so they are two people.")


async def enter_once(context: TournamentContext, same: set[int], account: int | None) -> None:
    """Leave one entry of a person who may have been entered both by name and by their account."""
    tournament = context.tournament
    entries = [each for each in tournament.entrants if each.person in same]
    kept, *others = sorted(entries, key=lambda each: each.person not in tournament.players)
    if others and account:
        kept.made_from = [each.model_copy() for each in entries]
    for other in others:
        _take_marks(kept, other)
        tournament.entrants = [each for each in tournament.entrants if each is not other]
        tournament.preview = None
    if account in tournament.applicants:
        tournament.applicants.remove(account)
    if account and not tournament.started and (event := await context.event()):
        event.entrants = [*dict.fromkeys([*event.entrants, account])]
        event.waiting = [each for each in event.waiting if each != account]
        events.save(context.tx, event)
    await context.follow_event()
    context.save()
