"""What the tournament's screens share: their heading, and paging."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from aiogram.types import InlineKeyboardButton

from bot.chat.html import bold
from bot.chat.visit import Visit
from bot.telegram.screens import Row
from bot.text import paragraphs
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Tournament

T = TypeVar("T")


def show(visit: Visit, context: TournamentContext, text: str, *rows: Row) -> None:
    visit.answer(paragraphs(heading(context.tournament), text), *rows)


def paged(
    items: Sequence[T], size: int, page: int, turn: Callable[[str, int], InlineKeyboardButton]
) -> tuple[Sequence[T], Row]:
    """One page of the items, and buttons to the pages around it. `turn` makes such a button."""
    last = max(len(items) - 1, 0) // size
    page = min(max(page, 0), last)
    around = {0: "« 1", last: f"{last + 1} »", page - 1: f"‹ {page}", page + 1: f"{page + 2} ›"}
    keys = [turn(around[n], n) for n in sorted(around) if 0 <= n <= last and n != page]
    return items[page * size :][:size], keys


def heading(tournament: Tournament) -> str:
    return f"🏁 {bold(tournament.details.title)}"
