"""/season: the season's table, the ratings over the board, and naming a season."""

from collections.abc import Mapping

from bot.chat import Page, Visit, bold, plain
from bot.chat.tournaments.presses import SeasonAction, SeasonPress
from bot.chat.tournaments.screens import paged
from bot.errors import Declined
from bot.games import GAMES
from bot.telegram.screens import Row, Screen, button, fitted, keyboard, option
from bot.text import lines, paragraphs, shortened, too_long_text
from bot.tournaments import summaries
from bot.tournaments.public_names import public_names
from bot.tournaments.roster import Roster, load_roster
from bot.tournaments.seasons import Seasons, read_span, remove_season, save_season
from bot.users import quiet_hours
from bot.users.names import legible
from bot.wording.terms import variant_label, variant_name
from rules import Variant

TOPIC = "season"

_A_PAGE = 30
_LONGEST_NAME = 40
_OTHERS_SHOWN = 2


async def press(visit: Visit, pressed: SeasonPress) -> None:
    if pressed.action in (SeasonAction.TABLE, SeasonAction.RATINGS):
        await show_season(visit, pressed)
        return
    visit.require_organiser()
    if not visit.place.private:
        raise visit.stale_button()
    if pressed.action is SeasonAction.NEW:
        visit.ask(TOPIC)
        text = visit.tr(
            "What is the season called? To change a season's dates, type its name again."
        )
        visit.answer(text, [button(visit.tr("‹ Back"), SeasonPress())])
        return
    if pressed.action is SeasonAction.ASK_TO_DELETE:
        await _ask_to_delete(visit, pressed)
        return
    await remove_season(visit, pressed.season)
    visit.toast = visit.tr("The season is removed. Its tournaments stay.")
    await show_season(visit, SeasonPress())


async def _ask_to_delete(visit: Visit, pressed: SeasonPress) -> None:
    tr, listed = visit.tr, (await visit.tx.load_or_new(Seasons, "club")).listed
    if (season := next((each for each in listed if each.id == pressed.season), None)) is None:
        raise visit.stale_button()
    ask = tr("Remove the season {name}? Its tournaments stay.", name=bold(season.name))
    confirm = button(tr("Confirm"), pressed.but(action=SeasonAction.DELETE), "danger")
    visit.answer(ask, [confirm], [button(tr("‹ Back"), SeasonPress(season=season.id))])


async def answer(visit: Visit, name: str, text: str) -> None:
    """Take a season's name or, once that is known, its dates."""
    tr, tx = visit.tr, visit.tx
    visit.require_organiser()
    ask = tr("Type its first and last day, such as 01.09.2027 – 31.05.2028, or just a year.")
    if not name:
        same = (await tx.load_or_new(Seasons, "club")).named(text)
        if not 0 < len(name := legible(text)) <= _LONGEST_NAME:
            raise Declined(too_long_text(tr, _LONGEST_NAME))
        visit.ask(TOPIC, name)
        delete = SeasonPress(action=SeasonAction.ASK_TO_DELETE, season=same.id if same else 0)
        keys = [button(tr("Remove this season"), delete, "danger")] * bool(same)
        visit.answer(lines(bold(name), ask), keys, [button(tr("‹ Back"), SeasonPress())])
        return
    if (span := read_span(text)) is None:
        raise Declined(tr("I cannot read two dates with their years there.") + " " + ask)
    if span[0] > span[1]:
        raise Declined(tr("The last day is before the first.") + " " + ask)
    season = await save_season(visit, name, *span)
    await show_season(visit, SeasonPress(season=season.id))


async def show_season(visit: Visit, pressed: SeasonPress) -> None:
    tx, tr = visit.tx, visit.tr
    seasons, zone = await tx.load_or_new(Seasons, "club"), await quiet_hours.home_zone(tx)
    roster, past = await load_roster(tx), await summaries.read_all(tx)
    identity, rated = roster.identities(), pressed.action is SeasonAction.RATINGS
    chosen = next((each for each in seasons.listed if each.id == pressed.season), None)
    season = chosen or seasons.present(tx.now.astimezone(zone).date())
    tables: dict[Variant, Mapping[int, int]] = {game: {} for game in GAMES}
    if rated:
        title = tr("<b>Rating over the board</b>")
        note = tr("From all tournament matches over the board, apart from the online rating.")
        for each in GAMES:
            ratings = await summaries.board_ratings(past, each, identity)
            tables[each] = {person: round(rating.value) for person, rating in ratings.items()}
    elif season:
        title = f"{bold(season.name)} · {season.first:%d.%m.%Y} – {season.last:%d.%m.%Y}"
        note = tr(
            "Matches won in the season's tournaments, over the board and online. Byes do not count."
        )
        tables = {game: await season.wins(past, game, zone, identity) for game in GAMES}
    else:
        title, note = tr("The organiser has not named a season yet."), ""
    game = pressed.game or max(GAMES, key=lambda each: len(tables[each]))
    here = pressed.but(game=game, season=season.id if season else 0, page=0)
    listed = await _rows(visit, roster, tables[game])
    rows, turns = paged(listed, _A_PAGE, pressed.page, lambda n: here.but(page=n))
    table = lines(variant_name(tr, game), *(rows or [tr("No matches yet.")])) if note else ""
    games = [option(variant_label(tr, g), here.but(game=g), g is game) for g in GAMES]
    keys = keyboard(turns, games if note else [], *_other_tables(visit, seasons, here))
    visit.show(Screen(paragraphs(title, table, f"<i>{note}</i>" * bool(note)), keys))


async def _rows(visit: Visit, roster: Roster, figures: Mapping[int, int]) -> list[str]:
    """A line for each person by their figure, highest first. Equal figures share a place."""
    named = [person for person in figures if roster.people[person].name]
    own = roster.with_account(visit.player.id) if visit.place.private else []
    seen = None
    if not (visit.is_organiser and visit.place.private):
        seen = await public_names(visit.tx, roster, named)
        seen |= {person: roster.people[person].name for person in own}
    names = {person: roster.name(visit.tr, person, seen) for person in named}
    places, rows = dict[int, int](), []
    for n, person in enumerate(sorted(named, key=lambda p: (-figures[p], names[p])), 1):
        shown = bold(names[person]) if person in own else plain(names[person])
        rows.append(f"{places.setdefault(figures[person], n)}. {shown} — {figures[person]}")
    return rows


def _other_tables(visit: Visit, seasons: Seasons, here: SeasonPress) -> list[Row]:
    tr, rated = visit.tr, here.action is SeasonAction.RATINGS
    at = next((n for n, each in enumerate(seasons.listed) if each.id == here.season), 0)
    around = seasons.listed[max(at - 1, 0) : at + _OTHERS_SHOWN]
    near = [each for each in around if rated or each.id != here.season]
    keys = [
        button(shortened(each.name, 24), SeasonPress(season=each.id, game=here.game))
        for each in near
    ]
    if not rated:
        keys.append(button(tr("Rating over the board"), here.but(action=SeasonAction.RATINGS)))
    if not visit.place.private:
        return fitted(keys)
    new = [button(tr("➕ New season, or its dates"), SeasonPress(action=SeasonAction.NEW))]
    return [*fitted(keys), new * visit.is_organiser, [Page.TOURNAMENTS.button(tr("‹ Tournaments"))]]
