"""What is read from a schedule file."""

from dataclasses import dataclass, field

from pydantic import BaseModel

from bot.club.details import LONGEST, Details
from bot.locales import Translator
from bot.text import shortened

LARGEST_FILE = 1_000_000
MOST_ENTRIES = 500


class Unusable(Exception):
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

    def add(self, entry: Entry, where: str) -> None:
        details = entry.details
        cut = {name: shortened(getattr(details, name), most) for name, most in LONGEST.items()}
        if (fitted := details.model_copy(update=cut)) != details:
            self.complain(where, self.tr("A long text was shortened."))
        self.entries.append(entry.model_copy(update={"details": fitted}))
        if len(self.entries) > MOST_ENTRIES:
            raise Unusable(self.tr("The file has more than {n} dates. Split it.", n=MOST_ENTRIES))

    def complain(self, where: str, cause: str) -> None:
        if (problem := f"{where}: {cause}") not in self._known:
            self._known.add(problem)
            self.problems.append(problem)


def too_large(tr: Translator) -> Unusable:
    return Unusable(tr("The file is larger than 1 MB. Export only the tournaments."))
