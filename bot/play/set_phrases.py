"""The few set phrases that a player can say to the opponent, and muting them."""

from datetime import timedelta

from aiogram.filters.callback_data import CallbackData

from bot.chat.visit import Declined, Visit
from bot.locales import Translator
from bot.matches import opponents
from bot.matches.referee import Referee
from bot.matches.table import Remark
from bot.storage.places import Place
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen, button, keyboard
from bot.users.names import bold
from bot.users.players import Player
from rules import Seat

_PAUSE = timedelta(seconds=5)
_MOST_IN_A_MATCH = 30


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
        screen = Screen(
            text, keyboard([button(switch_label(other.tr, on=False), HearPhrases(on=False))])
        )
        TextMessage(place=Place(other.id), screen=screen, silent=True).post(tx)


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
