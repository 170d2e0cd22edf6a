"""The screens of the club's editor: the preview, the lists, and a question for each field."""

from datetime import datetime
from zoneinfo import ZoneInfo

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, bold, plain
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.organiser.club_draft import ClubDraft
from bot.chat.club.presses import ClubField, DraftAction
from bot.chat.club.screens import club_text, venue_line
from bot.club.clubfile import Text, text_in
from bot.club.details import Details
from bot.club.venue_changes import Affected
from bot.locales import Translator
from bot.telegram.screens import Row, Screen, button, in_rows, option
from bot.text import lines, paragraphs, shortened
from bot.users import zones
from bot.wording.events import removed_venue_text

MOMENTS = "moments"


def preview(
    tr: Translator, draft: ClubDraft, affected: Affected, has_logo: bool, now: datetime
) -> Screen:
    club = draft.after
    labels = {
        ClubField.NAME: tr("Title"),
        ClubField.ABOUT: tr("Description"),
        ClubField.HOURS: tr("Hours"),
        ClubField.VENUES: tr("Venues"),
        ClubField.PRICES: tr("Prices"),
        ClubField.CONTACTS: tr("Contacts"),
        ClubField.ZONE: tr("Time zone"),
        ClubField.LOGO: tr("Logo"),
    }
    text = paragraphs(
        club_text(tr, club),
        lines(
            tr("Time at the club: {time}", time=f"{now.astimezone(club.zone):%H:%M}"),
            tr(
                "Dates that go to the new address: {n}. Everyone concerned will be told.",
                n=len(affected.moved),
            )
            * bool(affected.moved),
            removed_venue_text(tr, len(affected.removed)) * bool(affected.removed),
            tr("🖼 With a logo") if has_logo else "",
            tr("<b>This is a preview.</b> Nothing changes until you save.")
            if draft.changed
            else "",
        ),
    )
    last = [Page.WEEK.button(tr("‹ Week"))]
    if draft.changed:
        last = [
            button(tr("✅ Save"), draft.press(DraftAction.SAVE), "success"),
            button(tr("Discard"), draft.press(DraftAction.DISCARD)),
        ]
    keys = (_ask(draft, label, field) for field, label in labels.items())
    return Screen.of(text, *in_rows(keys, 3), last)


def zone_question(
    dates: EventFormatter, draft: ClubDraft, zone: ZoneInfo, next_: Details
) -> Screen:
    """Which of its two meanings a change of the time zone has for the listed events."""
    tr, old, new = dates.tr, *(f"{next_.start.astimezone(z):%H:%M}" for z in (dates.home, zone))
    text = tr(
        "The time zone is changing. {title} is listed for {when}. What should happen to it and to "
        "the other events? Those who have signed up will be told.",
        title=bold(next_.title),
        when=dates.brief(next_),
    )
    answers = {
        "clock": tr("Keep the clock times: {time}", time=old),
        MOMENTS: tr("Shift them: {old} becomes {new}", old=old, new=new),
    }
    rows = [
        [
            button(
                label,
                draft.press(DraftAction.SAVE, value=kept),
                None if kept == MOMENTS else "success",
            )
        ]
        for kept, label in answers.items()
    ]
    return Screen.of(text, *rows, [button(tr("‹ Back"), draft.press(DraftAction.REVIEW))])


def question(tr: Translator, draft: ClubDraft, field: ClubField, n: int, now: datetime) -> Screen:
    club = draft.after
    if field in (ClubField.VENUES, ClubField.PRICES):
        return _list(tr, draft, field)
    if field is ClubField.VENUE:
        return _venue(tr, draft, n)
    ask = {
        ClubField.NAME: tr("What is the club called?"),
        ClubField.ABOUT: tr("Describe the club in a sentence or two."),
        ClubField.ADDRESS: tr("Where does the club meet? Type the address."),
        ClubField.POINT: tr("Send a location with 📎, or type two numbers, like 43.585, 39.723."),
        ClubField.NOTE: tr(
            "What else should people know of this venue? For example: second floor."
        ),
        ClubField.HOURS: tr("When does the club meet? For example: Tuesdays from 18:00."),
        ClubField.PRICE: tr("Type the new price.")
        if n >= 0
        else tr("Type the prices, one on a line: Lesson — 500 ₽"),
        ClubField.CONTACTS: tr(
            "Type the club's phones and links, one on a line. Everyone will see them."
        ),
        ClubField.ZONE: tr("What time is it at the club now?"),
        ClubField.LOGO: tr("Send the logo as a photo."),
    }[field]
    present = lines(*(text_in(tr, each) for each in _present(draft, field, n)))
    rows: list[Row] = []
    if field is ClubField.ZONE:
        own = f"{now.astimezone(club.zone):%H:%M}"
        times = zones.by_time(now).items()
        rows += in_rows(
            (option(t, draft.press(DraftAction.SET, field, n, z), t == own) for t, z in times), 4
        )
    elif (
        not draft.guided
        and (present or field in (ClubField.POINT, ClubField.LOGO))
        and field is not ClubField.NAME
    ):
        rows.append([button(tr("🗑 Remove"), draft.press(DraftAction.SET, field, n))])
    skip = [button(tr("Skip"), draft.press(DraftAction.REVIEW, field))] * draft.guided
    leave = button(tr("Finish") if draft.guided else tr("‹ Back"), draft.press(DraftAction.REVIEW))
    text = paragraphs(ask, f"<code>{plain(present)}</code>" if present else "")
    return Screen.of(text, *rows, [*skip, leave])


def _present(draft: ClubDraft, field: ClubField, n: int) -> list[Text]:
    """What the field holds now, for the organiser to copy."""
    club = draft.after
    match field:
        case ClubField.NAME | ClubField.ABOUT | ClubField.HOURS:
            return [getattr(club, field)]
        case ClubField.CONTACTS:
            return club.contacts
        case ClubField.PRICE if n >= 0:
            return [club.prices[n].price]
        case ClubField.ADDRESS | ClubField.NOTE if n >= 0:
            return [getattr(club.venues[n], field)]
    return []


def _list(tr: Translator, draft: ClubDraft, field: ClubField) -> Screen:
    club = draft.after
    if field is ClubField.VENUES:
        rows = [
            [_ask(draft, text_in(tr, v.address), ClubField.VENUE, n)]
            for n, v in enumerate(club.venues)
        ]
        rows.append([_ask(draft, tr("➕ Add"), ClubField.ADDRESS)])
    else:
        labels = (f"{text_in(tr, p.name)} — {text_in(tr, p.price)}" for p in club.prices)
        rows = [[_ask(draft, label, ClubField.PRICE, n)] for n, label in enumerate(labels)]
        free = draft.press(
            DraftAction.SET, ClubField.FREE, value="" if club.first_lesson_free else "on"
        )
        rows += [
            [_ask(draft, tr("➕ Add"), ClubField.PRICE)],
            [option(tr("The first lesson is free"), free, club.first_lesson_free)],
        ]
    back = button(tr("‹ Back"), draft.press(DraftAction.REVIEW))
    return Screen.of(tr("Tap what you want to change."), *rows, [back])


def _venue(tr: Translator, draft: ClubDraft, n: int) -> Screen:
    venue = draft.after.venues[n]
    labels = {
        ClubField.ADDRESS: tr("Address"),
        ClubField.NOTE: tr("Note"),
        ClubField.POINT: tr("Map point"),
    }
    forming = draft.press(
        DraftAction.SET, ClubField.FORMING, n, "" if venue.takes_beginners else "on"
    )
    return Screen.of(
        venue_line(tr, venue),
        [_ask(draft, label, field, n) for field, label in labels.items()],
        [option(tr("A beginners' group is forming"), forming, venue.takes_beginners)],
        [button(tr("🗑 Remove"), draft.press(DraftAction.SET, ClubField.ADDRESS, n))],
        [button(tr("‹ Back"), draft.press(DraftAction.REVIEW))],
    )


def _ask(draft: ClubDraft, label: str, field: ClubField, n: int = -1) -> InlineKeyboardButton:
    return button(shortened(label, 38), draft.press(DraftAction.ASK, field, n))
