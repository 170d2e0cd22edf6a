"""What an organiser does with someone on the list: marking, renaming, removing, bringing back."""

import re
from enum import Enum, auto

from bot.errors import Declined
from bot.text import too_long_text
from bot.tournaments import adding, entrants, fees
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_entrant
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Entrant
from bot.tournaments.roster import LONGEST_NAME, name_key
from bot.users import Caller
from bot.users.names import legible

MARKS = ("checked_in", "paid")


def mark(caller: Caller, context: TournamentContext, person: int, name: str, on: bool) -> None:
    entrant = find_entrant(caller, context, person)
    if name not in MARKS[context.tournament.started :]:
        raise caller.stale_button()
    if name == "checked_in":
        adding.require_accounts(caller, context, [person])
        context.tournament.preview = None
    elif on != entrant.paid:
        entrant.amount = fees.usual_amount(context.tournament) if on else None
    setattr(entrant, name, on)
    context.save()


def set_amount(caller: Caller, context: TournamentContext, person: int, typed: str) -> None:
    """Note what someone has paid, where that is not the usual fee."""
    entrant = find_entrant(caller, context, person)
    if not re.fullmatch("[0-9]{1,7}", digits := "".join(typed.split())):
        raise caller.tr.refusal("Type a number from {least} to {most}.", least=0, most=9_999_999)
    entrant.paid, entrant.amount = True, int(digits)
    context.save()


def check_in_all(caller: Caller, context: TournamentContext) -> None:
    caller.require_organiser()
    if (tournament := context.tournament).started:
        raise caller.stale_button()
    for entrant in tournament.entrants:
        entrant.checked_in = bool(context.account(entrant.person)) or not tournament.rules.online
    tournament.preview = None
    context.save()


def rename(caller: Caller, context: TournamentContext, person: int, text: str) -> None:
    """Give a person another name, in all tournaments."""
    tr, roster, name = caller.tr, context.roster, legible(text)
    if not roster.people[find_entrant(caller, context, person).person].name:
        raise caller.stale_button()
    if not 0 < len(name) <= LONGEST_NAME:
        raise Declined(too_long_text(tr, LONGEST_NAME))
    identity = roster.identities()
    if identity[roster.by_name().get(name_key(name), person)] != identity[person]:
        raise tr.refusal(
            "The club already has someone called «{name}». Add a surname or an initial.", name=name
        )
    roster.set_name(person, name)
    caller.tx.save(roster)
    context.save()


async def remove(
    caller: Caller, context: TournamentContext, person: int, *, dry_run: bool = False
) -> None:
    entrant = find_entrant(caller, context, person)
    on_pause = context.tournament.arena and entrant.may_return
    if (entrant.withdrawn and not on_pause) or context.tournament.finished_at:
        raise caller.stale_button()
    if not dry_run:
        await entrants.leave(context, entrant)
        await News(context, Topic.REMOVED).to_players([person], skip_actor=True)


class Move(Enum):
    """What can be done about someone's taking part."""

    REMOVE = auto()
    WITHDRAW = auto()
    BRING_BACK = auto()


def possible_move(caller: Caller, context: TournamentContext, entrant: Entrant) -> Move | None:
    tournament, person = context.tournament, entrant.person
    if not tournament.started:
        return Move.REMOVE
    if tournament.cancelled or not context.roster.people[person].name:
        return None
    if person not in tournament.players:
        return None if entrants.why_no_entry(tournament, caller.tr) else Move.BRING_BACK
    if entrant.withdrawn and not (tournament.arena and entrant.may_return):
        return Move.BRING_BACK if entrants.can_return(context, person) else None
    at_table = any(person in p.people for each in tournament.rounds[-1:] for p in each.playing)
    still_in = at_table or context.standings()[person].active
    return Move.WITHDRAW if still_in and not tournament.finished_at else None


async def bring_back(caller: Caller, context: TournamentContext, person: int) -> None:
    """Put someone on the list into the draw, whether they have withdrawn or came too late."""
    entrant, tournament = find_entrant(caller, context, person), context.tournament
    if tournament.started and person not in tournament.players:
        await adding.add(caller, context, [person])
    elif entrant.withdrawn:
        if not context.roster.people[person].name:
            raise caller.stale_button()
        await entrants.rejoin(context, caller.tr, entrant, may_reopen=True)
        await News(context).to_players([person], skip_actor=True)
