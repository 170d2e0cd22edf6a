"""Choosing which reminders to get: for oneself or, at that `place`, for a group."""

from dataclasses import replace

from bot.club import reminder_schedule, subscriptions
from bot.club.subscriptions import LEADS, Scope, Subscription
from bot.storage import Place, Transaction
from bot.users import Caller


async def subscribe(caller: Caller, place: Place, scope: Scope, title: str = "") -> None:
    place = replace(place, reply_to=None)
    fresh = Subscription(id=str(place), place=place, since=caller.at)
    subscription = await subscriptions.subscription_at(caller.tx, place) or fresh
    subscription.scope, subscription.language, subscription.title = scope, caller.tr.language, title
    _note_choice(caller, place, off=False)
    await reminder_schedule.enrol(caller.tx, subscription)


async def unsubscribe(caller: Caller, place: Place) -> None:
    _note_choice(caller, place, off=True)
    await subscriptions.drop(caller.tx, place)


async def set_lead(caller: Caller, place: Place, lead: int, *, on: bool) -> None:
    """Switch the reminder so many minutes before a start on or off."""
    if lead in LEADS and (subscription := await subscriptions.subscription_at(caller.tx, place)):
        if not (leads := {*subscription.leads, lead} if on else {*subscription.leads} - {lead}):
            raise caller.tr.refusal("Keep at least one, or switch reminders off.")
        subscription.leads = sorted(leads, reverse=True)
        await reminder_schedule.enrol(caller.tx, subscription)


async def remind_of_sign_ups(caller: Caller) -> None:
    """Have the player reminded of what they sign up to, unless they already are."""
    _note_choice(caller, place := Place(caller.player.id), off=False)
    if await subscriptions.subscription_at(caller.tx, place) is None:
        await subscribe(caller, place, Scope.MINE)


async def follow_zone(tx: Transaction, place: Place) -> None:
    """Reschedule a player's reminders after they have chosen another time zone."""
    if subscription := await subscriptions.subscription_at(tx, place):
        await reminder_schedule.enrol(tx, subscription)


def _note_choice(caller: Caller, place: Place, *, off: bool) -> None:
    if place.private and caller.player.reminders_off != off:
        caller.player.reminders_off = off
        caller.tx.save(caller.player)
