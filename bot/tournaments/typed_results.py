"""Results as an organiser types them, one or several in a message.

«Арам Борис 5:3», «Арам 5:3 Борис», «Арам выиграл у Бориса 5:3», «стол 2 5:3» and «тур 1 Арам Борис
5:3» are all read.
"""

import re
from typing import NamedTuple

from bot.errors import Declined
from bot.locales import Translator
from bot.tournaments import refereeing, typed_names
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Outcome, Pairing, Round
from bot.users import Caller

MOST_LINES = 130

_SCORE = r"(?P<first>[0-9]{1,3})\s*[:\-–—]\s*(?P<second>[0-9]{1,3})"
_RESULT = re.compile(
    rf"(?P<before>[^/?][^?]{{0,120}}?)(?<![0-9]){_SCORE}(?![0-9:])(?P<after>[^?]{{0,60}})"
)
_LOOSE_RESULT = re.compile(
    r"(?P<before>[^/?][^?]{0,120}?)\s(?P<first>[0-9]{1,2})[ /](?P<second>[0-9]{1,2})(?P<after>)"
)
"""«Арам Борис 5 3» or «Арам Борис 5/3»."""
_BREAK = re.compile(r"[\n;]|(?<=[0-9)])[,.]\s(?=[^\n;]*[0-9]\s*:\s*[0-9])(?<=[:\-–—][0-9][,.]\s)")
_TABLE_WORD = r"(?:стол|table|№|#)?\s*(?:№\s*)?([0-9]{1,3})"
_TABLE = re.compile(rf"{_TABLE_WORD}[.):]?", re.IGNORECASE)
_NUMBER = re.compile(rf"^(?:{_TABLE_WORD}(?:\ufe0f?\u20e3|[.):]|\s)|[-–—•*✅])\s*(?=[^\W\d])", re.I)
_ROUND = re.compile(
    r"(?:результаты|итоги|results?)?\W*(?:of\s)?"
    r"(?:(?:тура?|раунда?|round)\s*№?\s*([0-9]{1,2})|([0-9]{1,2})(?:-?(?:й|го))?\s(?:тур|раунд)а?)\b"
    r"[\s:,.—–-]*|(?:результаты|итоги|results):?$",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"\s(?:(?:выиграла?|выигрывает)(?:\sу)?|обыграла?|победила?|одолела?|beats?|defeate?d?s?"
    r"|w(?:on|ins)(?:\s(?:against|over|vs\.?))?"
    r"|(?P<lost>проиграла?|проигрывает|уступила?|los(?:t|es)(?:\s(?:to|against))?))\s",
    re.IGNORECASE,
)
_FILLER = re.compile(r"(?:\s(?:со\s)?сч[её]т(?:ом)?|\s(?:by|score))?[\s,:(\[—–-]*$", re.IGNORECASE)


class TypedResult(NamedTuple):
    line: str
    names: str = ""
    score: tuple[int, int] | None = None
    """None for a line that has no score."""
    round: int = 0
    doubtful: bool = False
    """It could as well be a question about a roll, unless it names a player."""


class Meant(NamedTuple):
    context: TournamentContext
    played: Round
    pairing: Pairing
    outcome: Outcome


class Taken(NamedTuple):
    """What came of a message of results."""

    recorded: list[Meant]
    to_confirm: list[Meant]
    """Corrections and rulings, and every match that a line could mean if there are several."""
    refused: list[tuple[str, str]]
    """Each line with why."""


def read_lines(text: str) -> list[TypedResult]:
    """A line that only names a round is left out, and holds for those after it."""
    typed, round_number = [], 0
    for line in filter(None, map(str.strip, _BREAK.split(text))):
        rest, number = line, round_number
        if heading := _ROUND.match(line):
            rest, number = line[heading.end() :], int(heading[1] or heading[2] or 0)
        if not rest:
            round_number = number
        elif found := _RESULT.fullmatch(rest) or _LOOSE_RESULT.fullmatch(rest):
            before = _FILLER.sub("", _NUMBER.sub("", found["before"])).strip()
            after = found["after"].strip(" .!,)]—–-")
            score = int(found["first"]), int(found["second"])
            joint = " " if _VERB.search(f"{before} {after} ") else " — "
            names = f"{before}{joint}{after}" if after else before
            doubtful = bool(after) or found.re is _LOOSE_RESULT
            typed.append(TypedResult(line, names, score, number, doubtful))
        else:
            typed.append(TypedResult(line))
    return typed


def meanings(tr: Translator, contexts: list[TournamentContext], typed: TypedResult) -> list[Meant]:
    """Every match that a line may be about. One whose result it would not change counts only if
    there is no other, and a tournament where it is a first result goes before the rest."""
    found, refusals = list[list[Meant]](), list[Declined]()
    for context in contexts:
        try:
            found.append(_read(tr, context, typed))
        except Declined as refusal:
            refusals.append(refusal)
    if not found and len({str(each) for each in refusals}) == 1:
        raise refusals[0]
    if not found:
        titles = (each.tournament.details.title for each in contexts)
        raise Declined("\n".join(f"{t}: {why}" for t, why in zip(titles, refusals, strict=True)))
    playing = [each for each in found if each[-1].pairing.outcome is None]
    meant = [one for each in playing or found for one in each]
    return [each for each in meant if each.outcome != each.pairing.outcome] or meant[-1:]


async def take(
    caller: Caller, contexts: list[TournamentContext], lines: list[TypedResult]
) -> Taken:
    """Record each line that is clearly a table's first result."""
    caller.require_organiser()
    tr, taken, clear = caller.tr, Taken([], [], []), list[tuple[str, Meant]]()
    if len(lines) > MOST_LINES:
        raise tr.refusal("Send at most {n} results at once. None is recorded.", n=MOST_LINES)
    for typed in lines:
        try:
            first, *others = meanings(tr, contexts, typed)
        except Declined as refusal:
            taken.refused.append((typed.line, str(refusal)))
            continue
        decided = first.pairing.outcome or first.pairing.match
        if others or (decided and first.outcome != first.pairing.outcome):
            taken.to_confirm.extend([first, *others])
        else:
            clear.append((typed.line, first))
    for line, one in clear:
        if any(each.pairing is one.pairing and each.outcome != one.outcome for _, each in clear):
            taken.refused.append((line, tr("That match is given two different results.")))
        elif all(each.pairing is not one.pairing for each in taken.recorded):
            await refereeing.enter_result(caller, *one)
            taken.recorded.append(one)
    return taken


def _read(tr: Translator, context: TournamentContext, typed: TypedResult) -> list[Meant]:
    tournament, roster = context.tournament, context.roster
    if typed.score is None:
        raise tr.refusal("I see no score there.")
    if not (rounds := [each for each in tournament.rounds if typed.round in (0, each.number)]):
        raise tr.refusal("Round {n} has not been published.", n=typed.round or 1)
    winner = typed.score.index(max(typed.score))
    if table := _TABLE.fullmatch(typed.names):
        played, number = rounds[-1], int(table[1])
        if (pairing := played.at_table(number)) is None:
            raise tr.refusal("Round {n} has no table {table}.", n=played.number, table=number)
        people, meetings = pairing.people, [(played, pairing)]
    else:
        if verb := _VERB.search(typed.names):
            sides = typed.names[: verb.start()], typed.names[verb.end() :]
            people = [*typed_names.subject_and_object(tr, roster, *sides, tournament.players)]
            winner = int(bool(verb["lost"]))
        else:
            people = [*typed_names.two_people(tr, roster, typed.names, tournament.players)]
        meetings = [(r, p) for r in rounds for p in r.pairings if {*p.people} == {*people}]
        if not meetings:
            one, other = (context.name(tr, person) for person in people)
            raise tr.refusal("{one} and {other} have not been paired.", one=one, other=other)
    length, (won, lost) = tournament.rules.length, sorted(typed.score, reverse=True)
    if won != length or lost == length:
        raise tr.refusal(
            "The match is to {n}: the winner has {n}, and the loser fewer. "
            "{first}:{second} is not such a score.",
            n=length,
            first=typed.score[0],
            second=typed.score[1],
        )
    outcome = Outcome(people[winner], lost)
    if table and meetings[0][1].outcome not in (None, outcome):
        raise tr.refusal("That table has a result. To correct it, type the two names.")
    return [Meant(context, played, pairing, outcome) for played, pairing in meetings]
