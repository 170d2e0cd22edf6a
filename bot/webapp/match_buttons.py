"""The buttons and the menu that a player's page offers."""

from bot.chat.vocabulary import kind_name, points_text
from bot.play import set_phrases
from bot.play.board_view import BoardView
from bot.text import visible_text
from bot.webapp.messages import Json, page_button
from rules import Call, Phase, Played


def main_buttons(view: BoardView) -> list[Json]:
    """The answers to the match's question. The page adds Undo and Confirm to a move itself."""
    tr, table, match, seat = view.tr, view.table, view.public, view.board.seat
    if seat is None:
        return []
    if not table.live:
        closed = table.closure or table.owner or table.rematched or table.rematch is seat
        return [] if closed else [page_button(tr("🔁 Rematch"), "rematch", style="primary")]
    if table.adjournment:
        return [page_button(tr("▶️ Continue"), "resume", style="primary")]
    if match.phase is Phase.READY:
        label = tr("▶️ Next game") if table.begun else tr("✅ Ready")
        return [] if match.ready[seat] else [page_button(label, "say", Call.READY, "primary")]
    answers = (
        {
            Phase.ROLL: [
                page_button(tr("Double"), "say", Call.DOUBLE, ask=tr("Offer to double the stake?")),
                page_button(tr("🎲 Roll"), "say", Call.ROLL, "primary"),
            ],
            Phase.TAKE: [
                page_button(
                    tr("Pass"),
                    "say",
                    Call.PASS,
                    ask=tr("Pass, and lose {points}?", points=points_text(tr, match.game.stake)),
                ),
                page_button(tr("Take"), "say", Call.TAKE, "primary"),
            ],
            Phase.RESIGNATION: [
                page_button(tr("Play on"), "say", Call.REFUSE),
                page_button(tr("Accept"), "say", Call.ACCEPT, "primary"),
            ],
        }
        if view.acting and match.phase is not Phase.MOVE
        else {}
    )
    return answers.get(match.phase, [])


def menu(view: BoardView) -> list[Json]:
    tr, table, seat = view.tr, view.table, view.board.seat
    if seat is None:
        return []
    talk = []
    if not table.computer:
        hears = view.players[seat].preferences.phrases
        talk = [
            page_button(text, "phrase", name, "phrase")
            for name, text in set_phrases.phrases(tr).items()
        ]
        talk.append(
            page_button(set_phrases.switch_label(tr, on=not hears), "hear", "" if hears else "on")
        )
    if not table.live:
        return talk
    if not table.begun:
        return talk if table.owner else [*talk, page_button(tr("Cancel"), "cancel", style="danger")]
    return [*talk, *_coaching(view), *_resigning(view)]


def _coaching(view: BoardView) -> list[Json]:
    tr, table, terms, keys = view.tr, view.table, view.public.terms, []
    if table.computer and view.acting:
        if not table.computer.hint_asked and view.public.phase is not Phase.RESIGNATION:
            keys.append(page_button(tr("💡 Hint"), "hint"))
        if any(isinstance(e, Played) and e.seat is view.near and not e.forced for e in table.story):
            keys.append(page_button(tr("⏪ Replay my move"), "take_back"))
    if terms.cube and terms.length > 1 and not table.adjournment:
        on = table.auto_roll[view.near]
        label = tr("Offer me the cube again") if on else tr("Throw the dice without asking")
        keys.append(page_button(label, "auto_roll", "" if on else "on"))
    return keys


def _resigning(view: BoardView) -> list[Json]:
    tr, game, keys = view.tr, view.public.game, []
    for kind in [] if view.table.adjournment else game.resignations(view.near):
        label = tr("Resign game: {points}", points=points_text(tr, kind * game.stake))
        label += f" ({kind_name(tr, kind)})" * (kind > 1)
        keys.append(page_button(label, "resign", int(kind), "danger", f"{label}?"))
    ask = visible_text(tr("<b>Resign the whole match?</b> This cannot be undone."))
    return [*keys, page_button(tr("🏳 Resign match"), "say", Call.RESIGN_MATCH, "danger", ask)]
