"""A tournament's public page: a document whose open copies are sent each change by their socket."""

from collections.abc import Collection
from dataclasses import dataclass

from markupsafe import Markup
from pydantic_core import to_json

from bot.links import PageKind
from bot.locales import Language, Translator
from bot.long_loops import with_pauses
from bot.storage import Transaction
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import by_name
from bot.web.documents import Documents, signed_subject, templates
from bot.web.feeds import Feeds
from bot.web.messages import Json
from bot.web.page_visit import Document, PageVisit
from bot.web.site import Site
from bot.web.sockets import SENT_AT_ONCE, PageSocket
from bot.wording import tournament_pictures
from bot.wording import tournaments as wording
from rules.tournaments import System


def add_pages(on: Documents) -> None:
    on.page("{kind:t}/{link}", _show)


async def _show(visit: PageVisit) -> Document:
    tr, context = visit.tr, await TournamentContext.load(visit.tx, signed_subject(visit))
    if context is None:
        raise tr.refusal("That tournament is no longer here.")
    return Document(
        "tournament",
        context.tournament.details.title,
        tr("The tournament's pairings and standings, live."),
        follow=visit.path,
        live_part=Markup(await _live_part(context, tr)),
        event=await context.event(),
    )


@dataclass(eq=False)
class TournamentPage:
    socket: PageSocket
    tr: Translator

    async def serve(self, feeds: Feeds["TournamentPage"], tournament_id: str) -> None:
        with feeds.following(tournament_id, self):
            await self.socket.answer_pings()


async def show_tournament(
    site: Site, tournament_id: str, pages: Collection[TournamentPage]
) -> None:
    async def read(tx: Transaction) -> dict[Language, Json]:
        context, messages = await TournamentContext.load(tx, tournament_id), dict[Language, Json]()
        for language in {page.tr.language for page in pages}:
            html = await _live_part(context, Translator(language)) if context else ""
            messages[language] = {"type": "tournament", "html": html}
        return messages

    encoded = {key: to_json(each) for key, each in (await site.store.transact(read)).items()}
    async for page in with_pauses(pages, SENT_AT_ONCE):
        page.socket.send_encoded("tournament", encoded[page.tr.language])


async def _live_part(context: TournamentContext, tr: Translator) -> str:
    """The part of the page that is the same for all readers of a language."""
    context, tournament = await context.public(), context.tournament
    rules, links = tournament.rules, context.tx.links
    knockout = rules.system is System.KNOCKOUT and tournament.started
    when, where = await wording.when_and_where(context, tr)
    return (
        templates()
        .get_template("tournament_live.html")
        .render(
            tr=tr,
            tournament=tournament,
            when=when,
            where=where,
            about=wording.format_text(tr, rules).replace("\n", " · "),
            stage=wording.stage_text(tr, tournament),
            no_medals=wording.no_medals_text(tr, tournament) if tournament.finished_at else "",
            name=lambda person: context.name(tr, person),
            entrants=by_name(context, [each.person for each in tournament.entrants]),
            board=lambda pairing: links.path(PageKind.MATCH, pairing.match),
            ranking=tournament_pictures.whole_ranking(context, tr),
            bracket=tournament_pictures.whole_bracket(context, tr) if knockout else None,
            third_place=tournament_pictures.third_place(context, tr) if knockout else [],
            tie_breaks=wording.tie_breaks(tr, rules.system),
        )
    )
