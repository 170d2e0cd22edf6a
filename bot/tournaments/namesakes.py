"""Finding those who may be one person under two names, such as «Сомов П.» and «Пётр Сомов»."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.tournaments.context import TournamentContext
from bot.tournaments.name_words import is_initial
from bot.tournaments.roster import NUMBERED, NameKey, Roster, name_key
from bot.users import Caller

_MOST = 4


class Namesakes(NamedTuple):
    typed: int
    """Entered by an organiser, and joined to no account."""
    other: int
    """Signed up from an account, or entered by a parent."""


class NameIndex:
    """Some of the roster's people, by the words of their names."""

    def __init__(self, roster: Roster, people: Iterable[int]) -> None:
        self._keys = {person: _key(roster.people[person].name) for person in people}
        self._by_word = defaultdict[str, list[int]](list)
        for person, key in self._keys.items():
            for word in key:
                self._by_word[word].append(person)

    def like(self, name: str) -> list[int]:
        """A few whose name is that one, or a longer or shorter form of it. The same come first."""
        key = _key(name)
        near = {person for word in key if not is_initial(word) for person in self._by_word[word]}
        like = (p for p in near if _shortens(key, self._keys[p]) or _shortens(self._keys[p], key))
        return sorted(like, key=lambda person: (self._keys[person] != key, person))[:_MOST]


def entered_as(context: TournamentContext, name: str) -> list[int]:
    """The entrants with no account whom someone of that name may be."""
    return _typed_entrants(context).like(name)


def on_the_list(context: TournamentContext) -> list[Namesakes]:
    """Entries that may be of one person. Two who are both in the draw are two people."""
    tournament, people, typed = context.tournament, context.roster.people, _typed_entrants(context)
    drawn = set(tournament.players if tournament.started else ())
    others = (each.person for each in tournament.entrants if people[each.person].contact)
    found = (Namesakes(p, other) for other in others for p in typed.like(people[other].name))
    open_ = (each for each in found if each not in tournament.told_apart)
    return [each for each in open_ if not (drawn >= set(each) or people[each.other].joined)]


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


def _typed_entrants(context: TournamentContext) -> NameIndex:
    listed = (each.person for each in context.tournament.entrants)
    return NameIndex(context.roster, (p for p in listed if not context.roster.people[p].contact))


def _key(name: str) -> NameKey:
    return name_key(NUMBERED.sub("", name))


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
