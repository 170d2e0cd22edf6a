"""Filling in a draft by typed answers and buttons, and saving it."""

import re
from datetime import timedelta

from bot.chat import Visit
from bot.chat.club import screens
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.organiser import draft_screens
from bot.chat.club.organiser.draft import TOPIC, Draft
from bot.chat.club.presses import DraftAction, DraftPress, Field
from bot.club import organising
from bot.club.date_words import WEEKDAY
from bot.club.dates import DateProblem, Reading, read_start
from bot.club.details import (
    LONGEST,
    MOST_ENTRANTS,
    Details,
    EventKind,
    VenueRef,
    game_named,
    kind_named,
)
from bot.club.events import ClubEvent
from bot.club.prices import with_currency
from bot.errors import Declined
from bot.text import too_long_text
from bot.timekeeping import from_millis
from rules import Variant

_DOTTED_TIME = re.compile(r"(?:(?:в|at) )?(?:[01]?\d|2[0-3])[.\-/ ][0-5]\d", re.IGNORECASE)
_PICKED_START = re.compile(r"([0-9]{13})([d?]?)")
"""A start in a button: milliseconds, then d for all day or ? if the time is still needed."""


async def begin(visit: Visit) -> None:
    """Start a draft. A line typed after the command gives its date and title, and skips the other
    questions."""
    dates, line = await EventFormatter.of(visit.tx, visit.tr), visit.arguments
    reading = read_start(line, visit.at, dates.home)
    title = _within_limit(visit, Field.TITLE, reading.rest)
    details = Details(title=title, start=visit.at, game=game_named(title), venue=dates.venues.only)
    draft = Draft(id=visit.player.id, details=details, guided=not line, kind_from_title=True)
    draft.rename(title)
    form = _Form(visit, dates, draft)
    form.take_phrases(reading)
    if reading.doubt is DateProblem.UNREADABLE and not re.search(r"\d", line):
        await form.go_on()
    else:
        await form.take_start(reading)


async def begin_edit(visit: Visit, event: ClubEvent, series: bool, field: Field | None) -> None:
    draft = Draft(
        id=visit.player.id,
        details=event.details,
        dated=True,
        target=event.id,
        original=event.details,
        in_series=bool(event.series),
        whole_series=series and bool(event.series),
    )
    form = _Form(visit, await EventFormatter.of(visit.tx, visit.tr), draft)
    await (form.ask(field) if field else form.go_on())


async def answer(visit: Visit, asked: str, text: str) -> None:
    form, field = await _open_form(visit), Field(asked)
    draft, zone, tr = form.draft, form.dates.home, visit.tr
    if field is Field.START:
        reading = read_start(text, visit.at, zone)
        known = draft.day or (draft.details.start if draft.dated else None)
        lacks_day = reading.doubt in (DateProblem.NO_DAY, DateProblem.PAST, DateProblem.UNREADABLE)
        # Asked for the time, 12.10 is a time.
        if known and (lacks_day or (draft.day and _DOTTED_TIME.fullmatch(text.strip()))):
            day = known.astimezone(zone).date()
            on_that_day = read_start(f"{day} {text}", visit.at, zone)
            reading = reading if on_that_day.rest else on_that_day
        elif draft.original and not reading.doubt:
            # "On Sunday" may mean the one of the event's own week.
            week = draft.original.start - timedelta(days=4)
            nearby = read_start(text, max(week, visit.at), zone)
            if not nearby.doubt and nearby.starts != reading.starts and WEEKDAY.match(text):
                reading = Reading(nearby.starts + reading.starts, DateProblem.AMBIGUOUS)
        if reading.rest and reading.starts:
            # Words such as "in the evening" may change the meaning.
            reading.doubt = reading.doubt or DateProblem.AMBIGUOUS
        form.take_phrases(reading)
        await form.take_start(reading)
        return
    if field is Field.PLACES:
        found = re.fullmatch(r"\D*?(?<!-)([0-9]{1,4})\D*", text)
        if not (found and 1 <= int(found[1]) <= MOST_ENTRANTS):
            raise tr.refusal("Type a whole number from 1 to {n}.", n=MOST_ENTRANTS)
        draft.update(places=int(found[1]))
    elif field is Field.GAME and (game := game_named(text)):
        draft.update(game=game)
    elif field is Field.KIND and (kind := kind_named(text)):
        draft.choose_kind(kind)
    elif field is Field.TITLE:
        draft.rename(_within_limit(visit, field, text))
    elif field is Field.VENUE:
        draft.update(venue=form.dates.venues.linked(_within_limit(visit, field, text)))
    elif field is Field.FEE:
        draft.update(
            fee=_within_limit(visit, field, with_currency(draft.details.fee, text.strip()))
        )
    elif field is Field.NOTE:
        draft.update(note=_within_limit(visit, field, visit.written.plain_text))
    else:
        await form.ask(field)
        return
    await form.go_on(after=field)


async def take_poster(visit: Visit, file_id: str) -> None:
    form = await _open_form(visit)
    form.draft.update(poster=file_id)
    await form.go_on()


async def press_draft(visit: Visit, press: DraftPress) -> None:
    form = await _open_form(visit, press.token)
    if press.action is DraftAction.DISCARD:
        visit.tx.delete(form.draft)
        visit.show(await screens.schedule_screen(visit))
    elif press.action is DraftAction.SAVE and not form.draft.missing(form.dates.venues):
        await form.save()
    elif press.action is DraftAction.ASK and press.field:
        await form.ask(press.field)
    elif press.action is DraftAction.SET and press.field:
        try:
            await form.pick(press.field, press.value)
        except (ValueError, IndexError):
            raise visit.stale_button() from None
    else:
        form.draft.guided = False
        await form.go_on()


class _Form:
    def __init__(self, visit: Visit, dates: EventFormatter, draft: Draft) -> None:
        self.visit, self.dates, self.draft = visit, dates, draft
        draft.follow_zone(dates.home)
        draft.keep(visit.tx)

    async def ask(self, field: Field) -> None:
        self.draft.day = None
        self._expect(field)
        self.visit.show(draft_screens.question(self.dates, self.draft, field))

    async def go_on(self, after: Field | None = None) -> None:
        draft, steps = self.draft, list(Field)
        after = Field.START if after is Field.KIND else after
        later = steps[steps.index(after) + 1 :] if after and draft.guided else []
        skipped = (Field.KIND, Field.POSTER, *[Field.WEEKLY] * draft.weekly)
        later = [each for each in later if each not in skipped]
        missing = draft.missing(self.dates.venues)
        if field := next(iter(later), missing) if missing in (None, Field.VENUE) else missing:
            await self.ask(field)
        else:
            draft.guided = False
            self.visit.show(draft_screens.preview(self.dates, draft))

    def take_phrases(self, reading: Reading) -> None:
        """Keep what a typed date says beside the start, even if that is still to be asked about."""
        draft = self.draft
        if reading.weekly and not draft.in_series:
            draft.weekly, draft.weekdays = True, reading.weekdays
        if reading.days:
            draft.update(days=reading.days)
        if reading.aside and not draft.details.note:
            draft.update(note=reading.aside[0].upper() + reading.aside[1 : LONGEST["note"]])

    async def take_start(self, reading: Reading, *, all_day: bool = False) -> None:
        if reading.doubt:
            if reading.doubt is DateProblem.NO_TIME:
                self.draft.day = reading.starts[0]
            self._expect(Field.START)
            self.visit.show(draft_screens.date_question(self.dates, self.draft, reading))
            return
        self.draft.update(start=reading.starts[0], all_day=all_day)
        self.draft.dated, self.draft.day = True, None
        if reading.starts[0].astimezone(self.dates.home).weekday() not in self.draft.weekdays:
            self.draft.weekdays = []
        await self.go_on(after=Field.START)

    async def pick(self, field: Field, value: str) -> None:
        draft = self.draft
        match field:
            case Field.START if found := _PICKED_START.fullmatch(value):
                doubt = DateProblem.NO_TIME if found[2] == "?" else None
                reading = Reading([from_millis(int(found[1]))], doubt, midnights=bool(found[2]))
                await self.take_start(reading, all_day=found[2] == "d")
                return
            case Field.GAME:
                draft.update(game=Variant(value) if value else None)
            case Field.VENUE if value:
                draft.update(venue=VenueRef(id=self.dates.venues.current[int(value)].id))
            case Field.VENUE:
                nowhere = draft.target and draft.details.is_tournament
                draft.update(venue="" if nowhere else self.dates.venues.only)
            case Field.PLACES:
                draft.update(places=min(max(int(value), 1), MOST_ENTRANTS) if value else None)
            case Field.WEEKLY:
                draft.weekly = bool(value) and not draft.in_series
            case Field.KIND:
                draft.choose_kind(EventKind(value))
            case Field.FEE | Field.NOTE | Field.POSTER:
                draft.update(**{field.value: ""})
            case _:
                raise ValueError(field)
        await self.go_on(after=field)

    async def save(self) -> None:
        visit, draft, tx = self.visit, self.draft, self.visit.tx
        moved = not (draft.original and draft.original.start == draft.details.start)
        if moved and draft.details.closes_at <= visit.at:
            await self.take_start(Reading(doubt=DateProblem.PAST))
            return
        weekdays = draft.weekdays if draft.weekly else None
        if draft.target and draft.original:
            changes, series = draft.details.changes_from(draft.original), draft.whole_series
            event = await organising.change(visit, draft.target, changes, weekdays, series=series)
        else:
            event = await organising.add(visit, draft.details, weekdays)
        tx.delete(draft)
        visit.toast = visit.tr("Saved.")
        visit.show(await screens.event_screen(visit, event))

    def _expect(self, field: Field) -> None:
        self.visit.ask(TOPIC, field)


async def _open_form(visit: Visit, token: str | None = None) -> _Form:
    draft = await visit.tx.load(Draft, visit.player.id)
    if draft is None or token not in (None, draft.token):
        raise visit.tr.refusal("That draft is already saved or closed. See /schedule.")
    return _Form(visit, await EventFormatter.of(visit.tx, visit.tr), draft)


def _within_limit(visit: Visit, field: Field, text: str) -> str:
    text = text.strip() if field is Field.NOTE else " ".join(text.split())
    if len(text) > LONGEST[field]:
        raise Declined(too_long_text(visit.tr, LONGEST[field]))
    return text
