"""Adding entrants: from a pasted list of names, from those remembered, or at their request."""

import re
from typing import NamedTuple

from bot.errors import Declined
from bot.text import shortened
from bot.tournaments import entrants
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import names_text
from bot.tournaments.roster import LONGEST_NAME, name_key
from bot.users import Caller, Player
from bot.users.names import legible

_LIST_MARK = re.compile(r"^(?:[0-9]{1,3}\s*[.)\t]|[0-9]{1,3}\s|[-–—•*·])\s*")
_SCORE = re.compile(r"[0-9]\s*[:/\-–— ]\s*[0-9]+$")


def names_in(text: str) -> list[str]:
    """The names of a list: one on a line or, on a single line, between commas.

    A line that ends with a colon is a heading.
    """
    rows = [row for row in text.splitlines() if row.strip() and not row.rstrip().endswith(":")]
    parts = re.split("[,;]", rows[0]) if len(rows) == 1 else rows
    names = (
        legible(_LIST_MARK.sub("", part.strip()).removesuffix("+")).strip(" ,;") for part in parts
    )
    return [name for name in names if re.search(r"\w", name)]


class Added(NamedTuple):
    new: list[int]
    already_in: list[int]
    repeats: int = 0
    """How many names the list had more than once."""


async def add_names(caller: Caller, context: TournamentContext, text: str) -> Added:
    tr, roster, listed = caller.tr, context.roster, names_in(text)
    if not (names := {name_key(name): name for name in reversed(listed)}):
        raise tr.refusal("I see no names there.")
    if long := next((name for name in names.values() if len(name) > LONGEST_NAME), None):
        raise tr.refusal(
            "«{name}» is too long for a name: at most {n} letters. Nobody is added.",
            name=shortened(long, 60),
            n=LONGEST_NAME,
        )
    if result := next(filter(_SCORE.search, names.values()), None):
        raise tr.refusal("«{name}» looks like a result, not a name. Nobody is added.", name=result)
    known, inside = roster.by_name(), entered(context)
    coming = sum(known.get(key) not in inside for key in names)
    if why := entrants.why_no_entry(context.tournament, tr, coming):
        raise Declined(why)
    caller.tx.save(roster)
    added = await add(caller, context, roster.of_names([*reversed(names.values())]))
    return added._replace(repeats=len(listed) - len(names))


async def admit(caller: Caller, context: TournamentContext, account: int) -> Added:
    player = await caller.tx.load(Player, account)
    if player is None or account not in context.tournament.applicants:
        raise caller.tr.refusal("That request has been dealt with.")
    caller.tx.save(context.roster)
    return await add(caller, context, context.roster.of_players([player]))


async def add(caller: Caller, context: TournamentContext, people: list[int]) -> Added:
    """Enter those people of the roster who are not in yet."""
    caller.require_organiser()
    tournament, roster = context.tournament, context.roster
    if not all(person in roster.people and roster.people[person].name for person in people):
        raise caller.stale_button()
    inside, identity = entered(context), roster.identities()
    # Someone who is on the list but not in the draw keeps the id that they have there.
    listed = {identity[each.person]: each.person for each in tournament.entrants}
    coming = (identity[person] for person in people if person not in inside)
    new = [*dict.fromkeys(listed.get(person, person) for person in coming)]
    require_accounts(caller, context, new)
    if new and (why := entrants.why_no_entry(tournament, caller.tr, len(new))):
        raise Declined(why)
    await entrants.enter(context, new)
    return Added(new, [person for person in people if person in inside])


def require_accounts(caller: Caller, context: TournamentContext, people: list[int]) -> None:
    tr, guests = caller.tr, [person for person in people if context.account(person) is None]
    if context.tournament.rules.online and guests:
        names = names_text(context, tr, guests, 3)
        raise tr.refusal(
            "To play online, these people need an account in the bot or on the site: {names}.",
            names=names,
        )


def entered(context: TournamentContext) -> set[int]:
    """Every id of those who are on the list or, after the start, in the draw."""
    tournament, identity = context.tournament, context.roster.identities()
    people = tournament.players if tournament.started else [e.person for e in tournament.entrants]
    same = {identity[person] for person in people}
    return {person for person, earliest in identity.items() if earliest in same}
