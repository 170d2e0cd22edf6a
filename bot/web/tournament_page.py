"""A tournament's public page: its pairings with links to their boards, and standings or bracket."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from pydantic_core import to_json

from bot.links import Links, PageKind
from bot.locales import Language, Translator
from bot.long_loops import with_pauses
from bot.storage import Transaction
from bot.tournaments.context import TournamentContext
from bot.web.feeds import Feeds
from bot.web.messages import Json
from bot.web.site import Site
from bot.web.sockets import SENT_AT_ONCE, PageSocket
from bot.wording import tournament_pictures
from bot.wording import tournaments as wording
from rules.tournaments import System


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
    async def read(tx: Transaction) -> TournamentContext | None:
        context = await TournamentContext.load(tx, tournament_id)
        return await context.public() if context else None

    context = await site.store.transact(read)
    encoded: dict[Language, bytes] = {}
    async for page in with_pauses(pages, SENT_AT_ONCE):
        if (tr := page.tr).language not in encoded:
            gone = {"type": "gone", "text": tr("That tournament is no longer here.")}
            encoded[tr.language] = to_json(_state(context, tr, site.links) if context else gone)
        page.socket.send_encoded("tournament", encoded[tr.language])


def _state(context: TournamentContext, tr: Translator, links: Links) -> Json:
    tournament, rules = context.tournament, context.tournament.rules
    rounds = [
        {
            "title": tr("Round {n}", n=each.number),
            "tables": [
                {
                    "text": wording.table_line(context, tr, number, pairing),
                    "playing": pairing.outcome is None,
                    "path": links.path(PageKind.MATCH, pairing.match) if pairing.match else None,
                }
                for number, pairing in enumerate(each.pairings, start=1)
            ],
        }
        for each in reversed(tournament.rounds)
    ]
    knockout = rules.system is System.KNOCKOUT and tournament.started
    return {
        "type": "tournament",
        "title": tournament.details.title,
        "about": wording.format_text(tr, rules).replace("\n", " · "),
        "stage": wording.stage_text(tr, tournament),
        "entrants": []
        if rounds
        else sorted(context.name(tr, each.person) for each in tournament.entrants),
        "rounds": rounds,
        "ranking": asdict(tournament_pictures.whole_ranking(context, tr)) if rounds else None,
        "bracket": asdict(tournament_pictures.whole_bracket(context, tr)) if knockout else None,
        "event": f"/app/e/{tournament.id}",
        "tieBreaks": wording.tie_breaks(tr, rules.system),
    }
