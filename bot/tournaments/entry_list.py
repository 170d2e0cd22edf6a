"""What an organiser does with someone on the list: marking, renaming, removing, bringing back."""

from bot.errors import Declined
from bot.text import too_long_text
from bot.tournaments import adding, entrants
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_entrant
from bot.tournaments.news import News, Topic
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
    setattr(entrant, name, on)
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
    if roster.by_name().get(name_key(name)) not in (None, person):
        raise tr.refusal(
            "The club already has someone called «{name}». Add a surname or an initial.", name=name
        )
    roster.people[person].name = name
    caller.tx.save(roster)
    context.save()


async def remove(
    caller: Caller, context: TournamentContext, person: int, *, dry_run: bool = False
) -> None:
    if (
        entrant := find_entrant(caller, context, person)
    ).withdrawn or context.tournament.finished_at:
        raise caller.stale_button()
    if not dry_run:
        await entrants.leave(context, entrant)
        await News(context, Topic.REMOVED).to_players([person], skip_actor=True)


async def bring_back(caller: Caller, context: TournamentContext, person: int) -> None:
    if (entrant := find_entrant(caller, context, person)).withdrawn:
        if not context.roster.people[person].name:
            raise caller.stale_button()
        await entrants.rejoin(context, caller.tr, entrant, may_reopen=True)
        await News(context).to_players([person], skip_actor=True)
