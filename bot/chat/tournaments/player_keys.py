"""The buttons that a tournament offers a player."""

from aiogram.types import InlineKeyboardButton

from bot.chat.play.lobby.invite_messages import meanwhile_key
from bot.chat.play.presses import ShowBoard
from bot.chat.tournaments.presses import LINK_PREFIX, PlayerAction, key, outcome_code, press_of
from bot.links import PageKind
from bot.locales import Translator
from bot.telegram.screens import Row, blank, button, link
from bot.text import shortened
from bot.tournaments import reporting, taking_part
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Arena, Entrant, Pairing, Round, Tournament
from bot.wording.player_status import PlayerStatus


def next_steps(status: PlayerStatus, tr: Translator, people: list[int]) -> list[Row]:
    """What a player can do just now, and for their children: check in, come back, play, report."""
    steps = {person: _next_step(status.context, tr, person) for person in people}
    rows: list[Row] = []
    for person, row in steps.items():
        if row and not status.context.account(person):
            rows.append([blank("🧒 " + shortened(status.context.name(tr, person), 30))])
        rows.append(row)
    tournament = status.context.tournament
    if tournament.arena and tournament.can_be_joined and people and tournament.waiting == people:
        rows.append([meanwhile_key(tr, tournament.rules.game)])
    return rows


def _next_step(context: TournamentContext, tr: Translator, person: int) -> Row:
    tournament, child = context.tournament, 0 if context.account(person) else person
    current, entrant = tournament.current, tournament.entrant(person)
    if tournament.closed or entrant is None:
        return []
    if tournament.arena:
        return _in_arena(context, tr, tournament.arena, entrant)
    if current is None:
        wanted = tournament.can_be_joined and not (entrant.checked_in or child)
        here = key(tr("🙋 I am here"), tournament, PlayerAction.CHECK_IN, style="success")
        return [here] if wanted else []
    if entrant.withdrawn:
        back = key(tr("Return to the tournament"), tournament, PlayerAction.REJOIN, n=child)
        return [back] if taking_part.may_return(context, entrant) else []
    if (pairing := current.pairing_of(person)) is None or pairing.outcome:
        return []
    if tournament.rules.online:
        show = ShowBoard(table=pairing.match or "")
        return [button(tr("♟ Show the board"), show, "primary")] if pairing.match else []
    return [] if pairing.disputed else _reporting(context, tr, current, pairing, person)


def _in_arena(context: TournamentContext, tr: Translator, arena: Arena, entrant: Entrant) -> Row:
    tournament, game, keys = context.tournament, arena.game_of(entrant.person), []
    if game:
        keys.append(button(tr("♟ Show the board"), ShowBoard(table=game.match), "primary"))
    if taking_part.can_pause(tournament, entrant):
        keys.append(key(tr("⏸ Pause"), tournament, PlayerAction.PAUSE))
    elif taking_part.can_join(context, context.account(entrant.person) or 0):
        keys.append(join_key(tournament, tr, tr("▶️ Play on") * entrant.withdrawn))
    return keys


def join_key(tournament: Tournament, tr: Translator, label: str = "") -> InlineKeyboardButton:
    return key(label or tr("🙋 Join"), tournament, PlayerAction.JOIN, style="success")


def results_row(tournament: Tournament, tr: Translator) -> Row:
    return [
        key(tr("📊 Standings"), tournament, PlayerAction.STANDINGS),
        key(tr("📄 CSV for Excel"), tournament, PlayerAction.FILE),
    ]


def in_group(context: TournamentContext, tr: Translator) -> list[Row]:
    tournament = context.tournament
    more = link(tr("Details"), context.tx.links.to_bot(f"{LINK_PREFIX}-{tournament.id}"))
    own = key(tr("My match"), tournament, PlayerAction.OWN_MATCH)
    return [
        [*[own] * (tournament.under_way and not tournament.arena), more, *page_row(context, tr)],
        [join_key(tournament, tr)] * tournament.can_be_joined,
    ]


def page_row(context: TournamentContext, tr: Translator) -> Row:
    url = context.tx.links.url(PageKind.TOURNAMENT, context.tournament.id)
    return [link(tr("🌐 Page"), url)] if url else []


def _reporting(
    context: TournamentContext, tr: Translator, current: Round, pairing: Pairing, person: int
) -> Row:
    tournament, opponent, table = context.tournament, pairing.opponent(person) or 0, pairing.table
    if claim := reporting.to_confirm(context, pairing, person):
        code = outcome_code(pairing, claim)
        right = press_of(PlayerAction.REPORT, tournament.id, current.id, table, code)
        wrong = key(tr("That is wrong"), tournament, PlayerAction.DISPUTE, current.id, table)
        return [button(tr("✅ That is right"), right, "success"), wrong]
    winners = {person: tr("I won"), opponent: tr("I lost")}
    if not context.account(person):
        winners = {person: tr("A win"), opponent: tr("A loss")}
    return [
        key(label, tournament, PlayerAction.PICK_SCORE, current.id, table, str(winner))
        for winner, label in winners.items()
    ]
