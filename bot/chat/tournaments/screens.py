"""What the tournament's screens share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from aiogram.types import InlineKeyboardButton

from bot.chat import Visit, bold
from bot.chat.tournaments.presses import AnyAction, PlayerAction, press_of
from bot.locales import Translator
from bot.telegram.screens import Press, Row, Style, button, list_row
from bot.text import paragraphs
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Round, Tournament

T = TypeVar("T")


@dataclass(frozen=True)
class TournamentScreen:
    visit: Visit
    context: TournamentContext

    @property
    def tr(self) -> Translator:
        return self.visit.tr

    @property
    def tournament(self) -> Tournament:
        return self.context.tournament

    def name(self, person: int) -> str:
        return self.context.name(self.tr, person)

    def press(self, action: AnyAction, round_id: int = 0, n: int = 0, value: str = "") -> Press:
        return press_of(action, self.tournament.id, round_id, n, value)

    def key(
        self,
        label: str,
        action: AnyAction,
        round_id: int = 0,
        n: int = 0,
        value: str = "",
        style: Style | None = None,
    ) -> InlineKeyboardButton:
        return button(label, self.press(action, round_id, n, value), style)

    def answer(self, text: str, *rows: Row) -> None:
        self.visit.answer(paragraphs(heading(self.tournament), text), *rows)

    def other_rounds(self, shown: Round, action: AnyAction) -> Row:
        beside = (each for each in self.tournament.rounds if abs(each.number - shown.number) == 1)
        return [self.key(self.tr("Round {n}", n=each.number), action, each.id) for each in beside]


def paged(
    items: Sequence[T], size: int, page: int, turn: Callable[[int], Press]
) -> tuple[Sequence[T], Row]:
    """One page of the items, and buttons to the pages around it."""
    last = max(len(items) - 1, 0) // size
    page = min(max(page, 0), last)
    around = {0: "« 1", last: f"{last + 1} »", page - 1: f"‹ {page}", page + 1: f"{page + 2} ›"}
    keys = [button(around[n], turn(n)) for n in sorted(around) if 0 <= n <= last and n != page]
    return items[page * size :][:size], keys


def heading(tournament: Tournament) -> str:
    return f"🏁 {bold(tournament.details.title)}"


def tournament_row(label: str, tournament_id: str) -> Row:
    return list_row(label, press_of(PlayerAction.OPEN, tournament_id))
