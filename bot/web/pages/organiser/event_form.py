"""The form with which an organiser adds an event, or changes one."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.club import organising, signups
from bot.club.club_record import load_venues
from bot.club.clubfile import text_in
from bot.club.dates import YEARS_AHEAD, DateProblem, date_problem_text
from bot.club.details import LONGEST, MOST_ENTRANTS, Details, EventKind, VenueRef, Where, kind_named
from bot.club.prices import with_currency
from bot.errors import Declined
from bot.games import GAMES
from bot.text import too_long_text
from bot.users.quiet_hours import home_zone
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.wording.events import kind_label
from bot.wording.terms import variant_name

_KINDS = {each.value: each for each in EventKind}
_GAMES = {"": None} | {each.value: each for each in GAMES}
_FURTHEST = timedelta(days=366 * YEARS_AHEAD)


def add_pages(on: Documents) -> None:
    on.page("organiser/new", _show, save=_add)
    on.page("organiser/e/{event}/edit", _show, save=_change)


async def _show(visit: PageVisit) -> Document:
    visit.require_organiser()
    tr, zone, event = visit.tr, await home_zone(visit.tx), None
    venues = await load_venues(visit.tx)
    values = {"at": only.id if isinstance(only := venues.only, VenueRef) else ""}
    offered = {each.id: text_in(tr, each.address) for each in venues.current}
    if "event" in visit.params:
        event = await signups.find_to_change(visit, visit.params["event"])
        values = _as_typed(event.details, zone)
        if isinstance(where := event.details.venue, VenueRef):
            offered.setdefault(where.id, venues.address(tr, where))
    return Document(
        "event_form",
        event.details.title if event else tr("➕ Add a tournament or class"),
        event=event,
        shown=values,
        fields=visit.form if visit.typed("do") == "save" else values,
        longest=LONGEST,
        venues=offered and offered | {"": tr("Somewhere else")},
        kinds=({} if event else {"": tr("As its name says")})
        | {name: kind_label(tr, kind) for name, kind in _KINDS.items()},
        games={
            name: variant_name(tr, game) if game else tr("Any game")
            for name, game in _GAMES.items()
        },
    )


def _as_typed(details: Details, zone: ZoneInfo) -> dict[str, str]:
    start, where = details.start.astimezone(zone), details.venue
    return {name: getattr(details, name) for name in LONGEST} | {
        "at": where.id if isinstance(where, VenueRef) else "",
        "venue": where if isinstance(where, str) else "",
        "day": f"{start:%Y-%m-%d}",
        "time": "" if details.all_day else f"{start:%H:%M}",
        "kind": details.kind.value,
        "game": details.game.value if details.game else "",
        "places": str(details.places or ""),
    }


async def _read(visit: PageVisit) -> Details:
    visit.require_organiser()
    tr, texts, places = (
        visit.tr,
        {name: visit.typed(name) for name in LONGEST},
        visit.typed("places"),
    )
    if not texts["title"]:
        raise tr.refusal("Type the event's title.")
    for name, most in LONGEST.items():
        if len(texts[name]) > most:
            raise Declined(too_long_text(tr, most))
    if places and not (
        places.isascii()
        and places.isdecimal()
        and len(places) < 9
        and 0 < int(places) <= MOST_ENTRANTS
    ):
        raise tr.refusal("Type a number from {least} to {most}.", least=1, most=MOST_ENTRANTS)
    try:
        day, hour = (
            date.fromisoformat(visit.typed("day")),
            time.fromisoformat(visit.typed("time") or "00:00"),
        )
        start = datetime.combine(day, hour, await home_zone(visit.tx)).astimezone(UTC)
    except (ValueError, OverflowError):
        raise tr.refusal("Pick the day and the time.") from None
    kind = visit.chosen("kind", _KINDS) if visit.typed("kind") else kind_named(texts["title"])
    if kind is None:
        raise tr.refusal("The title does not tell what kind of event it is. Pick the kind.")
    game, fee = visit.chosen("game", _GAMES), with_currency(visit.typed("was_fee"), texts["fee"])
    when = {"start": start, "all_day": not visit.typed("time")}
    details = Details.model_validate(
        texts
        | when
        | {
            "kind": kind,
            "game": game,
            "places": places or None,
            "fee": fee,
            "venue": await _where(visit),
        }
    )
    if start > visit.at + _FURTHEST:
        raise Declined(date_problem_text(tr, DateProblem.TOO_FAR))
    moved = any(visit.typed(name) != visit.typed(f"was_{name}") for name in ("day", "time"))
    if moved and details.closes_at <= visit.at:
        raise Declined(date_problem_text(tr, DateProblem.PAST))
    return details


async def _where(visit: PageVisit) -> Where:
    """An address that has just been typed counts for more than the list of venues."""
    typed, listed = visit.typed("venue"), visit.typed("at")
    if not listed or typed not in ("", visit.typed("was_venue")):
        return typed
    if not (await load_venues(visit.tx)).address(visit.tr, where := VenueRef(id=listed)):
        raise visit.stale_button()
    return where


async def _add(visit: PageVisit) -> Redirect:
    event = await organising.add(visit, await _read(visit), [] if visit.typed("weekly") else None)
    return Redirect(f"/app/organiser/e/{event.id}")


async def _change(visit: PageVisit) -> Redirect:
    """Only what was changed in the form is saved, so another organiser's changes meanwhile stay."""
    details, event_id = await _read(visit), visit.params["event"]
    edited = {
        name
        for name in visit.form
        if f"was_{name}" in visit.form and visit.typed(name) != visit.typed(f"was_{name}")
    }
    edited |= {"start", "all_day"} if edited & {"day", "time"} else set()
    edited |= {"venue"} if "at" in edited else set()
    changes = {name: value for name, value in details if name in edited}
    await organising.change(visit, event_id, changes, series="series" in visit.form)
    return Redirect(f"/app/organiser/e/{event_id}")
