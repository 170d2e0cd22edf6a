"""The one message in a club's group that is kept current with who is looking for a game."""

from bot.chat import Page, Visit
from bot.chat.kept_messages import KeptMessageItem
from bot.chat.navigation import link_to_private
from bot.chat.play.lobby.lobby_screen import MOST_KEYS, challenge_rows, seekers_text
from bot.chat.play.presses import LobbyAction, LobbyPress
from bot.club import subscriptions
from bot.locales import Translator
from bot.matches.lobby import listing
from bot.storage import Place, Transaction
from bot.telegram.screens import Screen, button


async def command(visit: Visit) -> Screen | None:
    """An admin of a club's group starts the message. After that anyone can bring it down."""
    tr, group = visit.tr, await subscriptions.subscription_at(visit.tx, visit.place)
    if not (group and (group.lobby or visit.is_admin())):
        return link_to_private(tr, visit.tx.links, Page.LOBBY)
    group.lobby = True
    subscriptions.keep(visit.tx, group)
    await (item := LobbyItem(place=group.place)).remove(visit.tx)
    item.post(visit.tx)
    return None


async def stop(visit: Visit, _: LobbyPress) -> None:
    visit.require_admin()
    if group := await subscriptions.subscription_at(visit.tx, visit.place):
        group.lobby = False
        subscriptions.keep(visit.tx, group)
    await LobbyItem(place=visit.place).remove(visit.tx)
    visit.toast = visit.tr("The list is removed. /lobby brings it back.")


async def refresh(tx: Transaction, _: object) -> None:
    for group in await subscriptions.groups(tx):
        if group.lobby:
            LobbyItem(place=group.place).post(tx)


async def remove(tx: Transaction, dropped: subscriptions.GroupDropped) -> None:
    """A list that is no longer kept would soon be untrue."""
    await LobbyItem(place=dropped.place).remove(tx)


class LobbyItem(KeptMessageItem):
    kind = "lobby"

    @property
    def subject(self) -> str:
        return f"lobby/{self.place}"

    async def screen(self, tx: Transaction) -> Screen | None:
        if not ((group := await subscriptions.subscription_at(tx, self.place)) and group.lobby):
            return None
        lobby = await listing.read(tx, tr := Translator(group.language), None)
        seek = Page.LOBBY.link(tx.links, tr("🔎 Find an opponent"), "primary")
        stopping = button(tr("Remove the list"), LobbyPress.of(LobbyAction.STOP))
        rows = challenge_rows(tr, lobby.lists.challenges[:MOST_KEYS])
        return Screen.of(seekers_text(tr, lobby), *rows, [seek, stopping])

    async def chat_gone(self, tx: Transaction, moved_to: Place | None) -> None:
        if moved_to is None:
            await subscriptions.drop(tx, self.place)
        elif await subscriptions.move(tx, self.place, moved_to):
            LobbyItem(place=moved_to).post(tx)
