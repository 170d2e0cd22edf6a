"""Switching reminders on and off, for oneself or, as its admin, for a group."""

from dataclasses import replace
from datetime import timedelta

from aiogram import Bot
from aiogram.types import Message

from bot.chat.group_admins import require_admin
from bot.chat.navigation import Go, Page
from bot.chat.visit import Declined, Visit
from bot.chat.vocabulary import GAMES, span_text, variant_label
from bot.club.notify import scheduler, subscriptions
from bot.club.notify.subscriptions import LEADS, Subscription
from bot.club.presses import RemindPress, Scope, StopReminders
from bot.storage.places import Place
from bot.telegram.screens import Screen, button, in_rows, keyboard, option
from bot.text import paragraphs
from bot.users import quiet_hours


async def choose_scope(visit: Visit, scope: Scope) -> None:
    place = replace(visit.place, reply_to=None)
    fresh = Subscription(id=str(place), place=place, since=visit.at)
    subscription = await subscriptions.subscription_at(visit.tx, place) or fresh
    subscription.scope, subscription.language = scope, visit.tr.language
    subscription.title = visit.chat_title
    await scheduler.enrol(visit.tx, subscription)


async def remind_of_sign_ups(visit: Visit) -> None:
    """Have the player reminded in their private chat, unless they already are."""
    place = Place(visit.player.id)
    _note_choice(visit, off=False)
    if await subscriptions.subscription_at(visit.tx, place) is None:
        own = Subscription(id=str(place), place=place, since=visit.at, scope=Scope.MINE)
        await scheduler.enrol(visit.tx, own)


def _note_choice(visit: Visit, *, off: bool) -> None:
    if visit.place.private and visit.player.reminders_off != off:
        visit.player.reminders_off = off
        visit.tx.save(visit.player)


async def press_reminders(visit: Visit, press: RemindPress) -> None:
    subscription = await subscriptions.subscription_at(visit.tx, visit.place)
    if press.scope:
        _note_choice(visit, off=False)
        await choose_scope(visit, press.scope)
    elif press.lead is None:
        _note_choice(visit, off=True)
        await subscriptions.drop(visit.tx, visit.place)
    elif subscription and press.lead in LEADS:
        leads = set(subscription.leads)
        if not (leads := leads | {press.lead} if press.on else leads - {press.lead}):
            raise Declined(visit.tr("Keep at least one, or switch reminders off."))
        subscription.leads = sorted(leads, reverse=True)
        await scheduler.enrol(visit.tx, subscription)
    visit.show(await reminders_screen(visit))


async def follow_zone(visit: Visit) -> None:
    """Reschedule a player's reminders after they have chosen another time zone."""
    if subscription := await subscriptions.subscription_at(visit.tx, visit.place):
        await scheduler.enrol(visit.tx, subscription)


async def reminders_screen(visit: Visit) -> Screen:
    tr, subscription = visit.tr, await subscriptions.subscription_at(visit.tx, visit.place)
    chosen = subscription.scope if subscription else None
    scopes: list[dict[Scope | None, str]] = [
        {Scope.ALL: tr("All tournaments"), Scope.MINE: tr("My sign-ups")},
        {Scope(game): variant_label(tr, game) for game in GAMES},
        {None: tr("No reminders")},
    ]
    rows = [
        [option(text, RemindPress(scope=s), s is chosen) for s, text in row.items()]
        for row in scopes
    ]
    text = tr("<b>Reminders</b>\nWhich tournaments shall I remind you of?")
    if subscription:
        text = paragraphs(text, tr("Below, pick how long before. I avoid the night when I can."))
        keys = [
            option(
                span_text(tr, timedelta(minutes=lead)),
                RemindPress(lead=lead, on=lead not in subscription.leads),
                lead in subscription.leads,
            )
            for lead in LEADS
        ]
        time = f"{visit.at.astimezone(await quiet_hours.zone_of(visit.tx, visit.player.id)):%H:%M}"
        zone = button(tr("🕒 Your time: {time}", time=time), Go(page=Page.REMINDERS_ZONE))
        rows += [*in_rows(keys, 3), [zone]]
    return Screen(text, keyboard(*rows, [button(tr("‹ Schedule"), Go(page=Page.SCHEDULE))]))


async def stop(visit: Visit, bot: Bot, message: Message | None = None) -> None:
    tr = visit.tr
    if visit.place.private:
        _note_choice(visit, off=True)
        text = tr("Reminders are off. /reminders switches them on again.")
    else:
        await require_admin(visit, bot, message)
        text = tr("No more tournament news here. /subscribe brings it back.")
    await subscriptions.drop(visit.tx, visit.place)
    if message:
        visit.show(Screen(text))
    visit.toast = text


async def subscribe_group(visit: Visit, bot: Bot, message: Message) -> None:
    await require_admin(visit, bot, message)
    await choose_scope(visit, Scope.ALL)
    tr = visit.tr
    text = tr(
        "I will announce the club's tournaments here, and remind you a day and two hours before."
    )
    visit.show(Screen(text, keyboard([button(tr("🔕 Stop reminders"), StopReminders())])))
