"""Whom a relaxed match's alert calls when it falls due."""

from bot.matches.notices import Alert, Notice
from bot.matches.table import Table
from bot.storage.store import Transaction
from bot.users import quiet_hours
from rules import Seat


async def take_alert(tx: Transaction, table: Table) -> list[tuple[Seat, Notice]]:
    """Remove the first alert and say whom it calls. At night a mere nudge is put off instead."""
    alert, *table.alerts = table.alerts or []
    late = [seat for seat in table.people if table.waits_for(seat)]
    zones = [await quiet_hours.zone_of(tx, table.sitters[seat].id) for seat in late]
    if alert.notice is not Notice.HURRY and all(quiet_hours.is_night(tx.now, z) for z in zones):
        morning = min(quiet_hours.not_before_morning(tx.now, zone) for zone in zones)
        table.alerts = [Alert(morning, alert.notice), *table.alerts]
        return []
    return [(seat, alert.notice) for seat in late]
