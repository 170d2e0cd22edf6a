"""The base of an organiser's screens."""

from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.screens import TournamentScreen
from bot.telegram.screens import Press, Row, button

TOPIC = "tournament"


class OrganiserScreen(TournamentScreen):
    def show(self, text: str, *rows: Row, back: Action = Action.PANEL) -> None:
        self.answer(text, *rows, [self.key(self.tr("‹ Back"), back)])

    def confirm(self, question: str, press: Press) -> None:
        """Ask before an action. Confirm is second from the bottom, where no button that asks is."""
        self.show(question, [button(self.tr("Confirm"), press, "danger")])

    def expect_text(self, action: Action, round_id: int = 0, n: int = 0, value: str = "") -> None:
        """Have the organiser's next message handled as the text that such a press needs."""
        self.visit.ask(TOPIC, self.press(action, round_id, n, value).pack())
