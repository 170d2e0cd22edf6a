"""The messages that show an invite to its host, its guest or a group."""

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, bold, mention, menu_button, plain, screen_with_menu
from bot.chat.play.presses import InviteAction, InvitePress, MeanwhilePress, PlanAction, PlanPress
from bot.links import Links
from bot.locales import Translator
from bot.matches.lobby.invites import Invite, InviteChannel, InviteStatus, closed_text
from bot.matches.lobby.match_setup import Setup
from bot.matches.table import Table
from bot.storage import Place, Transaction
from bot.telegram.screens import Screen, Style, blank, button, link, share
from bot.text import lines, paragraphs
from bot.users import Player
from bot.wording.lobby import host_name, nobody_came_text
from bot.wording.terms import conditions_text, match_title, span_text
from rules import Variant


def heading(tr: Translator, setup: Setup, delay: int) -> str:
    terms = setup.terms(delay)
    return f"🎲 <b>{match_title(tr, terms)}</b>\n{conditions_text(tr, terms, setup.rated)}"


def page_text(tr: Translator, links: Links, token: str) -> str:
    text = tr("Without Telegram, in any browser. With a guest it is unrated:")
    return links.origin and f"{text}\n{links.on_site(f'i/{token}')}"


def link_card(tr: Translator, links: Links, invite: Invite) -> Screen:
    pitch = tr("Let's play nardy! {title}.", title=match_title(tr, invite.terms))
    if invite.aim:
        who = tr("Only {name} can use it. It is good for 24 hours.", name=bold(invite.aim.name))
    else:
        who = tr("The first to open it plays you. It is good for 24 hours.")
    address, page = links.to_bot(invite.id), "" if invite.aim else page_text(tr, links, invite.id)
    send = tr("Send this link to a friend:") + f"\n{address}"
    text = paragraphs(heading(tr, invite.setup, invite.delay), send, page, who)
    cancel = key(invite, tr("Cancel"), InviteAction.CANCEL)
    code = [key(invite, tr("QR code"), InviteAction.QR_CODE)] * bool(page)
    passing_on = share(tr("📨 Share"), address, paragraphs(pitch, page), "primary")
    return Screen.of(text, [cancel, *code], [passing_on])


def key(
    invite: Invite, label: str, action: InviteAction, style: Style | None = None
) -> InlineKeyboardButton:
    return button(label, InvitePress(action=action, token=invite.id), style)


def meanwhile_key(tr: Translator, game: Variant) -> InlineKeyboardButton:
    return button(tr("🤖 Play the computer meanwhile"), MeanwhilePress(game=game))


async def card_screen(tx: Transaction, invite: Invite, place: Place) -> Screen:
    host = None if invite.host is None else await tx.load_or_new(Player, invite.host)
    if not (place.private and host):
        return await _for_group(tx, invite, host)
    if place.chat_id == host.id:
        return await _for_host(tx, invite, host.tr)
    tr = (await tx.load_or_new(Player, place.chat_id)).tr
    return _for_guest(invite, tr, await host_name(tx, tr, invite))


async def _for_host(tx: Transaction, invite: Invite, tr: Translator) -> Screen:
    pool = invite.channel is InviteChannel.POOL
    if invite.guest:
        name = bold((await tx.load_or_new(Player, invite.guest)).name)
        if pool:
            return Screen(tr("Opponent found: {name}.", name=name))
        return Screen(tr("{name} accepts your invite.", name=name))
    if invite.in_lobby and invite.status is InviteStatus.EXPIRED:
        return nobody_came(tr, invite)
    if pool and invite.status is InviteStatus.CANCELLED:
        return _closed(tr, invite, tr("The search is cancelled."))
    if invite.status is not InviteStatus.OPEN:
        return _closed(tr, invite, closed_text(tr, invite.status))
    if pool:
        status = tr(
            "🔎 Looking for an opponent for {time}. Others can see the search, and I will call you "
            "when one comes.",
            time=span_text(tr, invite.expires_at - tx.now),
        )
        shorter = tr("If they search for a shorter match, that is played.")
        status += f" {shorter}" * (invite.setup.length > 1)
    elif invite.channel is InviteChannel.DIRECT and invite.aim:
        status = tr("Challenge sent. Waiting for {name} to answer.", name=bold(invite.aim.name))
    else:
        return link_card(tr, tx.links, invite)
    cancel = key(invite, tr("Cancel"), InviteAction.CANCEL)
    text = paragraphs(heading(tr, invite.setup, invite.delay), status)
    return Screen.of(
        text, [meanwhile_key(tr, invite.setup.variant)], [cancel], [blank(tr("⏳ Waiting…"))]
    )


def nobody_came(tr: Translator, invite: Invite) -> Screen:
    again = button(tr("🔎 Search again"), PlanPress.of(invite.setup, PlanAction.SEEK), "primary")
    ways = [Page.FRIEND.button(tr("📨 Invite a friend")), Page.LOBBY.button(tr("‹ Lobby"))]
    return Screen.of(plain(nobody_came_text(tr, invite)), [again] * (not invite.aim), ways)


def _closed(tr: Translator, invite: Invite, text: str) -> Screen:
    if invite.in_lobby:
        return Screen.of(text, [Page.LOBBY.button(tr("‹ Lobby")), menu_button(tr)])
    return screen_with_menu(tr, text)


def _for_guest(invite: Invite, tr: Translator, name: str) -> Screen:
    text = tr("{name} challenges you.", name=bold(name)) if name else ""
    if invite.status is InviteStatus.USED:
        return Screen(lines(text, tr("Challenge accepted.")))
    if invite.status is not InviteStatus.OPEN:
        return _closed(tr, invite, lines(text, closed_text(tr, invite.status)))
    answers = [
        key(invite, tr("✅ Accept"), InviteAction.ACCEPT, "success"),
        key(invite, tr("Decline"), InviteAction.CANCEL),
    ]
    mute = key(invite, tr("🔕 Mute this player"), InviteAction.MUTE)
    return Screen.of(paragraphs(text, heading(tr, invite.setup, invite.delay)), answers, [mute])


async def _for_group(tx: Transaction, invite: Invite, host: Player | None) -> Screen:
    tr, aim = Translator(invite.language), invite.aim
    if invite.table and (table := await tx.load(Table, invite.table)):
        return taken_up(tr, table)
    if invite.status is not InviteStatus.OPEN:
        return Screen(closed_text(tr, invite.status) + " " + tr("/play makes a new one."))
    cancel = key(invite, tr("Cancel"), InviteAction.CANCEL)
    if host is None:
        call = tr("I cannot see who sent this challenge. Whoever did, take the first seat.")
        yes, no = key(invite, tr("Take a seat"), InviteAction.ACCEPT, "primary"), [cancel]
    else:
        yes, no = key(invite, tr("✅ Accept"), InviteAction.ACCEPT, "success"), [cancel]
        call = tr("{name} is looking for an opponent. Who will play?", name=bold(host.name))
        if aim:
            guest = mention(aim.id, aim.name) if aim.id else aim.name
            call = tr("{guest}, {name} challenges you.", guest=guest, name=bold(host.name))
            no.insert(0, key(invite, tr("Decline"), InviteAction.CANCEL))
    # The lowest row is where the host has just pressed, and Accept does nothing for them.
    return Screen.of(paragraphs(heading(tr, invite.setup, invite.delay), call), no, [yes])


def taken_up(tr: Translator, table: Table) -> Screen:
    white, black = (mention(seated.id, seated.name) for seated in table.players.values())
    text = f"🎲 {white} — {black} · {match_title(tr, table.match.terms)}"
    if table.shared:
        return Screen(text)
    aside = tr("It is played in private chats with me. I will post the result here.")
    return Screen.of(lines(text, aside), [link(tr("♟ Show the board"), table.link)])
