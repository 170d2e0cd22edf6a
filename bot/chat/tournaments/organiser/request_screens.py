"""What waits for an organiser's word: unclear names, requests to enter, and likely doubles."""

from bot.chat import plain
from bot.chat.tournaments.organiser import request_keys
from bot.chat.tournaments.organiser.panel import show_panel
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.presses import OrganiserPress
from bot.text import left_to_right, lines, paragraphs, shortened
from bot.tournaments import account_links, adding, namesakes
from bot.users import Player
from bot.wording import entrants as wording

ACTIONS = (
    Action.REQUESTS,
    Action.ADMIT,
    Action.ADMIT_APART,
    Action.ADMIT_AS,
    Action.DECLINE,
    Action.MERGE,
    Action.TELL_APART,
)


class Requests(OrganiserScreen):
    async def take(self, press: OrganiserPress) -> None:
        """`round` holds the entrant who was added by name, where there is one."""
        visit, context, tr, said = self.visit, self.context, self.tr, ""
        match press.action:
            case Action.ADMIT | Action.ADMIT_APART:
                applicant = await adding.find_applicant(visit, context, press.n)
                if press.action is Action.ADMIT and namesakes.entered_as(context, applicant.name):
                    self._show_request(applicant)
                    return
                said = wording.added_text(context, tr, await adding.admit(visit, context, press.n))
            case Action.ADMIT_AS:
                await account_links.join_applicant(visit, context, press.n, press.round)
                said = tr("Joined: {name}.", name=self.name(press.round))
            case Action.DECLINE:
                await adding.decline(visit, context, press.n)
                said = tr("The request is declined.")
            case Action.MERGE:
                await account_links.join_namesakes(visit, context, press.round, press.n)
                said = tr("Joined: {name}.", name=self.name(press.round))
            case Action.TELL_APART:
                namesakes.tell_apart(visit, context, press.round, press.n)
            case _ if await self._show_first():
                return
        await show_panel(visit, context, said)

    def show_question(self, said: str = "") -> None:
        tr, (question, *more) = self.tr, self.tournament.questions
        keys = (
            [self.key(shortened(label, 48), Action.ANSWER, n=question.id, value=code)]
            for code, label in wording.answers(self.context, tr, question).items()
        )
        left = tr("Questions after this one: {n}.", n=len(more)) if more else ""
        self.show(plain(paragraphs(said, lines(wording.question_text(tr, question), left))), *keys)

    async def _show_first(self) -> bool:
        tr, applicants = self.tr, await self.visit.tx.load_all(Player, self.tournament.applicants)
        if self.tournament.questions:
            self.show_question()
        elif applicants:
            self._show_request(applicants[0])
        elif twice := namesakes.on_the_list(self.context):
            labels = {Action.MERGE: tr("One person"), Action.TELL_APART: tr("Two people")}
            keys = [self.key(label, action, *twice[0]) for action, label in labels.items()]
            self.show(plain(wording.namesakes_question(self.context, tr, twice[0])), keys)
        else:
            return False
        return True

    def _show_request(self, applicant: Player) -> None:
        asks = self.tr("{name} asks to enter.", name=left_to_right(applicant.name))
        more, rows = request_keys.offer(self.context, self.tr, applicant)
        self.show(plain(lines(asks, more)), *rows)
