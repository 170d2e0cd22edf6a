"""The lobby: open challenges, who is free, what can be watched, and the next online event."""

from bot.coach.computer_matches import drop_unbegun, play_meanwhile
from bot.games import GAMES
from bot.links import PageKind
from bot.matches import opponents, seating
from bot.matches.lobby import asking, inviting, listing, players_here, searching, seek_alerts
from bot.matches.lobby.invites import Invite, InviteChannel
from bot.matches.lobby.match_setup import lobby_setup
from bot.matches.table import Table
from bot.tournaments import taking_part
from bot.tournaments.next_online import next_online
from bot.users import Player
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages import joining_in, new_match
from bot.web.pages.rows import Row
from bot.wording import lobby as wording
from bot.wording.terms import match_title, variant_label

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
    return Document(
        "lobby",
        tr("Find an opponent"),
        tr("See who is looking for a game of nardy, and play at once."),
        follow=PATH,
        lobby=lobby,
        board=playing and tx.links.path(PageKind.MATCH, playing),
        terms=lambda offer: wording.challenge_text(tr, offer),
        own=[(each, _own_text(visit, each)) for each in lobby.own],
        people=[
            Row(f"{PATH}/ask/{e.ticket}", e.name, tr("Ask for a game"), "›") for e in lobby.people
        ],
        watched=[
            Row(
                tx.links.path(PageKind.MATCH, e.table),
                " — ".join(e.names),
                match_title(tr, e.terms),
                "👁",
            )
            for e in lobby.games
        ],
        games=_labels(visit),
        shown=wording.shown_text(tr, watched=True),
        here=wording.here_text(tr),
        event=event and event.tournament,
        when=event and dates.brief(event.tournament.details),
        can_join=event and taking_part.can_join(event, visit.player.id),
    )


def _own_text(visit: PageVisit, offer: Invite) -> str:
    tr = visit.tr
    terms = wording.terms_text(tr, offer.setup, offer.terms, rated=offer.setup.rated)
    if offer.channel is InviteChannel.DIRECT and offer.aim:
        return (
            tr("Challenge sent. Waiting for {name} to answer.", name=offer.aim.name) + f" {terms}"
        )
    return f"🔎 {terms}"


def _labels(visit: PageVisit) -> dict[str, str]:
    delay = visit.tx.settings.delay
    return {
        name: wording.setup_label(visit.tr, lobby_setup(g), delay) for name, g in _GAMES.items()
    }


def _board(visit: PageVisit, table: Table | str | None) -> Redirect:
    table_id = table.id if isinstance(table, Table) else table
    return Redirect(visit.tx.links.path(PageKind.MATCH, table_id) if table_id else PATH)


async def _seek(visit: PageVisit) -> Redirect:
    await visit.enrol()
    return await new_match.seek(visit, lobby_setup(visit.chosen("game", _GAMES)))


async def _taken_already(visit: PageVisit) -> str | None:
    """The match that a form which is sent again has started."""
    offer = await visit.tx.load(Invite, visit.typed("token"))
    return offer.table if offer and offer.guest == visit.player.id else None


async def _take(visit: PageVisit) -> Redirect:
    await visit.enrol()
    await drop_unbegun(visit)
    return _board(
        visit, await _taken_already(visit) or await searching.take(visit, visit.typed("token"))
    )


async def _accept(visit: PageVisit) -> Redirect:
    visit.require_known()
    offer = await visit.tx.load(Invite, visit.typed("token"))
    if offer is None or offer.channel is not InviteChannel.DIRECT:
        raise visit.stale_button()
    return _board(visit, await _taken_already(visit) or await inviting.accept(visit, offer))


async def _withdraw(visit: PageVisit, *, mute: bool) -> None:
    visit.require_known()
    await inviting.withdraw(visit, visit.typed("token"), mute=mute)


async def _be_here(visit: PageVisit) -> None:
    await visit.enrol()
    await (
        players_here.come(visit)
        if visit.typed("on")
        else players_here.leave(visit.tx, visit.player.id)
    )


async def _play_meanwhile(visit: PageVisit) -> Redirect:
    visit.require_known()
    return _board(visit, await play_meanwhile(visit, visit.chosen("game", _GAMES)))


async def _show_games(visit: PageVisit) -> Document:
    aim = await asking.find(visit, visit.params["ticket"])
    return Document("lobby_ask", visit.tr("Opponent: {name}", name=aim.name), games=_labels(visit))


async def _ask(visit: PageVisit) -> Redirect:
    await visit.enrol()
    await asking.ask(visit, visit.params["ticket"], lobby_setup(visit.chosen("game", _GAMES)))
    return Redirect(PATH)


async def _show_alerts(visit: PageVisit) -> Document:
    tr, me = visit.tr, visit.player.id
    muted = await visit.tx.load_all(Player, (await opponents.opponents_of(visit.tx, me)).muted)
    return Document(
        "lobby_alerts",
        tr("Call me for a game"),
        wording.alerts_text(tr),
        alerts=await seek_alerts.of(visit.tx, me),
        games={name: variant_label(tr, game) for name, game in _GAMES.items()},
        hours={name: f"{name}:00" for name in _HOURS},
        now=f"{visit.at.astimezone((await visit.dates()).own):%H:%M}",
        muted={each.name: each.name for each in muted},
    )


async def _save_alerts(visit: PageVisit) -> None:
    await visit.enrol()
    games = [game for name, game in _GAMES.items() if name in visit.form.getall("game", [])]
    await seek_alerts.choose(visit, games, visit.chosen("from", _HOURS), visit.chosen("to", _HOURS))


async def _unmute(visit: PageVisit) -> None:
    """The form names a player as the page did, since it must not give their id away."""
    tx, me = visit.tx, visit.player.id
    for each in await tx.load_all(Player, (await opponents.opponents_of(tx, me)).muted):
        if each.name == visit.form.get("muted"):
            await opponents.set_muted(tx, me, each.id, False)
