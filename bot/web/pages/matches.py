"""The documents around matches: the frame of a board, a player's history, the check of the dice."""

from bot.history.archives import Archive, history
from bot.history.dice_counts import dice_history
from bot.history.player_stats import names_of
from bot.links import PageKind
from bot.matches.table import Table
from bot.timekeeping import from_millis
from bot.web.documents import Documents, signed_subject
from bot.web.page_visit import Document, Download, PageVisit
from bot.web.pages.rows import Row
from bot.web.replay import names_for
from bot.wording import luck
from bot.wording.history import early_end_text, short_score, winner_text
from bot.wording.terms import match_title
from rules import BySeat, Seat
from rules.matfile import format_match

_PAGE = 30


def add_pages(on: Documents) -> None:
    on.page("{kind:[md]}/{link}", _frame)
    on.page("{kind:m}/{link}/dice", _dice)
    on.page("{kind:m}/{link}/match.mat", _file)
    on.page("history", _history)


async def finished_rows(visit: PageVisit, skip: int, most: int) -> list[Row]:
    tx, tr, handle, rows = visit.tx, visit.tr, visit.player.handle, list[Row]()
    zone = (await visit.dates()).own
    for archive in await history(tx, handle, skip, most):
        seat = archive.seat_of(handle) or Seat.WHITE
        names = BySeat(*await names_of(tx, tr, archive.who))
        day = from_millis(archive.at * 1000).astimezone(zone)
        about = [f"{day:%d.%m.%Y}", match_title(tr, archive.terms)]
        outcome = tr("✅ Won") if archive.won is seat else tr("❌ Lost")
        if await archive.is_void():
            outcome = "➖ " + tr("not played")
        elif cause := early_end_text(tr, archive.by, names[archive.won.other]):
            about.append(f"{cause} {winner_text(tr, archive.terms, names[archive.won])}")
        elif not archive.terms.one_game:
            outcome += f" {await short_score(tr, archive, seat)}"
        path = tx.links.path(PageKind.MATCH, archive.id)
        rows.append(Row(path, names[seat.other], " · ".join(about), outcome))
    return rows


async def _frame(visit: PageVisit) -> Document:
    """What a script turns into a board. It names no player, as one may hide."""
    tx, tr, subject = visit.tx, visit.tr, signed_subject(visit)
    title, about = tr("Nardy"), tr("Watch the match live, or replay it move by move.")
    if tables := await tx.peek_all(Table, [subject]):
        title = match_title(tr, tables[0].match.terms)
    elif archive := await tx.load(Archive, subject):
        title = match_title(tr, archive.terms)
    return Document("board", title, about, script="main")


async def _dice(visit: PageVisit) -> Document:
    """Until the match has ended, the page has only the hashes of its seeds."""
    tx, tr, subject = visit.tx, visit.tr, signed_subject(visit)
    title, back = tr("Check the dice"), tx.links.path(PageKind.MATCH, subject)
    if archive := await tx.load(Archive, subject):
        record, reader = await archive.record(), archive.seat_of(visit.player.handle)
        names = await names_for(tx, tr, archive, reader)
        return Document(
            "dice",
            title,
            back=back,
            seeds=[(each.first_roll, each.commitment, each.text) for each in record.dice.seeds],
            phrases=[(names[seat], said) for seat in Seat if (said := record.dice.phrases[seat])],
            luck=[_named(luck.match_report(tr, record, names), names)]
            + (await _history_luck(visit) if reader else []),
            method=luck.method_text(tr),
            faces=_named(luck.faces_report(tr, record), names),
        )
    if not (tables := await tx.peek_all(Table, [subject])):
        raise tr.refusal("That match is no longer here.")
    hashes = [(each.first_roll, each.commitment, "") for each in tables[0].match.dice.seeds]
    return Document("dice", title, back=back, seeds=hashes, phrases=[], luck=[], faces=None)


def _named(report: luck.DiceReport, names: BySeat[str]) -> luck.DiceReport:
    return report._replace(rows=[("", *names.values()), *report.rows[1:]])


async def _history_luck(visit: PageVisit) -> list[luck.DiceReport]:
    counted = await dice_history(visit.tx, visit.player.handle)
    return [luck.history_report(visit.tr, counted)] * (counted.matches > 1)


async def _file(visit: PageVisit) -> Download:
    if (archive := await visit.tx.load(Archive, signed_subject(visit))) is None:
        raise visit.tr.refusal("That match is no longer here.")
    names = await names_for(visit.tx, visit.tr, archive, archive.seat_of(visit.player.handle))
    day = from_millis(archive.at * 1000).astimezone((await visit.dates()).own).date()
    content = format_match(await archive.record(), names, day).encode()
    return Download(f"{archive.game}-{day}-{archive.id}.mat", "text/plain", content)


async def _history(visit: PageVisit) -> Document:
    typed = visit.params.get("page", "")
    page = int(typed) if typed.isascii() and typed.isdecimal() and len(typed) < 7 else 0
    rows = await finished_rows(visit, page * _PAGE, _PAGE + 1)
    title = visit.tr("Finished matches")
    dice = [] if page else await _history_luck(visit)
    more = len(rows) > _PAGE
    return Document("history", title, rows=rows[:_PAGE], page=page, more=more, luck=dice)
