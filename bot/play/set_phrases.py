"""The few set phrases that a player can say to the opponent, and muting them."""

import re
from datetime import timedelta
from functools import cache

from aiogram.filters.callback_data import CallbackData

from bot.chat.visit import Declined, Visit
from bot.locales import Language, Translator
from bot.matches import actions, opponents
from bot.matches.referee import Referee
from bot.matches.table import Remark
from bot.play.presses import ShowBoard, TablePress
from bot.play.refusal_text import declining
from bot.storage.places import Place
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Row, Screen, button, fitted, keyboard
from bot.users.names import bold
from bot.users.players import Player
from rules import Seat

_PAUSE = timedelta(seconds=5)
_MOST_IN_A_MATCH = 30
_SHORT_FORMS = {"gl": "luck", "gg": "game", "thanks": "thanks", "спасибо за игру": "game"}


class HearPhrases(CallbackData, prefix="hear"):
    on: bool


def phrases(tr: Translator) -> dict[str, str]:
    return {
        "luck": tr("Good luck!"),
        "nice": tr("Nice move!"),
        "dice": tr("What a roll!"),
        "game": tr("Good game"),
        "thanks": tr("Thank you!"),
    }


async def say(visit: Visit, referee: Referee, seat: Seat, phrase: str) -> None:
    tx, table, last = visit.tx, referee.table, referee.table.remark
    if phrase not in phrases(visit.tr) or table.computer:
        raise visit.stale_button()
    number = last.number + 1 if last else 1
    if (
        last and last.seat is seat and abs(visit.at - last.at) < _PAUSE
    ) or number > _MOST_IN_A_MATCH:
        raise Declined(visit.tr("That is enough phrases for now."))
    other = await tx.load_or_new(Player, table.sitters[seat.other].id)
    heard = other.preferences.phrases and not await opponents.has_muted(
        tx, other.id, visit.player.id
    )
    table.remark = Remark(seat, phrase, number, visit.at, heard)
    referee.save()
    if heard and other.reachable and not table.pages[seat.other]:
        text = f"💬 {bold(table.sitters[seat].name)}: {phrases(other.tr)[phrase]}"
        mute = button(switch_label(other.tr, on=False), HearPhrases(on=False))
        screen = Screen(text, keyboard([mute], _back(other.tr, table.id)))
        TextMessage(place=Place(other.id), screen=screen, silent=True).post(tx)


def named_by(text: str) -> str | None:
    """The set phrase that a typed text is, in either language."""
    return _by_words().get(_words(text))


async def press_talk(visit: Visit, press: TablePress) -> None:
    tr = visit.tr
    if press.choice:
        await say_in_chat(visit, press.table, press.choice)
        return
    keys = (
        button(text, press.model_copy(update={"choice": name}))
        for name, text in phrases(tr).items()
    )
    ask = tr("What shall I tell your opponent?")
    visit.show(Screen(ask, keyboard(*fitted(keys), _back(tr, press.table))))


async def say_in_chat(visit: Visit, table_id: str, phrase: str) -> None:
    tr = visit.tr
    with declining(tr):
        referee, seat = await actions.find_seat(visit.tx, table_id, visit.player.id)
    other = await visit.tx.load_or_new(Player, referee.table.sitters[seat.other].id)
    if not (other.reachable or referee.table.pages[seat.other]):
        name = referee.table.sitters[seat.other].name
        raise Declined(tr("{name} has stopped the bot and cannot be reached.", name=name))
    await say(visit, referee, seat, phrase)
    text = f"💬 {bold(tr('You'))}: {phrases(tr)[phrase]}"
    visit.show(Screen(text, keyboard(_back(tr, table_id))))


def switch_label(tr: Translator, *, on: bool) -> str:
    return tr("Show opponents' phrases") if on else tr("🔇 Mute phrases")


def set_hearing(visit: Visit, on: bool) -> None:
    visit.player.preferences = visit.player.preferences.model_copy(update={"phrases": on})
    visit.tx.save(visit.player)


def press_switch(visit: Visit, on: bool) -> None:
    tr = visit.tr
    set_hearing(visit, on)
    text = tr("Opponents' phrases are shown.") if on else tr("Opponents' phrases are muted.")
    visit.show(
        Screen(text, keyboard([button(switch_label(tr, on=not on), HearPhrases(on=not on))]))
    )


def _back(tr: Translator, table_id: str) -> Row:
    return [button(tr("♟ Back to the board"), ShowBoard(table=table_id), "primary")]


@cache
def _by_words() -> dict[str, str]:
    listed = (phrases(Translator(language)).items() for language in Language)
    return {_words(text): name for each in listed for name, text in each} | _SHORT_FORMS


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
