"""What a board asks of the player on turn."""

from bot.chat.play.board_view import BoardView
from bot.text import lines
from bot.wording.terms import hindrance_text, play_text, roll_text
from rules import Phase, Roll, Seat
from rules.position import BAR, HEAD


def question(view: BoardView) -> str:
    roll = view.match.game.roll
    asked = _move(view, roll) if roll and view.match.phase is Phase.MOVE else view.question()
    return lines("👉 " + view.to(view.numbering, asked), view.hint())


def _move(view: BoardView, roll: Roll) -> str:
    tr, game = view.tr, view.match.game
    move = tr("<b>Your move: {roll}</b>", roll=roll_text(roll))
    if draft := view.match.draft:
        move += f" · {play_text(tr, draft)}" + " …" * bool(game.legal.next_steps(draft))
    elif BAR in game.position.mine:
        move += " · " + tr("enter from the bar")
    return lines(move, *map(view.markup.aside, _reasons(view)))


def resignation(view: BoardView, seat: Seat) -> str:
    return view.to(seat, view.resign_question(seat, view.board.resigning, view.free_exits))


def _reasons(view: BoardView) -> list[str]:
    """Why a move that the player may be looking for has no button."""
    legal, draft = view.match.game.legal, view.match.draft
    rules = dict.fromkeys(legal.hindrances)
    if draft or view.habits.stepwise:
        rules.update(dict.fromkeys(legal.hindrances_after(draft)))
    if not rules:
        return []
    most_from_head = min(legal.plays, key=lambda play: play.result.mine.count(HEAD))
    return [hindrance_text(view.tr, rule, most_from_head.steps) for rule in rules]
