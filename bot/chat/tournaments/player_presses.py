"""A player's buttons in a tournament."""

from bot.chat import Visit, plain
from bot.chat.tournaments import cup_screens, report_presses
from bot.chat.tournaments.child_screens import ChildScreens
from bot.chat.tournaments.news_delivery import send_spreadsheet
from bot.chat.tournaments.overview import Overview
from bot.chat.tournaments.presses import LINK_PREFIX, TournamentPress
from bot.chat.tournaments.presses import PlayerAction as Action
from bot.text import lines, shortened
from bot.tournaments import cups, taking_part
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_tournament, for_reader
from bot.wording.player_status import PlayerStatus, leaving_question

_LONGEST_TOAST = 190


async def press(visit: Visit, pressed: TournamentPress) -> None:
    tr, context = visit.tr, await find_tournament(visit, pressed.id)
    if not visit.place.private:
        await _answer_in_group(visit, context, pressed)
        return
    screens = Overview(visit, context)
    match pressed.action:
        case Action.OPEN | Action.OWN_MATCH:
            await screens.show_main()
        case Action.STANDINGS:
            screens.show_standings(pressed.n)
        case Action.BRACKET:
            screens.show_bracket(pressed.n)
        case Action.ENTRANTS:
            screens.show_entrants(pressed.n)
        case Action.ROUND:
            screens.show_round(pressed.round, pressed.n)
        case Action.FILE:
            await send_spreadsheet(context, tr, visit.place)
        case Action.APPLY:
            asked = tr("The organiser has been asked. You will be told if you are admitted.")
            await screens.show_main(asked * await taking_part.apply(visit, context))
        case Action.CHECK_IN:
            await taking_part.check_in(visit, context)
            await screens.show_main()
        case Action.JOIN:
            await taking_part.join(visit, context)
            await Overview(visit, await for_reader(visit, context)).show_main()
        case Action.PAUSE:
            await taking_part.pause(visit, context)
            await screens.show_main()
        case Action.CHILDREN:
            await ChildScreens(visit, context).show()
        case Action.ENTER_CHILD:
            await ChildScreens(visit, context).enter_known(pressed.n)
        case Action.ASK_TO_WITHDRAW if await taking_part.withdraw(
            visit, context, pressed.n, dry_run=True
        ):
            ask = plain(leaving_question(context, tr, pressed.n))
            confirm = screens.key(tr("Confirm"), Action.WITHDRAW, n=pressed.n, style="danger")
            screens.ask(ask, [confirm])
        case Action.ASK_TO_WITHDRAW | Action.WITHDRAW:
            await taking_part.withdraw(visit, context, pressed.n)
            await screens.show_main()
        case Action.REJOIN:
            await taking_part.rejoin(visit, context, pressed.n)
            await screens.show_main()
        case _:
            await report_presses.press(visit, context, pressed)


async def _answer_in_group(
    visit: Visit, context: TournamentContext, pressed: TournamentPress
) -> None:
    """The pressed message is everyone's, so the answer is a toast or a link."""
    if pressed.action in (Action.LEAVE_CUP, Action.START_CUP, Action.CANCEL_CUP):
        await cup_screens.press_card(visit, context, pressed.action)
        return
    if joining := pressed.action is Action.JOIN:
        if context.tournament.cup:
            await cups.join(visit, context, visit.place)
        else:
            await taking_part.join(visit, context)
    # Boards come to the private chat, which a newcomer has yet to open.
    at_home = pressed.action is Action.OWN_MATCH or (joining and visit.player.reachable)
    if at_home and (people := context.people_of(visit.player.id)):
        said = PlayerStatus(context).texts(visit.tr, people)
        private = visit.tr("Games are played in your private chat with me.") * joining
        visit.toast = shortened(lines(said, private), _LONGEST_TOAST)
    else:
        visit.jump = visit.tx.links.to_bot(f"{LINK_PREFIX}-{pressed.id}")
