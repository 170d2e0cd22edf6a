"""/me and /top."""

from typing import NamedTuple

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, Visit, bold, menu_button, plain
from bot.chat.history.presses import RivalsPage, TopPress
from bot.chat.pictures import show_picture
from bot.club import subscriptions
from bot.games import GAMES
from bot.history import player_stats, results
from bot.history.player_stats import PlayerStats, Tally, names_of
from bot.history.rankings import own_stats, scores_against, top_table
from bot.telegram.screens import Row, Screen, button, option, page_turns
from bot.text import lines, paragraphs
from bot.wording.terms import variant_label, variant_name
from rendering import Chart, Line
from rules import Variant

_RIVALS_BRIEFLY = 5
_RIVALS_PAGE = 20


class Section(NamedTuple):
    text: str
    keys: Row


async def show_me(visit: Visit, *sections: Section | None) -> None:
    """Show the player's results, with what other features add to them."""
    tr, stats = visit.tr, await own_stats(visit)
    added = [*filter(None, sections)]
    texts, rows = [each.text for each in added], [each.keys for each in added]
    if stats is None or not stats.tallies:
        text = tr("Your ratings will appear here after your first match against a person.")
        last_row = [Page.PLAY.button(tr("🎲 New match")), menu_button(tr)]
        visit.answer(paragraphs(*texts, text), *rows, _others(visit), last_row)
        return
    games = [game for game in GAMES if game in stats.tallies]
    rivals = await _rivals(visit, stats, 0, _RIVALS_BRIEFLY + 1)
    text = paragraphs(
        *(_tally_text(visit, game, stats.tallies[game]) for game in games),
        lines(tr("<b>Your score against</b>"), *rivals[:_RIVALS_BRIEFLY]),
        *texts,
    )
    more = [button(tr("All opponents"), RivalsPage(number=0))] * (len(rivals) > _RIVALS_BRIEFLY)
    screen = Screen.of(text, more, *rows, _others(visit), [menu_button(tr)])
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
    tr, stats, number = visit.tr, await own_stats(visit), min(max(number, 0), 10**6)
    listed = await _rivals(visit, stats, number * _RIVALS_PAGE, _RIVALS_PAGE + 1) if stats else []
    turns = page_turns(number, len(listed) > _RIVALS_PAGE, lambda n: RivalsPage(number=n))
    text = lines(tr("<b>Your score against</b>"), *listed[:_RIVALS_PAGE])
    visit.answer(text, turns, [Page.ME.button(tr("‹ Back"))])


async def show_top(visit: Visit, variant: Variant | None = None) -> None:
    """Show a game's ranking: by default, that of the game with the most players."""
    tx, tr, stats = visit.tx, visit.tr, await own_stats(visit)
    group = None if visit.place.private else await player_stats.first_id(tx, visit.place.chat_id)
    club_groups = [await player_stats.first_id(tx, e) for e in await subscriptions.group_ids(tx)]
    lists: list[int | None] = [group] if group else [None, *club_groups]
    belongs = group or visit.player.in_club or (stats and {*stats.groups} & {*club_groups})
    tables = {g: await top_table(visit, g, lists, stats if belongs else None) for g in GAMES}
    if stats and group and group not in stats.groups:
        player_stats.publish(tx, stats, group)
    variant = variant or max(GAMES, key=lambda game: len(tables[game]))
    names = await names_of(tx, tr, [handle for _, handle, _ in tables[variant]])
    rows = [
        f"{rank}. {bold(name) if stats and handle == stats.id else plain(name)} — {rating:.0f}"
        for (rank, handle, rating), name in zip(tables[variant], names, strict=True)
    ]
    title = tr("The best of this group") if group else tr("The best of the club")
    way_in = tr(
        "This list is for those who have taken part in the club: signed up to one of its events, "
        "or played in its chat. Your own rating is in /me."
    )
    text = paragraphs(
        f"<b>{title}</b> · {variant_name(tr, variant)}",
        lines(*rows) or tr("Nobody here has played a rated match of this game yet."),
        "" if belongs else f"<i>{way_in}</i>",
    )
    keys = [option(variant_label(tr, g), TopPress(variant=g), g is variant) for g in GAMES]
    last_row = [Page.PLAY.button(tr("🎲 New match")), *([] if group else [menu_button(tr)])]
    visit.answer(text, keys, last_row)


def _others(visit: Visit) -> list[InlineKeyboardButton]:
    tr = visit.tr
    return [Page.HISTORY.button(tr("📜 History")), Page.TOP.button(tr("🥇 Top"))]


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
    scores = await scores_against(visit, stats, skip, most)
    return [f"{plain(name)} — {won}:{lost}" for name, won, lost in scores]
