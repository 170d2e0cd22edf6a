"""The club's part in erasing a person."""

from bot.club import planning, subscriptions, tournaments
from bot.club.drafts import Draft
from bot.club.importing import Upload
from bot.club.managing import UnsentLetter
from bot.store import Transaction
from bot.telegram.places import Place
from bot.timekeeping import from_millis


async def forget(tx: Transaction, player_id: int) -> None:
    await subscriptions.drop(tx, Place(player_id))
    for tournament in await tournaments.upcoming(tx, since=from_millis(0)):
        tx.command("HDEL", f"club:told:{tournament.id}", str(Place(player_id)))
        if player_id in tournament.people:
            planning.withdraw(tx, tournament, player_id)
    for kind in (Draft, Upload, UnsentLetter):
        tx.erase(kind, player_id)
