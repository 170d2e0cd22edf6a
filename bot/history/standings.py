"""/me and /top."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from aiogram.types import InlineKeyboardButton

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.pictures import show_picture
from bot.chat.visit import Visit
from bot.chat.vocabulary import GAMES, variant_label, variant_name
from bot.history import player_stats, results
from bot.history.player_names import names_of
from bot.history.player_stats import PlayerStats, Tally
from bot.history.presses import RivalsPage, TopPress
from bot.telegram.screens import Row, Screen, button, keyboard, option, page_turns
from bot.text import lines, paragraphs, plain
from bot.users.names import bold
from rendering import Chart, Line
from rules import Variant

_TOP = 10
_RIVALS_BRIEFLY = 5
_RIVALS_PAGE = 20


class Section(NamedTuple):
    text: str
    keys: Row


SECTIONS: list[Callable[[Visit], Awaitable[Section | None]]] = []
"""What other features add to /me."""


async def show_me(visit: Visit) -> None:
    tr, stats = visit.tr, await _own_stats(visit)
    added = [section for make in SECTIONS if (section := await make(visit))]
    texts, rows = [each.text for each in added], [each.keys for each in added]
    if stats is None or not stats.tallies:
        text = tr("Your ratings will appear here after your first match against a person.")
        last_row = [button(tr("🎲 New match"), Go(page=Page.PLAY)), menu_button(tr)]
        visit.show(Screen(paragraphs(*texts, text), keyboard(*rows, _others(visit), last_row)))
        return
    games = [game for game in GAMES if game in stats.tallies]
    rivals = await _rivals(visit, stats, 0, _RIVALS_BRIEFLY + 1)
    text = paragraphs(
        *(_tally_text(visit, game, stats.tallies[game]) for game in games),
        lines(tr("<b>Your score against</b>"), *rivals[:_RIVALS_BRIEFLY]),
        *texts,
    )
    more = [button(tr("All opponents"), RivalsPage(number=0))] * (len(rivals) > _RIVALS_BRIEFLY)
    screen = Screen(text, keyboard(more, *rows, _others(visit), [menu_button(tr)]))
    curves = []
    for game in games:
        if points := await visit.tx.fetch("LRANGE", results.chart_key(stats.id, game), 0, -1):
            curves.append(
                Line(f"{variant_label(tr, game)} {int(points[-1])}", (*map(int, points),))
            )
    if curves:
        show_picture(visit, Chart(tuple(curves), tr("rating, match by match")), screen, anew=True)
    else:
        visit.show(screen)


async def show_rivals(visit: Visit, number: int) -> None:
    tr, stats, number = visit.tr, await _own_stats(visit), min(max(number, 0), 10**6)
    listed = await _rivals(visit, stats, number * _RIVALS_PAGE, _RIVALS_PAGE + 1) if stats else []
    turns = page_turns(number, len(listed) > _RIVALS_PAGE, lambda n: RivalsPage(number=n))
    text = lines(tr("<b>Your score against</b>"), *listed[:_RIVALS_PAGE])
    visit.show(Screen(text, keyboard(turns, [button(tr("‹ Back"), Go(page=Page.ME))])))


async def show_top(visit: Visit, variant: Variant | None = None) -> None:
    """Show a game's ranking: by default, that of the game with the most players."""
    tx, tr, stats = visit.tx, visit.tr, await _own_stats(visit)
    group = None if visit.place.private else await player_stats.first_id(tx, visit.place.chat_id)
    tables = {game: await _table(visit, game, group, stats) for game in GAMES}
    if stats and group and group not in stats.groups:
        player_stats.publish(tx, stats, group)
    variant = variant or max(GAMES, key=lambda game: len(tables[game]))
    names = await names_of(tx, tr, [handle for _, handle, _ in tables[variant]])
    rows = [
        f"{rank}. {bold(name) if stats and handle == stats.id else plain(name)} — {rating:.0f}"
        for (rank, handle, rating), name in zip(tables[variant], names, strict=True)
    ]
    title = tr("The best of this group") if group else tr("The best of the club")
    text = paragraphs(
        f"<b>{title}</b> · {variant_name(tr, variant)}",
        lines(*rows) or tr("Nobody has played a rated match of this game yet."),
    )
    keys = [option(variant_label(tr, g), TopPress(variant=g), g is variant) for g in GAMES]
    last_row = [
        button(tr("🎲 New match"), Go(page=Page.PLAY)),
        *([] if group else [menu_button(tr)]),
    ]
    visit.show(Screen(text, keyboard(keys, last_row)))


async def _table(
    visit: Visit, variant: Variant, group: int | None, own: PlayerStats | None
) -> list[tuple[int, str, float]]:
    """Rank, handle and rating of the best, and of the reader wherever they stand."""
    tx, key = visit.tx, player_stats.top_key(variant, group)
    best = await tx.fetch("ZREVRANGE", key, 0, _TOP - 1, "WITHSCORES")
    ratings = dict(zip(map(bytes.decode, best[::2]), map(float, best[1::2]), strict=True))
    tally = own.tallies.get(variant) if own and not own.hidden else None
    if own and tally and tally.rating.experience:
        ratings[own.id] = tally.rating.value
    ordered = sorted(ratings.items(), key=lambda pair: -pair[1])
    table = [(rank, *pair) for rank, pair in enumerate(ordered[:_TOP], start=1)]
    for handle, rating in ordered[_TOP:]:
        if own and handle == own.id:
            table.append((await tx.fetch("ZCOUNT", key, f"({rating}", "+inf") + 1, handle, rating))
    return table


async def _own_stats(visit: Visit) -> PlayerStats | None:
    return await visit.tx.load(PlayerStats, visit.player.handle) if visit.player.handle else None


def _others(visit: Visit) -> list[InlineKeyboardButton]:
    tr = visit.tr
    return [
        button(tr("📜 History"), Go(page=Page.HISTORY)),
        button(tr("🥇 Top"), Go(page=Page.TOP)),
    ]


def _tally_text(visit: Visit, variant: Variant, tally: Tally) -> str:
    tr = visit.tr
    rating = f": {tally.rating.value:.0f}" if tally.rating.experience else ""
    totals = [
        tr("Wins: {wins} of {matches}", wins=tally.wins, matches=tally.matches),
        tr.plural("{n} mars", "{n} marses", tally.marses),
    ]
    if variant.rules.has_bar:
        totals.append(tr.plural("{n} koks", "{n} kokses", tally.koks))
    return f"<b>{variant_name(tr, variant)}{rating}</b>\n" + " · ".join(totals)


async def _rivals(visit: Visit, stats: PlayerStats, skip: int, most: int) -> list[str]:
    """The player's score against each opponent, the most recent first."""
    tx = visit.tx
    found = await tx.fetch("ZREVRANGE", results.rivals_key(stats.id), skip, skip + most - 1)
    if not (handles := [each.decode() for each in found]):
        return []
    fields = [handle + sign for handle in handles for sign in "+-"]
    counts = [int(n or 0) for n in await tx.fetch("HMGET", results.versus_key(stats.id), *fields)]
    names = await names_of(tx, visit.tr, handles)
    scores = zip(names, counts[::2], counts[1::2], strict=True)
    return [f"{plain(name)} — {won}:{lost}" for name, won, lost in scores]
