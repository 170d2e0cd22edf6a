"""The club's part in erasing a person."""

from bot.club import enquiries, events, schedule_changes, subscriptions
from bot.club.importing.uploads import SentFiles, Upload
from bot.storage import Place, Transaction


async def forget(tx: Transaction, player_id: int) -> None:
    await subscriptions.drop(tx, Place(player_id))
    enquiries.erase(tx, player_id)
    for event in await events.all_listed(tx):
        tx.command("HDEL", f"club:told:{event.id}", str(Place(player_id)))
        if player_id in event.readers:
            schedule_changes.withdraw(tx, event, player_id)
    tx.erase(Upload, player_id)
    tx.erase(SentFiles, player_id)
