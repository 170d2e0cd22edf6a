"""Giving an event a system, and changing its format until the start."""

import re
from typing import NamedTuple

from bot.club import schedule_changes, signups
from bot.club.details import MOST_IN_TOURNAMENT
from bot.club.events import ClubEvent
from bot.locales import Translator
from bot.tournaments import series
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.lookup import find_tournament
from bot.tournaments.record import Tournament
from bot.users import Caller
from rules import Variant
from rules.tournaments import System


class _Number(NamedTuple):
    """A setting that is a number, with its range and the values that get a button."""

    least: float
    most: int
    usual: tuple[float, ...]


NUMBERS = {
    "losses": _Number(1, 5, (1, 2, 3, 4)),
    "rounds": _Number(1, 30, (3, 4, 5, 6, 7, 9)),
    "length": _Number(1, 25, (1, 3, 5, 7, 9, 11)),
    "bank": _Number(0.5, 120, (1, 2, 5, 10, 14, 18)),
    "delay": _Number(0, 60, (5, 8, 10, 12, 15, 20)),
    "ready_minutes": _Number(1, 30, (1, 2, 3, 5, 10)),
    "minutes": _Number(10, 180, (20, 30, 45, 60, 90, 120)),
}


async def create(caller: Caller, event_id: str, *, online: bool) -> TournamentContext:
    caller.require_organiser()
    tx, event, most = caller.tx, await signups.find(caller, event_id), MOST_IN_TOURNAMENT
    if len(event.entrants) > most:
        raise caller.tr.refusal("This tournament holds at most {n} players.", n=most)
    if event.pupils:
        raise caller.tr.refusal("First lessons are booked in it, so it must stay a class.")
    if await tx.load(Tournament, event_id) is None:
        rules = Format.usual(event.details.game or Variant.LONG, online=online)
        await series.carry_forward(await series.set_format(tx, event, rules, event_id * online))
    return await find_tournament(caller, event_id)


def open_format(caller: Caller, context: TournamentContext) -> Format:
    """The format, if it can still be changed."""
    caller.require_organiser()
    if context.tournament.started:
        raise caller.tr.refusal("The format cannot change once the tournament has started.")
    if context.tournament.not_held:
        raise caller.tr.refusal("Too few players came, so it did not take place.")
    return context.tournament.rules


async def change_format(caller: Caller, context: TournamentContext, name: str, value: str) -> None:
    tournament, rules = context.tournament, open_format(caller, context)
    if name == "repeats" and rules.online:
        await series.set_repeating(context, value == "True")
        return
    if rules.arena and name in ("length", "cube"):
        raise caller.tr.refusal("An arena is played in single games.")
    if name in NUMBERS:
        changed = _with_number(caller.tr, rules, name, value)
    elif name == "game" and value in set(Variant):
        changed = rules.with_game(Variant(value))
    elif name == "online" and value != str(rules.online):
        changed = Format.usual(rules.game, online=not rules.online)
        tournament.close_check_in()
        if event := await context.event():
            await schedule_changes.follow_format(caller.tx, event, online=changed.online)
        await series.set_repeating(context, changed.online)
    elif name == "system" and value in systems(online=rules.online):
        changed = _with_system(rules, System(value))
    elif name in ("online", "cube", "third_place", "seeded"):
        changed = rules.model_copy(update={name: value == "True"})
    else:
        raise caller.stale_button()
    tournament.rules, tournament.preview = changed, None
    context.save()
    await series.carry_forward(context)
    # The event's card must not name another game than the one to be played.
    if (event := await context.event()) and event.details.game not in (None, changed.game):
        async with schedule_changes.revising(caller.tx) as revision:
            if event.series and tournament.repeats_from:
                await revision.change_series(event, {"game": changed.game})
            else:
                revision.change(event, {"game": changed.game})


def systems(*, online: bool) -> list[System]:
    return [each for each in System if online or each is not System.ARENA]


def _with_system(rules: Format, system: System) -> Format:
    if system is rules.system:
        return rules
    if system is System.ARENA:
        return Format.single_games(rules.game, system)
    kept = Format.usual(rules.game, online=True) if rules.arena else rules
    return kept.model_copy(update={"system": system, "limit": 3})


async def drop_system(caller: Caller, context: TournamentContext) -> ClubEvent:
    """Leave the event with its sign-ups alone, and the later dates that have its format too."""
    open_format(caller, context)
    await series.stop_after(context)
    await series.drop_format(context)
    return await signups.find(caller, context.tournament.id)


def _with_number(tr: Translator, rules: Format, name: str, typed: str) -> Format:
    least, most, _ = NUMBERS[name]
    found = re.fullmatch(
        r"(?:до|to)?\s*([0-9]{1,4}(?:[.,][0-9]{1,2})?)\s*([^\W\d]*)\.?", typed.strip().lower()
    )
    number = float(found[1].replace(",", ".")) if found else -1.0
    if found and name == "bank" and found[2].startswith(("с", "s")):
        number /= 60
    if not least <= number <= most or not (name == "bank" or number.is_integer()):
        raise tr.refusal("Type a number from {least} to {most}.", least=least, most=most)
    if name == "bank":
        return rules.model_copy(update={"bank": round(number * 60)})
    if name == "length":
        bank = max(round(rules.bank * number / rules.length / 30), 1) * 30
        return rules.model_copy(update={"length": int(number), "bank": bank})
    return rules.model_copy(update={"limit" if name in ("losses", "rounds") else name: int(number)})
