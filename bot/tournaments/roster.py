"""Everyone who has entered one of the club's tournaments, with or without Telegram."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import count
from typing import TypeAlias

from pydantic import BaseModel

from bot.locales import Translator
from bot.storage import Record, Transaction
from bot.text import folded
from bot.tournaments.name_words import is_initial
from bot.users import Player

LONGEST_NAME = 40
NUMBERED = re.compile(r" \(\d+\)$")
"""The end of a name that was taken."""
NameKey: TypeAlias = tuple[str, ...]


class Person(BaseModel):
    name: str
    """Empty once the person has erased their data."""
    account: int | None = None
    """Their player's id. People who share one are the same person."""
    parent: int | None = None
    """The player's id of whoever is told and reports for them, if they have no account."""
    joined: bool = False
    """An organiser entered them by name, and the account or parent came later."""
    link_token: str | None = None
    """The secret of the link that joins them to an account."""
    link_until: datetime | None = None
    passing: bool = False
    """A guest or child whom no started tournament lists. Once erased, their id is used again."""

    @property
    def contact(self) -> int | None:
        """The player's id of whoever is told what concerns them."""
        return self.account or self.parent

    def is_called(self, name: str) -> bool:
        return name in (self.name, NUMBERED.sub("", self.name))

    @property
    def typed(self) -> bool:
        """Whether an organiser gave the name, and so means this person by it."""
        return self.joined or self.contact is None


class Roster(Record):
    kind = "roster"

    id: str = "club"
    people: dict[int, Person] = {}

    def name(self, tr: Translator, person: int, shown: Mapping[int, str] | None = None) -> str:
        """A person's whole name or, given the names that a reader is `shown`, that one."""
        if not (name := self.people[person].name):
            return tr("Deleted player")
        return name if shown is None else shown.get(person) or tr("Player {n}", n=person)

    def add_all(self, people: Iterable[Person]) -> list[int]:
        """Add people. A name that is taken gets a number, so that each can be typed."""
        taken, added = self.by_name(), []
        for each in people:
            each.name = free_name(each.name, taken)
            free = (n for n, left in self.people.items() if left.passing and not left.name)
            person = (each.passing and next(free, None)) or len(self.people) + 1
            self.people[person] = each
            taken[name_key(each.name)] = person
            added.append(person)
        return added

    def of_names(self, names: Sequence[str]) -> list[int]:
        """The person with each of those different names, who is added if there is none."""
        known = self.by_name()
        new = self.add_all(Person(name=name) for name in names if name_key(name) not in known)
        known |= {name_key(self.people[person].name): person for person in new}
        return [known[name_key(name)] for name in names]

    def of_players(self, players: Sequence[Player]) -> list[int]:
        """The person with each one's account, who is added if there is none."""
        known = {each.account: person for person, each in reversed(self.people.items())}
        if new := [
            Person(name=p.name, account=p.id, passing=p.guest) for p in players if p.id not in known
        ]:
            known |= {self.people[person].account: person for person in self.add_all(new)}
        return [known[player.id] for player in players]

    def rename(self, player: Player, old: str) -> bool:
        """Give a player's entries their new name, unless an organiser has chosen another."""
        entries = (self.people[person] for person in self.with_account(player.id))
        own = [each for each in entries if each.is_called(old) and not each.joined]
        for each in own:
            each.name = ""
        name = free_name(player.name, self.by_name())
        for each in own:
            each.name = name
        return bool(own)

    def set_name(self, person: int, name: str) -> None:
        """Name a person, under every id that they have."""
        account = self.people[person].account
        for each in self.with_account(account) if account else [person]:
            self.people[each].name = name

    def children_of(self, account: int) -> list[int]:
        return [person for person, each in self.people.items() if each.parent == account]

    def with_account(self, account: int) -> list[int]:
        return [person for person, each in self.people.items() if each.account == account]

    def by_name(self) -> dict[NameKey, int]:
        """Everyone, by their `name_key`."""
        return {name_key(each.name): person for person, each in reversed(self.people.items())}

    def identities(self) -> dict[int, int]:
        """For each id, the earliest id of the same person."""
        first: dict[int, int] = {}
        return {
            person: first.setdefault(each.account, person) if each.account else person
            for person, each in self.people.items()
        }

    def search(self, typed: str, among: Iterable[int]) -> list[int]:
        """Those whom the text may name: in full, or else by whole words, or by their beginnings."""
        if not (words := name_key(typed)):
            return []
        names = {person: name_key(self.people[person].name) for person in among}
        exact = [person for person, name in names.items() if name == words]
        whole = [person for person, name in names.items() if set(words) <= set(name)]
        begun = (p for p in names if all(any(n.startswith(w) for n in names[p]) for w in words))
        return exact or whole or [*begun]


def free_name(name: str, taken: Container[NameKey]) -> str:
    numbered = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(each for each in numbered if name_key(each) not in taken or not each)


@lru_cache(maxsize=16_384)
def name_key(name: str) -> NameKey:
    """A name's words, whatever their case and order, with ё as е. Initials keep their order."""
    text = folded(name)
    words = re.findall(r"[^\W_]+", text) or text.split()
    return tuple(sorted(words, key=lambda word: (is_initial(word), word * (not is_initial(word)))))


async def load_roster(tx: Transaction) -> Roster:
    return await tx.load_or_new(Roster, "club")
