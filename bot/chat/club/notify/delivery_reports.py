"""Telling an organiser whom their message has reached."""

from datetime import datetime, timedelta

from bot.chat import bold, plain
from bot.chat.club.presses import ManageAction, ManagePress
from bot.locales import Translator
from bot.storage import Place, Record, Timer, Transaction
from bot.telegram.messages import send_text
from bot.telegram.screens import Screen, button
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import lines
from bot.users import Player

_PATIENCE = timedelta(minutes=30)
_LOOK_AGAIN = timedelta(seconds=10)
_NAMES_SHOWN = 40


class DeliveryReport(Record):
    """A report that is owed. Its id is that of the message's announcement."""

    kind = "letterreport"

    id: str
    organiser: int
    event: str
    title: str
    people: list[int]
    """Everyone on the event's lists."""
    tried: int
    """To how many of them the message is being sent in the chat."""
    sent_at: datetime


def expect(tx: Transaction, report: DeliveryReport) -> None:
    tx.save(report)
    REPORT.set(tx, report.id, tx.now + _LOOK_AGAIN)


def note(tx: Transaction, message_id: str, person: int, result: SendResult) -> None:
    tx.command("HSET", _key(message_id), person, int(result.status is SendStatus.ACCEPTED))
    tx.command("EXPIRE", _key(message_id), int(2 * _PATIENCE.total_seconds()))
    REPORT.set(tx, message_id, tx.now - timedelta(milliseconds=1))


def names_text(tr: Translator, players: list[Player]) -> str:
    names = ", ".join(plain(player.name) for player in players[:_NAMES_SHOWN])
    more = len(players) - _NAMES_SHOWN
    return f"{names} " + tr("…and {n} more.", n=more) if more > 0 else names


async def _report(tx: Transaction, message_id: str) -> None:
    if (report := await tx.load(DeliveryReport, message_id)) is None:
        return
    answers = await tx.fetch("HGETALL", _key(message_id))
    results = dict(zip(map(int, answers[::2]), map(int, answers[1::2]), strict=True))
    if len(results) < report.tried and tx.now < report.sent_at + _PATIENCE:
        REPORT.set(tx, message_id, tx.now + _LOOK_AGAIN)
        return
    tr = (await tx.load_or_new(Player, report.organiser)).tr
    players = await tx.load_all(Player, report.people)
    reached = [player for player in players if results.get(player.id)]
    on_site = [player for player in players if player.on_site and player not in reached]
    missed = [player for player in players if player not in reached + on_site]
    text = lines(
        bold(report.title),
        tr("✉️ Delivered to {n} of {all}.", n=len(reached), all=len(players)),
        f"✅ {names_text(tr, reached)}" if reached else "",
        tr("Left on the site for: {names}", names=names_text(tr, on_site)) if on_site else "",
        tr("Not reached: {names}", names=names_text(tr, missed)) if missed else "",
    )
    manage = button(tr("🛠 Manage"), ManagePress(action=ManageAction.MANAGE, id=report.event))
    send_text(tx, Place(report.organiser), Screen.of(text, [manage]))
    tx.delete(report)
    tx.command("DEL", _key(message_id))


def _key(message_id: str) -> str:
    """Whether Telegram took the message, for each person whom it has been sent to."""
    return f"club:letter:{message_id}"


REPORT = Timer("letter", _report)
