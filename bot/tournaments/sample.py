"""Two made-up tournaments for the demo: one over the board and one online."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from bot.club import events, schedule_changes
from bot.club.details import Details
from bot.storage import Transaction
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.record import Entrant, Tournament
from bot.tournaments.roster import load_roster
from bot.users import Player
from rules import Variant

_NOTE = "Этого турнира не будет: он придуман для демо. / Made up for the demo."
_GUESTS = ("Пример А", "Пример Б", "Пример В")


async def add_samples(tx: Transaction, people: Sequence[Player], robots: Sequence[Player]) -> None:
    """List each sample unless it is still waiting. The first of the people is the organiser."""
    for player in (*people, *robots):
        if await tx.load(Player, player.id) is None:
            tx.save(player)
    board = Format.usual(Variant.LONG, online=False).model_copy(update={"limit": 2, "length": 5})
    online = Format.usual(Variant.SPRINT, online=True).model_copy(update={"length": 1})
    samples = {"Пример: за доской / Sample": board, "Пример: онлайн / Sample": online}
    waiting = {each.tournament.details.title for each in await TournamentContext.load_open(tx)}
    roster = await load_roster(tx)
    for title, rules in samples.items():
        if title in waiting:
            continue
        start = (tx.now + timedelta(hours=2)).replace(minute=0, second=0, microsecond=0)
        async with schedule_changes.revising(tx) as revision:
            event = revision.add(
                Details(title=title, start=start, game=rules.game, note=_NOTE), quiet=True
            )
        event.has_system = True
        event.entrants = [each.id for each in ([*people, *robots] if rules.online else people)]
        events.save(tx, event)
        guests = [] if rules.online else roster.of_names(_GUESTS)
        tournament = Tournament(
            id=event.id,
            details=event.details,
            rules=rules,
            seed=secrets.randbelow(10**9),
            entrants=[Entrant(person=person) for person in guests],
        )
        TournamentContext(tx, tournament, roster).save()
    tx.save(roster)
