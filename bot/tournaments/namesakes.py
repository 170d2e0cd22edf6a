"""Finding those who may be one person under two names, such as «Сомов П.» and «Пётр Сомов»."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from bot.tournaments.context import TournamentContext
from bot.tournaments.name_words import is_initial
from bot.tournaments.roster import NUMBERED, NameKey, Roster, name_key
from bot.users import Caller

_MOST = 4
_MOST_WORDS = 5


class Namesakes(NamedTuple):
    typed: int
    """Entered by an organiser or a parent."""
    other: int
    """Signed up from an account, or entered by a parent."""


class NameIndex:
    """Some of the roster's people, by the words of their names."""

    def __init__(self, roster: Roster, people: Iterable[int]) -> None:
        self._keys = {person: _key(roster.people[person].name) for person in people}
        self._with_word = defaultdict[str, set[int]](set)
        self._with_only = defaultdict[NameKey, set[int]](set)
        for person, key in self._keys.items():
            self._with_only[_whole_words(key)].add(person)
            for word in key:
                self._with_word[word].add(person)

    def like(self, name: str) -> list[int]:
        """A few whose name is that one, or a longer or shorter form of it. The same come first."""
        if not (words := _whole_words(key := _key(name))):
            return []
        longer = set.intersection(*sorted((self._with_word[word] for word in words), key=len))
        parts = (part for n in range(len(words)) for part in combinations(words, n + 1))
        near = longer.union(*(self._with_only.get(part, ()) for part in parts))
        like = (p for p in near if _shortens(key, self._keys[p]) or _shortens(self._keys[p], key))
        return sorted(like, key=lambda person: (self._keys[person] != key, person))[:_MOST]


def entered_as(context: TournamentContext, name: str) -> list[int]:
    """The entrants with no account whom someone of that name may be."""
    listed = (each.person for each in context.tournament.entrants)
    typed = (person for person in listed if not context.roster.people[person].contact)
    return NameIndex(context.roster, typed).like(name)


def on_the_list(context: TournamentContext) -> list[Namesakes]:
    """Entries that may be of one person. Two who are both in the draw are two people."""
    tournament, people = context.tournament, context.roster.people
    listed = [each.person for each in tournament.entrants]
    index = NameIndex(context.roster, (p for p in listed if not people[p].account))
    drawn = set(tournament.players if tournament.started else ())
    others = (p for p in listed if people[p].contact and not people[p].joined)
    return [
        found
        for other in others
        for typed in index.like(people[other].name)
        if people[typed].contact != people[other].contact
        if not (people[typed].parent and people[other].parent and typed > other)
        if (found := Namesakes(typed, other)) not in tournament.told_apart and not drawn >= {*found}
    ]


def tell_apart(caller: Caller, context: TournamentContext, typed: int, other: int) -> None:
    """Note that two entrants with like names are two people."""
    caller.require_organiser()
    if (typed, other) in on_the_list(context):
        context.tournament.told_apart.append((typed, other))
        context.save()


def count_unsettled(context: TournamentContext) -> int:
    """How many requests, unclear names and likely doubles wait for an organiser."""
    tournament = context.tournament
    return len(tournament.applicants) + len(tournament.questions) + len(on_the_list(context))


def _key(name: str) -> NameKey:
    return name_key(NUMBERED.sub("", name))


def _whole_words(key: NameKey) -> NameKey:
    return tuple(word for word in key if not is_initial(word))[:_MOST_WORDS]


def _shortens(short: NameKey, long: NameKey) -> bool:
    """Whether each word of one name is in the other, or is the initial of a word there."""
    whole, letters = [w for w in long if not is_initial(w)], [w for w in long if is_initial(w)]
    for word in short:
        same = (each for each in whole if each == word or (is_initial(word) and each[0] == word))
        if found := next(same, None):
            whole.remove(found)
        elif letters[:1] == [word]:
            del letters[0]
        else:
            return False
    return bool(short)
