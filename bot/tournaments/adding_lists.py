"""Adding entrants from a typed list, and answering the questions that it leaves."""

from bot.errors import Declined
from bot.text import shortened
from bot.tournaments import entrants
from bot.tournaments.adding import Added, add, entered
from bot.tournaments.context import TournamentContext
from bot.tournaments.namesakes import NameIndex
from bot.tournaments.record import NameQuestion
from bot.tournaments.roster import LONGEST_NAME, NameKey, Person, name_key
from bot.tournaments.typed_lists import Line, looks_like_result, read_list
from bot.users import Caller

MOST_LINES = 400

_LONGEST_LIST = 20_000
_MOST_BREAKS = 3 * MOST_LINES
"""Both refuse a huge text before it is read."""


async def add_names(caller: Caller, context: TournamentContext, text: str) -> Added:
    """Enter those whom a list clearly names. Each unclear line becomes one of the tournament's
    questions."""
    caller.require_organiser()
    tr, breaks = caller.tr, sum(map(text.count, "\n,;"))
    if breaks > _MOST_BREAKS or len(text) > _LONGEST_LIST:
        raise tr.refusal("A list holds at most {n} names. Nobody is added.", n=MOST_LINES)
    lines = read_list(text)
    if result := next(filter(looks_like_result, lines), None):
        name = shortened(result.text, 60)
        raise tr.refusal("«{name}» looks like a result, not a name. Nobody is added.", name=name)
    if len(lines) > MOST_LINES:
        raise tr.refusal("A list holds at most {n} names. Nobody is added.", n=MOST_LINES)
    if not any(line.readings for line in lines):
        raise tr.refusal("I see no names there.")
    for line in (each for each in lines if each.readings):
        if not _fitting(line):
            raise tr.refusal(
                "«{name}» is too long for a name: at most {n} letters. Nobody is added.",
                name=shortened(line.readings[0][0], 60),
                n=LONGEST_NAME,
            )
    return await _add_lines(caller, context, lines)


def _fitting(line: Line) -> list[list[str]]:
    return [each for each in line.readings if max(map(len, each)) <= LONGEST_NAME]


async def answer(
    caller: Caller, context: TournamentContext, question_id: int, choice: str
) -> Added:
    """Answer a question with `p` and a person, `r` and a reading's index, or nothing for nobody."""
    caller.require_organiser()
    tournament = context.tournament
    if not (question := next((q for q in tournament.questions if q.id == question_id), None)):
        raise caller.tr.refusal("That question has been answered.")
    tournament.questions.remove(question)
    context.save()
    known = {f"p{person}": person for person in question.known}
    readings = {f"r{n}": names for n, names in enumerate(question.readings)}
    if choice in known:
        return await add(caller, context, [known[choice]])
    if choice in readings and known:
        caller.tx.save(context.roster)
        [person] = context.roster.add_all([Person(name=readings[choice][0])])
        tournament.told_apart += [(person, other) for other in question.known]
        return await add(caller, context, [person])
    if choice in readings:
        return await _add_lines(caller, context, [Line(n, [[n]]) for n in readings[choice]])
    if choice:
        raise caller.stale_button()
    return Added()


async def _add_lines(caller: Caller, context: TournamentContext, lines: list[Line]) -> Added:
    roster, tr, inside = context.roster, caller.tr, entered(context)
    exact, identity = roster.by_name(), roster.identities()
    index = NameIndex(roster, (p for p, earliest in identity.items() if p == earliest))
    names, texts, repeated = list[str](), dict[NameKey, set[NameKey]](), list[str]()
    unclear = [(line, list[int]()) for line in lines if not line.sure]
    namesakes = list[tuple[Line, str]]()
    for line in (each for each in lines if each.readings and each.sure):
        name = line.text if name_key(line.text) in exact else line.readings[0][0]
        earlier, text = texts.setdefault(key := name_key(name), set()), name_key(line.text)
        same = exact.get(key)
        if text in earlier:
            repeated.append(name)
        elif earlier:  # with another town or rating, it may be another person
            namesakes.append((line, name))
        elif same and (same in inside or roster.people[same].typed):
            names.append(name)
        elif like := index.like(name):
            unclear.append((line._replace(readings=[[name]]), like))
        else:
            names.append(name)
        earlier.add(text)
    coming = sum(exact.get(name_key(name)) not in inside for name in names)
    if why := entrants.why_no_entry(context.tournament, tr, coming):
        raise Declined(why)
    caller.tx.save(roster)
    added = await add(caller, context, roster.of_names(names))
    exact = roster.by_name()
    for line, name in namesakes:
        told_apart = line.text if len(line.text) <= LONGEST_NAME else name
        first = [exact[name_key(name)]] if name_key(name) in exact else index.like(name)
        unclear.append((line._replace(readings=[[told_apart]]), first))
    _ask(caller, context, unclear)
    added.repeated = [*dict.fromkeys(repeated)]
    added.headings = [shortened(line.text, 40) for line in lines if not line.readings]
    return added


def _ask(caller: Caller, context: TournamentContext, unclear: list[tuple[Line, list[int]]]) -> None:
    tournament = context.tournament
    for line, known in unclear:
        text, readings = shortened(line.text, 80), _fitting(line)
        if all(each.line != text for each in tournament.questions):
            n = tournament.last_question_id = tournament.last_question_id + 1
            tournament.questions.append(
                NameQuestion(id=n, line=text, readings=readings, known=known)
            )
    if len(tournament.questions) > MOST_LINES:
        raise caller.tr.refusal("A list holds at most {n} names. Nobody is added.", n=MOST_LINES)
    context.save()
