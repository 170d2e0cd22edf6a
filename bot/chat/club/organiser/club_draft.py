"""An organiser's unsaved changes to the club, and how each typed answer makes one."""

import re
import secrets
from typing import TypeVar

import pydantic

from bot.chat.club.presses import ClubField, ClubPress, DraftAction
from bot.club import club_changes
from bot.club.clubfile import Club, Price, Text, Venue, zone_named
from bot.club.prices import with_currency
from bot.club.venues import has_moved
from bot.errors import Declined
from bot.locales import Language, Translator
from bot.storage import Record
from bot.text import too_long_text

T = TypeVar("T")

_LONGEST = {ClubField.NAME: 64, ClubField.ABOUT: 1000, ClubField.HOURS: 300}
_LONGEST_LINE = 200
_POINT = re.compile(r"(-?\d\d?[.,]\d+)°?[,;\s]+(-?\d{1,3}[.,]\d+)°?")
_PRICE = re.compile(
    r"(.+?)(?:\s+[-–—]+\s+|\s*[–—=]\s*|:\s+|\s+(?=(?:от )?\d[\d ]*\W*(?:₽|р\w*\.?)?$))(.+)"
)


class ClubDraft(Record):
    kind = "clubdraft"

    id: int
    token: str = pydantic.Field(default_factory=lambda: secrets.token_urlsafe(4))
    before: Club = Club()
    after: Club = Club()
    logo: str | None = None
    """None leaves the logo as it is."""
    guided: bool = False

    @property
    def changed(self) -> bool:
        return self.after != self.before or self.logo is not None

    def press(
        self, action: DraftAction, field: ClubField | None = None, n: int = -1, value: str = ""
    ) -> ClubPress:
        return ClubPress(action=action, token=self.token, field=field, n=n, value=value)

    def renumber(self) -> None:
        """Make older screens stale, since their buttons name venues and prices by number."""
        self.token = secrets.token_urlsafe(4)

    def set(self, tr: Translator, field: ClubField, n: int, typed: str) -> None:
        """Apply an answer. An empty one clears the field, or removes the venue or the price."""
        club, typed = self.after, typed.strip()
        rows = [" ".join(row.split()) for row in typed.splitlines() if row.strip()]
        most = _LONGEST.get(field, _LONGEST_LINE)
        if max(map(len, [typed] if field in _LONGEST else rows), default=0) > most:
            raise Declined(too_long_text(tr, most))
        match field:
            case ClubField.NAME:
                self._update(tr, name=_text(" ".join(rows), club.name))
            case ClubField.ABOUT | ClubField.HOURS:
                self._update(tr, **{field.value: _text(typed, getattr(club, field))})
            case ClubField.CONTACTS:
                self._update(tr, contacts=[_text(row, *club.contacts) for row in rows])
            case ClubField.ZONE:
                if not (zone := zone_named(typed)):
                    raise tr.refusal("I do not know that time zone. Tap the time that it is now.")
                self._update(tr, timezone=zone)
            case ClubField.FREE:
                self._update(tr, first_lesson_free=bool(typed))
            case ClubField.PRICE:
                old = club.prices[n] if n >= 0 else None
                self._update(
                    tr, prices=_with(club.prices, n, [_price(tr, row, old) for row in rows])
                )
            case ClubField.LOGO if not typed:
                self.logo = ""
            case ClubField.LOGO:
                raise tr.refusal("Send the logo as a photo.")
            case _:
                old_venue = club.venues[n] if n >= 0 else Venue(id=secrets.token_hex(4), address={})
                venue = _venue(tr, old_venue, field, " ".join(rows))
                others = (each for at, each in enumerate(club.venues) if at != n)
                if field is ClubField.ADDRESS and not all(has_moved(venue, e) for e in others):
                    raise tr.refusal("The club already has a venue at that address.")
                self._update(tr, venues=_with(club.venues, n, [venue] if venue.address else []))

    def _update(self, tr: Translator, **changes: object) -> None:
        try:
            after = Club.model_validate(dict(self.after) | changes)
        except pydantic.ValidationError:
            raise tr.refusal("The club can have 20 venues, 30 prices and 20 contacts.") from None
        club_changes.check_length(tr, after)
        self.after = after


def _text(typed: str, *earlier: Text) -> Text:
    """A typed text. It keeps its translation only if it is unchanged, or that would go stale."""
    same = (each for each in earlier if typed in each.values())
    return next(same, {Language.RUSSIAN: typed} if typed else {})


def _with(items: list[T], n: int, new: list[T]) -> list[T]:
    return [*items, *new] if n < 0 else [*items[:n], *new, *items[n + 1 :]]


def _price(tr: Translator, row: str, old: Price | None) -> Price:
    if found := _PRICE.fullmatch(row) if not (old and re.match(r"(?:от )?\d", row)) else None:
        price = _repriced(old.price if old else {}, found[2])
        return Price(name=_text(found[1], old.name if old else {}), price=price)
    if old is None:
        raise tr.refusal("I see no price in «{row}». Write it like: Lesson — 500 ₽", row=row[:40])
    return Price(name=old.name, price=_repriced(old.price, row))


def _repriced(old: Text, typed: str) -> Text:
    """A bare number keeps the price's currency, in each language."""
    new = {language: with_currency(text, typed) for language, text in old.items()}
    return new if new and typed not in new.values() else _text(typed, old)


def _venue(tr: Translator, venue: Venue, field: ClubField, typed: str) -> Venue:
    match field:
        case ClubField.ADDRESS:
            new = venue.model_copy(update={"address": _text(typed, venue.address)})
            return new.model_copy(update={"point": None}) if has_moved(venue, new) else new
        case ClubField.NOTE:
            return venue.model_copy(update={"note": _text(typed, venue.note)})
        case ClubField.FORMING:
            return venue.model_copy(update={"forming": bool(typed)})
    found = _POINT.fullmatch(typed)
    point = tuple(float(each.replace(",", ".")) for each in found.groups()) if found else None
    if typed and not (point and abs(point[0]) <= 90 and abs(point[1]) <= 180):
        raise tr.refusal("Send a location with 📎, or type two numbers, like 43.585, 39.723.")
    return venue.model_copy(update={"point": point})
