"""The screen on which a parent enters a child, or takes one out."""

from bot.chat import Visit, plain
from bot.chat.tournaments.overview import Overview
from bot.chat.tournaments.presses import PlayerAction as Action
from bot.chat.tournaments.screens import TournamentScreen
from bot.telegram.screens import Row
from bot.text import paragraphs, shortened
from bot.tournaments import children, taking_part
from bot.tournaments.lookup import find_tournament, for_reader
from bot.wording.player_status import PlayerStatus

TOPIC = "child"


async def answer(visit: Visit, event_id: str, text: str) -> None:
    await children.enter_children(visit, context := await find_tournament(visit, event_id), text)
    await ChildScreens(visit, context).show_entered()


class ChildScreens(TournamentScreen):
    async def show(self) -> None:
        visit, context, tr, me = self.visit, self.context, self.tr, self.visit.player.id
        own = [person for person in context.people_of(me) if not context.account(person)]
        rows: list[Row] = [
            [self.key(f"✖ {shortened(self.name(p), 30)}", Action.ASK_TO_WITHDRAW, n=p)]
            for p in own
            if await taking_part.withdraw(visit, context, p, dry_run=True)
        ]
        ask = ""
        if await children.can_enter(visit, context):
            visit.ask(TOPIC, self.tournament.id)
            ask = (
                tr("Type the child's name.")
                + " "
                + tr(
                    "You will be told their pairings, and can report their results. Strangers see "
                    "only the surname's first letter."
                )
            )
            known = children.not_entered(context, me).items()
            rows[:0] = ([self.key(f"➕ {name}", Action.ENTER_CHILD, n=p)] for p, name in known)
        text = paragraphs(plain(PlayerStatus(context).texts(tr, own)), ask)
        self.answer(text, *rows, [self.key(tr("‹ Back"), Action.OPEN)])

    async def enter_known(self, person: int) -> None:
        if person not in self.context.roster.children_of(self.visit.player.id):
            raise self.visit.stale_button()
        await children.enter_child(
            self.visit, self.context, self.context.roster.people[person].name
        )
        await self.show_entered()

    async def show_entered(self) -> None:
        await Overview(self.visit, await for_reader(self.visit, self.context)).show_main()
