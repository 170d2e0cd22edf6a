"""What must be said of an event, worked out apart from the bot's own wording."""

import re
from typing import NamedTuple

from bot.club.details import VenueRef


class Facts(NamedTuple):
    title: str
    day: str
    time: str
    address: str
    fee: str
    cancelled: bool

    @property
    def brief(self):
        return f"{self.title}, {self.short_day} {self.time}"

    @property
    def short_day(self):
        return self.day.strftime("%a %d.%m")

    def check(self, text, *, fee=True):
        """A card, a post or a reminder says just this."""
        assert self.title in text and f"{self.day.day} {self.day:%B %Y}, {self.time}" in text, text
        assert re.findall(r"Street \d+", text) in ([self.address] * n for n in (1, 2)), text
        assert not fee or set(re.findall(r"\d+ ₽", text)) == {self.fee} - {""}, text


def facts_of(event, zone, addresses, pays=True):
    """`addresses` has the present address of each venue, by its id."""
    details, start = event.details, event.details.start.astimezone(zone)
    where = addresses[details.venue.id] if isinstance(details.venue, VenueRef) else details.venue
    fee = details.fee if pays else ""
    return Facts(details.title, start.date(), f"{start:%H:%M}", where, fee, event.cancelled)


def standing_text(message):
    """A message without what it tells as past: struck-out words, and the date that was to be."""
    units = message.text.encode("utf-16-le")
    for entity in reversed(message.entities):
        if entity["type"] == "strikethrough":
            start = 2 * entity["offset"]
            units = units[:start] + units[start + 2 * entity["length"] :]
    return re.sub("It was to be on .*", "", units.decode("utf-16-le"))


def check_post(message, listed):
    """A group's post agrees with the schedule, which is each event's `Facts` by its id."""
    text = standing_text(message)
    for own in (b.data[7:] for b in message.buttons if b.data.startswith("e:more:")):
        facts = listed[own]
        assert text.startswith("❌") == facts.cancelled, text
        if not facts.cancelled:
            facts.check(text)
        return
    for block in text.split("\n\n"):
        if found := re.match(r"(.*?): (\w+ \d+)(?:, (.*))?", block):
            headline, title, when = found.groups()
            alike = [each for each in listed.values() if each.title == title]
            alike = [each for each in alike if each.cancelled == headline.startswith("❌")]
            alike = [each for each in alike if not when or each.brief == f"{title}, {when}"]
            assert alike, block
            assert set(re.findall(r"Street \d+", block)) <= {e.address for e in alike}, block
            assert set(re.findall(r"\d+ ₽", block)) <= {each.fee for each in alike}, block
            for day, time in re.findall(r"→ (\w+ \d+\.\d+)\S* ([\d:]+)", block):
                assert (day, time) in [(each.short_day, each.time) for each in alike], block
