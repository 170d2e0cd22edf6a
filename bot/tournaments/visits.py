"""What the tournament's screens share: finding what a press names, showing, and paging."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from aiogram.types import InlineKeyboardButton

from bot.chat.visit import Declined, Visit
from bot.club.screens import is_organiser
from bot.locales import Language, Translator
from bot.telegram.screens import Row, Screen, keyboard
from bot.text import folded, paragraphs
from bot.tournaments import wording
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Pairing, Round

T = TypeVar("T")


async def find_tournament(visit: Visit, event_id: str) -> TournamentContext:
    if (context := await TournamentContext.load(visit.tx, event_id, visit.player.id)) is None:
        raise Declined(visit.tr("That tournament is no longer listed. See /schedule."))
    return await for_reader(visit, context)


async def for_reader(visit: Visit, context: TournamentContext) -> TournamentContext:
    """The tournament with the names that the visitor may see, in a chat or a toast of their own."""
    if is_organiser(visit):
        return context.in_full()
    return (await context.public()).seen_by(visit.player.id)


def find_round(visit: Visit, context: TournamentContext, round_id: int) -> Round:
    for each in context.tournament.rounds:
        if each.id == round_id:
            return each
    raise Declined(visit.tr("That round has been taken back. /tournament shows how things stand."))


def find_pairing(
    visit: Visit, context: TournamentContext, round_id: int, table: int
) -> tuple[Round, Pairing]:
    found = find_round(visit, context, round_id)
    if not 1 <= table <= len(found.pairings) or found.pairings[table - 1].second is None:
        raise visit.stale_button()
    return found, found.pairings[table - 1]


def show(visit: Visit, context: TournamentContext, text: str, *rows: Row) -> None:
    visit.show(Screen(paragraphs(wording.heading(context.tournament), text), keyboard(*rows)))


def paged(
    items: Sequence[T], size: int, page: int, turn: Callable[[str, int], InlineKeyboardButton]
) -> tuple[Sequence[T], Row]:
    """One page of the items, and buttons to the pages around it. `turn` makes such a button."""
    last = max(len(items) - 1, 0) // size
    page = min(max(page, 0), last)
    around = {0: "« 1", last: f"{last + 1} »", page - 1: f"‹ {page}", page + 1: f"{page + 2} ›"}
    keys = [turn(around[n], n) for n in sorted(around) if 0 <= n <= last and n != page]
    return items[page * size :][:size], keys


def by_name(context: TournamentContext, people: Sequence[int]) -> list[int]:
    """The people in the order of the names that the reader sees."""
    tr = Translator(Language.RUSSIAN)
    return sorted(people, key=lambda person: folded(context.name(tr, person)))
