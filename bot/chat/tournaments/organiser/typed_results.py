"""A result that an organiser types: «Арам Борис 5:3», «Арам 5:3 Борис» or «стол 2 5:3»."""

import re
from datetime import timedelta
from typing import NamedTuple

from bot.chat import Visit, menu_button
from bot.chat.tournaments.organiser.result_screens import ResultScreens
from bot.chat.tournaments.organiser.screen import TOPIC
from bot.chat.tournaments.presses import outcome_press
from bot.errors import Declined
from bot.telegram.screens import list_row
from bot.tournaments import summaries, typed_names
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Outcome, Pairing, Round

_RESULT = re.compile(
    r"(?P<before>[^/?][^?]{0,120}?)(?<![0-9])(?P<first>[0-9]{1,3})\s*[:\-–—]\s*(?P<second>[0-9]{1,3})"
    r"(?![0-9:])(?P<after>[^?]{0,60})"
)
_LOOSE_RESULT = re.compile(
    r"(?P<before>[^/?][^?]{0,120}?)\s(?P<first>[0-9]{1,2})[ /](?P<second>[0-9]{1,2})(?P<after>)"
)
"""«Арам Борис 5 3» or «Арам Борис 5/3», which counts only if it names a player."""
_TABLE = re.compile(r"(?:стол|table|№|#)?\s*(?:№\s*)?([0-9]{1,3})[.):]?", re.IGNORECASE)
_LATELY = timedelta(days=2)


class TypedResult(NamedTuple):
    names: str
    score: tuple[int, int]
    contexts: list[TournamentContext]
    """The tournaments that it may belong to."""


class _Meant(NamedTuple):
    context: TournamentContext
    played: Round
    pairing: Pairing
    outcome: Outcome


async def find_result(visit: Visit) -> TypedResult | None:
    """An organiser's text with a score in it, while a tournament is being played."""
    other_question = visit.prompt and visit.prompt.topic != TOPIC
    if not (visit.place.private and visit.is_organiser) or other_question:
        return None
    text = visit.text.strip()
    if not (found := _RESULT.fullmatch(text) or _LOOSE_RESULT.fullmatch(text)):
        return None
    contexts = [each.in_full() for each in await _being_played(visit)]
    before, after = found["before"].strip(" ,"), found["after"].strip(" .!,")
    several = bool(_RESULT.fullmatch(after.strip())) and "\n" in text
    loose = found.re is _LOOSE_RESULT
    # With the score in the middle it may be a question about a roll, unless it names a player.
    named = any(
        each.roster.search(part, each.tournament.players)
        for each in contexts
        for part in (before, after, *(before.split() if loose else ()))
    )
    if not contexts or ((after or loose) and not (named or several)):
        return None
    score = int(found["first"]), int(found["second"])
    return TypedResult(f"{before} — {after}" if after else before, score, contexts)


async def enter(visit: Visit, typed: TypedResult) -> None:
    if "\n" in typed.names and re.search(r"[0-9]\s*[:\-–—]\s*[0-9]", typed.names):
        raise visit.tr.refusal("Send one result in a message. None of these is recorded.")
    meant, refusals = [], []
    for context in typed.contexts:
        try:
            meant.append(_read(visit, context, typed))
        except Declined as refusal:
            refusals.append(refusal)
    match [each for each in meant if each.pairing.outcome is None] or meant:
        case []:
            raise _one_refusal(typed, refusals)
        case [one]:
            await ResultScreens(visit, one.context).enter(one.played, one.pairing, one.outcome)
        case several:
            rows = (
                list_row(each.context.tournament.details.title, outcome_press(*each))
                for each in several
            )
            visit.answer(
                visit.tr("In which tournament is that result?"), *rows, [menu_button(visit.tr)]
            )


def _one_refusal(typed: TypedResult, refusals: list[Declined]) -> Declined:
    """One refusal, or each tournament's under its title if they differ."""
    if len({str(each) for each in refusals}) == 1:
        return refusals[0]
    titles = (each.tournament.details.title for each in typed.contexts)
    return Declined(
        "\n".join(f"{title}: {why}" for title, why in zip(titles, refusals, strict=True))
    )


async def _being_played(visit: Visit) -> list[TournamentContext]:
    """The tournaments under way or, with none, those begun lately, which may need correcting."""
    tx, me = visit.tx, visit.player.id
    if running := [c for c in await TournamentContext.load_open(tx, me) if c.tournament.started]:
        return running
    lately = [each.id for each in await summaries.read_all(tx) if visit.at - each.at < _LATELY]
    return [found for each in lately[-3:] if (found := await TournamentContext.load(tx, each, me))]


def _read(visit: Visit, context: TournamentContext, typed: TypedResult) -> _Meant:
    tr, tournament = visit.tr, context.tournament
    if table := _TABLE.fullmatch(typed.names):
        played, number = tournament.rounds[-1], int(table[1])
        if not 1 <= number <= len(played.pairings) or played.pairings[number - 1].second is None:
            raise tr.refusal("Round {n} has no table {table}.", n=played.number, table=number)
        pairing = played.pairings[number - 1]
        people = pairing.people
        if pairing.outcome:
            raise tr.refusal("That table has a result. To correct it, type the two names.")
    else:
        people = [*typed_names.two_people(tr, context.roster, typed.names, tournament.players)]
        played_so_far = ((each, p) for each in tournament.rounds for p in each.pairings)
        meetings = [(each, p) for each, p in played_so_far if {*p.people} == {*people}]
        if not meetings:
            one, other = (context.name(tr, person) for person in people)
            raise tr.refusal("{one} and {other} have not been paired.", one=one, other=other)
        played, pairing = meetings[-1]
    length, (won, lost) = tournament.rules.length, sorted(typed.score, reverse=True)
    if won != length or lost == length:
        raise tr.refusal(
            "The match is to {n}: the winner has {n}, and the loser fewer. "
            "{first}:{second} is not such a score.",
            n=length,
            first=typed.score[0],
            second=typed.score[1],
        )
    return _Meant(context, played, pairing, Outcome(people[typed.score.index(won)], lost))
