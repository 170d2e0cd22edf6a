"""A finished match on the board, one turn to a tap."""

from dataclasses import replace

from bot.chat import Visit, bold
from bot.chat.history.matches import FinishedMatchView
from bot.chat.history.presses import ReplayPress, ReviewPress, TurnPress
from bot.chat.pictures import show_picture
from bot.history.marks import Marks
from bot.locales import Translator
from bot.telegram.screens import Row, Screen, blank, button, keyboard
from bot.text import lines
from bot.wording.history import mark_text, replay_ending, turn_text
from bot.wording.scenes import scene_of
from bot.wording.terms import variant_label
from rendering import LastPlay
from rules import BySeat, Call, Called, Played, Situation, Variant
from rules.ids import format_xgid
from rules.transcript import GameRecord

_LEAP = 10


async def show_turn(
    visit: Visit, past: FinishedMatchView, number: int, step: int, *, anew: bool = False
) -> None:
    """Show one turn of a game. Step 0 is its start, and step n the board after its nth entry."""
    tr, record = visit.tr, await past.archive.record()
    games, names = record.games, BySeat(*map(bold, past.names.values()))
    if not (0 <= number < len(games) and 0 <= step <= len(games[number].entries)):
        raise visit.stale_button()
    game = games[number]
    entry = game.entries[step - 1] if step else None
    event, situation = (entry.event, entry.after) if entry else (None, game.start)
    last = LastPlay(event.seat, event.steps, event.roll) if isinstance(event, Played) else None
    at_end, marks = step == len(game.entries), await visit.tx.load(Marks, past.archive.id)
    shown = game.scored if at_end else situation
    scene = scene_of(tr, visit.player.preferences, shown, past.seat, past.names, last)
    turn = sum(len(each.entries) for each in games[:number]) + step - 1
    cost = marks.costs.get(turn) if marks and step else None
    text = lines(
        tr("Game {number}", number=f"{number + 1}/{len(games)}") + f" · {step}/{len(game.entries)}",
        _event_text(tr, past, event) if event and not _is_pass(event) else "",
        mark_text(tr, cost) if cost else "",
        replay_ending(tr, record, number, names) if at_end else "",
        f"<code>{_position_id(tr, entry.before if entry else situation)}</code>",
    )
    keys = keyboard(
        _error_keys(tr, past, games, marks, turn, begun=bool(step)),
        *_keys(tr, past, games, number, step),
    )
    show_picture(
        visit, replace(scene, turn=None) if at_end else scene, Screen(text, keys), anew=anew
    )


def turn_press(match_id: str, games: list[GameRecord], turn: int) -> ReplayPress:
    """The press that shows a turn, counted from 0 through all games."""
    places = [(n, step + 1) for n, game in enumerate(games) for step in range(len(game.entries))]
    return ReplayPress(id=match_id, game=places[turn][0], step=places[turn][1])


def _position_id(tr: Translator, situation: Situation) -> str:
    """An XGID stands for short nardy, so any other game's name is copied along with it."""
    game = "" if situation.variant is Variant.SHORT else variant_label(tr, situation.variant)
    return f"{format_xgid(situation)} {game}".rstrip()


def _error_keys(
    tr: Translator,
    past: FinishedMatchView,
    games: list[GameRecord],
    marks: Marks | None,
    turn: int,
    *,
    begun: bool,
) -> Row:
    """The jumps between errors. Until the game is `begun`, `turn` is the one before it."""
    match_id = past.archive.id
    if marks is None:
        return [button(tr("🎓 Find the errors"), ReviewPress(id=match_id))]
    targets = marks.around(turn + (not begun))[0], marks.around(turn)[1]
    earlier, later = (
        blank() if target is None else button(label, turn_press(match_id, games, target))
        for label, target in zip((tr("‹ Error"), tr("Error ›")), targets, strict=True)
    )
    review = button(tr("🎓 Review"), TurnPress(id=match_id, turn=turn + (not begun)))
    return [earlier, review, later]


def _event_text(tr: Translator, past: FinishedMatchView, event: Played | Called) -> str:
    across = None if event.seat is past.seat else past.archive.game
    return turn_text(tr, event, bold(past.names[event.seat]), across)


def _is_pass(event: Played | Called) -> bool:
    """Whether it is a pass, of which the game's ending tells."""
    return isinstance(event, Called) and event.call is Call.PASS


def _keys(
    tr: Translator, past: FinishedMatchView, games: list[GameRecord], number: int, step: int
) -> list[Row]:
    """A replay's buttons. They stay in place on every turn, so that one can tap without looking."""
    last = len(games[number].entries)
    onward = (number, step + 1) if step < last else (min(number + 1, len(games) - 1), 0)
    if (number, step) == (len(games) - 1, last):
        onward = number, step
    steps = {
        "⏮": (number, 0),
        f"−{_LEAP}": (number, max(step - _LEAP, 0)),
        "◀️": (number, max(step - 1, 0)),
        "▶️": onward,
        f"+{_LEAP}": (number, min(step + _LEAP, last)),
        "⏭": (number, last),
    }
    others = {
        "‹ " + tr("Game {number}", number=number): (number - 1, 0),
        tr("Game {number}", number=number + 2) + " ›": (number + 1, 0),
    }
    rows: list[Row] = [
        [
            button(label, ReplayPress(id=past.archive.id, game=game, step=at))
            for label, (game, at) in targets.items()
            if 0 <= game < len(games)
        ]
        for targets in (steps, others)
    ]
    return [*rows, [past.back(tr)]]
