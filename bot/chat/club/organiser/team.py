"""The screens for becoming an organiser by a link, and for adding and removing others."""

from bot.chat import Page, Visit, bold, menu_button
from bot.chat.club.organiser import club_editor, week
from bot.chat.club.presses import TeamAction, TeamPress
from bot.club import organisers
from bot.club.club_record import current_club
from bot.club.organisers import load_organisers
from bot.locales import Translator
from bot.telegram.screens import Screen, button, share
from bot.text import lines, paragraphs
from bot.users import Player


async def open_link(visit: Visit, token: str) -> None:
    tr = visit.tr
    if not await organisers.join(visit, token):
        already = tr("You are an organiser already, so I have not used that link.")
        await week.show_week(visit, already)
    elif (await current_club(visit.tx)).name:
        await week.show_week(visit, tr("✅ You are now an organiser. /week opens this screen."))
    else:
        visit.send(Screen(tr("✅ You are now an organiser. A few questions will set up the club.")))
        await club_editor.begin(visit)


async def show_team(visit: Visit) -> None:
    tx, tr, team = visit.tx, visit.tr, await load_organisers(visit.tx)
    players = [await tx.load_or_new(Player, each) for each in team.ids]
    fixed = tr("set in NARDY_ADMINS")
    names = (bold(p.name or str(p.id)) + f" · {fixed}" * (p.id in team.configured) for p in players)
    added = [each for each in players if each.id not in team.configured]
    remove = TeamPress(action=TeamAction.ASK_TO_REMOVE)
    rows = [[button(f"✖️ {each.name}", remove.but(person=each.id))] for each in added]
    add = button(tr("➕ Add an organiser"), TeamPress(action=TeamAction.INVITE))
    text = paragraphs(tr("<b>Organisers</b>"), lines(*names))
    visit.answer(text, *rows, [add], [Page.WEEK.button(tr("‹ Week"))])


async def press(visit: Visit, pressed: TeamPress) -> None:
    tx, tr, back = visit.tx, visit.tr, [Page.ORGANISERS.button(visit.tr("‹ Back"))]
    if pressed.action is TeamAction.INVITE:
        address = await organisers.new_link(tx, visit.player.id)
        text = tr(
            "Send this link to one person. Whoever opens it first, within 24 hours, becomes an "
            "organiser, and sees newcomers' phone numbers."
        )
        send = share(tr("📨 Share"), address, tr("Become an organiser of the club"))
        visit.answer(paragraphs(text, address), [send], back)
        return
    asking = pressed.action is TeamAction.ASK_TO_REMOVE
    player = await organisers.remove(visit, pressed.person, dry_run=asking)
    if asking:
        confirm = TeamPress(action=TeamAction.REMOVE, person=player.id)
        ask = tr("Remove {name} from the organisers?", name=bold(player.name))
        visit.answer(ask, [button(tr("Confirm"), confirm, "danger")], back)
    elif player is visit.player:
        visit.show(farewell(tr))
    else:
        await show_team(visit)


def farewell(tr: Translator) -> Screen:
    return Screen.of(tr("You are no longer an organiser."), [menu_button(tr)])
