"""Joining someone who was entered by name to their Telegram account, by a single-use link."""

import secrets
from datetime import timedelta

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.visit import Declined, Visit
from bot.club import events
from bot.storage.revocations import Revoked
from bot.telegram.screens import Screen, button, keyboard
from bot.tournaments import summaries
from bot.tournaments.context import TournamentContext
from bot.tournaments.presses import LinkPress
from bot.tournaments.roster import Roster, load_roster
from bot.users.names import bold

LINK_PREFIX = "tp"
LIFETIME = timedelta(days=7)


def make_link(visit: Visit, roster: Roster, person: int) -> str:
    guest = roster.people[person]
    if not (guest.link_token and guest.link_until and guest.link_until > visit.at):
        guest.link_token = secrets.token_urlsafe(12)
    guest.link_until = visit.at + LIFETIME
    visit.tx.save(roster)
    return visit.deep_link(f"{LINK_PREFIX}-{guest.link_token}")


async def open_link(visit: Visit, token: str) -> None:
    tr, (roster, person) = visit.tr, await _find(visit, token)
    text = tr(
        "Are you {name}? If so, that player's tournaments become yours, and I "
        "will send you your pairings.",
        name=bold(roster.name(tr, person)),
    )
    visit.show(
        Screen(
            text,
            keyboard(
                [button(tr("That is me"), LinkPress(token=token), "success")], [menu_button(tr)]
            ),
        )
    )


async def join_account(visit: Visit, token: str) -> None:
    tx, tr, me = visit.tx, visit.tr, visit.player.id
    roster, person = await _find(visit, token)
    own, contexts = set(roster.with_account(me)), await TournamentContext.load_open(tx, me)
    fields = [set(each.places) for each in await summaries.read_all(tx)]
    fields += [set(each.tournament.players) for each in contexts if each.tournament.started]
    if any(person in field and own & field for field in fields):
        raise Declined(
            tr("You and that player have been in one tournament, so you are two people.")
        )
    guest = roster.people[person]
    guest.account, guest.link_token, guest.link_until = me, None, None
    tx.save(roster)
    Revoked.JOIN_LINK.note(tx, token)
    for context in contexts:
        if context.tournament.entrant(person):
            await _enter_once(context, own | {person}, me)
    text = tr("Done: the tournaments of {name} are now yours.", name=bold(guest.name))
    keys = [
        button(tr("🏁 Tournament"), Go(page=Page.TOURNAMENT)),
        button(tr("📈 Results"), Go(page=Page.ME)),
    ]
    visit.show(Screen(text, keyboard(keys, [menu_button(tr)])))


async def _enter_once(context: TournamentContext, same: set[int], account: int) -> None:
    """Leave one entry of a person who may have been entered both by name and by their account."""
    tournament = context.tournament
    entries = [each for each in tournament.entrants if each.person in same]
    kept, *others = sorted(entries, key=lambda each: each.person not in tournament.players)
    for other in others:
        kept.paid, kept.checked_in = kept.paid or other.paid, kept.checked_in or other.checked_in
        tournament.entrants.remove(other)
        tournament.preview = None
    if not tournament.started and (event := await context.event()):
        event.entrants = [*dict.fromkeys([*event.entrants, account])]
        event.waiting = [each for each in event.waiting if each != account]
        events.save(context.tx, event)
        await context.follow_event()
    context.save()


async def _find(visit: Visit, token: str) -> tuple[Roster, int]:
    roster = await load_roster(visit.tx)
    for person, each in roster.people.items():
        if each.link_token == token and each.link_until and each.link_until > visit.at:
            return roster, person
    raise Declined(
        visit.tr("That link has been used or has expired. Ask the organiser for a new one.")
    )
