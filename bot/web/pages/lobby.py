"""The lobby: open challenges, who is free, what can be watched, and the next online event."""

from collections.abc import Collection
from functools import partial
from typing import Any

from bot.coach.computer_matches import drop_unbegun, play_meanwhile
from bot.errors import Declined
from bot.games import GAMES
from bot.links import Links, PageKind
from bot.locales import Translator
from bot.matches import opponents, seating
from bot.matches.lobby import asking, inviting, listing, players_here, searching, seek_alerts
from bot.matches.lobby.invites import Invite, InviteChannel
from bot.matches.lobby.match_setup import lobby_setup
from bot.matches.table import Table
from bot.tournaments import taking_part
from bot.tournaments.next_online import next_online
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages import joining_in, new_match
from bot.web.pages.rows import Row
from bot.wording import lobby as wording
from bot.wording.terms import match_title, variant_label
from rules import Terms

PATH = "/app/lobby"

_GAMES = {game.value: game for game in GAMES}
_HOURS = {str(hour): hour for hour in range(25)}


def add_pages(on: Documents) -> None:
    on.page(
        "lobby",
        _show,
        seek=_seek,
        take=_take,
        accept=_accept,
        cancel=lambda visit: _withdraw(visit, mute=False),
        mute=lambda visit: _withdraw(visit, mute=True),
        here=_be_here,
        meanwhile=_play_meanwhile,
        come=lambda visit: joining_in.join(visit, visit.typed("event")),
    )
    on.page("lobby/ask/{ticket}", _show_games, ask=_ask)
    on.page("lobby/alerts", _show_alerts, save=_save_alerts, unmute=_unmute)


async def _show(visit: PageVisit) -> Document:
    tx, tr, dates = visit.tx, visit.tr, await visit.dates()
    lobby, event = await listing.read(tx, tr, visit.player), await next_online(tx)
    playing = await seating.timed_table(tx, visit.player.id)
    searching_now = any(each.channel is InviteChannel.POOL for each in lobby.own)
    return Document(
        "lobby",
        tr("Find an opponent"),
        tr("See who is looking for a game of nardy, and play at once."),
        follow=PATH,
        lobby=lobby,
        board=playing and tx.links.path(PageKind.MATCH, playing),
        own=[
            (each, wording.own_text(tr, each, dates.own), wording.game_label(tr, each.setup))
            for each in lobby.own
        ],
        games=_labels(visit, [each.terms for each in lobby.own if not each.aim]),
        shown=wording.shown_text(tr, watched=True),
        here=lobby.here_until and wording.here_text(tr, lobby.here_until, dates.own),
        event=event,
        when=event and dates.brief(event.details),
        can_join=event and await taking_part.can_be_joined_by(tx, event, visit.player.id),
        **list_values(tr, tx.links, lobby.lists, searching=searching_now),
    )


def list_values(
    tr: Translator, links: Links, lists: listing.Lists, *, searching: bool
) -> dict[str, Any]:
    """What `lobby_lists.html` is made from."""
    return {
        "challenges": lists.challenges,
        "terms": partial(wording.challenge_text, tr),
        "searching": searching,
        "people": [
            Row(f"{PATH}/ask/{e.ticket}", e.name, tr("Ask for a game"), "›") for e in lists.people
        ],
        "watched": [
            Row(links.path(PageKind.MATCH, table), " — ".join(names), match_title(tr, terms), "👁")
            for table, names, terms in lists.games
        ],
    }


def _labels(visit: PageVisit, but: Collection[Terms] = ()) -> dict[str, str]:
    setups = {name: lobby_setup(game) for name, game in _GAMES.items()}
    open_ = (name for name in setups if setups[name].terms(visit.tx.settings.delay) not in but)
    return {name: wording.setup_label(visit.tr, setups[name]) for name in open_}


def _board(visit: PageVisit, table: Table | str | None) -> Redirect:
    table_id = table.id if isinstance(table, Table) else table
    return Redirect(visit.tx.links.path(PageKind.MATCH, table_id) if table_id else PATH)


async def _seek(visit: PageVisit) -> Redirect:
    await visit.enrol()
    return await new_match.seek(visit, lobby_setup(visit.chosen("game", _GAMES)))


async def _take(visit: PageVisit) -> Redirect:
    await visit.enrol()
    await drop_unbegun(visit)
    return _board(visit, await searching.take(visit, visit.typed("token")))


async def _accept(visit: PageVisit) -> Redirect:
    """A form that is sent again leads to the match that it has started."""
    visit.require_known()
    offer = await visit.tx.load(Invite, visit.typed("token"))
    if offer is None or offer.channel is not InviteChannel.DIRECT:
        raise visit.stale_button()
    if offer.guest != visit.player.id:
        await inviting.accept(visit, offer)
    return _board(visit, offer.table)


async def _withdraw(visit: PageVisit, *, mute: bool) -> None:
    visit.require_known()
    await inviting.withdraw(visit, visit.typed("token"), mute=mute)


async def _be_here(visit: PageVisit) -> None:
    await visit.enrol()
    if visit.typed("on"):
        await players_here.come(visit, on_page=True)
    else:
        await players_here.leave(visit.tx, visit.player.id)


async def _play_meanwhile(visit: PageVisit) -> Redirect:
    visit.require_known()
    return _board(visit, await play_meanwhile(visit, visit.chosen("game", _GAMES)))


async def _show_games(visit: PageVisit) -> Document:
    try:
        aim = await asking.find(visit, visit.params["ticket"])
    except Declined as refusal:
        return Document("lobby_ask", str(refusal), games={})
    return Document("lobby_ask", visit.tr("Opponent: {name}", name=aim.name), games=_labels(visit))


async def _ask(visit: PageVisit) -> Redirect:
    await visit.enrol()
    await asking.ask(visit, visit.params["ticket"], lobby_setup(visit.chosen("game", _GAMES)))
    return Redirect(PATH)


async def _show_alerts(visit: PageVisit) -> Document:
    tr, me = visit.tr, visit.player.id
    return Document(
        "lobby_alerts",
        tr("Word of new searches"),
        wording.alerts_text(tr),
        alerts=await seek_alerts.of(visit.tx, me),
        games={name: variant_label(tr, game) for name, game in _GAMES.items()},
        hours={name: f"{name}:00" for name in _HOURS},
        now=f"{visit.at.astimezone((await visit.dates()).own):%H:%M}",
        muted={name: name for name in (await listing.names_of_muted(visit)).values()},
    )


async def _save_alerts(visit: PageVisit) -> None:
    await visit.enrol()
    games = [game for name, game in _GAMES.items() if name in visit.form.getall("game", [])]
    await seek_alerts.choose(visit, games, visit.chosen("from", _HOURS), visit.chosen("to", _HOURS))


async def _unmute(visit: PageVisit) -> None:
    """The form names a player as the page did, since it must not give their id away."""
    for player, name in (await listing.names_of_muted(visit)).items():
        if name == visit.form.get("muted"):
            await opponents.set_muted(visit.tx, visit.player.id, player, False)
