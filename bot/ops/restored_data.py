"""A backup's data, changed so that it is safe to go on with."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from bot import erasure
from bot.club.organisers import OrganiserLink, Organisers
from bot.matches import fresh_dice
from bot.matches.table import Table
from bot.ops import lineage
from bot.ops.revocation_file import Revocations, merged
from bot.ops.snapshot import Item
from bot.storage import Job, inbox_stream, link_secret, revocations, timers
from bot.storage.revocations import Revoked
from bot.storage.store import R
from bot.tournaments.roster import Roster
from bot.users import Player
from bot.users.account_links import AccountLink
from bot.users.sessions import CalendarAddress, Session


class RestoredData:
    def __init__(
        self, items: list[Item], known: Revocations, secret: bytes | None, *, old: bool
    ) -> None:
        """`known` is all that this machine has seen revoked, and `secret` signs today's links."""
        self._items, self._secret, self._old = {item.key: item for item in items}, secret, old
        words = own.words if (own := self._items.pop(revocations.KEY, None)) else []
        self._revoked_then = dict(zip(words[::2], map(int, words[1::2]), strict=True))
        self._revoked = merged(known, self._revoked_then)
        self._items.pop(Job.BACKUP, None)
        self.reseeded: list[str] = []
        self.erased = [int(p) for p in self._ids(Player) if self._since(Revoked.ACCOUNT, p)]
        for table_id in self._ids(Table):
            if self._items[Table.key(table_id)].millis < 0:  # or else it is finished
                self._edit(Table, table_id, self._reseed)
        for link in self._ids(OrganiserLink):
            if self._since(Revoked.ORGANISER_LINK, link):
                del self._items[OrganiserLink.key(link)]
        for kind, record in ((Revoked.SESSION, Session), (Revoked.CALENDAR, CalendarAddress)):
            for revoked in [each for each in self._ids(record) if self._since(kind, each)]:
                del self._items[record.key(revoked)]
        for link in self._ids(AccountLink):
            del self._items[AccountLink.key(link)]
        self._edit(Organisers, "club", self._remove_organisers)
        self._edit(Roster, "club", self._spend_join_links)
        self._drop_updates_of_the_erased()

    def commands(self) -> Iterator[tuple[Any, ...]]:
        """What to run on an empty Redis."""
        for item in self._items.values():
            yield from item.commands()
        yield "SET", lineage.KEY, lineage.new_lineage()
        if self._secret:
            yield "SET", link_secret.KEY, self._secret, "NX"
        for fingerprint, at in self._revoked.items():
            yield "HSET", revocations.KEY, fingerprint, at
        for queue in (Job.REVOCATIONS, Job.PURGE):
            yield "ZADD", queue, 0, "restored"
        due = [f"{erasure.AGAIN.name}:{each}" for each in self.erased]
        due += [f"{fresh_dice.ANNOUNCE.name}:{each}" for each in self.reseeded]
        for timer in due + [f"{timers.AFTER_OLD_BACKUP}:"] * self._old:
            yield "ZADD", timers.KEY, 0, timer

    def _since(self, kind: Revoked, subject: str | int) -> bool:
        """Whether it has been revoked since the backup was made."""
        fingerprint = kind.fingerprint(subject)
        return self._revoked.get(fingerprint) != self._revoked_then.get(fingerprint)

    def _ids(self, cls: type[R]) -> list[str]:
        prefix = cls.key("")
        return [key.removeprefix(prefix) for key in self._items if key.startswith(prefix)]

    def _edit(self, cls: type[R], record_id: str | int, change: Callable[[R], None]) -> None:
        if (item := self._items.get(cls.key(record_id))) is None:
            return
        try:
            record = cls.model_validate_json(item.words[0].encode("latin-1"))
        except ValidationError:
            return  # it was damaged before the backup, and no worker can use it either
        change(record)
        item.words = [record.model_dump_json().encode().decode("latin-1")]

    def _reseed(self, table: Table) -> None:
        fresh_dice.reseed(table)
        self.reseeded.append(table.id)

    def _remove_organisers(self, team: Organisers) -> None:
        for player_id in [each for each in team.added if self._since(Revoked.ORGANISER, each)]:
            team.added.remove(player_id)
            self._edit(Player, player_id, lambda player: setattr(player, "organiser", False))

    def _spend_join_links(self, roster: Roster) -> None:
        for person in roster.people.values():
            if person.link_token and self._since(Revoked.JOIN_LINK, person.link_token):
                person.link_token = person.link_until = None

    def _drop_updates_of_the_erased(self) -> None:
        """An update that was waiting would store its sender again."""
        if inbox := self._items.get(inbox_stream.KEY):
            erased, entries = set(map(str, self.erased)), zip(*[iter(inbox.words)] * 2, strict=True)
            kept = (
                e for e in entries if from_json(e[1].encode("latin-1")).get("sender") not in erased
            )
            inbox.words = [word for entry in kept for word in entry]
