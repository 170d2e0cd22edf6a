"""Entrants' names in a line: a pairing with its result, or a list."""

from collections.abc import Sequence

from bot.locales import Language, Translator
from bot.text import folded, left_to_right, shortened
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Outcome, Pairing
from rules.tournaments import System

WHOLE = 50
"""A length to which no name needs cutting."""


def pairing_text(
    context: TournamentContext,
    tr: Translator,
    pairing: Pairing,
    outcome: Outcome | None,
    longest: int = WHOLE,
) -> str:
    """The two names with that outcome, if there is one: the winner comes first."""
    winner = outcome.winner if outcome else None
    people = sorted(pairing.people, key=lambda person: person != winner)
    first, *rest = (left_to_right(shortened(context.name(tr, p), longest)) for p in people)
    if not rest and context.tournament.rules.system is System.ROUND_ROBIN:
        return tr("{name}: no match", name=first)
    if not rest:
        return tr("{name}: a bye", name=first)
    if outcome is None:
        return f"{first} — {rest[0]}"
    if outcome.points is not None:
        return f"{first} {context.tournament.rules.length}:{outcome.points} {rest[0]}"
    return f"{first} {'+:−' if winner else '−:−'} {rest[0]}"


def names_text(
    context: TournamentContext, tr: Translator, people: list[int], most: int = 10
) -> str:
    shown = [left_to_right(context.name(tr, person)) for person in people[:most]]
    names = ", ".join(f"«{name}»" if "," in name else name for name in shown)
    return f"{names} " + tr("…and {n} more.", n=len(people) - most) if people[most:] else names


def by_name(context: TournamentContext, people: Sequence[int]) -> list[int]:
    """The people in the order of the names that the reader sees."""
    tr = Translator(Language.RUSSIAN)
    return sorted(people, key=lambda person: folded(context.name(tr, person)))
