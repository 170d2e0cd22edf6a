"""Set phrases in the chat: picking or typing one, passing it on, and muting them."""

import re
from functools import cache

from bot.chat import Visit, bold
from bot.chat.late_messages import PassingMessage
from bot.chat.play.presses import ShowBoard, TablePress
from bot.errors import Declined
from bot.locales import Language, Translator
from bot.matches import actions
from bot.matches.set_phrases import PhraseSaid, phrases, say
from bot.storage import Place, Transaction
from bot.telegram.screens import Press, Row, Screen, button, fitted
from bot.users.players import Player, unreachable_text
from bot.wording.refusals import declining
from bot.wording.terms import phrases_switch_label

_SHORT_FORMS = {"gl": "luck", "gg": "game", "thanks": "thanks", "спасибо за игру": "game"}


class HearPhrases(Press, prefix="hear"):
    on: bool


def named_by(text: str) -> str | None:
    """The set phrase that a typed text is, in either language."""
    return _by_words().get(_words(text))


async def press_talk(visit: Visit, press: TablePress) -> None:
    tr = visit.tr
    if press.choice:
        await say_in_chat(visit, press.table, press.choice)
        return
    keys = (button(text, press.but(choice=name)) for name, text in phrases(tr).items())
    ask = tr("What shall I tell your opponent?")
    visit.answer(ask, *fitted(keys), _back(tr, press.table))


async def say_in_chat(visit: Visit, table_id: str, phrase: str) -> None:
    tr = visit.tr
    with declining(tr):
        referee, seat = await actions.find_seat(visit.tx, table_id, visit.player.id)
    seated = referee.table.players[seat.other]
    other = await visit.tx.load_or_new(Player, seated.id)
    if not (other.reachable or referee.table.pages[seat.other]):
        away = tr("{name} is not at the board just now.", name=seated.name)
        raise Declined(away if other.on_site else unreachable_text(tr, seated.name))
    await say(visit, table_id, phrase)
    visit.answer(f"💬 {bold(tr('You'))}: {phrases(tr)[phrase]}", _back(tr, table_id))


async def deliver(tx: Transaction, said: PhraseSaid, reader: Player) -> None:
    tr, table, seat = reader.tr, said.table, said.remark.seat
    if reader.reachable and not table.pages[seat.other]:
        text = f"💬 {bold(table.players[seat].name)}: {phrases(tr)[said.remark.phrase]}"
        mute = button(phrases_switch_label(tr, on=False), HearPhrases(on=False))
        screen = Screen.of(text, [mute], _back(tr, table.id))
        PassingMessage(place=Place(reader.id), screen=screen, silent=True, posted_at=tx.now).post(
            tx
        )


def press_switch(visit: Visit, press: HearPhrases) -> None:
    tr, on = visit.tr, press.on
    visit.set_preference("phrases", on)
    text = tr("Opponents' phrases are shown.") if on else tr("Opponents' phrases are muted.")
    visit.answer(text, [button(phrases_switch_label(tr, on=not on), HearPhrases(on=not on))])


def _back(tr: Translator, table_id: str) -> Row:
    return [button(tr("♟ Back to the board"), ShowBoard(table=table_id), "primary")]


@cache
def _by_words() -> dict[str, str]:
    listed = (phrases(Translator(language)).items() for language in Language)
    return {_words(text): name for each in listed for name, text in each} | _SHORT_FORMS


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
