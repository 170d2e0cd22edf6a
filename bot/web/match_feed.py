"""Keeping a match's pages up to date. Each gets the whole match once, and then what has changed."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from pydantic_core import to_json

from bot.history.player_stats import hidden_among
from bot.long_loops import with_pauses
from bot.matches.early_exits import free_exits_left
from bot.matches.table import Table, load_players
from bot.matches.view import MatchView, public_view, view_of
from bot.storage import Transaction
from bot.users import Player, Preferences
from bot.web.match_page import MatchPage, Sent
from bot.web.match_state import match_state, moves_state, timing_state
from bot.web.messages import Json
from bot.web.site import Site
from bot.web.sockets import SENT_AT_ONCE
from bot.wording.markup import PLAIN
from bot.wording.match import MatchText
from rules import BySeat, Seat


class _Reading(NamedTuple):
    table: Table
    players: BySeat[Player]
    hidden: set[int]
    free_exits: BySeat[int | None]


async def show_match(
    site: Site, table_id: str, pages: Collection[MatchPage], committed: Transaction | None
) -> None:
    """All watchers of one language share one message."""
    saved = committed.saved(Table) if committed else ()
    table = next((each for each in saved if each.id == table_id), None)
    if table and _show_timing(table, pages, site.store.time.now()):
        return

    async def read(tx: Transaction) -> _Reading | None:
        if table is None:
            accounts = (Player.key(page.account) for page in pages if page.seated and page.account)
            await tx.read_ahead(Table.key(table_id), *accounts)
        if (found := table or await tx.load(Table, table_id)) is None:
            return None
        players = await load_players(tx, found)
        hidden = await hidden_among(tx, players.values()) if _is_watched(found, pages) else set()
        return _Reading(found, players, hidden, await free_exits_left(tx, found, players))

    # Whether a player hides from watchers is never taken from the cache.
    reading = site.store.recall if table and not _is_watched(table, pages) else site.store.look
    if (found := await reading(read)) is None:
        return
    same_looks = not table and all(
        page.sent
        and (seat := _seat(found.table, page))
        and page.sent.preferences == found.players[seat].preferences
        for page in pages
    )
    if not (same_looks and _show_timing(found.table, pages, site.store.time.now())):
        await _show(site, found, pages)


def _show_timing(table: Table, pages: Collection[MatchPage], now: datetime) -> bool:
    """Send only the clock and the throw, if those are players' pages and nothing else is new."""
    if _is_watched(table, pages) or not all(
        page.sent and table.differs_only_in_timing(page.sent.table) for page in pages
    ):
        return False
    for page in pages:
        assert page.sent
        seat = _seat(table, page)
        timing = timing_state(MatchText(view_of(table, seat), page.tr, PLAIN, seat), now)
        sent = Sent(table, page.sent.preferences, page.sent.state | timing)
        _send(page, sent, _change(page.sent.state, timing))
    return True


async def _show(site: Site, reading: _Reading, pages: Collection[MatchPage]) -> None:
    (table, players, hidden, free_exits), now = reading, site.store.time.now()
    states: dict[object, Sent] = {}
    views: dict[Seat | None, MatchView] = {}
    changes: dict[tuple[Sent | None, Sent], bytes] = {}
    # Players come first, since a clock may be waiting for them.
    async for page in with_pauses(sorted(pages, key=lambda page: not page.seated), SENT_AT_ONCE):
        seat, tr = _seat(table, page), page.tr
        if (sent := states.get((seat, tr.language))) is None:
            view = view_of(table, seat) if seat else public_view(table, hidden, tr)
            own, exits = (
                (players[seat].preferences, free_exits[seat]) if seat else (Preferences(), None)
            )
            state = match_state(MatchText(view, tr, PLAIN, seat), own, site.links, now, exits)
            sent = states[seat, tr.language] = Sent(table, own, state)
            views[seat] = view
        if seat and seat is table.awaited:
            _send_moves(page, views[seat], seat)
        if (change := changes.get((page.sent, sent))) is None:
            change = _change(page.sent.state, sent.state) if page.sent else sent.whole
            changes[page.sent, sent] = change
        _send(page, sent, change)


def _seat(table: Table, page: MatchPage) -> Seat | None:
    return table.seat_of(page.account) if page.account else None


def _is_watched(table: Table, pages: Collection[MatchPage]) -> bool:
    return not all(_seat(table, page) for page in pages)


def _send_moves(page: MatchPage, match: MatchView, seat: Seat) -> None:
    if (asked := (match.decision, match.game)) != page.asked and (
        moves := moves_state(match, seat)
    ):
        page.socket.send(moves)
        page.asked = asked


def _change(old: Json, new: Json) -> bytes:
    """The message with the fields that differ. It is empty if none does.

    The page has counted a running clock down, so there the same figures are news too.
    """
    fields = {name: value for name, value in new.items() if old[name] != value}
    if (clock := new["clock"]) and clock["running"]:
        fields["clock"] = clock
    return to_json({"type": "change", **fields}) if fields else b""


def _send(page: MatchPage, sent: Sent, change: bytes) -> None:
    """A page that has yet to take the last change gets the whole match in its place."""
    page.sent = sent
    if change:
        page.socket.send_encoded("match", sent.whole if page.socket.holds("match") else change)
