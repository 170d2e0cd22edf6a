"""What a board asks of the player on turn, and what it tells the other meanwhile."""

from bot.chat.advice import advice_text
from bot.chat.vocabulary import (
    hindrance_text,
    kind_name,
    play_text,
    points_text,
    roll_text,
)
from bot.play.board_view import BoardView
from bot.text import lines
from rules import Phase, Seat
from rules.position import BAR, HEAD


def question(view: BoardView) -> str:
    return lines("👉 " + view.to(view.numbering, asked(view)), hint(view))


def hint(view: BoardView) -> str:
    computer, doubled = view.table.computer, view.public.game.doubled
    if computer and computer.failures:
        return view.tr("The hint did not work out. Please try again later.")
    return (
        advice_text(view.tr, computer.hint, doubled=doubled) if computer and computer.hint else ""
    )


def waiting(view: BoardView) -> str:
    tr, game = view.tr, view.public.game
    name = view.name(view.public.actor or game.turn)
    if view.table.computer and view.table.computer.failures > 1:
        return tr("⚠️ The computer is out of order. I keep trying; your clock is stopped.")
    if game.phase is Phase.TAKE:
        return tr("⏳ {name} is deciding whether to take.", name=name)
    if game.phase is Phase.RESIGNATION:
        return tr("⏳ {name} is considering your resignation.", name=name)
    if game.roll:
        return tr("⏳ {name} is playing {roll}.", name=name, roll=roll_text(game.roll))
    return tr("⏳ {name} is on turn.", name=name)


def resignation(view: BoardView, seat: Seat) -> str:
    tr, game, kind = view.tr, view.public.game, view.board.resigning
    if kind is None:
        return view.to(seat, tr("<b>Resign the whole match?</b> This cannot be undone."))
    points = points_text(tr, kind * game.stake)
    if kind is game.worst_loss(seat):
        return view.to(seat, tr("<b>Resign this game and lose {points}?</b>", points=points))
    offer = tr("<b>Offer to resign this game for {points}?</b> It may be refused.", points=points)
    return view.to(seat, offer)


def asked(view: BoardView) -> str:
    tr, game = view.tr, view.public.game
    if game.phase is Phase.TAKE:
        return tr(
            "<b>Take or pass?</b> Take to play on for {stake}, or pass and lose {points}.",
            stake=points_text(tr, game.stake * 2),
            points=points_text(tr, game.stake),
        )
    if game.resignation:
        return tr(
            "{name} offers to resign the game for {points} ({kind}). Do you accept?",
            name=view.name(game.turn),
            points=points_text(tr, game.resignation * game.stake),
            kind=kind_name(tr, game.resignation),
        )
    if game.roll is None:
        return tr("<b>Your turn.</b> Roll or double?")
    move = tr("<b>Your move: {roll}</b>", roll=roll_text(game.roll))
    if draft := view.table.draft:
        move += f" · {play_text(tr, draft)}" + " …" * bool(game.legal.next_steps(draft))
    elif BAR in game.position.mine:
        move += " · " + tr("enter from the bar")
    return lines(move, *(f"<i>{reason}</i>" for reason in _reasons(view)))


def _reasons(view: BoardView) -> list[str]:
    """Why a move that the player may be looking for has no button."""
    legal, draft = view.public.game.legal, view.table.draft
    rules = dict.fromkeys(legal.hindrances)
    if draft or view.habits.stepwise:
        rules.update(dict.fromkeys(legal.hindrances_after(draft)))
    if not rules:
        return []
    most_from_head = min(legal.plays, key=lambda play: play.result.mine.count(HEAD))
    return [hindrance_text(view.tr, rule, most_from_head.steps) for rule in rules]
