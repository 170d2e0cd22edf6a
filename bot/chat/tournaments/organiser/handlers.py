"""The organiser's buttons and typed answers in a tournament."""

from bot.chat import Routes, Visit
from bot.chat.club.presses import ManageAction, ManagePress
from bot.chat.tournaments.organiser import format_screens, request_screens, typed_results
from bot.chat.tournaments.organiser.adding_screen import Adding
from bot.chat.tournaments.organiser.entrant_screens import EntrantScreens
from bot.chat.tournaments.organiser.format_screens import FormatScreens
from bot.chat.tournaments.organiser.panel import Panel, show_panel
from bot.chat.tournaments.organiser.request_screens import Requests
from bot.chat.tournaments.organiser.result_screens import ResultScreens
from bot.chat.tournaments.organiser.round_screens import RoundScreens
from bot.chat.tournaments.organiser.screen import TOPIC
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.presses import OrganiserPress
from bot.tournaments import adding, adding_lists, entry_list, setting_up
from bot.tournaments.lookup import find_to_run


def add_routes(anyone: Routes) -> None:
    on = anyone.for_organisers()
    on.press(ManagePress, lambda v, p: format_screens.open_event(v, p.id), action=ManageAction.RUN)
    on.press(OrganiserPress, _create, action=Action.CREATE)
    on.press(OrganiserPress, _press)
    on.update(typed_results.find_results, typed_results.enter)
    on.answer(TOPIC, _typed_answer)


async def _create(visit: Visit, press: OrganiserPress) -> None:
    context = await setting_up.create(visit, press.id, online=press.value == "online")
    await FormatScreens(visit, context).show_format()


async def _typed_answer(visit: Visit, subject: str, text: str) -> None:
    asked = OrganiserPress.unpack(subject)
    context = await find_to_run(visit, asked.id)
    match asked.action:
        case Action.SET:
            await FormatScreens(visit, context).set(asked.value + text)
        case Action.ADD:
            await Adding(visit, context).show_added(
                await adding_lists.add_names(visit, context, text)
            )
        case Action.ENTRANTS:
            EntrantScreens(visit, context).show_list(asked.value, 0, text)
        case Action.RENAME:
            entry_list.rename(visit, context, asked.n, text)
            await EntrantScreens(visit, context).show_entrant(asked.n)
        case _:
            RoundScreens(visit, context).swap_typed(asked.round, text)


async def _press(visit: Visit, press: OrganiserPress) -> None:
    """In a press about entrants, `round` holds the page to return to."""
    context, n, value = await find_to_run(visit, press.id), press.n, press.value
    formats, entrants = FormatScreens(visit, context), EntrantScreens(visit, context)
    results, add = ResultScreens(visit, context), Adding(visit, context)
    match press.action:
        case Action.PANEL:
            await show_panel(visit, context, page=n)
        case Action.MORE:
            Panel(visit, context).show_more()
        case Action.FORMAT:
            await formats.show_format()
        case Action.ASK_SETTING:
            formats.ask(value)
        case Action.SET:
            await formats.set(value)
        case Action.DELETE:
            await formats.delete(confirmed=bool(value))
        case Action.ADD:
            add.ask(n)
        case Action.ADD_KNOWN:
            await add.show_added(await adding.add(visit, context, [n]), press.round)
        case Action.ANSWER:
            await add.show_added(await adding_lists.answer(visit, context, n, value))
        case Action.ENTRANTS:
            entrants.show_list(value, n)
        case Action.ENTRANT:
            await entrants.show_entrant(n)
        case Action.MARK:
            await entrants.mark(n, value, press.round)
        case Action.CHECK_IN_ALL:
            entry_list.check_in_all(visit, context)
            entrants.show_list("checked_in", 0)
        case Action.RENAME:
            entrants.ask_name(n)
        case Action.LINK:
            entrants.show_link(n)
        case Action.ASK_TO_REMOVE | Action.REMOVE:
            await entrants.remove(n, confirmed=press.action is Action.REMOVE)
        case Action.ASK_TO_UNJOIN | Action.UNJOIN:
            await entrants.undo_join(n, confirmed=press.action is Action.UNJOIN)
        case Action.REJOIN:
            await entrants.rejoin(n)
        case Action.RESULTS:
            results.show_round(press.round, n)
        case Action.TABLE:
            results.show_table(press.round, n)
        case Action.PICK_SCORE:
            results.show_scores(press.round, n, value)
        case Action.RESULT | Action.CORRECT | Action.CORRECT_AND_REOPEN | Action.CORRECT_AND_KEEP:
            await results.press_outcome(press.round, n, value, press.action)
        case Action.ASK_TO_CLEAR | Action.CLEAR:
            await results.clear(press.round, n, value)
        case action if action in request_screens.ACTIONS:
            await Requests(visit, context).take(press)
        case _:
            await RoundScreens(visit, context).take(press)
