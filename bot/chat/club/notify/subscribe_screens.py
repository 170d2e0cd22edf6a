"""Switching reminders on and off, for oneself or, as its admin, for a group."""

from datetime import timedelta

from bot.chat import Page, Visit
from bot.chat.club.notify import digests
from bot.chat.club.presses import DigestPress, RemindPress, StopReminders
from bot.club import reminder_choices, subscriptions
from bot.club.subscriptions import LEADS, Scope
from bot.games import GAMES
from bot.telegram.screens import Screen, button, in_rows, option
from bot.text import paragraphs
from bot.users import quiet_hours
from bot.wording.terms import span_text, variant_label


async def press_reminders(visit: Visit, press: RemindPress) -> Screen:
    if press.scope:
        await reminder_choices.subscribe(visit, visit.place, press.scope)
    elif press.lead is None:
        await reminder_choices.unsubscribe(visit, visit.place)
    else:
        await reminder_choices.set_lead(visit, visit.place, press.lead, on=press.on)
    return await reminders_screen(visit)


async def press_digest(visit: Visit, press: DigestPress) -> Screen:
    await digests.press_switch(visit, press)
    return await reminders_screen(visit)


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
        taps = {n: RemindPress(lead=n, on=n not in subscription.leads) for n in LEADS}
        keys = [option(span_text(tr, timedelta(minutes=n)), p, not p.on) for n, p in taps.items()]
        time = f"{visit.at.astimezone(await quiet_hours.zone_of(visit.tx, visit.player.id)):%H:%M}"
        zone = Page.REMINDERS_ZONE.button(tr("🕒 Your time: {time}", time=time))
        rows += [*in_rows(keys, 3), [zone]]
    weekly = bool(subscription and subscription.digest)
    rows.append([digests.switch(tr, subscribed=weekly, in_reminders=True)])
    return Screen.of(text, *rows, [Page.SCHEDULE.button(tr("‹ Schedule"))])


async def stop(visit: Visit) -> None:
    visit.require_admin()
    await reminder_choices.unsubscribe(visit, visit.place)
    visit.toast = visit.tr("No more tournament news here. /subscribe brings it back.")
    if visit.place.private:
        visit.toast = visit.tr("Reminders are off. /reminders switches them on again.")
    if visit.message:
        visit.answer(visit.toast)


async def subscribe_group(visit: Visit) -> None:
    visit.require_admin()
    await reminder_choices.subscribe(visit, visit.place, Scope.ALL, visit.chat_title)
    text = visit.tr(
        "I will announce the club's tournaments here, and remind you a day and two hours before."
    )
    lobby = visit.tr("/lobby keeps one message here with who is looking for a game.")
    subscription = await subscriptions.subscription_at(visit.tx, visit.place)
    weekly = digests.switch(visit.tr, subscribed=bool(subscription and subscription.digest))
    stopping = button(visit.tr("🔕 Stop reminders"), StopReminders())
    visit.answer(f"{text} {lobby}", [weekly], [stopping])
