"""Messages that are left unsent if they have waited long and what they say is no longer so."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta

from bot.club.enquiries import Enquiry
from bot.storage import Transaction
from bot.telegram.messages import TextMessage
from bot.telegram.outbox_items import PreparedCall
from bot.tournaments.record import Tournament

_LATE = timedelta(minutes=5)


class _TimelyMessage(TextMessage, ABC):
    posted_at: datetime

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        if tx.now - self.posted_at > _LATE and not await self.still_holds(tx):
            return None
        return await super().prepare(tx)

    @abstractmethod
    async def still_holds(self, tx: Transaction) -> bool: ...


class PassingMessage(_TimelyMessage):
    """One that makes sense only at once, such as an opponent's phrase."""

    kind = "passing"

    async def still_holds(self, tx: Transaction) -> bool:
        return False


class EnquiryMessage(_TimelyMessage):
    """For an organiser, about someone who may have been dealt with on the site."""

    kind = "enquired"

    person: int
    question: bool

    async def still_holds(self, tx: Transaction) -> bool:
        enquiry = await tx.load(Enquiry, self.person)
        return enquiry is not None and bool(enquiry.question or not self.question)


class TournamentMessage(_TimelyMessage):
    """What to do now in a tournament, which may go on without Telegram."""

    kind = "tournamentnews"

    tournament: str
    stage: str

    async def still_holds(self, tx: Transaction) -> bool:
        tournament = await tx.load(Tournament, self.tournament)
        return tournament is not None and tournament.stage == self.stage
