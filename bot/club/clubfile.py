"""The club's description, and the TOML file that can fill it in."""

import re
import tomllib
from collections.abc import Collection
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Annotated
from urllib.parse import quote
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from bot.decoding import decode
from bot.errors import StartupError
from bot.locales import Language, Translator
from bot.timekeeping import DEFAULT_ZONE

MOST_ITEMS = {"venues": 20, "prices": 30, "contacts": 20}
_USUAL_NAME = "club.toml"
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
"""Such as the no-break space of text copied from a web page, which TOML does not allow."""
_LARGEST_FILE = 100_000
_MOST_TEXT = 3000
"""The most text that the club may have in each language, so that /club is one message."""


def _in_languages(value: object) -> object:
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        return {Language.RUSSIAN: str(value).strip()}
    if not isinstance(value, dict):
        raise ValueError('expected a text in quotes, or { ru = "...", en = "..." }')
    return value


Text = Annotated[dict[Language, str], BeforeValidator(_in_languages)]


def text_in(tr: Translator, text: Text) -> str:
    return text.get(tr.language) or next(iter(text.values()), "")


Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]


@lru_cache(maxsize=64)
def zone_named(typed: str) -> str | None:
    return next((name for name in available_timezones() if name.lower() == typed.lower()), None)


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class Venue(_Section):
    id: str = ""
    """What events know it by. It is given when the club is stored."""
    address: Text
    note: Text = {}
    point: tuple[Latitude, Longitude] | None = None
    forming: bool | None = None
    """Whether a group for beginners is forming there. Unless it is given, the note tells."""

    @property
    def takes_beginners(self) -> bool:
        by_note = re.search("набор|forming", " ".join(self.note.values()), re.IGNORECASE)
        return bool(by_note) if self.forming is None else self.forming

    def map_link(self, tr: Translator) -> str:
        """Its point on a map or, if it has none, a search for its address."""
        if self.point is None:
            return "https://yandex.ru/maps/?text=" + quote(text_in(tr, self.address))
        latitude, longitude = self.point
        return f"https://yandex.ru/maps/?pt={longitude},{latitude}&z=17"


def with_ids(venues: list[Venue], taken: Collection[str] = ()) -> list[Venue]:
    """The venues, each with an id of its own. The ids of format 2's buttons come out the same."""
    named: list[Venue] = []
    for venue in venues:
        used = {each.id for each in named}
        if not venue.id or venue.id in used:
            key = blake2b(repr(sorted(venue.address.values())).encode(), digest_size=4)
            while key.hexdigest() in {*used, *taken, *(each.id for each in venues)}:
                key.update(b"+")
            venue = venue.model_copy(update={"id": key.hexdigest()})
        named.append(venue)
    return named


class Price(_Section):
    name: Text
    price: Text


class Club(_Section):
    name: Text = {}
    about: Text = {}
    hours: Text = {}
    timezone: str = DEFAULT_ZONE
    first_lesson_free: bool = True
    venues: list[Venue] = Field(default=[], max_length=MOST_ITEMS["venues"])
    prices: list[Price] = Field(default=[], max_length=MOST_ITEMS["prices"])
    contacts: list[Text] = Field(default=[], max_length=MOST_ITEMS["contacts"])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, typed: str) -> str:
        if name := zone_named(typed):
            return name
        raise ValueError(f"{typed!r} is not a time zone; write one like {DEFAULT_ZONE!r}")

    @field_validator("contacts", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value


def load_club(given: Path | None) -> Club:
    """Read the club file.

    A path to a file must exist. A folder, by default the working one, may hold no club file, which
    gives the defaults.
    """
    path = given or Path()
    if path.is_dir() and not (path := path / _USUAL_NAME).is_file():
        return Club()
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise StartupError(f"{path} is over {_LARGEST_FILE} bytes: is it the club's file?")
        club = Club.model_validate(tomllib.loads(_ODD_SPACE.sub(" ", decode(path.read_bytes()))))
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}. Check NARDY_CLUB.") from None
    except tomllib.TOMLDecodeError as error:
        hint = 'Texts need straight quotes: name = "...".'
        raise StartupError(f"{path} is not valid TOML: {error}. {hint}") from None
    except ValidationError as error:
        raise StartupError(f"{path}: {_error_text(error)}.") from None
    if is_too_long(club):
        raise StartupError(f"{path} has over {_MOST_TEXT} letters, too many for one message.")
    return club


def is_too_long(club: Club) -> bool:
    readers = map(Translator, Language)
    return any(sum(len(text_in(tr, text)) for text in _texts(club)) > _MOST_TEXT for tr in readers)


def _texts(club: Club) -> list[Text]:
    venues = [text for venue in club.venues for text in (venue.address, venue.note)]
    prices = [text for price in club.prices for text in (price.name, price.price)]
    return [club.name, club.about, club.hours, *venues, *prices, *club.contacts]


def _error_text(error: ValidationError) -> str:
    problem = max(error.errors(), key=lambda each: each["type"] == "extra_forbidden")
    where = " ".join(f"#{part + 1}" if isinstance(part, int) else part for part in problem["loc"])
    causes = {"extra_forbidden": "no such key here; check its spelling", "missing": "is missing"}
    return f"{where}: {causes.get(problem['type'], problem['msg'].removeprefix('Value error, '))}"
