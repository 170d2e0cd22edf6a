"""What is read from a schedule file."""

import re
from dataclasses import dataclass, field
from hashlib import blake2b

from pydantic import BaseModel

from bot.club.details import LONGEST, Details
from bot.errors import Declined
from bot.locales import Translator
from bot.text import lines, shortened

LARGEST_FILE = 1_000_000
MOST_ENTRIES = 500
MOST_PROBLEMS = 1000
_CANCELLED = re.compile(r"[\[(]?(?:отмен[её]н[аоы]?|отмена|cancell?ed)(?: \w+)?[:\])!.]\s*", re.I)


class Unusable(Declined):
    """The whole file is refused. The message gives the reason in the organiser's language."""


class OutOfTime(BaseException):
    """Stops a reading that takes too long, past any `except Exception` in a library.

    Its argument, if it has one, names the event that was being read.
    """


class Entry(BaseModel):
    details: Details
    uid: str = ""
    """The id by which a later version of the file names this date. A CSV row may have none."""
    series: str | None = None
    cancelled: bool = False
    cleared: list[str] = []
    """The empty fields of which the file says so. Of other empty ones it says nothing."""
    timeless: bool = False
    """The file gives a day and says nothing of the time."""
    game_guessed: bool = False
    """The game is taken from the title."""
    kind_stated: bool = False
    """The file has a column for the kind. A title never changes that of a listed event."""
    kind_known: bool = True
    date_outdated: bool = False
    """The organiser has said that the listed date is the right one."""

    @property
    def fingerprint(self) -> str:
        """The same for entries that describe the same event."""
        details = self.details
        marks = (details.plain_title, details.start.timestamp(), details.game, details.venue)
        return blake2b(repr(marks).encode(), digest_size=6).hexdigest()


@dataclass
class Listing:
    tr: Translator
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    whole: list[str] = field(default_factory=list)
    """The UIDs of series whose coming dates are all in the file. Any other date of theirs has been
    removed."""
    past: int = 0
    _known: set[str] = field(default_factory=set, repr=False, compare=False)
    _places: dict[tuple[str, bool], str] = field(default_factory=dict, repr=False, compare=False)
    _added: int = field(default=0, repr=False, compare=False)

    def add(self, entry: Entry, where: str) -> None:
        details = entry.details
        cut = {name: shortened(getattr(details, name), most) for name, most in LONGEST.items()}
        if (fitted := details.model_copy(update=cut)) != details:
            self.complain(where, self.tr("A long text was shortened."))
        entry, self._added = entry.model_copy(update={"details": fitted}), self._added + 1
        if earlier := self._places.get(key := (entry.fingerprint, entry.cancelled)):
            self.complain(
                where,
                self.tr("It repeats an earlier one, and is left out: {where}.", where=earlier),
            )
        else:
            self._places[key] = where
            self.entries.append(entry)
        if self._added > MOST_ENTRIES:
            raise Unusable(self.tr("The file has more than {n} dates. Split it.", n=MOST_ENTRIES))

    def complain(self, where: str, cause: str) -> None:
        if (problem := f"{where}: {cause}") not in self._known:
            self._known.add(problem)
            self.problems.append(problem)
        if len(self.problems) > MOST_PROBLEMS:
            many = self.tr("The file has more than {n} problems. The first:", n=MOST_PROBLEMS)
            raise Unusable(lines(many, *self.problems[:5]))


def split_cancelled(title: str) -> tuple[str, bool]:
    """A title without the "Canceled:" that Outlook puts before it, and whether that was there."""
    mark = _CANCELLED.match(title)
    return (title[mark.end() :], True) if mark and title[mark.end() :] else (title, False)


def too_large(tr: Translator) -> Unusable:
    return Unusable(tr("The file is larger than 1 MB. Export only the tournaments."))


def not_a_workbook(tr: Translator) -> Unusable:
    return Unusable(
        tr(
            "That is not a workbook that I can read. Save the table as .xlsx, .xls, .ods or CSV, "
            "or unpack the .ics file."
        )
    )
