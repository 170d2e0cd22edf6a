"""The lines that a player's first boards add: how to move, a forced move, the cube."""

from enum import StrEnum

from bot.chat.play.board_view import BoardView
from bot.matches.table import Table
from bot.matches.view import MatchView
from bot.storage import Transaction
from bot.users import Player
from bot.wording.match import recent_events
from rules import Phase, Played, Seat

FIRST_MOVES = 3


class Tip(StrEnum):
    FORCED = "forced"
    MOVE = "move"
    DOUBLE = "double"
    TAKE = "take"


def tips_due(match: MatchView | Table, phase: Phase, seat: Seat, player: Player) -> list[Tip]:
    """The tips that fit the match just now, and that the player has not yet read often enough."""
    asking = {Phase.MOVE: Tip.MOVE, Phase.ROLL: Tip.DOUBLE, Phase.TAKE: Tip.TAKE}
    fitting = [asking.get(phase)] if match.awaited is seat else []
    recent = (each for each in recent_events(match.last_events, seat) if isinstance(each, Played))
    if any(event.seat is seat and event.forced and event.steps for event in recent):
        fitting.insert(0, Tip.FORCED)
    times = {Tip.MOVE: FIRST_MOVES}
    return [tip for tip in fitting if tip and player.tips_read.count(tip) < times.get(tip, 1)]


def note_read(tx: Transaction, table: Table, seat: Seat, player: Player) -> None:
    """Count the tips as read, just before the player answers the board that shows them."""
    if table.awaited is seat and (due := tips_due(table, table.match.phase, seat, player)):
        player.tips_read += tuple(due)
        tx.save(player)


def tip_lines(view: BoardView) -> list[str]:
    return [f"<i>{_text(view, tip)}</i>" for tip in _on_board(view)]


def movable_points(view: BoardView) -> tuple[int, ...]:
    """The points to mark in the picture, while the board says how to move."""
    if Tip.MOVE not in _on_board(view):
        return ()
    steps = view.match.game.legal.next_steps(view.match.draft)
    return tuple(dict.fromkeys(step.source for step in steps))


def _on_board(view: BoardView) -> list[Tip]:
    return tips_due(view.match, view.match.phase, view.numbering, view.players[view.numbering])


def _text(view: BoardView, tip: Tip) -> str:
    tr = view.tr
    if tip is Tip.FORCED:
        return tr("When a roll can be played in only one way, I make the move for you.")
    if tip is Tip.DOUBLE:
        return tr(
            "The doubling cube offers to play this game for twice the points. If unsure, roll."
        )
    if tip is Tip.TAKE:
        return tr("This is the doubling cube. If you take, only you can double next.")
    if view.match.draft:
        return tr("Finish the move, or take a step back with ↩️.")
    return tr(
        "Ringed checkers can move. Tap a button: its numbers say from which point to which. A "
        "green one ends your turn; one with … can be undone."
    )
