"""Results as an organiser types them, one or several in a message.

«Арам Борис 5:3», «Арам 5:3 Борис», «Арам выиграл у Бориса 5:3», «стол 2 5:3» and «тур 1 Арам Борис
5:3» are all read.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Declined
from bot.locales import Translator
from bot.long_loops import with_pauses
from bot.tournaments import refereeing, typed_names
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Outcome, Pairing, Round
from bot.users import Caller

MOST_LINES = 130

_AT_ONCE = 2
_SCORE = r"(?P<first>[0-9]{1,3})\s*[:\-–—]\s*(?P<second>[0-9]{1,3})"
_RESULT = re.compile(
    rf"(?!/)(?P<before>[^?]{{0,120}}?)(?<![0-9]){_SCORE}(?![0-9:])(?P<after>[^?]{{0,60}})"
)
_LOOSE_RESULT = re.compile(
    r"(?!/)(?P<before>[^?]{1,120}?)\s(?P<first>[0-9]{1,2})(?P<after>[ /]|\s[^?0-9]{1,60}\s)"
    r"(?P<second>[0-9]{1,2})"
)
"""«Арам Борис 5 3», «Арам Борис 5/3» or «Арам 5 Борис 3»."""
_FORFEIT = re.compile(
    r"(?P<names>[^?]{1,120}?)\s?(?P<signs>\+\s?:\s?[-−–]|[-−–]\s?:\s?\+)(?P<after>[^?]{0,60})"
)
_BREAK = re.compile(r"[\n;]|(?<=[:\-–—][0-9])[,.]\s(?=[^\n;]{0,120}[0-9]\s?:\s?[0-9])")
_TABLE = re.compile(
    r"(?:(?:стол|table|№|#)\s*(?:№\s*)?([0-9]{1,3})(?![0-9])|([0-9]{1,3})(?:-?й)?\s*стол"
    r"|([0-9]{1,3})(?:\ufe0f?\u20e3|[.)]|(?=\s+(?:[^\W\d]|[0-9]+\s?[:-]))))[\s.:,)—–-]*|[-–—•*✅]\s*",
    re.IGNORECASE,
)
"""A table's number. Before two names it may as well be a list's, and is not needed."""
_ROUND = re.compile(
    r"(?:результаты|итоги|results?)?\W*(?:of\s)?"
    r"(?:(?:тура?|раунда?|round)\s*№?\s*([0-9]{1,2})|([0-9]{1,2})(?:-?(?:й|го))?\s(?:тур|раунд)а?)\b"
    r"[\s:,.—–-]*|(?:результаты|итоги|results):?$",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"\s(?:(?:выиграла?|выигрывает)(?:\sу)?|обыграла?|победила?|одолела?|beats?|defeate?d?s?"
    r"|w(?:on|ins)(?:\s(?:against|over|vs\.?))?"
    r"|(?P<lost>проиграла?|проигрывает|уступила?|los(?:t|es)(?:\s(?:to|against))?))(?:\s|$)",
    re.IGNORECASE,
)
_REMARK = re.compile(r"\([^\W\d][^()]*\)[.!]?$")
_FILLER = re.compile(r"(?:\s(?:со\s)?сч[её]т(?:ом)?|\s(?:by|score))?[\s,:(\[—–-]*$", re.IGNORECASE)


class TypedResult(NamedTuple):
    line: str
    names: str = ""
    score: tuple[int, int] | None = None
    """None for a line that has no score."""
    round: int = 0
    table: int = 0
    forfeit: bool = False
    doubtful: bool = False
    """It could as well be a question about a roll, unless it names a player."""

    @property
    def names_both(self) -> bool:
        """If it does not, its table or its one name tells the match only within a round."""
        if verb := _VERB.search(self.names):
            return verb.end() < len(self.names)
        return not self.table or " " in self.names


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


def read_lines(text: str, shown_round: int = 0) -> list[TypedResult]:
    """A line that only names a round is left out, and holds for those after it. A line that does
    not name both players is about the round that was on the screen, or else the latest."""
    typed, round_number = list[TypedResult](), 0
    for line in filter(None, (" ".join(each.split()) for each in _BREAK.split(text))):
        rest, number = line, round_number
        if heading := _ROUND.match(line):
            rest, number = line[heading.end() :], int(heading[1] or heading[2] or 0)
        if not rest:
            round_number = number
            continue
        if len(typed) > MOST_LINES:  # which is refused, so the rest need not be read
            break
        read = _read_line(rest)._replace(line=line, round=number)
        typed.append(read if read.names_both else read._replace(round=number or shown_round))
    return typed


def _read_line(line: str) -> TypedResult:
    prefix = _TABLE.match(line)
    rest = line[prefix.end() :] if prefix else line
    table = int(next(filter(None, prefix.groups()), 0)) if prefix else 0
    if found := _FORFEIT.fullmatch(f" {rest}"):
        names = " — ".join(filter(None, (found["names"].strip(), found["after"].strip(" ."))))
        first_won = found["signs"].startswith("+")
        return TypedResult(line, names, (int(first_won), int(not first_won)), 0, table, True)
    if not (found := _RESULT.fullmatch(rest) or _LOOSE_RESULT.fullmatch(rest)):
        return TypedResult(line)
    before = _FILLER.sub("", found["before"]).strip()
    after = _REMARK.sub("", found["after"]).strip(" .!,)]/—–-")
    joint = " " if _VERB.search(before) or not before else " — "
    return TypedResult(
        line,
        f"{before}{joint}{after}".strip() if after else before,
        (int(found["first"]), int(found["second"])),
        table=table,
        doubtful=bool(after) or found.re is _LOOSE_RESULT or not (before or table),
    )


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
    async for typed in with_pauses(lines, _AT_ONCE):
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
    async for line, one in with_pauses(clear, _AT_ONCE):
        if any(each.pairing is one.pairing and each.outcome != one.outcome for _, each in clear):
            taken.refused.append((line, tr("That match is given two different results.")))
        elif all(each.pairing is not one.pairing for each in taken.recorded):
            await refereeing.enter_result(caller, *one)
            taken.recorded.append(one)
    return taken


def _read(tr: Translator, context: TournamentContext, typed: TypedResult) -> list[Meant]:
    tournament = context.tournament
    if typed.score is None:
        raise tr.refusal("I see no score there.")
    if not (rounds := [each for each in tournament.rounds if typed.round in (0, each.number)]):
        raise tr.refusal("Round {n} has not been published.", n=typed.round or 1)
    verb, people = _VERB.search(typed.names), _people(tr, context, typed, rounds[-1])
    winner = int(bool(verb["lost"])) if verb else typed.score.index(max(typed.score))
    searched = rounds if typed.names_both else rounds[-1:]
    meetings = [(r, p) for r in searched for p in r.pairings if {*p.people} == {*people}]
    if not meetings:
        one, other = (context.name(tr, person) for person in people)
        raise tr.refusal("{one} and {other} have not been paired.", one=one, other=other)
    length, (won, lost) = tournament.rules.length, sorted(typed.score, reverse=True)
    if not typed.forfeit and (won != length or lost == length):
        raise tr.refusal(
            "The match is to {n}: the winner has {n}, and the loser fewer. "
            "{first}:{second} is not such a score.",
            n=length,
            first=typed.score[0],
            second=typed.score[1],
        )
    outcome = Outcome(people[winner], None if typed.forfeit else lost)
    if not typed.names and meetings[0][1].outcome not in (None, outcome):
        raise tr.refusal("That table has a result. To correct it, type the two names.")
    return [Meant(context, played, pairing, outcome) for played, pairing in meetings]


def _people(
    tr: Translator, context: TournamentContext, typed: TypedResult, latest: Round
) -> Sequence[int]:
    """The two whom a line is about, in its order."""
    roster, players, verb = context.roster, context.tournament.players, _VERB.search(typed.names)
    first, second = (typed.names[: verb.start()], typed.names[verb.end() :]) if verb else ("", "")
    if verb and second:
        return typed_names.subject_and_object(tr, roster, (first, verb[0].strip(), second), players)
    if verb:  # «Арам выиграл 5:3»
        person = typed_names.one_person(tr, roster, first, players)
        if opponent := (pairing := latest.pairing_of(person)) and pairing.opponent(person):
            return person, opponent
    elif not typed.names_both:
        if (pairing := latest.at_table(typed.table)) is None:
            raise tr.refusal("Round {n} has no table {table}.", n=latest.number, table=typed.table)
        named = roster.search(typed.names, pairing.people) if typed.names else pairing.people[:1]
        if len(named) == 1:
            return sorted(pairing.people, key=lambda person: person not in named)
    return typed_names.two_people(tr, roster, first or typed.names, players)
