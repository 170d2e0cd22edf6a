"""Finding two people in typed words. A name that fits nobody, or several, is refused."""

import re
from collections.abc import Collection
from itertools import product

from bot.errors import Declined
from bot.locales import Translator
from bot.text import folded, shortened
from bot.tournaments.name_words import declined, may_be_female
from bot.tournaments.roster import Roster, name_key

_BETWEEN = re.compile(r"\s[-–—]\s|[–—,;/\n]|\s(?:vs\.?|против)\s", re.IGNORECASE)
_MOST_WORDS = 12
_SHOWN = 4


def two_people(
    tr: Translator, roster: Roster, text: str, among: Collection[int]
) -> tuple[int, int]:
    """The two people named, in order. The words are tried with the break at each place."""
    found = [(parts, [roster.search(part, among) for part in parts]) for parts in _splits(text)]
    return _one_reading(tr, roster, text, found)


def one_person(tr: Translator, roster: Roster, text: str, among: Collection[int]) -> int:
    if len(found := roster.search(text, among)) != 1:
        raise _not_one(tr, roster, text, found)
    return found[0]


def subject_and_object(
    tr: Translator, roster: Roster, phrase: tuple[str, str, str], among: Collection[int]
) -> tuple[int, int]:
    """The two people around a verb. Russian declines the second: «Арам обыграл Бориса»."""
    (first, verb, second), fitting = phrase, []
    words = set(name_key(second))
    for person in among:
        name = name_key(roster.people[person].name)
        forms = {form for word in name for form in declined(word)}
        if forms & words and words <= forms | set(name):
            fitting.append(person)
    people = [roster.search(first, among), fitting or roster.search(second, among)]
    two = _one_reading(tr, roster, f"{first} {second}", [((first, second), people)])
    # With no ending to tell, the verb's own may show that its subject comes last.
    female = folded(verb).endswith("а") if folded(verb).endswith(("л", "ла")) else None
    seem = [may_be_female(roster.people[person].name) for person in two]
    if not fitting and female is not None and seem == [not female, female]:
        raise tr.refusal("I cannot tell who won there.")
    return two


def _not_one(tr: Translator, roster: Roster, text: str, found: list[int]) -> Declined:
    if not found:
        return tr.refusal("Nobody in this tournament is called «{name}».", name=shortened(text, 60))
    names = ", ".join(roster.name(tr, person) for person in found[:_SHOWN])
    return tr.refusal(
        "«{name}» fits several people: {names}. Type more of the name.",
        name=shortened(text, 60),
        names=names + "…" * bool(found[_SHOWN:]),
    )


def _one_reading(
    tr: Translator, roster: Roster, text: str, found: list[tuple[tuple[str, str], list[list[int]]]]
) -> tuple[int, int]:
    """`found` has each way to part the text into two names, with the people whom each fits."""
    if not found:
        raise tr.refusal("I need two names there.")
    fitting = [(parts, people) for parts, people in found if all(people)]
    if not fitting:
        parts, people = max(
            found, key=lambda each: sum(len(part) for part, p in zip(*each, strict=True) if p)
        )
        unknown = next(part for part, each in zip(parts, people, strict=True) if not each)
        raise _not_one(tr, roster, unknown, [])
    pairs = (pair for _, (ones, others) in fitting for pair in product(ones, others))
    readings = {(one, other) for one, other in pairs if one != other}
    if len(readings) == 1:
        return readings.pop()
    if not readings:
        raise tr.refusal("I need two names there.")
    parts, people = max(fitting, key=lambda each: max(map(len, each[1])))
    part, several = max(zip(parts, people, strict=True), key=lambda each: len(each[1]))
    if len(several) == 1:
        part, several = text, sorted({person for pair in readings for person in pair})
    raise _not_one(tr, roster, part, several)


def _splits(text: str) -> list[tuple[str, str]]:
    parts = [part.strip() for part in _BETWEEN.split(text) if re.search(r"\w", part)]
    if len(parts) == 2:
        return [(parts[0], parts[1])]
    words = [word for word in text.split() if word not in "-–—"][:_MOST_WORDS]
    words = words[0].split("-") if len(words) == 1 else words
    return [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
