"""Sending a match file for review from the site, and waiting while it is read."""

from bot.coach import match_files
from bot.coach.reviewed_match import SentMatch, own_file
from bot.errors import Declined
from bot.matches import fair_play
from bot.users.sent_files import LARGEST_SENT, FileRefused
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages.rows import Row

_MOST_LISTED = 20


def add_pages(on: Documents) -> None:
    on.page("file", _show, send=_send)
    on.takes_file("file", LARGEST_SENT)
    on.page("file/{id}", _follow)


async def _show(visit: PageVisit, refusal: FileRefused | None = None) -> Document:
    tr, zone = visit.tr, (await visit.dates()).own

    def row(sent: SentMatch) -> Row:
        day = f"{sent.at.astimezone(zone):%d.%m.%Y %H:%M}" if sent.at else ""
        return Row(_path(sent), sent.name or tr("A match from a file"), day, "›")

    try:
        visit.require_account()
        await fair_play.require_allowed(visit)
        standing, files = "", await match_files.recent(visit)
    except Declined as why:
        standing, files = str(why), []
    return Document(
        "match_file",
        tr("Review a match file"),
        standing=standing,
        refusal=refusal,
        rows=[*map(row, files[:_MOST_LISTED])],
        largest=LARGEST_SENT,
        too_large=match_files.too_large_text(tr),
    )


async def _send(visit: PageVisit) -> Redirect:
    if not (visit.file and (visit.file.name or visit.file.content)):
        raise visit.tr.refusal("Pick a file first.")
    return Redirect(f"/app/file/{await match_files.upload(visit, *visit.file)}")


async def _follow(visit: PageVisit) -> Document | Redirect:
    if not visit.has_account:
        return await _show(visit)
    try:
        sent = await own_file(visit.tx, visit.player, visit.params["id"])
    except Declined as gone:
        return await _show(visit, FileRefused(str(gone)))
    if sent.unread:
        return Document("match_file_wait", visit.tr("Reading the file…"), name=sent.name)
    return Redirect(_path(sent)) if sent.text else await _show(visit, sent.refusal)


def _path(sent: SentMatch) -> str:
    return f"/app/{'review' if sent.text else 'file'}/{sent.id}"
