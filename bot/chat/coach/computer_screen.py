"""/computer: the level, the length and the game on one screen."""

from bot.chat import Visit, menu_button
from bot.chat.play.lobby.invite_presses import explaining_busy
from bot.chat.play.table_listener import adapt_new_board
from bot.coach.computer_matches import USUAL_LENGTHS, LastComputerSetup, play_computer
from bot.games import GAMES
from bot.matches.lobby.match_setup import Setup
from bot.telegram.screens import Press, button, in_rows, option
from bot.users.names import level_name
from bot.wording.lobby import game_label
from engine.verdicts import Level
from rules import Variant


class ComputerPress(Press, prefix="cpu"):
    """A button of the screen that sets up a match. One that names a game starts the match."""

    level: Level
    length: int
    variant: Variant | None = None


class UntimedPress(ComputerPress, prefix="calm"):
    """The same, for a sprint with no clock."""


async def press_setup(visit: Visit, press: ComputerPress) -> None:
    if press.length not in USUAL_LENGTHS:
        raise visit.stale_button()
    timed = not isinstance(press, UntimedPress)
    visit.tx.save(
        LastComputerSetup(id=visit.player.id, level=press.level, length=press.length, timed=timed)
    )
    if press.variant is None:
        await show_setup(visit)
        return
    with explaining_busy(visit):
        adapt_new_board(visit, await play_computer(visit, press.variant))


async def show_setup(visit: Visit) -> None:
    tr, last = visit.tr, await visit.tx.load_or_new(LastComputerSetup, visit.player.id)
    press = ComputerPress if last.timed else UntimedPress
    kinds = {UntimedPress: tr("No clock"), ComputerPress: tr("Clock in a sprint")}
    clocks = [option(kinds[k], k(level=last.level, length=last.length), k is press) for k in kinds]
    levels = [
        option(level_name(tr, level), press(level=level, length=last.length), level is last.level)
        for level in Level
    ]
    lengths = [
        option(tr("to {length}", length=n), press(level=last.level, length=n), n == last.length)
        for n in USUAL_LENGTHS
    ]
    chosen = press(level=last.level, length=last.length)
    titles = {game: game_label(tr, Setup(game, last.length)) for game in GAMES}
    games = ([button(f"▶️ {titles[g]}", chosen.but(variant=g), "primary")] for g in GAMES)
    text = tr(
        "🤖 <b>Play the computer</b>\n"
        "Pick the level and the points, then the game. It is unrated, with hints and "
        "second tries. The computer gets the same dice as anyone, and cannot see them coming."
    )
    visit.answer(text, *in_rows(levels, 2), lengths, clocks, *games, [menu_button(tr)])
