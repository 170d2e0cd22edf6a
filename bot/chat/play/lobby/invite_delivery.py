"""Keeping the messages that show an invite up to date."""

from bot.chat import bold
from bot.chat.navigation import screen_with_menu, with_way_back
from bot.chat.play.lobby.invite_messages import card_screen, nobody_came
from bot.matches import seating
from bot.matches.lobby.invites import (
    REMEMBERED,
    Card,
    Invite,
    InviteChanged,
    InviteStatus,
    NobodyCame,
    publish,
)
from bot.matches.lobby.inviting import ChallengeDeclined
from bot.storage import Place, Transaction
from bot.telegram.double_taps import keep_clear
from bot.telegram.messages import send_text, text_call
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus
from bot.users import Player, quiet_hours


async def refresh_cards(tx: Transaction, changed: InviteChanged) -> None:
    for card in changed.invite.cards:
        InviteItem(place=card.place, token=changed.invite.id).post(tx)


async def deliver_refusal(tx: Transaction, declined: ChallengeDeclined, host: Player) -> None:
    """It is a new message, since the invite may be far up the host's chat by now."""
    text = host.tr("{name} declines your challenge.", name=bold(declined.by))
    send_text(tx, Place(host.id), screen_with_menu(host.tr, text), silent=True)


async def deliver_expiry(tx: Transaction, told: NobodyCame, host: Player) -> None:
    """The card says so too, but a game played meanwhile has pushed it out of sight."""
    if host.reachable and told.invite.terms.control.timed and await seating.is_playing(tx, host.id):
        send_text(tx, Place(host.id), nobody_came(host.tr, told.invite), silent=True)


class InviteItem(OutboxItem):
    """One of an invite's cards, worded from the invite as it is when its turn comes."""

    kind = "invite"
    drawn_late = True

    token: str

    @property
    def subject(self) -> str:
        return self.token

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        invite = await tx.load(Invite, self.token)
        if invite is None or (card := self._card(invite)) is None:
            return None
        if invite.status is not InviteStatus.OPEN and not card.message_id:
            return None
        screen, silent = await card_screen(tx, invite, card.place), False
        if card.place.chat_id == invite.host and invite.status is InviteStatus.OPEN:
            screen = await _for_sender(tx, screen, card)
        elif card.place.private and card.place.chat_id != invite.host:
            silent = await quiet_hours.is_night_for(tx, card.place.chat_id)
        call = text_call(card.place, screen, card.message_id, silent=silent)
        return PreparedCall(call, self._settle)

    def _card(self, invite: Invite) -> Card | None:
        return next((card for card in invite.cards if card.place == self.place), None)

    async def _settle(self, tx: Transaction, result: SendResult) -> None:
        invite = await tx.load(Invite, self.token)
        if invite is None or (card := self._card(invite)) is None:
            return
        refused = result.status is SendStatus.REJECTED and not (
            card.message_id or card.place.private
        )
        if result.migrated_to:
            card.place, card.message_id = Place(result.migrated_to), None
        elif result.status is SendStatus.GONE and card.message_id:
            card.message_id = None
        elif (result.shut_out or refused) and invite.status is InviteStatus.OPEN:
            await _undeliverable(tx, invite, card)
            return
        else:
            card.message_id = card.message_id or result.message_id
            tx.save(invite, REMEMBERED)
            return
        await publish(tx, invite)


async def _for_sender(tx: Transaction, screen: Screen, card: Card) -> Screen:
    """The host's own card, adapted as any answer to them is."""
    if await seating.is_playing(tx, card.place.chat_id):
        screen = with_way_back((await tx.load_or_new(Player, card.place.chat_id)).tr, screen)
    return Screen(screen.text, screen.keyboard and keep_clear(screen.keyboard, card.pressed_row))


async def _undeliverable(tx: Transaction, invite: Invite, card: Card) -> None:
    if card.place.chat_id == invite.host:
        return
    invite.status = InviteStatus.DECLINED if card.place.private else InviteStatus.CANCELLED
    await publish(tx, invite)
    host = await tx.load(Player, invite.host) if invite.host else None
    if host and host.reachable and not card.place.private:
        text = host.tr(
            "I cannot post your challenge in that chat: the topic is closed, or I may not write "
            "there. Try another topic, or invite a friend from here."
        )
        send_text(tx, Place(host.id), screen_with_menu(host.tr, text))
