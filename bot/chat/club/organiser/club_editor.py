"""Editing the club by answers and buttons. For a new club, the main fields are asked in turn."""

from datetime import timedelta

from bot.chat import Visit
from bot.chat.club import screens
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.organiser import club_screens
from bot.chat.club.organiser.club_draft import ClubDraft
from bot.chat.club.presses import ClubField, ClubPress, DraftAction
from bot.club import club_changes, venue_changes, zone_changes
from bot.club.club_record import current_club, load_stored
from bot.telegram.screens import Screen
from bot.text import paragraphs

TOPIC = "club"
_KEEP = timedelta(days=7)
_GUIDED = [*ClubField][: [*ClubField].index(ClubField.ZONE) + 1]
_LISTS = (ClubField.VENUES, ClubField.VENUE, ClubField.PRICES)


async def begin(visit: Visit) -> None:
    """Open the editor, with any changes that the organiser has left unsaved."""
    club, draft = (
        (await load_stored(visit.tx)).club,
        await visit.tx.load(ClubDraft, visit.player.id),
    )
    if not (draft and draft.changed):
        draft = ClubDraft(id=visit.player.id, before=club, after=club)
    draft.guided = not draft.after.name
    await _go_on(visit, draft, _GUIDED[0] if draft.guided else None)


async def answer(visit: Visit, subject: str, typed: str) -> None:
    asked = ClubPress.unpack(subject)
    linked = asked.field in (ClubField.ABOUT, ClubField.CONTACTS)
    await press(visit, asked.but(value=visit.written.plain_text if linked else typed))


async def take_logo(visit: Visit, subject: str, file_id: str) -> None:
    asked = ClubPress.unpack(subject)
    if asked.field is not ClubField.LOGO:
        raise visit.tr.refusal("I was not expecting a photo. Answer the question above.")
    draft = await _draft(visit, asked.token)
    draft.logo = file_id
    await _go_on(visit, draft, None)


async def take_point(visit: Visit, subject: str, latitude: float, longitude: float) -> None:
    if ClubPress.unpack(subject).field is not ClubField.POINT:
        raise visit.tr.refusal("I was not expecting a location. Answer the question above.")
    await answer(visit, subject, f"{latitude:.6f}, {longitude:.6f}")


async def press(visit: Visit, pressed: ClubPress) -> None:
    draft, field = await _draft(visit, pressed.token), pressed.field
    try:
        match pressed.action:
            case DraftAction.SAVE:
                await _save(visit, draft, pressed.value)
            case DraftAction.DISCARD:
                visit.tx.delete(draft)
                await screens.show_club(visit)
            case DraftAction.ASK:
                await _go_on(visit, draft, field, pressed.n)
            case _:
                if pressed.action is DraftAction.SET and field:
                    counts, points = _counts(draft), [v.point for v in draft.after.venues]
                    draft.set(visit.tr, field, pressed.n, pressed.value)
                    if _counts(draft) != counts:
                        draft.renumber()
                    elif field is ClubField.ADDRESS and points != [
                        v.point for v in draft.after.venues
                    ]:
                        lead = visit.tr("The map point was for the old address, so I removed it.")
                        await _go_on(visit, draft, ClubField.POINT, pressed.n, lead)
                        return
                following = _next_question(draft, field)
                last_venue = len(draft.after.venues) - 1
                await _go_on(
                    visit, draft, following, last_venue if following is ClubField.POINT else -1
                )
    except (IndexError, KeyError):
        raise visit.stale_button() from None


def _counts(draft: ClubDraft) -> tuple[int, int]:
    return len(draft.after.venues), len(draft.after.prices)


def _next_question(draft: ClubDraft, answered: ClubField | None) -> ClubField | None:
    later = _GUIDED[_GUIDED.index(answered) + 1 :] if draft.guided and answered in _GUIDED else []
    return next((each for each in later if each is not ClubField.POINT or draft.after.venues), None)


async def _go_on(
    visit: Visit, draft: ClubDraft, field: ClubField | None, n: int = -1, lead: str = ""
) -> None:
    """Ask for a field or, with none, show the preview."""
    tx, tr = visit.tx, visit.tr
    tx.save(draft, _KEEP)
    if field is None:
        draft.guided = False
        logo = (await load_stored(tx)).logo if draft.logo is None else draft.logo
        club = await club_changes.changed_club(tx, draft.before, draft.after)
        affected = await venue_changes.affected(tx, (await current_club(tx)).venues, club.venues)
        visit.show(club_screens.preview(tr, draft, affected, bool(logo), visit.at))
        return
    if field not in _LISTS:
        visit.ask(TOPIC, draft.press(DraftAction.SET, field, n).pack())
    screen = club_screens.question(tr, draft, field, n, visit.at)
    visit.show(Screen(paragraphs(lead, screen.text), screen.keyboard))


async def _save(visit: Visit, draft: ClubDraft, kept: str) -> None:
    """`kept` is what events keep in a new time zone, once that has been asked."""
    tx, before, after = visit.tx, draft.before, draft.after
    dates, zone = (
        await EventFormatter.of(tx, visit.tr),
        (await club_changes.changed_club(tx, before, after)).zone,
    )
    if not kept and (shifted := await zone_changes.affected(tx, dates.home, zone)):
        visit.show(club_screens.zone_question(dates, draft, zone, shifted[0].details))
        return
    keep_clock = kept != club_screens.MOMENTS
    club = await club_changes.save(visit, before, after, draft.logo, keep_clock=keep_clock)
    visit.tx.delete(draft)
    visit.toast = visit.tr("Saved.")
    visit.show(screens.club_screen(visit, club))


async def _draft(visit: Visit, token: str) -> ClubDraft:
    draft = await visit.tx.load(ClubDraft, visit.player.id)
    if draft is None or draft.token != token:
        raise visit.tr.refusal("That screen is out of date. /setup opens the club's settings.")
    return draft
