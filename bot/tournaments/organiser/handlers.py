"""The organiser's buttons and typed answers in a tournament. All pass the same check."""

from aiogram import F, Router

from bot.chat.navigation import Answers, InPrivate
from bot.chat.visit import Visit
from bot.club.organiser.handlers import only_organisers
from bot.club.presses import ManageAction, ManagePress
from bot.tournaments.context import TournamentContext
from bot.tournaments.organiser import format_screens, typed_results
from bot.tournaments.organiser.adding import Adding
from bot.tournaments.organiser.entrant_screens import EntrantScreens
from bot.tournaments.organiser.format_screens import FormatScreens
from bot.tournaments.organiser.panel import Panel, show_panel
from bot.tournaments.organiser.result_screens import ResultScreens
from bot.tournaments.organiser.round_screens import RoundScreens
from bot.tournaments.organiser.screen import TOPIC
from bot.tournaments.presses import OrganiserAction as Action
from bot.tournaments.presses import OrganiserPress
from bot.tournaments.visits import find_tournament

router = Router(name="tournament organiser")
router.message.middleware(only_organisers)
router.callback_query.middleware(only_organisers)


@router.callback_query(ManagePress.filter(F.order == ManageAction.RUN), InPrivate())
async def run(_: object, callback_data: ManagePress, visit: Visit) -> None:
    await format_screens.open_event(visit, callback_data.id)


@router.callback_query(OrganiserPress.filter(F.action == Action.CREATE), InPrivate())
async def create(_: object, callback_data: OrganiserPress, visit: Visit) -> None:
    await format_screens.create(visit, callback_data.id, online=callback_data.value == "online")


@router.callback_query(OrganiserPress.filter(), InPrivate())
async def press(_: object, callback_data: OrganiserPress, visit: Visit) -> None:
    context = await _find(visit, callback_data.id)
    for part in (_press_format, _press_entrants, _press_rounds, _press_results):
        await part(visit, context, callback_data)


@router.message(typed_results.is_result)
async def typed_result(_: object, typed: typed_results.TypedResult, visit: Visit) -> None:
    await typed_results.enter(visit, typed)


@router.message(Answers(TOPIC))
async def typed_answer(_: object, subject: str, answer: str, visit: Visit) -> None:
    asked = OrganiserPress.unpack(subject)
    context = await _find(visit, asked.id)
    match asked.action:
        case Action.SET:
            await FormatScreens(visit, context).set(asked.value + answer)
        case Action.ADD:
            await Adding(visit, context).add_names(answer)
        case Action.ENTRANTS:
            EntrantScreens(visit, context).show_list(asked.value, 0, answer)
        case Action.RENAME:
            EntrantScreens(visit, context).rename(asked.n, answer)
        case _:
            RoundScreens(visit, context).swap_typed(asked.round, answer)


async def _find(visit: Visit, event_id: str) -> TournamentContext:
    context = await find_tournament(visit, event_id)
    context.tournament.bot_username = visit.bot_username
    return context


async def _press_format(visit: Visit, context: TournamentContext, press: OrganiserPress) -> None:
    screens = FormatScreens(visit, context)
    match press.action:
        case Action.FORMAT:
            screens.show_format()
        case Action.ASK_SETTING:
            screens.ask(press.value)
        case Action.SET:
            await screens.set(press.value)
        case Action.DELETE:
            await screens.delete(confirmed=bool(press.value))


async def _press_entrants(visit: Visit, context: TournamentContext, press: OrganiserPress) -> None:
    """In these presses `round` holds the page to return to."""
    screens, adding = EntrantScreens(visit, context), Adding(visit, context)
    match press.action:
        case Action.ADD:
            adding.ask(press.n)
        case Action.ADD_KNOWN:
            await adding.add_known(press.n, press.round)
        case Action.ADMIT:
            await adding.admit(press.n)
        case Action.ENTRANTS:
            screens.show_list(press.value, press.n)
        case Action.ENTRANT:
            screens.show_entrant(press.n)
        case Action.MARK:
            screens.mark(press.n, press.value, press.round)
        case Action.CHECK_IN_ALL:
            screens.check_in_all()
        case Action.RENAME:
            screens.ask_name(press.n)
        case Action.LINK:
            screens.show_link(press.n)
        case Action.ASK_TO_REMOVE | Action.REMOVE:
            await screens.remove(press.n, confirmed=press.action is Action.REMOVE)
        case Action.REJOIN:
            await screens.rejoin(press.n)


async def _press_rounds(visit: Visit, context: TournamentContext, press: OrganiserPress) -> None:
    screens = RoundScreens(visit, context)
    match press.action:
        case Action.PANEL:
            await show_panel(visit, context, page=press.n)
        case Action.MORE:
            Panel(visit, context).show_more()
        case Action.DRAW:
            await screens.draw(press.n, page=press.round)
        case Action.SWAP:
            screens.pick_to_swap(press.round, press.n, press.value)
        case Action.PUBLISH:
            await screens.publish(press.round)
        case Action.ASK_TO_TAKE_BACK | Action.TAKE_BACK:
            await screens.take_back(press.round, confirmed=press.action is Action.TAKE_BACK)
        case Action.ASK_TO_FINISH | Action.FINISH:
            await screens.finish(press.round, confirmed=press.action is Action.FINISH)
        case Action.REOPEN:
            await screens.reopen()
        case Action.OPEN_CHECK_IN:
            await screens.open_check_in()
        case Action.ASK_TO_START | Action.START:
            await screens.start(confirmed=press.action is Action.START)
        case Action.PAUSE:
            await screens.pause(bool(press.value))


async def _press_results(visit: Visit, context: TournamentContext, press: OrganiserPress) -> None:
    screens = ResultScreens(visit, context)
    match press.action:
        case Action.RESULTS:
            screens.show_round(press.round, press.n)
        case Action.TABLE:
            screens.show_table(press.round, press.n)
        case Action.PICK_SCORE:
            screens.show_scores(press.round, press.n, press.value)
        case Action.RESULT | Action.CORRECT:
            confirmed = press.action is Action.CORRECT
            await screens.press_outcome(press.round, press.n, press.value, confirmed=confirmed)
