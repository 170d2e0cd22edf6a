"""The base of an organiser's screens."""

from dataclasses import dataclass

from aiogram.types import InlineKeyboardButton

from bot.chat.tournaments.presses import OrganiserAction, key
from bot.chat.tournaments.screens import show
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.telegram.screens import Row, Style
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Tournament

TOPIC = "tournament"


@dataclass(frozen=True)
class OrganiserScreen:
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

    def key(
        self,
        label: str,
        action: OrganiserAction,
        round_id: int = 0,
        n: int = 0,
        value: str = "",
        style: Style | None = None,
    ) -> InlineKeyboardButton:
        return key(label, self.tournament, action, round_id, n, value, style)

    def show(self, text: str, *rows: Row, back: OrganiserAction = OrganiserAction.PANEL) -> None:
        show(self.visit, self.context, text, *rows, [self.key(self.tr("‹ Back"), back)])

    def confirm(
        self, question: str, action: OrganiserAction, round_id: int = 0, n: int = 0, value: str = ""
    ) -> None:
        """Ask before an action. Confirm is second from the bottom, where no button that asks is."""
        self.show(question, [self.key(self.tr("Confirm"), action, round_id, n, value, "danger")])

    def expect_text(
        self, action: OrganiserAction, round_id: int = 0, n: int = 0, value: str = ""
    ) -> None:
        """Have the organiser's next message handled as the text that such a press needs."""
        subject = self.key("", action, round_id, n, value).callback_data or ""
        self.visit.ask(TOPIC, subject)
