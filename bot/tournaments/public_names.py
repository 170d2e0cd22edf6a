"""What strangers see of entrants' names. Many of those who are entered by name are children."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from bot.history.player_stats import hidden_among
from bot.long_loops import with_pauses
from bot.storage import Transaction
from bot.tournaments.name_words import WORD, is_given_name, is_patronymic, is_surname
from bot.tournaments.roster import Roster
from bot.users import Player

_MOST_LETTERS = 3


class _Name(NamedTuple):
    given: str
    surname: str

    def short(self, letters: int) -> str:
        """The given name and so many letters of the surname, but no more than half of it."""
        shown = self.surname[: max(min(letters, len(self.surname) // 2), 1)]
        return f"{self.given} {shown.capitalize()}.".strip() if shown else self.given


async def public_names(tx: Transaction, roster: Roster, people: Collection[int]) -> dict[int, str]:
    """The names that anyone may see, by person. Whoever hides or is erased has none.

    A player's Telegram name is shown whole. One typed by an organiser or a guest is shortened.
    """
    named = {p: each for p in sorted(people) if (each := roster.people[p]).name}
    accounts = [each.account for each in named.values() if each.account]
    players = await tx.peek_all(Player, accounts)
    own, hidden = (
        {each.id: each.name for each in players if not each.guest},
        await hidden_among(tx, players),
    )
    whole, typed = dict[int, str](), dict[int, str]()
    for person, each in named.items():
        if each.account not in hidden:
            is_own = each.is_called(own.get(each.account or 0, ""))
            (whole if is_own else typed)[person] = each.name
    return whole | await short_names(typed)


async def short_names(names: dict[int, str]) -> dict[int, str]:
    """Each name as «Пётр С.». Those that would be alike get more letters, and then numbers."""
    forms = {person: _forms(name) async for person, name in with_pauses(names.items(), 200)}
    shown = {person: each[0] for person, each in forms.items()}
    for more in range(1, _MOST_LETTERS):
        longer = {person: each[more] for person, each in forms.items()}
        now, then = Counter(shown.values()), Counter(longer.values())
        shown |= {p: name for p, name in longer.items() if then[name] < now[shown[p]]}
    seen = Counter[str]()
    for person, name in shown.items():
        seen[name] += 1
        shown[person] = name if seen[name] == 1 or not name else f"{name} ({seen[name]})"
    return shown


@lru_cache(maxsize=8192)
def _forms(name: str) -> tuple[str, ...]:
    """The name with one letter of its surname, with two, and so on."""
    return tuple(map(_split(name).short, range(1, _MOST_LETTERS + 1)))


def _split(name: str) -> _Name:
    """Tell the given name from the surname, which lists put in either order.

    A name of one word stays as it is. A town or the like, in brackets or after a comma, is dropped.
    """
    bare = name.partition("(")[0]
    if len(WORD.findall(before_comma := bare.partition(",")[0])) > 1:
        bare = before_comma
    if len(words := WORD.findall(bare)) < 2:
        return _Name(bare.strip(), "")
    initials, full = [w for w in words if len(w) == 1], [w for w in words if len(w) > 1]
    if len(full) < 2 and not (full and is_given_name(full[0])):
        return _Name(f"{initials[0].upper()}.", (full or initials)[-1])
    given = max(full, key=lambda word: _likelihood(word, full))
    others = [word for word in words if word is not given]
    surname = min(others, key=is_patronymic)
    return _Name(given, surname)


def _likelihood(word: str, words: list[str]) -> tuple[bool, bool, bool]:
    """The signs that a word is the given name, the surest first."""
    following = words[words.index(word) + 1 :][:1] if len(words) > 2 else []
    return (
        is_given_name(word),
        not is_surname(word),
        any(map(is_patronymic, following)),
    )
