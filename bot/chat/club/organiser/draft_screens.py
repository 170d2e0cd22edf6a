"""The screens of a draft: a question for each field, and the preview before saving."""

from aiogram.types import InlineKeyboardButton
from babel.dates import get_day_names

from bot.chat.club.event_text import EventFormatter
from bot.chat.club.organiser.draft import Draft
from bot.chat.club.presses import DraftAction, Field
from bot.club.clubfile import text_in
from bot.club.dates import DateProblem, Reading, date_problem_text
from bot.club.details import Details, EventKind
from bot.games import GAMES
from bot.locales import Translator
from bot.telegram.screens import Row, Screen, button, fitted, in_rows
from bot.text import lines, paragraphs
from bot.timekeeping import to_millis
from bot.wording.events import kind_label
from bot.wording.terms import variant_label

_USUAL_PLACES = (8, 16, 32, 64)


def question(dates: EventFormatter, draft: Draft, field: Field) -> Screen:
    tr, venues = dates.tr, dates.venues.current
    text = {
        Field.TITLE: tr("What is the tournament, class or evening called?"),
        Field.START: _ask_start(tr),
        Field.GAME: tr("Which game?"),
        Field.VENUE: tr("Where will it be? Pick a venue, or type another address.")
        if venues
        else tr("Where will it be? Type the address."),
        Field.FEE: tr("What is the fee? For example: 500 ₽, or free."),
        Field.PLACES: tr("How many places are there? Type a number."),
        Field.NOTE: tr("Anything else that players should know?"),
        Field.WEEKLY: tr("Does it repeat every week?"),
        Field.KIND: tr("What kind of event is it?"),
        Field.POSTER: tr("Send the poster as a photo. Without one, I draw a card."),
    }[field]
    offers: dict[Field, dict[object, str]] = {
        Field.GAME: {game: variant_label(tr, game) for game in GAMES},
        Field.VENUE: {n: text_in(tr, venue.address) for n, venue in enumerate(venues)},
        Field.PLACES: {n: str(n) for n in _USUAL_PLACES},
        Field.WEEKLY: {"yes": tr("Every week"), "": tr("Only once")},
        Field.KIND: {kind: kind_label(tr, kind) for kind in EventKind},
    }
    keys = [
        button(label, draft.press(DraftAction.SET, field, value))
        for value, label in offers.get(field, {}).items()
    ]
    return Screen.of(text, *fitted(keys), _skip_and_back_keys(dates, draft, field))


def date_question(dates: EventFormatter, draft: Draft, reading: Reading) -> Screen:
    """Ask for the date, with a button for each way to read what was typed."""
    tr, rows = dates.tr, []
    assert reading.doubt
    for start in reading.starts:
        all_day = reading.doubt is DateProblem.NO_TIME
        details = Details(title="", start=start, all_day=all_day or reading.midnights)
        label = tr("All day") if all_day else dates.brief(details, exact=True)
        value = f"{to_millis(start)}{'d' * all_day}{'?' * (reading.midnights and not all_day)}"
        rows.append([button(label, draft.press(DraftAction.SET, Field.START, value))])
    if reading.doubt is DateProblem.NO_TIME:
        day = dates.brief(Details(title="", start=reading.starts[0], all_day=True))
        text = tr("At what time on {day}? For example: 18:30.", day=day)
    else:
        ask = tr("Pick what you meant, or type the date again.") if rows else _ask_start(tr)
        text = lines(date_problem_text(tr, reading.doubt), ask)
    return Screen.of(text, *rows, _skip_and_back_keys(dates, draft, Field.START))


def preview(dates: EventFormatter, draft: Draft) -> Screen:
    tr, details = dates.tr, draft.details
    labels = {
        Field.TITLE: tr("Title"),
        Field.START: tr("Date"),
        Field.GAME: tr("Game"),
        Field.VENUE: tr("Venue"),
        Field.FEE: tr("Fee"),
        Field.PLACES: tr("Places"),
        Field.NOTE: tr("Note"),
        Field.KIND: tr("Kind"),
        Field.POSTER: tr("Poster"),
    }
    if not draft.in_series:
        labels[Field.WEEKLY] = tr("Repeat")
    scope = tr("The change is for this and all later dates.") if draft.whole_series else ""
    if draft.in_series and not draft.whole_series:
        scope = tr("The change is for this date alone.")
    text = paragraphs(
        lines(
            dates.summary(details, checking=True),
            tr("👥 Places: {n}", n=details.places) if details.places else "",
            tr("🖼 With your poster") if details.poster else "",
            tr("🔁 Every week") + _weekdays(tr, draft) if draft.weekly else "",
        ),
        lines(scope, tr("Is that right? The time is the club's own.")),
    )
    keys = [button(label, draft.press(DraftAction.ASK, field)) for field, label in labels.items()]
    save = button(tr("✅ Save"), draft.press(DraftAction.SAVE), "success")
    return Screen.of(text, [save, _discard(tr, draft)], *in_rows(keys, 3))


def _weekdays(tr: Translator, draft: Draft) -> str:
    names = get_day_names("wide", locale=tr.language)
    return ": " + ", ".join(names[day] for day in draft.weekdays) if draft.weekdays else ""


def _ask_start(tr: Translator) -> str:
    return tr("When does it start? For example: 2.11 18:30, Saturday at 12, or 6-7.11 12:00.")


def _skip_and_back_keys(dates: EventFormatter, draft: Draft, field: Field) -> Row:
    tr, keys, needed = dates.tr, [], [Field.TITLE, Field.START, Field.WEEKLY, Field.KIND]
    if dates.venues.must_be_chosen_for(draft.details.model_copy(update={"venue": ""})):
        needed.append(Field.VENUE)
    if field not in needed:
        label = tr("Skip") if draft.guided else tr("Leave empty")
        keys.append(button(label, draft.press(DraftAction.SET, field)))
    if draft.missing(dates.venues) not in (None, *[Field.VENUE] * (field is not Field.VENUE)):
        return [*keys, _discard(tr, draft)]
    return [
        *keys,
        button(tr("Finish") if draft.guided else tr("‹ Back"), draft.press(DraftAction.REVIEW)),
    ]


def _discard(tr: Translator, draft: Draft) -> InlineKeyboardButton:
    return button(tr("Discard"), draft.press(DraftAction.DISCARD))
