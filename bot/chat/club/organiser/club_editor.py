"""Editing the club by answers and buttons. For a new club, the main fields are asked in turn."""

from datetime import timedelta

from bot.chat import Visit
from bot.chat.club import screens
from bot.chat.club.organiser import club_screens
from bot.chat.club.organiser.club_draft import ClubDraft
from bot.chat.club.presses import ClubField, ClubPress, DraftAction
from bot.club import club_changes
from bot.club.club_record import load_stored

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
    await press(visit, asked.but(value=typed))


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
                await _save(visit, draft)
            case DraftAction.DISCARD:
                visit.tx.delete(draft)
                await screens.show_club(visit)
            case DraftAction.ASK:
                await _go_on(visit, draft, field, pressed.n)
            case _:
                if pressed.action is DraftAction.SET and field:
                    counts = _counts(draft)
                    draft.set(visit.tr, field, pressed.n, pressed.value)
                    if _counts(draft) != counts:
                        draft.renumber()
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


async def _go_on(visit: Visit, draft: ClubDraft, field: ClubField | None, n: int = -1) -> None:
    """Ask for a field or, with none, show the preview."""
    tx, tr = visit.tx, visit.tr
    tx.save(draft, _KEEP)
    if field is None:
        draft.guided = False
        logo = (await load_stored(tx)).logo if draft.logo is None else draft.logo
        visit.show(club_screens.preview(tr, draft, bool(logo), visit.at))
        return
    if field not in _LISTS:
        visit.ask(TOPIC, draft.press(DraftAction.SET, field, n).pack())
    visit.show(club_screens.question(tr, draft, field, n, visit.at))


async def _save(visit: Visit, draft: ClubDraft) -> None:
    club = await club_changes.save(visit, draft.before, draft.after, draft.logo)
    visit.tx.delete(draft)
    visit.toast = visit.tr("Saved.")
    visit.show(screens.club_screen(visit, club))


async def _draft(visit: Visit, token: str) -> ClubDraft:
    draft = await visit.tx.load(ClubDraft, visit.player.id)
    if draft is None or draft.token != token:
        raise visit.tr.refusal("That screen is out of date. /setup opens the club's settings.")
    return draft
