"""The page behind the menu button: one's matches, and a quick start."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.coach.computer_matches import LastComputerSetup, drop_unbegun, play_computer
from bot.errors import Declined
from bot.games import GAMES
from bot.history.archives import history
from bot.history.player_stats import names_of
from bot.links import PageKind
from bot.matches import seating
from bot.matches.lobby import invites, inviting
from bot.matches.lobby.invites import InviteChannel
from bot.matches.lobby.match_setup import quick_setup
from bot.users import Caller
from bot.users.names import level_name
from bot.web.messages import Json, PageAction, page_button
from bot.web.site import Site
from bot.web.sockets import PageSocket
from bot.wording.history import short_score
from bot.wording.terms import match_title, variant_label
from rules import Seat, Terms, Variant

_FINISHED_SHOWN = 5


async def serve_home(site: Site, socket: PageSocket, account: int) -> None:
    """Send the page's state at first and after each message, since the page asks for it again."""

    async def send(work: Callable[[Caller], Awaitable[Json]]) -> None:
        try:
            socket.send(await site.as_caller(account, site.store.time.now(), work))
        except Declined as refusal:
            socket.send({"type": "answer", "text": str(refusal), "refused": True})

    await send(_state)
    async for text in socket.received():
        asked = PageAction.model_validate_json(text)
        if asked.action in ("computer", "friend") and asked.value in set(Variant):
            await send(partial(_start, asked))
        await send(_state)


async def _state(caller: Caller) -> Json:
    tx, tr, me, live, past = caller.tx, caller.tr, caller.player, [], []

    def row(match_id: str, name: str, terms: Terms, score: str, waiting: bool = False) -> Json:
        path, about = tx.links.path(PageKind.MATCH, match_id), match_title(tr, terms)
        return {"name": name, "about": about, "score": score, "waiting": waiting, "path": path}

    for table in await seating.tables_of(tx, me.id):
        if seat := table.seat_of(me.id):
            name, match = table.players[seat.other].name, table.match
            score = f"{match.score[seat]}:{match.score[seat.other]}"
            live.append(row(table.id, name, match.terms, score, table.waits_for(seat)))
    for archive in await history(tx, me.handle, 0, _FINISHED_SHOWN):
        own = archive.who.index(me.handle or "")
        name = (await names_of(tx, tr, archive.who))[1 - own]
        score = await short_score(tr, archive, [*Seat][own])
        past.append(row(archive.id, name, archive.terms, score))
    level = level_name(tr, (await tx.load_or_new(LastComputerSetup, me.id)).level)
    starts = {"computer": tr("🤖 Computer") + f" · {level}", "friend": tr("👥 Invite a friend")}
    return {
        "type": "home",
        "theme": me.preferences.theme,
        "live": sorted(live, key=lambda row: not row["waiting"]),
        "past": past,
        "starts": [
            {
                "title": title,
                "buttons": [page_button(variant_label(tr, game), action, game) for game in GAMES],
            }
            for action, title in starts.items()
        ],
    }


async def _start(asked: PageAction, caller: Caller) -> Json:
    tx, variant = caller.tx, Variant(asked.value)
    if asked.action == "computer":
        table = await play_computer(caller, variant)
        return {"type": "go", "path": tx.links.path(PageKind.MATCH, table.id)}
    await drop_unbegun(caller)
    await inviting.check_setup(caller, setup := quick_setup(caller.player, variant))
    offered = await invites.open_invites(tx, caller.player.id)
    same = (e for e in offered if (e.channel, e.setup, e.aim) == (InviteChannel.LINK, setup, None))
    invite = next(same, None) or await inviting.invite(caller, setup)
    return {"type": "invite", "url": invite.link, "text": match_title(caller.tr, invite.terms)}
