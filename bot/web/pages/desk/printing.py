"""The desk's pages for A4: pairings, score slips, table cards, standings and the protocol."""

from functools import partial

from markupsafe import Markup

from bot.long_loops import with_pauses
from bot.web.documents import Documents
from bot.web.page_visit import Document, Download, PageVisit
from bot.web.pages.clock import table_clock_url
from bot.web.pages.desk import frame
from bot.wording import protocol, spreadsheet
from bot.wording.tournaments import format_text, round_lines, when_and_where
from rendering.qr_codes import qr_code_svg


def add_pages(on: Documents) -> None:
    on.page(frame.PATH + "/print/{sheet:pairings|slips|cards|standings|protocol}", _show)
    on.page(f"{frame.PATH}/results.csv", _file)


async def _show(visit: PageVisit) -> Document:
    tr, context, sheet = visit.tr, await frame.tournament_of(visit), visit.params["sheet"]
    tournament = context.tournament
    when, where = await when_and_where(context, tr)
    tables = [each.table for played in tournament.rounds for each in played.pairings]
    count = max(tables, default=max(len(tournament.entrants) // 2, 1)) * (
        sheet in ("slips", "cards")
    )
    codes = {
        table: Markup(qr_code_svg(table_clock_url(visit, tournament, table)))
        async for table in with_pauses(range(1, count + 1), 4)
    }
    return frame.document(
        visit,
        context,
        sheet,
        "/print/standings" if sheet == "standings" else "/more",
        sheet=sheet,
        when=when,
        where=where,
        about=format_text(tr, tournament.rules).split("\n"),
        table=protocol.cross_table(context, tr),
        explained=protocol.tie_break_rules(tr, tournament.rules.system),
        notes=protocol.notes(context, tr),
        lines_of=partial(round_lines, context, tr),
        codes=codes,
    )


async def _file(visit: PageVisit) -> Download:
    context = await frame.tournament_of(visit)
    name = await spreadsheet.results_file_name(context)
    return Download(name, "text/csv", spreadsheet.results_file(context, visit.tr))
