"""A person's notices on the site."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from bot.club.organisers import load_organisers
from bot.erasure import PersonErased
from bot.joining import GuestJoined
from bot.storage import Job, Record, Transaction
from bot.storage.channels import announce
from bot.users import Caller, Player, sessions
from bot.web.notices.entries import Entry

KEEP = timedelta(days=30)
MOST_NOTICES = 30
PUSH_TRIES = 5

_BEFORE_PUSH = timedelta(seconds=3)
"""Time in which an open page may take the player there, which spares them the push."""


class Inbox(Record):
    kind = "notices"

    id: int
    entries: list[Entry] = []
    """The latest first."""
    count: int = 0


class Shown(NamedTuple):
    entry: Entry
    text: str


async def add(tx: Transaction, reader: Player, entry: Entry) -> None:
    inbox = await tx.load_or_new(Inbox, reader.id)
    inbox.count += 1
    entry.number, entry.at = inbox.count, tx.now
    if entry.pushed and any(each.push for each in await sessions.sessions_of(tx, reader.id)):
        entry.pushes_left = PUSH_TRIES
        Job.PUSH.post(tx, str(reader.id), tx.now + _BEFORE_PUSH, "LT")
    others = (e for e in inbox.entries if (e.kind, e.subject) != (entry.kind, entry.subject))
    inbox.entries = [entry, *others]
    save(tx, inbox)


def save(tx: Transaction, inbox: Inbox) -> None:
    recent = (each for each in inbox.entries if each.at and tx.now - each.at < KEEP)
    inbox.entries = [*recent][:MOST_NOTICES]
    tx.save(inbox, KEEP)
    announce(tx, sessions.subject(inbox.id))


async def read(tx: Transaction, reader: Player) -> list[Shown]:
    """The notices that are still true, the latest first."""
    entries = (await tx.load_or_new(Inbox, reader.id)).entries
    recent = (each for each in entries if each.at and tx.now - each.at < KEEP)
    return [Shown(each, text) for each in recent if (text := await each.text(tx, reader))]


async def mark_seen(caller: Caller, *, numbers: Collection[int] = (), about: str = "") -> None:
    """Stop showing those notices, or those that lead to that page."""
    inbox = await caller.tx.load_or_new(Inbox, caller.player.id)
    for entry in inbox.entries:
        if not entry.seen and (entry.number in numbers or entry.path == about):
            entry.seen, entry.pushes_left = True, 0
            save(caller.tx, inbox)


async def hand_over(tx: Transaction, joined: GuestJoined) -> None:
    own = await tx.load_or_new(Inbox, joined.player)
    for entry in reversed((await tx.load_or_new(Inbox, joined.guest)).entries):
        own.count = entry.number = own.count + 1
        own.entries.insert(0, entry)
        save(tx, own)


async def erase(tx: Transaction, erased: PersonErased) -> None:
    for inbox in await tx.load_all(Inbox, (await load_organisers(tx)).ids):
        others = [e for e in inbox.entries if not (e.kind == "text" and e.person == erased.id)]
        if others != inbox.entries:
            inbox.entries = others
            save(tx, inbox)
    tx.erase(Inbox, erased.id)
