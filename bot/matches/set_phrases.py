"""The few set phrases that a player can say to the opponent."""

from dataclasses import dataclass
from datetime import timedelta

from bot.locales import Translator
from bot.matches import opponents
from bot.matches.actions import find_seat
from bot.matches.table import Remark, Table
from bot.users import Caller, Notice, Player, tell

_PAUSE = timedelta(seconds=5)
_MOST_IN_A_MATCH = 30


def phrases(tr: Translator) -> dict[str, str]:
    return {
        "luck": tr("Good luck!"),
        "nice": tr("Nice move!"),
        "dice": tr("What a roll!"),
        "game": tr("Good game"),
        "thanks": tr("Thank you!"),
    }


@dataclass(frozen=True)
class PhraseSaid(Notice):
    table: Table
    remark: Remark


async def say(caller: Caller, table_id: str, phrase: str) -> None:
    tx, me = caller.tx, caller.player.id
    referee, seat = await find_seat(tx, table_id, me)
    table, last = referee.table, referee.table.remark
    if phrase not in phrases(caller.tr) or table.computer:
        raise caller.stale_button()
    number = last.number + 1 if last else 1
    too_soon = last and last.seat is seat and abs(caller.at - last.at) < _PAUSE
    if too_soon or number > _MOST_IN_A_MATCH:
        raise caller.tr.refusal("That is enough phrases for now.")
    other = await tx.load_or_new(Player, table.players[seat.other].id)
    heard = other.preferences.phrases and not await opponents.has_muted(tx, other.id, me)
    table.remark = Remark(seat, phrase, number, caller.at, heard)
    referee.save()
    if heard:
        await tell(tx, other.id, PhraseSaid(table, table.remark))
