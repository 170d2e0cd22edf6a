"""Everyone who has entered one of the club's tournaments, with or without Telegram."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import count

from pydantic import BaseModel

from bot.locales import Translator
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.users.players import Player

LONGEST_NAME = 40


class Person(BaseModel):
    name: str
    """Empty once the person has erased their data."""
    account: int | None = None
    """Their Telegram id. People who share one are the same person."""
    link_token: str | None = None
    """The secret of the link that joins them to an account."""
    link_until: datetime | None = None


class Roster(Record):
    kind = "roster"

    id: str = "club"
    people: dict[int, Person] = {}

    def name(self, tr: Translator, person: int) -> str:
        return self.people[person].name or tr("Deleted player")

    def add(self, name: str, account: int | None = None) -> int:
        """Add a person. A name that is taken gets a number, so that each can be typed."""
        taken = {name_key(each.name) for each in self.people.values()}
        numbered = (name if n == 1 else f"{name} ({n})" for n in count(1))
        unique = next(each for each in numbered if name_key(each) not in taken or not name)
        self.people[person := len(self.people) + 1] = Person(name=unique, account=account)
        return person

    def of_player(self, player: Player) -> int:
        """The person with that account, who is added if there is none."""
        known = self.with_account(player.id)
        return known[0] if known else self.add(player.name, player.id)

    def with_account(self, account: int) -> list[int]:
        return [person for person, each in self.people.items() if each.account == account]

    def named(self, name: str) -> int | None:
        key = name_key(name)
        return next((p for p, each in self.people.items() if name_key(each.name) == key), None)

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
        return (
            [person for person, name in names.items() if name == words]
            or [person for person, name in names.items() if set(words) <= set(name)]
            or [
                person
                for person, name in names.items()
                if all(any(part.startswith(word) for part in name) for word in words)
            ]
        )


def name_key(name: str) -> tuple[str, ...]:
    """A name's words, whatever their case and order, with ё as е."""
    folded = name.casefold().replace("ё", "е")
    return tuple(sorted(re.findall(r"[^\W_]+", folded) or folded.split()))


async def load_roster(tx: Transaction) -> Roster:
    return await tx.load_or_new(Roster, "club")
