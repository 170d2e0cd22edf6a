"""A player's own words, mixed into the dice after their hash has been shown."""

from bot.chat import Page, Visit
from bot.chat.play import my_matches
from bot.chat.play.presses import ShowBoard
from bot.errors import Declined
from bot.matches.actions import Phrase, act
from bot.matches.table import Table
from bot.telegram.screens import Screen, button
from bot.users.names import legible

TOPIC = "phrase"

_LONGEST = 64


async def ask(visit: Visit, table_id: str) -> None:
    tr = visit.tr
    await _table_for_phrase(visit, table_id)
    if not visit.place.private:
        visit.jump = visit.tx.links.to_bot(f"{TOPIC}-{table_id}")
        return
    visit.ask(TOPIC, table_id)
    text = tr(
        "Type any words, up to {n} characters. I will mix them into the dice, so that nobody, "
        "not even I, can have chosen the rolls. Your opponent will see them.",
        n=_LONGEST,
    )
    visit.send(Screen.of(text, [button(tr("♟ Show the board"), ShowBoard(table=table_id))]))


async def add(visit: Visit, table_id: str, typed: str) -> None:
    tr, phrase = visit.tr, legible(typed)
    try:
        table = await _table_for_phrase(visit, table_id)
    except Declined as declined:
        # Not raised, which would keep the question open.
        back = Page.BOARD.button(tr("♟ Back to the board"))
        visit.answer(str(declined), [back])
        return
    if not 0 < len(phrase) <= _LONGEST:
        raise tr.refusal("A phrase has 1 to {n} characters. Type another.", n=_LONGEST)
    decision = table.match.decision
    await act(visit.tx, table_id, visit.player.id, Phrase(phrase), decision=decision, at=visit.at)
    await my_matches.show_board(visit, table_id)


async def _table_for_phrase(visit: Visit, table_id: str) -> Table:
    """The table, if the player can still add a phrase to it."""
    table = await visit.tx.load(Table, table_id)
    if not (table and (seat := table.seat_of(visit.player.id))):
        raise visit.tr.refusal("Only the two players can press here.")
    if table.begun or not table.live:
        raise visit.tr.refusal("It is too late: a phrase is added before the first roll.")
    if table.match.dice.phrases[seat]:
        raise visit.tr.refusal("You have already added your phrase.")
    return table
