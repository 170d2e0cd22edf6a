"""Starting a match against the computer."""

from dataclasses import replace

from aiogram.filters.callback_data import CallbackData

from bot.chat.navigation import menu_button
from bot.chat.visit import Visit
from bot.chat.vocabulary import GAMES, level_name, variant_label
from bot.matches import seating
from bot.matches.referee import Referee
from bot.matches.table import AbortReason
from bot.play.lobby import create_invite
from bot.play.lobby.match_options import Setup
from bot.play.new_match import open_against_computer
from bot.play.refusal_text import why_not_me
from bot.storage.records import Record
from bot.telegram.screens import Screen, button, in_rows, keyboard, option
from engine.verdicts import Level
from rules import Terms, TimeControl, Variant

_LENGTHS = (1, 3, 5, 7)


class ComputerPress(CallbackData, prefix="cpu"):
    """A button of the screen that sets up a match. One that names a game starts the match."""

    level: Level
    length: int
    variant: Variant | None = None


class UntimedPress(ComputerPress, prefix="calm"):
    """The same, for a sprint with no clock."""


class LastComputerSetup(Record):
    """What a player last chose for a match against the computer."""

    kind = "sparring"

    id: int
    level: Level = Level.AMATEUR
    length: int = 1
    timed: bool = False
    """Whether a sprint has its clock."""


async def press_setup(visit: Visit, press: ComputerPress) -> None:
    if press.length not in _LENGTHS:
        raise visit.stale_button()
    timed = not isinstance(press, UntimedPress)
    visit.tx.save(
        LastComputerSetup(id=visit.player.id, level=press.level, length=press.length, timed=timed)
    )
    if press.variant is None:
        await show_setup(visit)
        return
    await drop_unbegun(visit)
    terms = computer_terms(visit, press.variant, press.length, timed=timed)
    if why := await why_not_me(visit.tx, visit.player, timed=terms.control.timed):
        create_invite.show_busy(visit, why)
    else:
        await open_against_computer(visit, terms, press.level)


def computer_terms(visit: Visit, variant: Variant, length: int, *, timed: bool) -> Terms:
    terms = Setup(variant, length).terms(visit.settings.delay)
    return terms if timed else replace(terms, control=TimeControl.relaxed())


async def show_setup(visit: Visit) -> None:
    tr, last = visit.tr, await visit.tx.load_or_new(LastComputerSetup, visit.player.id)
    press = ComputerPress if last.timed else UntimedPress
    clocks = [
        option(label, kind(level=last.level, length=last.length), kind is press)
        for kind, label in {
            UntimedPress: tr("No clock"),
            ComputerPress: tr("Clock in a sprint"),
        }.items()
    ]
    levels = [
        option(
            level_name(tr, level),
            press(level=level, length=last.length),
            level is last.level,
        )
        for level in Level
    ]
    lengths = [
        option(tr("to {length}", length=n), press(level=last.level, length=n), n == last.length)
        for n in _LENGTHS
    ]
    games = [
        button(
            variant_label(tr, game),
            press(level=last.level, length=last.length, variant=game),
            "primary",
        )
        for game in GAMES
    ]
    text = tr(
        "🤖 <b>Play the computer</b>\n"
        "Pick the level and the points, then the game. The match is unrated, with hints and "
        "second tries. The computer gets the same dice as anyone, and cannot see them coming."
    )
    visit.show(
        Screen(text, keyboard(*in_rows(levels, 2), lengths, clocks, games, [menu_button(tr)]))
    )


async def drop_unbegun(visit: Visit) -> None:
    """Cancel a computer match that was never begun, such as a doubled press leaves."""
    for table in await seating.tables_of(visit.tx, visit.player.id):
        if table.computer and not table.begun:
            await Referee(visit.tx, table).close(AbortReason.CANCELLED)
