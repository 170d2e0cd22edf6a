"""A file from someone who is no organiser. It may be a match, whatever it is called."""

from bot.chat import Page, Visit, menu_button
from bot.chat.html import plain
from bot.coach import match_files
from bot.coach.match_faults import fault_text
from bot.coach.match_files import NoMatchFound
from bot.storage import Place, Transaction
from bot.telegram.messages import send_text
from bot.telegram.screens import Screen
from bot.text import lines
from bot.users import Player
from bot.users.sent_files import LARGEST_SENT, SentFile
from rules.recorded_match import Fault

_SCHEDULES = (".csv", ".ics", ".xlsx", ".xls", ".ods")


def possible_match(visit: Visit) -> SentFile | None:
    """What is too large for a match is left to an open conversation to answer."""
    file = None if visit.is_organiser else visit.file
    return None if file and file.size > LARGEST_SENT and _in_conversation(visit) else file


async def receive(visit: Visit, file: SentFile) -> None:
    await match_files.receive(visit, file, quietly=_in_conversation(visit))
    if _in_conversation(visit):
        text = visit.tr(
            "I can pass on only text and photos, so the organisers have not got that file. If it "
            "is a match, I will review it for you."
        )
        visit.answer(text, [menu_button(visit.tr)])


async def deliver_no_match(tx: Transaction, found: NoMatchFound, reader: Player) -> None:
    tr = reader.tr
    other = tr("For what else I can do, see /help.")
    if found.name.lower().endswith(_SCHEDULES):
        other = tr("Only the club's organisers can load a schedule.")
    text = lines(plain(fault_text(tr, Fault.NO_MATCH)), other)
    keys = [Page.HELP.button(tr("❓ Help")), menu_button(tr)]
    send_text(tx, Place(reader.id), Screen.of(text, keys))


def _in_conversation(visit: Visit) -> bool:
    return visit.prompt is not None and visit.prompt.lasting
