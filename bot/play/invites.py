"""An invite: a random token that seats one guest, and the card that shows it to its host."""

from datetime import datetime, timedelta
from enum import StrEnum
from urllib.parse import quote, urlencode

from bot.locales import Translator
from bot.navigation import Go, Page, menu_button
from bot.play import wording
from bot.play.presses import CancelInvite
from bot.players import Player, bold
from bot.store import Record, Transaction
from bot.telegram.letters import text_call
from bot.telegram.parcels import Delivery, Parcel
from bot.telegram.places import Place
from bot.telegram.receipts import Fate, Receipt
from bot.telegram.screens import Screen, button, keyboard, link, paragraphs
from bot.timers import Timer
from rules import Terms

LIFETIME = timedelta(hours=24)
_REMEMBERED = timedelta(days=30)
"""So that whoever opens an old link is told what became of it."""


class Standing(StrEnum):
    OPEN = "open"
    USED = "used"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Invite(Record):
    kind = "invite"

    id: str
    host: int
    terms: Terms
    link: str
    expires_at: datetime
    place: Place
    message_id: int | None = None
    standing: Standing = Standing.OPEN
    guest: int | None = None

    def standing_at(self, now: datetime) -> Standing:
        expired = self.standing is Standing.OPEN and now >= self.expires_at
        return Standing.EXPIRED if expired else self.standing


class CardInUse(Record):
    """The invite that a pressed menu has turned into."""

    kind = "card"

    id: str
    token: str | None = None


async def claim_card(tx: Transaction, invite: Invite) -> bool:
    """False if its message already shows an open invite, as it does after a doubled press."""
    if invite.message_id is None:
        return True
    card = await tx.load_or_new(CardInUse, f"{invite.place.chat_id}:{invite.message_id}")
    earlier = await tx.load(Invite, card.token) if card.token else None
    if earlier and earlier.standing is Standing.OPEN:
        return False
    card.token = invite.id
    tx.save(card, LIFETIME)
    return True


def publish(tx: Transaction, invite: Invite) -> None:
    """Save the invite and bring its card up to date."""
    tx.save(invite, _REMEMBERED)
    EXPIRY.set(tx, invite.id, invite.expires_at if invite.standing is Standing.OPEN else None)
    InviteCard(place=invite.place, token=invite.id).post(tx)


def open_card(tr: Translator, invite: Invite) -> Screen:
    title = wording.match_title(tr, invite.terms)
    pitch = tr("Let's play nardy! {title}.", title=title)
    share = "https://t.me/share/url?" + urlencode(
        {"url": invite.link, "text": pitch}, quote_via=quote
    )
    text = paragraphs(
        f"🎲 <b>{title}</b>\n{wording.clock_text(tr, invite.terms)}",
        tr("Send this link to a friend:") + f"\n{invite.link}",
        tr("The first to open it plays you. It is good for 24 hours."),
    )
    cancel = button(tr("Cancel"), CancelInvite(token=invite.id))
    return Screen(text, keyboard([link(tr("📨 Share"), share, "primary")], [cancel]))


def with_way_on(tr: Translator, text: str) -> Screen:
    new_match = button(tr("🎲 New match"), Go(page=Page.PLAY))
    return Screen(text, keyboard([new_match], [menu_button(tr)]))


class InviteCard(Parcel):
    kind = "invite"

    token: str

    @property
    def subject(self) -> str:
        return self.token

    async def prepare(self, tx: Transaction) -> Delivery | None:
        invite = await tx.load(Invite, self.token)
        if invite is None or (invite.standing is not Standing.OPEN and not invite.message_id):
            return None
        screen = await _card(tx, invite)
        return Delivery(text_call(invite.place, screen, invite.message_id), self._settle)

    async def _settle(self, tx: Transaction, receipt: Receipt) -> None:
        if (invite := await tx.load(Invite, self.token)) is None:
            return
        if receipt.fate is Fate.GONE and invite.message_id:
            invite.message_id = None
            publish(tx, invite)
        elif receipt.message_id and not invite.message_id:
            invite.message_id = receipt.message_id
            tx.save(invite, _REMEMBERED)


async def _card(tx: Transaction, invite: Invite) -> Screen:
    tr = (await tx.load_or_new(Player, invite.host)).tr
    if invite.guest:
        guest = await tx.load_or_new(Player, invite.guest)
        return Screen(tr("{name} accepts your invite.", name=bold(guest.name)))
    if invite.standing is Standing.OPEN:
        return open_card(tr, invite)
    return with_way_on(tr, closed_text(tr, invite.standing))


def closed_text(tr: Translator, standing: Standing) -> str:
    return {
        Standing.USED: tr("Someone has already accepted this invite."),
        Standing.CANCELLED: tr("This invite was cancelled."),
        Standing.EXPIRED: tr("This invite has expired."),
    }[standing]


async def _expire(tx: Transaction, token: str) -> None:
    invite = await tx.load(Invite, token)
    if invite and invite.standing is Standing.OPEN:
        invite.standing = invite.standing_at(tx.now)
        publish(tx, invite)


EXPIRY = Timer("invite", _expire)
