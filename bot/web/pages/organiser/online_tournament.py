"""What an organiser needs to hold an online tournament from the site. It runs by itself."""

from typing import Any

from bot.club.details import EventKind
from bot.club.events import ClubEvent
from bot.games import GAMES
from bot.links import PageKind
from bot.tournaments import adding, running, setting_up
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.formats import Format
from bot.tournaments.lookup import find_pairing, find_tournament
from bot.tournaments.record import Outcome, Pairing
from bot.users import Player
from bot.web.documents import Act
from bot.web.page_visit import PageVisit
from bot.wording.terms import variant_label
from bot.wording.tournaments import format_text, stage_text, system_name
from rules import Variant
from rules.tournaments import System


async def view(visit: PageVisit, event: ClubEvent) -> dict[str, Any] | None:
    """None for an event that cannot be held online."""
    tr, context = visit.tr, await find_tournament(visit, event.id) if event.has_system else None
    if not (context or (event.is_open(visit.at) and event.details.what is not EventKind.CLASS)):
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
    }
    if context is None:
        return shown
    tournament, current = context.tournament, context.tournament.current
    return shown | {
        "about": format_text(tr, rules),
        "stage": stage_text(tr, tournament),
        "here": {context.account(each.person) for each in tournament.entrants if each.checked_in},
        "page": visit.tx.links.path(PageKind.TOURNAMENT, event.id),
        "applicants": await visit.tx.load_all(Player, tournament.applicants),
        "tables": [
            {
                "number": current.table_of(pairing),
                "text": pairing_text(context, tr, pairing, None),
                "rulings": {
                    code: pairing_text(context, tr, pairing, e)
                    for code, e in _rulings(pairing).items()
                },
            }
            for pairing in current.playing
        ]
        if current and not tournament.finished_at
        else [],
    }


def _rulings(pairing: Pairing) -> dict[str, Outcome]:
    return {str(winner): Outcome(winner) for winner in (*pairing.people, None)}


async def _tournament(visit: PageVisit) -> TournamentContext:
    visit.require_organiser()
    return await find_tournament(visit, visit.params["event"])


async def _set_format(visit: PageVisit) -> None:
    context = await setting_up.create(visit, visit.params["event"], online=True)
    if not context.tournament.rules.online:
        raise visit.stale_button()
    for name in ("game", "system", "length"):
        await setting_up.change_format(visit, context, name, visit.typed(name))


async def _open_check_in(visit: PageVisit) -> None:
    await running.open_check_in(visit, await _tournament(visit))


async def _start(visit: PageVisit) -> None:
    await running.start_now(visit, await _tournament(visit))


async def _pause(visit: PageVisit) -> None:
    await running.pause(visit, await _tournament(visit), on=bool(visit.typed("on")))


async def _admit_late(visit: PageVisit) -> None:
    await adding.admit(visit, await _tournament(visit), visit.number("person"))


async def _rule(visit: PageVisit) -> None:
    context = await _tournament(visit)
    played, pairing = find_pairing(visit, context, visit.number("round"), visit.number("table"))
    if pairing.outcome:
        raise visit.stale_button()
    await running.enter_result(
        visit, context, played, pairing, visit.chosen("ruling", _rulings(pairing))
    )


ACTIONS: dict[str, Act] = {
    "format": _set_format,
    "check_in": _open_check_in,
    "start": _start,
    "pause": _pause,
    "admit_late": _admit_late,
    "rule": _rule,
}
