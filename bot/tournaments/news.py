"""What a tournament tells its players, its organisers and the club's groups."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.club import subscriptions
from bot.club.organisers import load_organisers
from bot.locales import Translator
from bot.storage import Place
from bot.tournaments.context import Standings, TournamentContext
from bot.tournaments.record import Pairing, Round, Tournament
from bot.users import Notice, Player, tell


class Topic(Enum):
    STATUS = auto()
    """Nothing but what the player is to do now."""
    CHECK_IN = auto()
    APPLIED = auto()
    DECLINED = auto()
    JOINED = auto()
    UNJOINED = auto()
    ENTERED_TWICE = auto()
    ENTERED_LATE = auto()
    WITHDREW = auto()
    ERASED = auto()
    REMOVED = auto()
    ROUND = auto()
    ROUND_TAKEN_BACK = auto()
    ROUND_COMPLETE = auto()
    MATCH_OPEN = auto()
    PLAYER_BUSY = auto()
    OPPONENT_BUSY = auto()
    NO_RESULT = auto()
    REPORTED = auto()
    UNCONFIRMED = auto()
    DISPUTED = auto()
    RESULT = auto()
    NEXT_GAME = auto()
    """How a player stands between two games of an arena."""
    NOT_READY = auto()
    NO_CONNECTION = auto()
    CORRECTED = auto()
    CLEARED = auto()
    MATCHES_REOPENED = auto()
    PAUSED = auto()
    RESUMED = auto()
    CANNOT_START = auto()
    TOO_LATE = auto()
    LONG_OUTAGE = auto()
    NOT_HELD = auto()
    CALLED_OFF = auto()
    SYSTEM_DROPPED = auto()
    OVER = auto()
    PODIUM_CORRECTED = auto()
    TABLE_CORRECTED = auto()
    """A finished tournament's results have changed, but not its podium."""
    REOPENED = auto()


@dataclass(frozen=True)
class News:
    """Something that has happened in a tournament, with the round, table and person concerned."""

    context: TournamentContext
    topic: Topic = Topic.STATUS
    round: Round | None = None
    pairing: Pairing | None = None
    person: int = 0
    applicant: Player | None = None

    async def to_players(self, people: Iterable[int], *, skip_actor: bool = False) -> None:
        """Tell each of them, or their parent."""
        context = self.context
        told = (each.id for each in await readers(context, people))
        await self.to_accounts(
            [each for each in told if not (skip_actor and each == context.actor)]
        )

    async def to_accounts(self, accounts: list[int]) -> None:
        context, table = self.context, self.context.standings() if accounts else {}
        for account in accounts:
            await tell(context.tx, account, PersonalNews(self, context.people_of(account), table))

    async def to_organisers(self, *, skip_actor: bool = True) -> None:
        tx = self.context.tx
        for organiser in await tx.load_all(Player, await self._organisers()):
            if not (skip_actor and organiser.id == self.context.actor):
                await tell(tx, organiser.id, PersonalNews(self, [], {}, as_organiser=True))

    async def to_groups(self) -> None:
        await self.context.tx.emit(replace(self, context=await self.context.public()))

    async def to_everyone(self) -> None:
        """Tell the groups, and each player and organiser once, with the names that they may see."""
        context, tx, table = self.context, self.context.tx, self.context.standings()
        await tx.emit(replace(self, context=(public := await context.public())))
        own = [each.id for each in await readers(context, context.tournament.players)]
        organisers = await self._organisers()
        for reader in await tx.load_all(Player, [*dict.fromkeys([*organisers, *own])]):
            runs_it = reader.id in organisers
            news = replace(
                self, context=context.in_full() if runs_it else public.seen_by(reader.id)
            )
            people = context.people_of(reader.id) if reader.id in own else []
            await tell(tx, reader.id, PersonalNews(news, people, table, runs_it))

    async def _organisers(self) -> list[int]:
        context = self.context
        return [] if context.tournament.cup else [*(await load_organisers(context.tx)).ids]


@dataclass(frozen=True)
class PersonalNews(Notice):
    news: News
    people: list[int]
    """The reader's own entry and their children's, if they are told as a player or parent."""
    standings: Standings
    as_organiser: bool = False


class StandingsChanged(NamedTuple):
    tournament: Tournament


class TournamentDropped(NamedTuple):
    """The event that an organiser has left its event with no system."""

    tournament: Tournament


class NameErased:
    """The event that a name has gone from the roster, and must go from any copy."""


async def readers(context: TournamentContext, people: Iterable[int]) -> list[Player]:
    """Those of the people, or of their parents, who can be told."""
    accounts = dict.fromkeys(filter(None, (context.roster.people[p].contact for p in people)))
    return [each for each in await context.tx.load_all(Player, [*accounts]) if each.can_be_told]


async def club_chats(context: TournamentContext) -> dict[Place, Translator]:
    """The groups that have subscribed to news of such an event, or else a cup's own."""
    if cup := context.tournament.cup:
        return dict.fromkeys(context.tournament.chats, Translator(cup.language))
    groups = await subscriptions.groups(context.tx)
    details = context.tournament.details.model_copy(update={"game": context.tournament.rules.game})
    return {each.place: Translator(each.language) for each in groups if each.covers(details, [])}


async def add_club_chats(context: TournamentContext) -> None:
    tournament = context.tournament
    tournament.chats = [*dict.fromkeys([*tournament.chats, *await club_chats(context)])]
