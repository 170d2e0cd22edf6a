"""Becoming an organiser by a link, and adding and removing others."""

from collections.abc import Callable

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.visit import Declined, Visit
from bot.club import organisers, screens
from bot.club.club_changes import PROFILE_TIMER
from bot.club.organisers import OrganiserLink, load_organisers, tell_organisers
from bot.club.presses import TeamAction, TeamPress
from bot.locales import Translator
from bot.storage.places import Place
from bot.storage.revocations import Revoked
from bot.storage.timers import set_timer
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen, button, keyboard, share
from bot.text import lines, paragraphs
from bot.users.names import bold
from bot.users.players import Player


async def open_link(visit: Visit, token: str) -> bool:
    """Make the player an organiser. False if they are one, and the link stays unused."""
    tx, tr, me = visit.tx, visit.tr, visit.player
    link, team = await tx.load(OrganiserLink, organisers.link_id(token)), await load_organisers(tx)
    if screens.is_organiser(visit):
        return False
    if link is None or visit.at >= link.expires_at or link.issuer not in (None, *team.ids):
        raise Declined(tr("That link has been used, or is over 24 hours old. Ask for a new one."))
    await _tell_others(visit, lambda tr: tr("{name} is now an organiser.", name=bold(me.name)))
    tx.delete(link)
    Revoked.ORGANISER_LINK.note(tx, link.id)
    team.added.append(me.id)
    me.organiser = True
    tx.save(team)
    tx.save(me)
    set_timer(tx, PROFILE_TIMER, "", tx.now)
    return True


async def show_team(visit: Visit) -> None:
    tx, tr, team = visit.tx, visit.tr, await load_organisers(visit.tx)
    players = [await tx.load_or_new(Player, each) for each in team.ids]
    fixed = tr("set in NARDY_ADMINS")
    names = (bold(p.name or str(p.id)) + f" · {fixed}" * (p.id in team.configured) for p in players)
    rows = [
        [button(f"✖️ {each.name}", TeamPress(action=TeamAction.ASK_TO_REMOVE, person=each.id))]
        for each in players
        if each.id not in team.configured
    ]
    add = button(tr("➕ Add an organiser"), TeamPress(action=TeamAction.INVITE))
    text = paragraphs(tr("<b>Organisers</b>"), lines(*names))
    visit.show(Screen(text, keyboard(*rows, [add], [button(tr("‹ Week"), Go(page=Page.WEEK))])))


async def press(visit: Visit, pressed: TeamPress) -> None:
    tx, tr, back = visit.tx, visit.tr, [button(visit.tr("‹ Back"), Go(page=Page.ORGANISERS))]
    if pressed.action is TeamAction.INVITE:
        address = visit.deep_link(organisers.new_link(tx, visit.player.id))
        text = tr(
            "Send this link to one person. Whoever opens it first, within 24 hours, becomes an "
            "organiser, and sees newcomers' phone numbers."
        )
        send = share(tr("📨 Share"), address, tr("Become an organiser of the club"))
        visit.show(Screen(paragraphs(text, address), keyboard([send], back)))
        return
    team, player = await load_organisers(tx), await tx.load_or_new(Player, pressed.person)
    if player.id not in team.added:
        raise visit.stale_button()
    await require_another(visit, player.id)
    if pressed.action is TeamAction.ASK_TO_REMOVE:
        confirm = button(
            tr("Confirm"), TeamPress(action=TeamAction.REMOVE, person=player.id), "danger"
        )
        ask = tr("Remove {name} from the organisers?", name=bold(player.name))
        visit.show(Screen(ask, keyboard([confirm], back)))
        return
    await remove(visit, player)
    if player.id == visit.player.id:
        visit.show(_farewell(tr))
    else:
        TextMessage(place=Place(player.id), screen=_farewell(player.tr)).post(tx)
        await show_team(visit)


async def require_another(visit: Visit, leaving: int) -> None:
    team = await load_organisers(visit.tx)
    if team.ids == [leaving] and leaving not in team.configured:
        raise Declined(
            visit.tr("The last organiser cannot be removed. First add another: /organisers")
        )


async def remove(visit: Visit, player: Player) -> None:
    tx, team = visit.tx, await load_organisers(visit.tx)
    team.added.remove(player.id)
    Revoked.ORGANISER.note(tx, player.id)
    player.organiser = False
    tx.save(team)
    tx.save(player)
    set_timer(tx, PROFILE_TIMER, "", tx.now)
    await _tell_others(
        visit, lambda tr: tr("{name} is no longer an organiser.", name=bold(player.name))
    )


def _farewell(tr: Translator) -> Screen:
    return Screen(tr("You are no longer an organiser."), keyboard([menu_button(tr)]))


async def _tell_others(visit: Visit, news: Callable[[Translator], str]) -> None:
    def screen(tr: Translator) -> Screen:
        return Screen(news(tr), keyboard([button(tr("👥 Organisers"), Go(page=Page.ORGANISERS))]))

    await tell_organisers(visit.tx, screen, except_for=visit.player.id)
