"""Who the organisers are, how one joins or leaves them, and telling them things."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from bot.club.club_record import PROFILE_TIMER
from bot.club.notices import TeamChanged
from bot.storage import Record, Transaction, set_timer
from bot.storage.revocations import Revoked
from bot.users import Caller, Notice, Player, tell
from bot.users.sessions import token_id

LINK_PREFIX = "org"
LINK_LIFETIME = timedelta(hours=24)


class Organisers(Record):
    kind = "organisers"

    id: str
    added: list[int] = []
    """Those who came by a link. `Player.organiser` marks them too."""
    configured: list[int] = []
    """NARDY_ADMINS, as it was at the last start."""
    bot_username: str = ""

    @property
    def ids(self) -> list[int]:
        return [*dict.fromkeys([*self.configured, *self.added])]


class OrganiserLink(Record):
    """An unused link. Its id is the hash of its token, so that a backup gives nobody the club."""

    kind = "organiserlink"

    id: str
    expires_at: datetime
    issuer: int | None = None
    """The organiser who made it, unless the operator did."""


async def load_organisers(tx: Transaction) -> Organisers:
    return await tx.load_or_new(Organisers, "club")


async def note_start(tx: Transaction) -> Organisers:
    """Store NARDY_ADMINS and the bot's username, as far as a starting worker knows them."""
    team = await load_organisers(tx)
    known = sorted(tx.settings.admins), tx.links.bot_username or team.bot_username
    if known != (team.configured, team.bot_username):
        team.configured, team.bot_username = known
        tx.save(team)
    return team


async def new_link(tx: Transaction, issuer: int | None = None, *, on_site: bool = False) -> str:
    token = secrets.token_urlsafe(24)
    link = OrganiserLink(id=token_id(token), expires_at=tx.now + LINK_LIFETIME, issuer=issuer)
    tx.save(link, LINK_LIFETIME)
    if on_site:
        return tx.links.on_site(f"{LINK_PREFIX}/{token}")
    return tx.links.to_bot(f"{LINK_PREFIX}-{token}")


async def tell_organisers(
    tx: Transaction, notice: Notice, except_for: Collection[int] = ()
) -> bool:
    """Tell each organiser who can be reached, and say whether there was one."""
    players = await tx.load_all(Player, (await load_organisers(tx)).ids)
    readers = [each.id for each in players if each.can_be_told and each.id not in except_for]
    for reader in readers:
        await tell(tx, reader, notice)
    return bool(readers)


async def find_link(caller: Caller, token: str) -> OrganiserLink:
    link, team = (
        await caller.tx.load(OrganiserLink, token_id(token)),
        await load_organisers(caller.tx),
    )
    if link is None or caller.at >= link.expires_at or link.issuer not in (None, *team.ids):
        raise caller.tr.refusal(
            "That link has been used, or is over 24 hours old. Ask for a new one."
        )
    return link


async def join(caller: Caller, token: str) -> bool:
    """Make the person an organiser. False if they are one, and the link stays unused."""
    if caller.is_organiser:
        return False
    tx, team, link = caller.tx, await load_organisers(caller.tx), await find_link(caller, token)
    tx.delete(link)
    Revoked.ORGANISER_LINK.note(tx, link.id)
    team.added.append(caller.player.id)
    await _changed(caller, team, caller.player)
    return True


async def remove(caller: Caller, person: int, *, dry_run: bool = False) -> Player:
    """Take someone who came by a link off the team. A dry run only checks that this can be done."""
    caller.require_organiser()
    team, player = await load_organisers(caller.tx), await caller.tx.load_or_new(Player, person)
    if person not in team.added:
        raise caller.stale_button()
    if team.ids == [person] and person not in team.configured:
        raise caller.tr.refusal(
            "The last organiser cannot be removed. First add another: /organisers"
        )
    if not dry_run:
        team.added.remove(person)
        Revoked.ORGANISER.note(caller.tx, person)
        await _changed(caller, team, player)
    return player


async def hand_over(tx: Transaction, guest: Player, heir: Player | None) -> None:
    """Take a guest who is about to end off the team, and put the account that they join on it."""
    if guest.id in (team := await load_organisers(tx)).added:
        team.added.remove(guest.id)
        if heir and heir.id not in team.added:
            team.added.append(heir.id)
            heir.organiser = True
            tx.save(heir)
        tx.save(team)
        set_timer(tx, PROFILE_TIMER, "", tx.now)


async def _changed(caller: Caller, team: Organisers, player: Player) -> None:
    tx, player.organiser = caller.tx, player.id in team.added
    tx.save(team)
    tx.save(player)
    set_timer(tx, PROFILE_TIMER, "", tx.now)
    await tell_organisers(tx, TeamChanged(player), except_for=(caller.player.id, player.id))
    if player is not caller.player:
        await tell(tx, player.id, TeamChanged(player))
