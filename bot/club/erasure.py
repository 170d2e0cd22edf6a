"""The club's part in erasing a person."""

from bot.club import events, schedule_changes
from bot.club.newcomers import enquiries
from bot.club.notify import subscriptions
from bot.club.organiser.bulletins import UnsentBulletin
from bot.club.organiser.club_draft import ClubDraft
from bot.club.organiser.draft import Draft
from bot.club.organiser.import_schedule import SentFiles, Upload
from bot.club.organiser.manage_event import UnsentLetter
from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.timekeeping import from_millis


async def forget(tx: Transaction, player_id: int) -> None:
    await subscriptions.drop(tx, Place(player_id))
    enquiries.erase(tx, player_id)
    for tournament in await events.upcoming(tx, since=from_millis(0)):
        tx.command("HDEL", f"club:told:{tournament.id}", str(Place(player_id)))
        if player_id in tournament.people:
            schedule_changes.withdraw(tx, tournament, player_id)
    for kind in (Draft, Upload, SentFiles, UnsentLetter, ClubDraft, UnsentBulletin):
        tx.erase(kind, player_id)
