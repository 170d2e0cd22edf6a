"""What a board's Help and Fair dice say. Each comes under the board, and leads back to it."""

from bot.chat import Page, Visit, bold, menu_button
from bot.chat.dice_lines import phrase_lines, seed_lines
from bot.chat.play.presses import BoardAction, ShowBoard, TablePress
from bot.matches.table import Table
from bot.matches.view import view_of
from bot.telegram.screens import Row, button
from bot.text import lines, paragraphs
from bot.wording.terms import variant_name
from rules import BySeat, Variant

HELP_LINK = "help"
DICE_LINK = "dice"


async def show_help(visit: Visit, table_id: str) -> None:
    if (table := await _table_for_private_chat(visit, table_id, HELP_LINK)) is None:
        return
    tr, variant = visit.tr, table.match.terms.variant
    contact = (
        tr("Any enemy checker closes a point. One checker a turn leaves the head, point 24.")
        if variant is Variant.LONG
        else tr("Two enemy checkers close a point. A lone one can be hit, which * marks.")
    )
    text = paragraphs(
        lines(
            f"<b>{variant_name(tr, variant)}</b>",
            tr("Move from 24 down to your home, points 6 to 1, and then bear every checker off."),
            contact,
        ),
        tr(
            "<b>How to move</b>\n"
            "Tap a button under the board: 13→9 takes a checker from point 13 to point 9, and (2) "
            "means two checkers. A green button ends your turn; one with … is a step that can be "
            "undone. You can also type a move: 13/9 6/3."
        ),
        tr("When a roll can be played in only one way, I make the move for you."),
        tr("To give up, send /resign. In a group, type a move as a reply to the board."),
    )
    more = [
        Page.RULES.button(tr("📖 Rules")),
        button(tr("🔒 Fair dice"), _press(table, BoardAction.DICE)),
    ]
    visit.answer(text, more, _back(visit, table))


async def show_dice(visit: Visit, table_id: str) -> None:
    if (table := await _table_for_private_chat(visit, table_id, DICE_LINK)) is None:
        return
    tr, match = visit.tr, view_of(table)
    text = paragraphs(
        tr(
            "🔒 <b>Fair dice</b>\n"
            "Every roll follows from a secret seed, chosen before play and shown after it. "
            "Its SHA-256 hash is known from the start, so no roll can be changed on the way."
        ),
        lines(
            seed_lines(tr, table.match.dice, revealed=match.result is not None),
            phrase_lines(match.phrases, BySeat(*map(bold, match.names.values()))),
        ),
    )
    seat = table.seat_of(visit.player.id)
    open_to_phrase = seat and table.live and not (table.begun or match.phrases[seat])
    mix = button(tr("✍️ Mix a phrase into the dice"), _press(table, BoardAction.PHRASE))
    visit.answer(text, [mix] if open_to_phrase else [], _back(visit, table))


async def _table_for_private_chat(visit: Visit, table_id: str, link: str) -> Table | None:
    """None in a group, from which the person is sent to their private chat."""
    if (table := await visit.tx.load(Table, table_id)) is None:
        raise visit.tr.refusal("That match is no longer here. Start a new one from /start.")
    if not visit.place.private:
        visit.jump = visit.tx.links.to_bot(f"{link}-{table_id}")
        return None
    return table


def _back(visit: Visit, table: Table) -> Row:
    if table.seat_of(visit.player.id) is None:
        return [menu_button(visit.tr)]
    return [button(visit.tr("♟ Back to the board"), ShowBoard(table=table.id), "primary")]


def _press(table: Table, action: BoardAction) -> TablePress:
    return TablePress(table=table.id, decision=table.match.decision, action=action)
