"""What a player types during a match: a move, a resignation, a set phrase or a call for help."""

import re
from contextlib import suppress
from datetime import timedelta

from pydantic import Field

from bot.chat import Visit, screen_with_menu
from bot.chat.play import board_help, group_boards, my_matches, set_phrases, tips
from bot.chat.play.board_delivery import redraw
from bot.chat.play.presses import BoardAction, TablePress
from bot.errors import Declined
from bot.history.archives import history
from bot.locales import Translator
from bot.matches import actions, seating
from bot.matches.actions import Steps
from bot.matches.board_message import Panel
from bot.matches.table import Table
from bot.telegram.messages import Removal
from bot.telegram.screens import Press, Row, button
from bot.timekeeping import from_millis
from bot.wording.move_refusals import why_not_played
from bot.wording.refusals import declining
from rules import LegalPlays, NotYourTurn, Phase, Roll, Step
from rules.notation import NotationError
from rules.written_plays import Leg, best_attempts, parse_legs

_RESIGNING = re.compile(
    r"(?:(?:вс[её]|ладно|ну|ок|хорошо|я|ok|i)\W+)*(?:сдаюсь|сдаться|resign|give up|surrender)\W*",
    re.IGNORECASE,
)
_ASKING_HOW = re.compile(
    r"(?:помощь|как (?:тут |здесь )?ходить|help|how (?:do i|to) move)\W*", re.I
)
_AFTERWARDS = timedelta(minutes=15)
"""How long after a match a typed phrase is still taken to be for its opponent."""
_REWRITES = {
    r"^\s*[1-6][-:]?[1-6]:\s+|\b(?:с|со|from|и|and)\s": " ",
    r"\s(?:на|to)\s": "/",
    r"\bбара?\b": "bar",
    r"[\s/→-]+(?:выброс|сброс|снять|off)\b": "/off",
    r"(?<=\d)\s?х(?=\d)": "x",
}
LEGS_PATTERN = r"^(?:[0-9]{4})+$"
_BARE_PAIRS = re.compile(r"\d\d?[ :]\d\d?(?:,? \d\d?[ :]\d\d?){1,3}")


class TypedMove(Press, prefix="tm"):
    """Plays a typed move in the match that its player has picked."""

    irreversible = True

    table: str
    decision: int
    legs: str = Field(pattern=LEGS_PATTERN)


def legs_in(text: str) -> tuple[Leg, ...] | None:
    """The move that a text is, in either language, if it is one."""
    text = " ".join(text[:100].lower().split())
    if _BARE_PAIRS.fullmatch(text):
        text = re.sub(r"(\d+)[ :](\d+)", r"\1/\2", text)
    for pattern, plain in _REWRITES.items():
        text = re.sub(pattern, plain, text)
    with suppress(NotationError):
        return parse_legs(text)
    return None


def is_for_board(text: str) -> bool:
    return bool(_RESIGNING.fullmatch(text.strip()) or legs_in(text))


async def concerns_a_match(visit: Visit) -> list[Table]:
    """The matches that such a text from a player may be about."""
    text, private = visit.text, visit.place.private
    phrase, how = private and set_phrases.named_by(text), private and _ASKING_HOW.fullmatch(text)
    if visit.is_asked or visit.forwarded or not (phrase or how or is_for_board(text)):
        return []
    tables = await meant_tables(visit)
    if phrase:
        tables = tables or ([] if visit.prompt else await _just_finished(visit))
        return [table for table in tables if not table.computer]
    return tables


async def _just_finished(visit: Visit) -> list[Table]:
    last = await history(visit.tx, visit.player.handle, 0, 1)
    lately = (each.id for each in last if visit.at - from_millis(each.at * 1000) < _AFTERWARDS)
    return await visit.tx.load_all(Table, [*lately])


async def meant_tables(visit: Visit) -> list[Table]:
    """The match whose board the message answers, or the timed one, or else all of the player's."""
    tables = await seating.tables_of(visit.tx, visit.player.id)
    if not visit.place.private:
        here = await group_boards.table_at(visit.tx, visit.place)
        return [table for table in tables if table.id == here]
    replied = [table for table in tables if is_replied_to(visit, table)]
    return replied or [each for each in tables if each.timed and not each.adjournment] or tables


def is_replied_to(visit: Visit, table: Table) -> bool:
    answered, board = visit.message and visit.message.reply_to_message, table.board_at(visit.place)
    return bool(answered and board and board.message_id == answered.message_id)


async def handle(visit: Visit, tables: list[Table]) -> None:
    legs, phrase = legs_in(visit.text), set_phrases.named_by(visit.text)
    if _ASKING_HOW.fullmatch(visit.text):
        await board_help.show_help(visit, tables[0].id)
        return
    if not (legs or phrase):
        await offer_to_resign(visit, tables)
        return
    awaiting = [table for table in tables if my_matches.awaits(visit, table)]
    if legs and awaiting[1:]:
        ask_where(visit, legs, awaiting)
    elif legs:
        await _play(visit, (awaiting or tables)[0].id, legs)
    elif tables[1:]:
        raise visit.tr.refusal("You have several matches. Send that as a reply to the board.")
    elif phrase:
        await set_phrases.say_in_chat(visit, tables[0].id, phrase)


def ask_where(visit: Visit, legs: tuple[Leg, ...], tables: list[Table], *rows: Row) -> None:
    """Ask which of those matches, or of the things in `rows`, a typed move is for."""
    presses = (TypedMove(table=t.id, decision=t.match.decision, legs=pack(legs)) for t in tables)
    labels = (my_matches.table_label(visit, table) for table in tables)
    text = visit.tr("You have a move to make in several places. Where is this one?")
    visit.answer(text, *rows, *([key] for key in map(button, labels, presses)))


async def play_chosen(visit: Visit, press: TypedMove) -> None:
    await _play(visit, press.table, unpack(press.legs), press.decision)
    remove_question(visit)


def remove_question(visit: Visit) -> None:
    if visit.pressed_text:
        Removal(place=visit.place, message_id=visit.pressed_text).post(visit.tx)


def pack(legs: tuple[Leg, ...]) -> str:
    """Legs for a button, two digits to a point. A fifth is enough to make any play too long."""
    return "".join(f"{point:02}" for leg in legs[:5] for point in leg)


def unpack(packed: str) -> tuple[Leg, ...]:
    return tuple(Leg(int(a), int(b)) for a, b in re.findall(r"(\d\d)(\d\d)", packed))


async def resign(visit: Visit) -> None:
    await offer_to_resign(visit, await meant_tables(visit))


async def offer_to_resign(visit: Visit, tables: list[Table]) -> None:
    tr = visit.tr
    if len(tables) == 1:
        await ask_to_resign(visit, tables[0].id)
    elif not visit.place.private:
        raise tr.refusal("You are not playing on this chat's board.")
    elif not tables:
        visit.show(screen_with_menu(tr, tr("You have no match in progress.")))
    else:
        presses = (TablePress(table=t.id, decision=0, action=BoardAction.GIVE_UP) for t in tables)
        labels = (my_matches.table_label(visit, table) for table in tables)
        rows = ([key] for key in map(button, labels, presses))
        visit.answer(tr("Which match do you want to resign?"), *rows)


async def ask_to_resign(visit: Visit, table_id: str) -> None:
    """Bring the board with the question whether to resign. One not yet begun has Cancel."""
    with declining(visit.tr):
        referee, seat = await actions.find_seat(visit.tx, table_id, visit.player.id)
    await my_matches.show_board(visit, table_id)
    if (table := referee.table).live and table.begun:
        board = table.board_of(seat)
        board.panel, board.opener, board.resigning = Panel.RESIGN, seat, None
        redraw(visit.tx, table, board)


async def _play(
    visit: Visit, table_id: str, legs: tuple[Leg, ...], decision: int | None = None
) -> None:
    tx, tr, player = visit.tx, visit.tr, visit.player
    with declining(tr):
        referee, seat = seated = await actions.find_seat(tx, table_id, player.id)
        table, game = referee.table, referee.table.match.game
        if decision is not None:
            seated.check_decision(decision)
        if table.awaited is seat.other:
            raise NotYourTurn
        if table.awaited is None or table.match.phase is not Phase.MOVE or not game.roll:
            raise tr.refusal("There is no roll to play yet. First answer under the board.")
        steps = whole_play(tr, game.legal, game.roll, legs, table.draft)
        play = Steps(steps, final=not player.preferences.confirm)
        tips.note_read(tx, table, seat, player)
        await actions.act(tx, table_id, player.id, play, decision=table.match.decision, at=visit.at)
    await my_matches.show_board(visit, table_id)


def whole_play(
    tr: Translator,
    legal: LegalPlays,
    roll: Roll,
    legs: tuple[Leg, ...],
    draft: tuple[Step, ...] = (),
) -> tuple[Step, ...]:
    """The play that was typed, as a whole or as the rest of the draft."""
    for begun in dict.fromkeys([(), draft]):
        first, *others = best_attempts(legal, roll, legs, begun)
        if not (first.legs or legal.next_steps(first.steps)):
            if others:
                raise tr.refusal("That can be played in two ways. Name the stop: 24/18/14.")
            return first.steps
    raise Declined(why_not_played(tr, legal, roll, best_attempts(legal, roll, legs)[0]))
