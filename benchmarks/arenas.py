"""The fault run's arenas, and the checks on what the bot has kept of them."""

import asyncio
import time
from collections import Counter

from cup import Cup

from bot.history.archives import Archive, history_key
from bot.storage.store import Store, Transaction
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.record import Tournament
from bot.users.players import FIRST_GUEST, Player
from rules import Ending, Seat, Variant
from rules.tournaments import System

GAMES_EACH = 3


class Arenas(Cup):
    """Arenas of three minutes, one after another until enough games have been played.

    One ends by the wall clock, so a clock that is set hours ahead cuts it short.
    """

    title, first_guest = "Arena", FIRST_GUEST + 1000
    rules = Format.single_games(Variant.SPRINT, System.ARENA, minutes=3)
    ids: tuple[str, ...] = ()
    games = 0

    async def play(self, store: Store, patience: float) -> None:
        phones, changed, seen = self.pick_up_phones(), time.monotonic(), None
        while not (self.stuck or self.games >= GAMES_EACH * len(self.entrants) / 2):
            await asyncio.sleep(3)
            tournament = await store.transact(lambda tx: tx.load(Tournament, self.id))
            if seen != (seen := (self.id, tournament.arena)):
                changed = time.monotonic()
            self.stuck = time.monotonic() - changed > patience
            if tournament.finished_at or tournament.paused:
                self.ids += (self.id,)
                self.games += len(tournament.arena.wins) if tournament.arena else 0
                if self.games < GAMES_EACH * len(self.entrants) / 2:
                    await store.transact(self.announce)
        for phone in phones:
            phone.cancel()

    async def faults(self, tx: Transaction) -> list[str]:
        if self.stuck:
            return ["arena stuck"]
        players = {each.id: each for each in await tx.load_all(Player, self.entrants)}
        played, right, on_time, left_over = Counter[int](), True, False, False
        for each in self.ids:
            context = await TournamentContext.load(tx, each)
            arena = context.tournament.arena
            left_over |= bool(arena and arena.playing)
            for win in arena.wins if arena else ():
                archive, winner = await tx.load(Archive, win.match), context.account(win.winner)
                played.update([winner, context.account(win.loser)])
                won = archive and archive.who[archive.won is Seat.BLACK] == players[winner].handle
                right &= bool(won) and win.points == min(max(archive.score), 2)
                on_time |= bool(archive) and archive.by is Ending.TIME
        listed = {p: await tx.fetch("LLEN", history_key(players[p].handle or "")) for p in players}
        checks = {
            "an arena's game given to the wrong player, or the wrong points": right,
            "an arena's game lost or counted twice": Counter(listed) == played and not left_over,
            "an arena's game lost on time": not on_time,
        }
        return [fault for fault, sound in checks.items() if not sound]
