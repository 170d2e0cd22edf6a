"""What the club tells people."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from bot.club.bookings import Booking
from bot.club.clubfile import Venue
from bot.club.enquiries import Enquiry
from bot.club.events import ClubEvent
from bot.storage import Place
from bot.users import Notice, Player


class ClubNotice(Notice):
    pass


@dataclass(frozen=True)
class TeamChanged(ClubNotice):
    player: Player
    """Who has become an organiser, or is one no longer."""


@dataclass(frozen=True)
class BackupFailed(ClubNotice):
    problem: str


class Asked(Enum):
    BOOKING = auto()
    RETURNING = auto()
    """A booking for someone who has been to a class before."""
    MOVING = auto()
    CANCELLING = auto()
    QUESTION = auto()
    PHONE = auto()


@dataclass(frozen=True)
class Enquired(ClubNotice):
    """For the organisers: what a person has asked of the club."""

    asked: Asked
    player: Player
    enquiry: Enquiry
    bookings: Sequence[Booking] = ()
    words: str = ""
    photo: str = ""
    """Its id at Telegram."""
    follows: bool = False
    """It comes right after another of their messages."""


@dataclass(frozen=True)
class Answered(ClubNotice):
    """For the person who asked, and for the other organisers."""

    organiser: str
    player: Player
    text: str
    photo: str = ""


@dataclass(frozen=True)
class PlacedInClass(ClubNotice):
    event: ClubEvent


class RequestClosed(ClubNotice):
    """For a family that waited for a class, and that an organiser has taken off the list."""


@dataclass(frozen=True)
class GroupMoved(ClubNotice):
    """For someone who waits for a group at a venue: where that is now, unless it is removed."""

    venue: Venue | None


@dataclass(frozen=True)
class DatesAtRemovedVenue(ClubNotice):
    """For the organisers, when the club file has removed it."""

    count: int


@dataclass(frozen=True)
class GuestsHeldBack(ClubNotice):
    """For the organisers: guests wait for free places, which one network may not take."""

    event: ClubEvent


@dataclass(frozen=True)
class TakenOffList(Notice):
    """For a guest whom an organiser has removed from an event."""

    event: ClubEvent


@dataclass(frozen=True)
class ReminderDue(Notice):
    place: Place
    event: str
    begun: datetime | None
    """When its mailing began."""


@dataclass(frozen=True)
class Announced(Notice):
    place: Place
    announcement: str
