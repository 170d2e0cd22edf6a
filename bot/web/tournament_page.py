"""A tournament's public page: a document whose open copies are sent each change by their socket."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup
from pydantic_core import to_json

from bot.club.club_record import StoredClub
from bot.club.events import ClubEvent
from bot.links import PageKind
from bot.locales import Language, Translator
from bot.long_loops import with_pauses
from bot.storage import Transaction
from bot.tournaments import summaries, taking_part
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import by_name
from bot.tournaments.record import Tournament
from bot.tournaments.roster import Roster
from bot.web.documents import Documents, signed_subject, templates
from bot.web.feeds import Feeds
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages import joining_in
from bot.web.pages.joining_in import OwnPart
from bot.web.site import Site
from bot.web.sockets import SENT_AT_ONCE, PageSocket
from bot.wording import tournament_pictures
from bot.wording import tournaments as wording
from rules.tournaments import System

_MOST_KEPT = 16


class _Part(NamedTuple):
    """The part of the page that is the same for all readers of a language."""

    made_from: list[bytes | None]
    title: str
    html: str
    has_own_part: bool
    """Whether its readers can join it or pause there."""
    open_to_all: bool


_parts: dict[tuple[str, Language, int], _Part] = {}
"""The latest that this worker has made, so that a hall full of phones costs one rendering."""


def add_pages(on: Documents) -> None:
    on.page(
        "{kind:t}/{link}",
        _show,
        come=lambda visit: joining_in.join(visit, signed_subject(visit)),
        pause=lambda visit: joining_in.pause(visit, signed_subject(visit)),
    )
    on.page("{kind:t}/{link}/{round:[0-9]{1,3}}", _show)


async def _show(visit: PageVisit) -> Document | Redirect:
    """With a round's number, it has only that round's results."""
    tx, tr, event_id = visit.tx, visit.tr, signed_subject(visit)
    number = int(visit.path.rpartition("/")[2]) if visit.path.count("/") > 3 else 0
    if (part := await _part(tx, tr, event_id, number)) is None:
        raise tr.refusal("That tournament is no longer here.")
    own = OwnPart(join=tr("🙋 Join") * part.open_to_all)
    if (
        part.has_own_part
        and visit.known
        and (context := await TournamentContext.load(tx, event_id))
    ):
        if board := await joining_in.waiting_board(visit, context):
            return board
        own = joining_in.own_part(visit, context)
    return Document(
        "tournament",
        part.title,
        tr("The tournament's pairings and standings, live."),
        follow="" if number else visit.path,
        own=own,
        live_part=Markup(part.html),
        event=event_id if await tx.read(ClubEvent.key(event_id)) else "",
    )


@dataclass(eq=False)
class TournamentPage:
    socket: PageSocket
    tr: Translator

    async def serve(self, feeds: Feeds["TournamentPage"], tournament_id: str) -> None:
        with feeds.following(tournament_id, self):
            await self.socket.answer_pings()


async def show_tournament(
    site: Site, tournament_id: str, pages: Collection[TournamentPage], _: object
) -> None:
    async def read(tx: Transaction) -> dict[Language, bytes]:
        encoded = {}
        for language in {page.tr.language for page in pages}:
            part = await _part(tx, Translator(language), tournament_id)
            encoded[language] = to_json({"type": "tournament", "html": part.html if part else ""})
        return encoded

    encoded = await site.store.transact(read)
    async for page in with_pauses(pages, SENT_AT_ONCE):
        page.socket.send_encoded("tournament", encoded[page.tr.language])


async def _part(tx: Transaction, tr: Translator, event_id: str, number: int = 0) -> _Part | None:
    keys = (
        Tournament.key(event_id),
        ClubEvent.key(event_id),
        Roster.key("club"),
        Roster.key(event_id),
        StoredClub.key("club"),
    )
    await tx.read_ahead(*keys)
    made_from = [await summaries.version(tx), *[await tx.read(each) for each in keys]]
    if (part := _parts.get(key := (event_id, tr.language, number))) and part.made_from == made_from:
        return part
    if not tx.has_turn:  # of many who come at once, one renders it
        await tx.wait_for_turn()
        return await _part(tx, tr, event_id, number)
    if (context := await TournamentContext.load(tx, event_id)) is None:
        return None
    html = await _render(await context.public(), tr, number)
    if len(_parts) >= _MOST_KEPT:
        _parts.clear()
    tournament, html = context.tournament, re.sub(r"\n\s*", "\n", html)
    personal = not number and bool(tournament.rules.arena or tournament.cup)
    open_to_all = personal and taking_part.can_join(context, 0)
    _parts[key] = _Part(made_from, tournament.details.title, html, personal, open_to_all)
    return _parts[key]


async def _render(context: TournamentContext, tr: Translator, number: int) -> str:
    tournament, rules, links = context.tournament, context.tournament.rules, context.tx.links
    knockout = rules.system is System.KNOCKOUT and tournament.started
    when, where = await wording.when_and_where(context, tr)
    values = {
        "tr": tr,
        "tournament": tournament,
        "path": links.path(PageKind.TOURNAMENT, tournament.id),
        "earlier": next((each for each in tournament.rounds if each.number == number), None),
        "when": when,
        "where": where,
        "about": wording.format_text(tr, rules).replace("\n", " · "),
        "stage": wording.stage_text(tr, tournament),
        "times": await wording.times_text(context, tr) if tournament.can_be_joined else "",
        "no_medals": wording.no_medals_text(tr, tournament) if tournament.finished_at else "",
        "name": lambda person: context.name(tr, person),
        "entrants": by_name(context, [each.person for each in tournament.entrants]),
        "board": lambda pairing: links.path(PageKind.MATCH, pairing.match),
        "ranking": tournament_pictures.whole_ranking(context, tr),
        "bracket": tournament_pictures.whole_bracket(context, tr) if knockout else None,
        "third_place": tournament_pictures.third_place(context, tr) if knockout else [],
        "tie_breaks": wording.tie_breaks(tr, rules.system),
    }
    return templates().get_template("tournament_live.html").render(values)
