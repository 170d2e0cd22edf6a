"""Signing up to an event, withdrawing from it, and muting its reminders."""

from bot.club import events, reminder_choices, schedule_changes
from bot.club.details import MOST_ENTRANTS, EventKind
from bot.club.events import ClubEvent
from bot.club.notices import GuestsHeldBack
from bot.club.organisers import tell_organisers
from bot.errors import Declined
from bot.history.player_stats import note_member
from bot.locales import Translator
from bot.users import Caller, guest_limits
from bot.users.guest_limits import Limited, TooMany

MOST_OF_ONE_NETWORK = 48


async def find(caller: Caller, event_id: str) -> ClubEvent:
    if (event := await caller.tx.load(ClubEvent, event_id)) is None:
        raise caller.tr.refusal("That event is no longer listed. See /schedule.")
    return event


async def _find_uncancelled(caller: Caller, event_id: str) -> ClubEvent:
    if (event := await find(caller, event_id)).cancelled:
        raise Declined(cancelled_text(caller.tr, event))
    return event


async def find_open(caller: Caller, event_id: str) -> ClubEvent:
    event = await _find_uncancelled(caller, event_id)
    if not event.is_open(caller.at):
        raise Declined(closed_text(caller.tr, event))
    return event


async def find_to_change(caller: Caller, event_id: str) -> ClubEvent:
    event = await _find_uncancelled(caller, event_id)
    if not event.can_be_changed(caller.at):
        raise caller.tr.refusal("It is over, so it can no longer be changed.")
    return event


def closed_text(tr: Translator, event: ClubEvent) -> str:
    """Why it takes no sign-ups. A tournament may still be entered from its own screen."""
    if event.finished and not event.started:
        return tr("Too few players came, so it did not take place.")
    return (
        tr("It has already begun.") if event.started else tr("It has begun, and sign-up is closed.")
    )


def cancelled_text(tr: Translator, event: ClubEvent) -> str:
    is_tournament = event.details.kind is EventKind.TOURNAMENT
    return tr("❌ This tournament is cancelled.") if is_tournament else tr("❌ Cancelled")


async def sign_up(caller: Caller, event_id: str) -> ClubEvent:
    """Take a place or, if there is none, join the waiting list. To do it twice changes nothing."""
    event = await find_open(caller, event_id)
    if caller.player.id not in event.people:
        if len(event.people) >= MOST_ENTRANTS:
            raise caller.tr.refusal("The list is full: it holds {n} people.", n=MOST_ENTRANTS)
        if (me := caller.player).guest and not me.organiser:
            await count_guest(caller, event)
            event.networks[me.id] = me.network
        await note_member(caller.tx, me)
        if not me.reminders_off:
            await reminder_choices.remind_of_sign_ups(caller)
        (event.entrants if event.has_place_for(me.id) else event.waiting).append(me.id)
        events.save(caller.tx, event)
        if event.held_back == [me.id] and await guest_limits.allows(caller, Limited.ALERTS):
            await tell_organisers(caller.tx, GuestsHeldBack(event))
    elif caller.player.id in event.absent:
        require_place_for_one_more(caller, event)
        event.absent.remove(caller.player.id)
        events.save(caller.tx, event)
    return event


def require_place_for_one_more(caller: Caller, event: ClubEvent) -> None:
    """A family that has places must not lose them for the sake of one more."""
    me = caller.player.id
    if me in event.entrants and not event.has_place_from(event.networks.get(me)):
        raise caller.tr.refusal(
            "There is no place for one more. Pick another class, or write to the organiser."
        )


async def count_guest(caller: Caller, event: ClubEvent) -> None:
    """Count a guest's sign-up against their limits and their network's, or refuse it."""
    networks = [*event.networks.values(), *event.child_networks.values()]
    if networks.count(caller.player.network) >= MOST_OF_ONE_NETWORK:
        raise TooMany(
            caller.tr(
                "An event takes at most {n} guests from one network. Try on another connection.",
                n=MOST_OF_ONE_NETWORK,
            )
        )
    await guest_limits.spend(caller, Limited.SIGN_UPS)


async def withdraw(caller: Caller, event_id: str) -> None:
    schedule_changes.withdraw(caller.tx, await find_open(caller, event_id), caller.player.id)


async def set_reminded(caller: Caller, event_id: str, *, on: bool) -> None:
    event, me = await find_open(caller, event_id), caller.player.id
    event.muted = [each for each in event.muted if each != me]
    event.muted += [me] * (not on and me in event.people)
    events.save(caller.tx, event)
    if on:
        await reminder_choices.remind_of_sign_ups(caller)
