"""`nardy check FILE`: what the bot would make of a club file or a schedule."""

from pathlib import Path

from bot.club import files
from bot.club.clubfile import load_club
from bot.club.files import limited
from bot.errors import StartupError
from bot.locales import Language
from bot.settings import Settings
from bot.timekeeping import Time


def check_file(settings: Settings, path: Path) -> int:
    """Print what was read, and return 1 if anything was not."""
    club, now = load_club(settings.club), Time().now()
    if path.suffix.lower() == ".toml":
        print(load_club(path).model_dump_json(indent=2, exclude={"venues": {"__all__": {"id"}}}))
        return 0
    try:
        raw, seconds = path.read_bytes(), limited.READING_SECONDS
        listing = limited.read_limited(
            limited.ReadRequest(Language.ENGLISH, raw, now, club.zone, seconds)
        )
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None
    if isinstance(listing, files.Unusable):
        raise StartupError(str(listing))
    for entry in listing.entries:
        details, start = entry.details, entry.details.start.astimezone(club.zone)
        when = f"{start:%Y-%m-%d} all day" if details.all_day else f"{start:%Y-%m-%d %H:%M}"
        rest = details.model_dump(exclude={"start", "all_day", "days", "kind", "poster"}).values()
        remarks = [f"{details.days} days"] * (details.days > 1) + ["cancelled"] * entry.cancelled
        print(when, *(value or "" for value in rest), *remarks, sep=" | ")
    for problem in listing.problems:
        print(problem)
    if listing.past:
        print(f"Past events skipped: {listing.past}")
    return int(bool(listing.problems))
