"""The page behind the menu button: one's matches, and a quick start."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.page_links import PageKind
from bot.chat.visit import Declined, Visit
from bot.chat.vocabulary import GAMES, level_name, match_title, variant_label
from bot.computer.setup import LastComputerSetup, computer_terms, drop_unbegun
from bot.history.archives import history
from bot.history.matches import short_score
from bot.history.player_names import names_of
from bot.matches import seating
from bot.play.lobby import create_invite, invite_delivery, invites
from bot.play.lobby.invites import InviteChannel
from bot.play.lobby.match_options import quick_setup
from bot.play.new_match import open_against_computer
from bot.play.refusal_text import why_not_me
from bot.webapp.messages import Json, PageAction, page_button
from bot.webapp.site import Site
from bot.webapp.sockets import PageSocket
from rules import Seat, Variant

_FINISHED_SHOWN = 5


async def serve_home(site: Site, socket: PageSocket, account: int) -> None:
    """Send the page's state at first and after each message, since the page asks for it again."""

    async def send(work: Callable[[Visit], Awaitable[Json]]) -> None:
        try:
            socket.send(await site.as_visit(account, site.store.time.now(), work))
        except Declined as refusal:
            socket.send({"type": "answer", "text": str(refusal), "refused": True})

    await send(partial(_state, site))
    async for text in socket.received():
        asked = PageAction.model_validate_json(text)
        if asked.action in ("computer", "friend") and asked.value in set(Variant):
            await send(partial(_start, site, asked))
        await send(partial(_state, site))


async def _state(site: Site, visit: Visit) -> Json:
    tx, tr, me, live, past = visit.tx, visit.tr, visit.player, [], []
    for table in await seating.tables_of(tx, me.id):
        if seat := table.seat_of(me.id):
            score = f"{table.match.score[seat]}:{table.match.score[seat.other]}"
            row = {
                "name": table.sitters[seat.other].name,
                "about": match_title(tr, table.match.terms),
                "score": score,
            }
            live.append(
                row
                | {
                    "waiting": table.waits_for(seat),
                    "path": site.links.path(PageKind.MATCH, table.id),
                }
            )
    for archive in await history(tx, me.handle, 0, _FINISHED_SHOWN):
        own = archive.who.index(me.handle or "")
        row = {
            "name": (await names_of(tx, tr, archive.who))[1 - own],
            "about": match_title(tr, archive.terms),
        }
        score = await short_score(tr, archive, [*Seat][own])
        past.append(
            row
            | {
                "score": score,
                "waiting": False,
                "path": site.links.path(PageKind.MATCH, archive.id),
            }
        )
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


async def _start(site: Site, asked: PageAction, visit: Visit) -> Json:
    tx, variant = visit.tx, Variant(asked.value)
    last = await tx.load_or_new(LastComputerSetup, visit.player.id)
    setup = quick_setup(visit.player, variant)
    terms = setup.terms(visit.settings.delay)
    if asked.action == "computer":
        terms = computer_terms(visit, variant, last.length, timed=last.timed)
    await drop_unbegun(visit)
    if why := await why_not_me(tx, visit.player, timed=terms.control.timed):
        raise Declined(why)
    if asked.action == "computer":
        table = await open_against_computer(visit, terms, last.level)
        return {"type": "go", "path": site.links.path(PageKind.MATCH, table.id)}
    offered = await invites.open_invites(tx, visit.player.id)
    same = (
        each
        for each in offered
        if each.reach is InviteChannel.LINK and each.setup == setup and not each.aim
    )
    if (invite := next(same, None)) is None:
        invite = await create_invite.new_invite(visit, setup, InviteChannel.LINK)
        await invite_delivery.publish(tx, invite)
    return {"type": "invite", "url": invite.link, "text": match_title(visit.tr, terms)}
