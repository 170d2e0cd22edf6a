"""News of events as one message: a single change in full, or several in short."""

from collections import defaultdict
from collections.abc import Hashable

from bot.chat import Page, bold, plain
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.notify.club_mail import event_keys
from bot.club import events
from bot.club.announcements import Item, News
from bot.club.events import ClubEvent
from bot.storage import Transaction
from bot.telegram.screens import Screen
from bot.text import lines, paragraphs
from bot.wording.events import news_headline

_MOST_BLOCKS = 8
_LONGEST = 3000


async def news_screen(
    tx: Transaction, dates: EventFormatter, items: list[Item], chat_id: int
) -> Screen:
    tr, first, alone = dates.tr, items[0], len(items) == 1
    listed = await tx.load_all(ClubEvent, [each.event for each in items])
    if alone:
        weekly = bool(listed) and await events.repeats_weekly(tx, listed[0])
        text = _single_item_text(dates, first, weekly)
    else:
        text = _many_items_text(dates, items)
    signed_up = chat_id in first.people
    keys = event_keys(
        tr,
        first.event if alone else None,
        join=not signed_up and first.news is not News.CANCELLED,
        stop=not signed_up,
    )
    if any(each.cancelled and chat_id in each.pupils for each in listed):
        keys.insert(0, [Page.FIRST_LESSON.button(tr("🎓 Pick another class"))])
    return Screen.of(text, *keys)


def what_changed(dates: EventFormatter, item: Item) -> str:
    if item.before is None:
        return ""
    old, new = map(dates.full, (item.before, item.details))
    was = dates.tr("It was to be on {when}.", when=old) * (old != new)
    return lines(was, *dates.changes(item.before, item.details, when=False))


def _single_item_text(dates: EventFormatter, item: Item, weekly: bool) -> str:
    headline, details = news_headline(dates.tr, item), item.details
    if item.news in (News.CANCELLED, News.MESSAGE):
        about = lines(headline, bold(details.title), f"🗓 {dates.full(details)}")
        return paragraphs(about, plain(item.message))
    summary = dates.summary(details, note=item.news is News.NEW, weekly=weekly)
    return paragraphs(lines(headline, summary), what_changed(dates, item))


def _many_items_text(dates: EventFormatter, items: list[Item]) -> str:
    """A block for each change. Dates of one series that have changed alike share one."""
    alike: defaultdict[Hashable, list[Item]] = defaultdict(list)
    for item in sorted(items, key=lambda each: each.details.start):
        changes = tuple(_series_changes(dates, item))
        alike[item.series or item.event, item.news, item.details.title, changes].append(item)
    shown: list[str] = []
    left = len(items)
    for same in [*alike.values()][:_MOST_BLOCKS]:
        block = _block(dates, same)
        if shown and len("".join(shown) + block) > _LONGEST:
            break
        shown.append(block)
        left -= len(same)
    return paragraphs(*shown, dates.tr("…and {n} more in the schedule.", n=left) if left else "")


def _block(dates: EventFormatter, same: list[Item]) -> str:
    first, last = same[0], same[-1]
    heading = f"{news_headline(dates.tr, first)}: {bold(first.details.title)}"
    if len(same) == 1:
        changes = dates.changes(first.before, first.details) if first.before else []
        when = "" if first.news is News.MOVED else f", {dates.brief(first.details)}"
        return lines(heading + when, *changes)
    span = dates.tr.plural(
        "{n} date, from {first} to {last}",
        "{n} dates, from {first} to {last}",
        len(same),
        first=f"{dates.day_of(first.details):%d.%m}",
        last=f"{dates.day_of(last.details):%d.%m}",
    )
    retimed = first.news in (News.ZONE, News.ZONE_AND_TIME)
    time = f"🗓 {dates.weekly_time(first.details)}" * retimed
    return lines(heading, span, time, *_series_changes(dates, first))


def _series_changes(dates: EventFormatter, item: Item) -> list[str]:
    if item.before is None:
        return []
    old, new = map(dates.weekly_time, (item.before, item.details))
    moved = [f"🗓 <s>{old}</s> → {new}"] if old != new else []
    return moved + dates.changes(item.before, item.details, when=False)
