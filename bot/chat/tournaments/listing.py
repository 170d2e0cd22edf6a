"""/tournament and /standings: finding the tournament that someone means, and listing them all."""

import re

from bot.chat import Page, Visit, menu_button
from bot.chat.tournaments import standings_message
from bot.chat.tournaments.organiser import panel
from bot.chat.tournaments.overview import Overview
from bot.chat.tournaments.presses import PastPage, SeasonPress
from bot.chat.tournaments.screens import paged, tournament_row
from bot.club import subscriptions
from bot.telegram.screens import button
from bot.tournaments import cups, summaries
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import for_reader
from bot.tournaments.timer import CHECK_IN
from bot.users import quiet_hours

_A_PAGE = 8
_OWN_SCORE = re.compile(
    r"(?:(?:я |i )?(?:выиграла?|проиграла?|победила?|won|lost)[^?]{0,40}?|сч[её]т )?"
    r"[0-9]{1,2} ?: ?[0-9]{1,2}[.!]?",
    re.IGNORECASE,
)


async def show_own(visit: Visit) -> None:
    """Show the one tournament that is most likely meant, or else the list."""
    contexts = await TournamentContext.load_open(visit.tx, visit.player.id)
    own = [each for each in contexts if visit.is_organiser or each.people_of(visit.player.id)]
    own = _without_repeats(own) + await _own_cups(visit)
    soon = visit.at + CHECK_IN
    today = [c for c in own if c.tournament.started or c.tournament.details.start <= soon]
    running = [each for each in contexts if each.tournament.under_way]
    match [each for each in today if each.tournament.under_way] or today or running or own:
        case [context] if visit.is_organiser and not context.people_of(visit.player.id):
            await panel.show_panel(visit, context.in_full())
        case [context]:
            await Overview(visit, await for_reader(visit, context)).show_main()
        case _:
            await show_list(visit)


async def _own_cups(visit: Visit) -> list[TournamentContext]:
    joined = await TournamentContext.load_cups(visit.tx, visit.player.id)
    return [c for c in joined if c.entrant_of(visit.player.id) and not c.tournament.closed]


def _without_repeats(contexts: list[TournamentContext]) -> list[TournamentContext]:
    """Of a weekly evening, only the nearest date that is not cancelled."""
    first: dict[str, TournamentContext] = {}
    for each in (each for each in contexts if not each.tournament.cancelled):
        waits = each.tournament.repeats_from and not each.tournament.started
        first.setdefault(
            f"from {each.tournament.repeats_from}" if waits else each.tournament.id, each
        )
    return [*first.values()]


async def owes_result(visit: Visit) -> TournamentContext | None:
    """The tournament in which someone who has typed a score has yet to report a result."""
    if visit.is_asked or not _OWN_SCORE.fullmatch(visit.words):
        return None
    for each in await TournamentContext.load_open(visit.tx, visit.player.id):
        tournament, own = each.tournament, set(each.people_of(visit.player.id))
        playing = tournament.current.playing if tournament.current and tournament.under_way else []
        if not tournament.rules.online and any(own & set(p.people) for p in playing):
            return await for_reader(visit, each)
    return None


async def show_standings(visit: Visit) -> None:
    """Show the standings of what is being played or, with nothing, of the last tournament."""
    tx, me = visit.tx, visit.player.id
    running = [c for c in await TournamentContext.load_open(tx, me) if c.tournament.under_way]
    if visit.place.private:
        running += [each for each in await _own_cups(visit) if each.tournament.started]
    elif cup := await cups.under_way(tx, visit.place.chat_id):
        running = [cup]
    if not running and (cup := await _last_cup(visit)):
        running = [cup]
    if not running and (past := await summaries.read_all(tx)):
        running = [*filter(None, [await TournamentContext.load(tx, past[-1].id, me)])]
    if not running:
        raise visit.tr.refusal("No tournament has been played yet. See /schedule.")
    if not visit.place.private:
        for context in running[-3:]:
            await standings_message.post_anew(context, visit.place)
    elif len(own := [each for each in running if each.people_of(me)] or running) == 1:
        Overview(visit, await for_reader(visit, own[0])).show_standings()
    else:
        await show_list(visit)


async def _last_cup(visit: Visit) -> TournamentContext | None:
    """That of a group which is not the club's, or of a player who has had no part in the club."""
    tx, chat_id = visit.tx, visit.place.chat_id
    if visit.place.private:
        held = [] if visit.player.in_club else await TournamentContext.load_cups(tx, chat_id)
    else:
        own = chat_id not in await subscriptions.group_ids(tx) and await cups.latest(tx, chat_id)
        held = [own] if own else []
    return next((each for each in reversed(held) if each.tournament.started), None)


async def show_list(visit: Visit, page: int = 0) -> None:
    tr, zone = visit.tr, await quiet_hours.home_zone(visit.tx)
    coming = [
        each.tournament for each in _without_repeats(await TournamentContext.load_open(visit.tx))
    ]
    joined = await TournamentContext.load_cups(visit.tx, visit.player.id)
    coming += [
        c.tournament for c in joined[::-1] if c.tournament.started or not c.tournament.closed
    ]
    listed = [
        (
            "🏁" if each.closed else "▶️" if each.started else "🗓",
            each.details.start,
            each.details.title,
            each.id,
        )
        for each in coming
    ]
    past = reversed(await summaries.read_all(visit.tx))
    listed += [("🏁", each.at, each.title, each.id) for each in past if each.places]
    shown, turns = paged(listed, _A_PAGE, page, lambda n: PastPage(number=n))
    rows = (
        tournament_row(f"{mark} {at.astimezone(zone):%d.%m.%y} · {title}", each)
        for mark, at, title, each in shown
    )
    nothing = tr("No tournament has been played yet. See /schedule.")
    text = tr("<b>Tournaments and their results</b>") if listed else nothing
    more = [button(tr("🥇 Season"), SeasonPress()), Page.SCHEDULE.button(tr("🗓 Schedule"))]
    visit.answer(text, *rows, turns, more, [menu_button(tr)])
