"""Filling in a draft by typed answers and buttons, and saving it."""

import re
from datetime import timedelta

from bot.chat import prompts
from bot.chat.visit import Declined, Visit
from bot.club import events, schedule_changes, screens, signups
from bot.club.clubfile import Club, text_in
from bot.club.date_words import WEEKDAY
from bot.club.dates import DateProblem, Reading, read_start
from bot.club.details import LONGEST, MOST_ENTRANTS, Details, EventKind, game_named
from bot.club.events import MOST_DATES, ClubEvent
from bot.club.organiser import draft_screens
from bot.club.organiser.draft import TOPIC, Draft
from bot.club.presses import DraftAction, DraftPress, Field
from bot.club.wording import EventFormatter, too_long_text
from bot.timekeeping import from_millis
from rules import Variant

_DOTTED_TIME = re.compile(r"(?:(?:в|at) )?(?:[01]?\d|2[0-3])[.\-/ ][0-5]\d", re.IGNORECASE)
_PICKED_START = re.compile(r"([0-9]{13})([d?]?)")
"""A start in a button: milliseconds, then d for all day or ? if the time is still needed."""


async def begin(visit: Visit, club: Club, line: str = "") -> None:
    """Start a draft. A line typed after the command gives its date and title, and skips the other
    questions."""
    reading = read_start(line, visit.at, club.zone)
    title = _within_limit(visit, Field.TITLE, reading.rest)
    details = Details(title=title, start=visit.at, game=game_named(title))
    form = _Form(visit, club, Draft(id=visit.player.id, details=details, guided=not line))
    form.take_phrases(reading)
    if reading.doubt is DateProblem.UNREADABLE and not re.search(r"\d", line):
        await form.go_on()
    else:
        await form.take_start(reading)


async def begin_edit(
    visit: Visit, club: Club, tournament: ClubEvent, series: bool, field: Field | None
) -> None:
    draft = Draft(
        id=visit.player.id,
        details=tournament.details,
        dated=True,
        target=tournament.id,
        original=tournament.details,
        in_series=bool(tournament.series),
        whole_series=series and bool(tournament.series),
    )
    form = _Form(visit, club, draft)
    await (form.ask(field) if field else form.go_on())


async def answer(visit: Visit, club: Club, field: Field, text: str) -> None:
    form = _Form(visit, club, await _draft(visit))
    draft, tr = form.draft, visit.tr
    if field is Field.START:
        reading = read_start(text, visit.at, club.zone)
        known = draft.day or (draft.details.start if draft.dated else None)
        lacks_day = reading.doubt in (DateProblem.NO_DAY, DateProblem.PAST, DateProblem.UNREADABLE)
        # Asked for the time, 12.10 is a time.
        if known and (lacks_day or (draft.day and _DOTTED_TIME.fullmatch(text.strip()))):
            day = known.astimezone(club.zone).date()
            on_that_day = read_start(f"{day} {text}", visit.at, club.zone)
            reading = reading if on_that_day.rest else on_that_day
        elif draft.original and not reading.doubt:
            # "On Sunday" may mean the one of the tournament's own week.
            week = draft.original.start - timedelta(days=4)
            nearby = read_start(text, max(week, visit.at), club.zone)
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
            raise Declined(tr("Type a whole number from 1 to {n}.", n=MOST_ENTRANTS))
        draft.update(places=int(found[1]))
    elif field is Field.GAME and (game := game_named(text)):
        draft.update(game=game)
    elif field in LONGEST:
        draft.update(**{field.value: _within_limit(visit, field, text)})
    else:
        await form.ask(field)
        return
    await form.go_on(after=field)


async def take_poster(visit: Visit, club: Club, file_id: str) -> None:
    form = _Form(visit, club, await _draft(visit))
    form.draft.update(poster=file_id)
    await form.go_on()


async def press_draft(visit: Visit, club: Club, press: DraftPress) -> None:
    form = _Form(visit, club, await _draft(visit, press.token))
    if press.stroke is DraftAction.DISCARD:
        visit.tx.delete(form.draft)
        visit.show(await screens.schedule_screen(visit))
    elif press.stroke is DraftAction.SAVE and not form.draft.missing:
        await form.save()
    elif press.stroke is DraftAction.ASK and press.field:
        await form.ask(press.field)
    elif press.stroke is DraftAction.SET and press.field:
        try:
            await form.pick(press.field, press.value)
        except (ValueError, IndexError):
            raise visit.stale_button() from None
    else:
        form.draft.guided = False
        await form.go_on()


class _Form:
    def __init__(self, visit: Visit, club: Club, draft: Draft) -> None:
        self.visit, self.club, self.draft = visit, club, draft
        self.almanac = EventFormatter(visit.tr, club.zone, club.zone, visit.at)
        draft.keep(visit.tx)

    async def ask(self, field: Field) -> None:
        self.draft.day = None
        self._expect(field)
        self.visit.show(draft_screens.question(self.visit.tr, self.club, self.draft, field))

    async def go_on(self, after: Field | None = None) -> None:
        draft, steps = self.draft, list(Field)
        later = steps[steps.index(after) + 1 :] if after and draft.guided else []
        skipped = (Field.KIND, Field.POSTER, *[Field.WEEKLY] * draft.weekly)
        later = [each for each in later if each not in skipped]
        if field := draft.missing or next(iter(later), None):
            await self.ask(field)
        else:
            draft.guided = False
            self.visit.show(draft_screens.preview(self.almanac, draft))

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
            self.visit.show(draft_screens.date_question(self.almanac, self.draft, reading))
            return
        self.draft.update(start=reading.starts[0], all_day=all_day)
        self.draft.dated, self.draft.day = True, None
        if reading.starts[0].astimezone(self.club.zone).weekday() not in self.draft.weekdays:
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
                draft.update(venue=text_in(self.visit.tr, self.club.venues[int(value)].address))
            case Field.PLACES:
                draft.update(places=min(max(int(value), 1), MOST_ENTRANTS) if value else None)
            case Field.WEEKLY:
                draft.weekly = bool(value) and not draft.in_series
            case Field.KIND:
                draft.update(kind=EventKind(value))
            case Field.VENUE | Field.FEE | Field.NOTE | Field.POSTER:
                draft.update(**{field.value: ""})
            case _:
                raise ValueError(field)
        await self.go_on(after=field)

    async def save(self) -> None:
        visit, draft, tx = self.visit, self.draft, self.visit.tx
        if draft.details.closes_at <= visit.at:
            await self.take_start(Reading(doubt=DateProblem.PAST))
            return
        async with schedule_changes.revising(tx) as revision:
            if draft.target and draft.original:
                tournament = await signups.find_open(visit, draft.target)
                changes = draft.details.changes_from(draft.original)
                if draft.whole_series:
                    await revision.change_series(tournament, changes)
                else:
                    if draft.in_series and "start" in changes:
                        tournament.slot = tournament.slot or tournament.details.start
                    revision.change(tournament, changes)
            elif await _already_listed(visit, draft.details):
                raise Declined(visit.tr("That event is already in the schedule."))
            elif await events.count_upcoming(tx) >= MOST_DATES:
                raise Declined(visit.tr("The schedule holds at most {n} dates.", n=MOST_DATES))
            else:
                tournament = revision.add(draft.details)
            if draft.weekly and not tournament.series:
                await revision.repeat_weekly(tournament)
                events.save(tx, tournament)
                await self._add_other_weekdays(revision)
        tx.delete(draft)
        visit.toast = visit.tr("Saved.")
        visit.show(await screens.event_screen(visit, tournament))

    async def _add_other_weekdays(self, revision: schedule_changes.Revision) -> None:
        details, zone = self.draft.details, self.club.zone
        for weekday in self.draft.weekdays:
            if later := (weekday - details.start.astimezone(zone).weekday()) % 7:
                start = events.shifted(details.start, timedelta(days=later), zone)
                first = revision.add(details.model_copy(update={"start": start}))
                await revision.repeat_weekly(first)
                events.save(self.visit.tx, first)

    def _expect(self, field: Field) -> None:
        prompts.ask(self.visit.tx, self.visit.player.id, TOPIC, field)


async def _draft(visit: Visit, token: str | None = None) -> Draft:
    draft = await visit.tx.load(Draft, visit.player.id)
    if draft is None or token not in (None, draft.token):
        raise Declined(visit.tr("That draft is closed. /event starts a new one."))
    return draft


async def _already_listed(visit: Visit, details: Details) -> bool:
    moment = details.closes_at
    at_once = await events.upcoming(visit.tx, moment - timedelta(seconds=1), moment)
    return any(each.details == details and not each.cancelled for each in at_once)


def _within_limit(visit: Visit, field: Field, text: str) -> str:
    text = text.strip() if field is Field.NOTE else " ".join(text.split())
    if len(text) > LONGEST[field]:
        raise Declined(too_long_text(visit.tr, LONGEST[field]))
    return text
