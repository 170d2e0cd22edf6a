"""The club's venues as events refer to them. An address is looked up whenever it is shown."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from pydantic import BaseModel

from bot.club.clubfile import Venue, text_in
from bot.club.details import ONLINE, Details, VenueRef, Where
from bot.locales import Language, Translator
from bot.text import folded

_FILLERS = {"ул", "улица", "д", "дом", "г", "город"}


class FormerVenue(BaseModel):
    """A venue as it was until it moved or was removed. What took place by then was there."""

    venue: Venue
    until: datetime


@dataclass(frozen=True)
class Venues:
    current: list[Venue]
    former: list[FormerVenue]
    """The earliest first."""

    def find(self, where: Where, at: datetime | None = None) -> Venue | None:
        """The venue as it is now, or as it was at that moment. A removed one stays as it was."""
        if isinstance(where, str):
            return Venue(address={Language.RUSSIAN: where}) if where else None
        earlier = [each for each in self.former if each.venue.id == where.id]
        then = [each.venue for each in earlier if at and at <= each.until]
        now = [each for each in self.current if each.id == where.id]
        return next(iter(then + now + [each.venue for each in earlier[-1:]]), None)

    def of(self, details: Details) -> Venue | None:
        return self.find(details.venue, details.last_start)

    def address(self, tr: Translator, where: Where, at: datetime | None = None) -> str:
        if where == ONLINE:
            return tr("Online")
        return text_in(tr, venue.address) if (venue := self.find(where, at)) else ""

    def linked(self, where: Where) -> Where:
        """A reference in place of an address that is one of the club's, however it is spelled."""
        if isinstance(where, str):
            for venue in self.current:
                if plain_address(where) in map(plain_address, venue.address.values()):
                    return VenueRef(id=venue.id)
        return where

    def followed(self, where: Where) -> Where:
        """Like `linked`, and also for an address that one of the venues has moved from."""
        present = {each.id for each in self.current}
        moved = Venues([e.venue for e in reversed(self.former) if e.venue.id in present], [])
        return moved.linked(self.linked(where))

    def placed(self, details: Details) -> Details:
        """A new event's details, linked. With no address it is at the club's only venue."""
        return details.model_copy(update={"venue": self.linked(details.venue) or self.only})

    @property
    def only(self) -> Where:
        """The club's venue if it has just one, or else nothing."""
        return VenueRef(id=self.current[0].id) if len(self.current) == 1 else ""

    def must_be_chosen_for(self, details: Details) -> bool:
        """Whether a class or an evening has no address, and the club has several."""
        return not (details.venue or details.is_tournament) and len(self.current) > 1


def main_address(venue: Venue) -> str:
    return text_in(Translator(Language.RUSSIAN), venue.address)


def has_moved(old: Venue, new: Venue) -> bool:
    return plain_address(main_address(old)) != plain_address(main_address(new))


@lru_cache(maxsize=512)
def plain_address(address: str) -> str:
    """An address as it is compared: without case, marks, or words such as «ул.»."""
    words = re.findall(r"\d+|[^\W\d]+", folded(address))
    # A last letter belongs to the house's number.
    kept = [word for word in words[:-1] if word not in _FILLERS] + words[-1:]
    return " ".join(kept) or address
