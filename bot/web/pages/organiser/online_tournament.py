"""What an organiser needs to hold an online tournament from the site, or to reach the desk."""

from typing import Any

from bot.club.details import EventKind
from bot.club.events import ClubEvent
from bot.games import GAMES
from bot.links import PageKind
from bot.tournaments import entry_list, namesakes, refereeing, running, setting_up
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import by_name, pairing_text
from bot.tournaments.formats import Format
from bot.tournaments.lookup import find_pairing, find_to_run, find_tournament
from bot.web.documents import Act
from bot.web.page_visit import PageVisit, Redirect
from bot.web.pages.desk.frame import to_desk
from bot.web.pages.outcomes import rulings
from bot.wording.terms import variant_label
from bot.wording.tournaments import format_text, stage_text, system_name, weekly_text
from rules import Variant
from rules.tournaments import System


async def view(visit: PageVisit, event: ClubEvent) -> dict[str, Any] | None:
    """None for an event that cannot be run as a tournament."""
    tr, context = visit.tr, await find_tournament(visit, event.id) if event.has_system else None
    if not (
        context or (event.can_be_changed(visit.at) and event.details.kind is not EventKind.CLASS)
    ):
        return None
    rules = (
        context.tournament.rules
        if context
        else Format.usual(event.details.game or Variant.LONG, online=True)
    )
    shown: dict[str, Any] = {
        "state": context and context.tournament,
        "rules": rules,
        "games": {game.value: variant_label(tr, game) for game in GAMES},
        "systems": {
            e.value: system_name(tr, e, rules.limit if e is rules.system else 3) for e in System
        },
        "lengths": {str(n): str(n) for n in sorted({1, 3, 5, 7, rules.length})},
        "minutes": {str(n): str(n) for n in sorted({30, 60, 90, 120, rules.minutes})},
        "weekly": weekly_text(tr) * bool(event.series),
        "repeats": not context or bool(context.tournament.repeats_from),
    }
    if context is None:
        return shown
    tournament, current = context.tournament, context.tournament.current
    return shown | {
        "about": format_text(tr, rules),
        "stage": stage_text(tr, tournament),
        "here": {context.account(each.person) for each in tournament.entrants if each.checked_in},
        "page": visit.tx.links.path(PageKind.TOURNAMENT, event.id),
        "unsettled": 0 if tournament.closed else namesakes.count_unsettled(context),
        "in_arena": {
            str(person): context.name(tr, person)
            for person in by_name(context, _not_removed(context))
        },
        "tables": [
            {
                "number": pairing.table,
                "text": pairing_text(context, tr, pairing, None),
                "rulings": {
                    code: pairing_text(context, tr, pairing, e)
                    for code, e in rulings(pairing).items()
                },
            }
            for pairing in current.playing
        ]
        if current and rules.online and not tournament.closed
        else [],
    }


def _not_removed(context: TournamentContext) -> list[int]:
    playing = context.tournament.entrants if context.tournament.arena else []
    return [each.person for each in playing if each.may_return or not each.withdrawn]


async def _tournament(visit: PageVisit) -> TournamentContext:
    return await find_to_run(visit, visit.params["event"])


async def _set_format(visit: PageVisit) -> None:
    context = await setting_up.create(visit, visit.params["event"], online=True)
    if not context.tournament.rules.online:
        raise visit.stale_button()
    if "repeats" in visit.form:
        await setting_up.change_format(visit, context, "repeats", visit.typed("repeats"))
    for name in ("game", "system", "minutes" if visit.typed("system") == "arena" else "length"):
        await setting_up.change_format(visit, context, name, visit.typed(name))


async def _open_check_in(visit: PageVisit) -> None:
    await running.open_check_in(visit, await _tournament(visit))


async def _start(visit: PageVisit) -> None:
    await running.start_now(visit, await _tournament(visit))


async def _pause(visit: PageVisit) -> None:
    await running.pause(visit, await _tournament(visit), on=bool(visit.typed("on")))


async def _open_desk(visit: PageVisit) -> Redirect:
    await setting_up.create(visit, visit.params["event"], online=False)
    return to_desk(visit, "/players")


async def _end(visit: PageVisit) -> None:
    await running.end_early(visit, await _tournament(visit), 0)


async def _take_out(visit: PageVisit) -> None:
    await entry_list.remove(visit, await _tournament(visit), visit.number("entrant"))


async def _rule(visit: PageVisit) -> None:
    context = await _tournament(visit)
    played, pairing = find_pairing(visit, context, visit.number("round"), visit.number("table"))
    if pairing.outcome:
        raise visit.stale_button()
    await refereeing.enter_result(
        visit, context, played, pairing, visit.chosen("ruling", rulings(pairing))
    )


ACTIONS: dict[str, Act] = {
    "format": _set_format,
    "check_in": _open_check_in,
    "start": _start,
    "pause": _pause,
    "desk": _open_desk,
    "rule": _rule,
    "end": _end,
    "take_out": _take_out,
}
