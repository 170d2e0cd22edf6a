"""Starting a match against the computer."""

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
from bot.storage.records import Record
from bot.telegram.screens import Screen, button, in_rows, keyboard, option
from engine.verdicts import Level
from rules import Variant

_LENGTHS = (1, 3, 5, 7)


class ComputerPress(CallbackData, prefix="cpu"):
    """A button of the screen that sets up a match. One that names a game starts the match."""

    level: Level
    length: int
    variant: Variant | None = None


class LastComputerSetup(Record):
    """What a player last chose for a match against the computer."""

    kind = "sparring"

    id: int
    level: Level = Level.AMATEUR
    length: int = 1


async def press_setup(visit: Visit, press: ComputerPress) -> None:
    if press.length not in _LENGTHS:
        raise visit.stale_button()
    visit.tx.save(LastComputerSetup(id=visit.player.id, level=press.level, length=press.length))
    if press.variant is None:
        await show_setup(visit)
        return
    await drop_unbegun(visit)
    if await create_invite.may_host(visit, setup := Setup(press.variant, press.length)):
        await open_against_computer(visit, setup.terms(visit.settings.delay), press.level)


async def show_setup(visit: Visit) -> None:
    tr, last = visit.tr, await visit.tx.load_or_new(LastComputerSetup, visit.player.id)
    levels = [
        option(
            level_name(tr, level),
            ComputerPress(level=level, length=last.length),
            level is last.level,
        )
        for level in Level
    ]
    lengths = [
        option(
            tr("to {length}", length=n), ComputerPress(level=last.level, length=n), n == last.length
        )
        for n in _LENGTHS
    ]
    games = [
        button(
            variant_label(tr, game),
            ComputerPress(level=last.level, length=last.length, variant=game),
            "primary",
        )
        for game in GAMES
    ]
    text = tr(
        "🤖 <b>Play the computer</b>\n"
        "Pick the level and the points, then the game. The match is unrated, with hints and "
        "second tries. The computer gets the same dice as anyone, and cannot see them coming."
    )
    visit.show(Screen(text, keyboard(*in_rows(levels, 2), lengths, games, [menu_button(tr)])))


async def drop_unbegun(visit: Visit) -> None:
    """Cancel a computer match that was never begun, such as a doubled press leaves."""
    for table in await seating.tables_of(visit.tx, visit.player.id):
        if table.computer and not table.begun:
            await Referee(visit.tx, table).close(AbortReason.CANCELLED)
