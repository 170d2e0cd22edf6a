"""Who has asked for reminders: a player, a group or a topic."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.club.club_record import PROFILE_TIMER
from bot.club.details import Details, EventKind
from bot.locales import Language
from bot.storage import Place, Record, Transaction, set_timer
from bot.users import Player

LEADS = (7 * 1440, 3 * 1440, 1440, 360, 180, 120, 60, 30)
"""The minutes before a start that can be chosen."""

_SUBSCRIBERS = "club:subscribers"
"""The ids of all subscriptions, in the order in which mailings go through them."""


class Scope(StrEnum):
    """Which events a subscriber hears of. A game's scope also covers their own sign-ups."""

    MINE = "mine"
    ALL = "all"
    LONG = "long"
    SHORT = "short"
    SPRINT = "sprint"


class Subscription(Record):
    kind = "subscription"

    id: str
    place: Place
    since: datetime
    scope: Scope = Scope.ALL
    leads: list[int] = [1440, 120]
    language: Language = Language.RUSSIAN
    """The language of a group's messages. A player's comes from their own settings."""
    title: str = ""
    """A group's or a channel's name."""
    digest: bool = False
    lobby: bool = False
    """Whether the group has a message with who is looking for a game."""

    def covers(self, details: Details, people: list[int]) -> bool:
        """Whether the subscriber hears of the event. One that names no game counts as any game.

        A player hears of a class only by signing up to it.
        """
        if self.place.chat_id in people:
            return True
        if self.place.private and details.kind is EventKind.CLASS:
            return False
        if self.scope is Scope.ALL:
            return True
        return self.scope is not Scope.MINE and (
            not details.game or Scope(details.game) is self.scope
        )


class GroupDropped(NamedTuple):
    """The event that a group or topic no longer gets the club's news."""

    place: Place


async def subscription_at(tx: Transaction, place: Place) -> Subscription | None:
    return await tx.load(Subscription, str(place))


def keep(tx: Transaction, subscription: Subscription) -> None:
    tx.save(subscription)
    tx.command("ZADD", _SUBSCRIBERS, 0, subscription.id)
    if not subscription.place.private:  # the club's groups have its commands in their menus
        set_timer(tx, PROFILE_TIMER, "", tx.now - timedelta(milliseconds=1))


async def drop(tx: Transaction, place: Place) -> None:
    if subscription := await subscription_at(tx, place):
        tx.delete(subscription)
        tx.command("ZREM", _SUBSCRIBERS, subscription.id)
        if not place.private:
            set_timer(tx, PROFILE_TIMER, "", tx.now - timedelta(milliseconds=1))
            await tx.emit(GroupDropped(place))


async def batch_after(tx: Transaction, cursor: str, size: int) -> list[Subscription]:
    """The next batch of subscriptions, with their players' records read ahead."""
    ids = await tx.fetch(
        "ZRANGEBYLEX", _SUBSCRIBERS, f"({cursor}" if cursor else "-", "+", "LIMIT", 0, size
    )
    batch = await tx.load_all(Subscription, [each.decode() for each in ids])
    await tx.load_all(Player, [each.place.chat_id for each in batch])
    return batch


async def count_readers(tx: Transaction) -> int:
    """How many players have asked for more than reminders of their own sign-ups."""
    ids = await tx.fetch("ZRANGEBYLEX", _SUBSCRIBERS, "[0", "+")
    keys = [Subscription.key(each.decode()) for each in ids]
    stored = await tx.fetch("MGET", *keys) if keys else []
    scopes = (Subscription.model_validate_json(raw).scope for raw in stored if raw)
    return sum(scope is not Scope.MINE for scope in scopes)


async def groups(tx: Transaction) -> list[Subscription]:
    """The subscriptions of groups and topics, whose ids begin with a minus."""
    ids = await tx.fetch("ZRANGEBYLEX", _SUBSCRIBERS, "[-", "(.")
    return await tx.load_all(Subscription, [each.decode() for each in ids])


async def group_ids(tx: Transaction) -> list[int]:
    """The club's groups and channels: those that get its news, in any of their topics."""
    return sorted({each.place.chat_id for each in await groups(tx)})


async def move(tx: Transaction, old: Place, new: Place) -> Place | None:
    """Follow a group to its new id, and return that if it was a subscriber."""
    if (subscription := await subscription_at(tx, old)) is None:
        return None
    await drop(tx, old)
    keep(tx, subscription.model_copy(update={"id": str(new), "place": new}))
    return new
