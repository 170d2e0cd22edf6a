"""The notices that wait for a person on the site. Each is worded when it is shown, and has no
words once it is no longer true."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, Field

from bot.club import reminder_times, subscriptions
from bot.club.announcements import Announcement, Item, News
from bot.club.events import ClubEvent
from bot.locales import Language
from bot.matches.lobby.invites import Invite, InviteStatus
from bot.matches.occasions import Occasion
from bot.matches.table import Table
from bot.matches.view import view_of
from bot.storage import Place, Transaction
from bot.text import lines, paragraphs
from bot.tournaments.digest import WEEK
from bot.tournaments.record import Tournament
from bot.users import Player
from bot.wording.bookings import pupils_text
from bot.wording.events import ScheduleFormatter, news_headline, reminder_headline
from bot.wording.lobby import host_name, terms_text
from bot.wording.markup import PLAIN
from bot.wording.match import MatchText
from bot.wording.terms import match_title

_ITEMS_SHOWN = 3


class _Entry(BaseModel):
    subject: str
    """What it is about. It replaces an earlier one of the same kind and subject."""
    path: str
    opens: bool = False
    """A page on which nothing is going on leads straight to it."""
    pointer: bool = False
    """Its page shows all that it says, so it is not shown there."""
    number: int = 0
    at: datetime | None = None
    seen: bool = False
    pushed: bool = True
    """Whether it is worth a push."""
    pushes_left: int = 0
    """How often web push may still be tried."""


class TextEntry(_Entry):
    kind: Literal["text"] = "text"
    texts: dict[Language, str]
    person: int | None = None
    """Whom it is about, for an organiser."""

    async def text(self, tx: Transaction, reader: Player) -> str:
        headline, _, more = self.texts[reader.tr.language].partition("\n")
        if self.person is None:
            return lines(headline, more)
        person = await tx.load(Player, self.person)
        return lines(f"{headline} · {person.name}", more) if person else ""


class TournamentEntry(_Entry):
    kind: Literal["tournament"] = "tournament"
    texts: dict[Language, str]
    stage: str

    async def text(self, tx: Transaction, reader: Player) -> str:
        found = await tx.peek_all(Tournament, [self.subject])
        return self.texts[reader.tr.language] if found and found[0].stage == self.stage else ""


class MatchEntry(_Entry):
    kind: Literal["match"] = "match"
    occasion: Occasion
    decision: int

    async def text(self, tx: Transaction, reader: Player) -> str:
        """A player who is at the board sees it all there."""
        table = next(iter(await tx.peek_all(Table, [self.subject])), None)
        if not (table and (seat := table.seat_of(reader.id))) or (table.live and table.pages[seat]):
            return ""
        tr, name = reader.tr, table.players[seat.other].name
        asked = table.live and table.match.decision == self.decision
        waits = asked and table.waits_for(seat)
        holds, text = {
            Occasion.READY: (
                waits,
                tr("{name} is at the board. Open it and press “Ready”.", name=name),
            ),
            Occasion.START: (asked, tr("{name} is ready, and the clocks are running.", name=name)),
            Occasion.TURN: (waits, tr("Your turn. {name} is waiting.", name=name)),
            Occasion.HURRY: (waits, tr("⏰ Your turn, and your time is running out.")),
            Occasion.RESUME: (
                waits,
                tr("{name} is back and wants to continue.", name=name),
            ),
            Occasion.RESULT: (True, MatchText(view_of(table, seat), tr, PLAIN, seat).ending()),
            Occasion.REMATCH: (
                table.rematch and not table.rematched,
                tr("{name} offers a rematch.", name=name),
            ),
        }[self.occasion]
        if table.owner and self.occasion is Occasion.READY:
            text = tr("Your tournament match against {name} is open. Press “Ready”.", name=name)
        return lines(text, match_title(tr, table.match.terms)) if holds else ""


class InviteEntry(_Entry):
    """A challenge to the reader, or a search that they have asked to be told of."""

    kind: Literal["invite"] = "invite"

    async def text(self, tx: Transaction, reader: Player) -> str:
        offer, tr = await tx.load(Invite, self.subject), reader.tr
        if offer is None or offer.status_at(tx.now) is not InviteStatus.OPEN:
            return ""
        name = await host_name(tx, tr, offer)
        call = tr("🔔 {name} is looking for a game.", name=name)
        if offer.aim:
            call = tr("{name} challenges you.", name=name)
        rated = offer.setup.rated and not reader.guest
        return lines(call, terms_text(tr, offer.setup, offer.terms, rated=rated))


class DigestEntry(_Entry):
    kind: Literal["digest"] = "digest"
    due: datetime

    async def text(self, tx: Transaction, reader: Player) -> str:
        if tx.now - self.due > WEEK:
            return ""
        return reader.tr("📰 The club's weekly digest is out.")


class ReminderEntry(_Entry):
    kind: Literal["reminder"] = "reminder"
    due: datetime

    async def text(self, tx: Transaction, reader: Player) -> str:
        event, place = await tx.load(ClubEvent, self.subject), Place(reader.id)
        subscription = await subscriptions.subscription_at(tx, place)
        if not (event and subscription and reminder_times.worth_reminding(event, tx.now)):
            return ""
        if not await reminder_times.latest_due(tx, subscription, event, self.due):
            return ""
        dates, details = await ScheduleFormatter.of(tx, reader.tr, reader.id), event.details
        return lines(
            f"{reminder_headline(dates, details)} · {details.title}",
            dates.full(details),
            dates.address(details),
            reader.tr("You are on the waiting list.") * (reader.id in event.waiting),
            pupils_text(reader.tr, event, reader.id),
        )


class AnnouncementEntry(_Entry):
    kind: Literal["announcement"] = "announcement"
    told_as: int
    """The reader's id at the time, by which the announcement knows them."""

    async def text(self, tx: Transaction, reader: Player) -> str:
        tr, announcement = reader.tr, await tx.load(Announcement, self.subject)
        if announcement is None:
            return ""
        if announcement.own:
            return announcement.own.text and lines(
                tr("✉️ From the organiser"), announcement.own.plain_text
            )
        as_now = [
            item.model_copy(update={"people": [reader.id] * (self.told_as in item.people)})
            for item in announcement.items
        ]
        own = announcement.model_copy(update={"items": as_now})
        subscription = await subscriptions.subscription_at(tx, Place(reader.id))
        items, dates = (
            await own.items_for(tx, reader.id, subscription),
            await ScheduleFormatter.of(tx, tr, reader.id),
        )
        more = len(items) - _ITEMS_SHOWN
        told = (_item_text(dates, each) for each in items[:_ITEMS_SHOWN])
        return paragraphs(*told, tr("…and {n} more in the schedule.", n=more) * (more > 0))


def _item_text(dates: ScheduleFormatter, item: Item) -> str:
    details, tr = item.details, dates.tr
    fee = tr("💳 Fee: {fee}", fee=details.fee) if details.fee and item.news is News.AMENDED else ""
    venue = dates.address(details) * (item.news not in (News.CANCELLED, News.MESSAGE))
    heading = f"{news_headline(tr, item)}: {details.title}"
    return lines(heading, dates.full(details), venue, fee, item.message)


Entry: TypeAlias = Annotated[
    TextEntry
    | TournamentEntry
    | MatchEntry
    | InviteEntry
    | DigestEntry
    | ReminderEntry
    | AnnouncementEntry,
    Field(discriminator="kind"),
]
