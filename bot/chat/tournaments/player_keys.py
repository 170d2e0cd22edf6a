"""The buttons that a tournament offers a player."""

from bot.chat.play.presses import ShowBoard
from bot.chat.tournaments.presses import LINK_PREFIX, PlayerAction, key, outcome_code, press_of
from bot.links import PageKind
from bot.locales import Translator
from bot.telegram.screens import Row, button, link
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Pairing, Round, Tournament
from bot.wording.tournaments import PlayerStatus
from rules.tournaments import System


def next_steps(status: PlayerStatus, tr: Translator, person: int) -> list[Row]:
    """What the player can do just now: check in, come back, play, or report a result."""
    tournament = status.context.tournament
    current, entrant = tournament.current, tournament.entrant(person)
    if tournament.finished_at or tournament.cancelled or entrant is None:
        return []
    if current is None:
        wanted = tournament.rules.online and tournament.wait and not entrant.checked_in
        here = key(tr("🙋 I am here"), tournament, PlayerAction.CHECK_IN, style="success")
        return [[here]] if wanted else []
    if entrant.withdrawn and tournament.rules.system is not System.KNOCKOUT:
        back = key(tr("Return to the tournament"), tournament, PlayerAction.REJOIN)
        return [[back]] if entrant.may_return else []
    if (pairing := current.pairing_of(person)) is None or pairing.outcome:
        return []
    if tournament.rules.online:
        show = ShowBoard(table=pairing.match or "")
        return [[button(tr("♟ Show the board"), show, "primary")]] if pairing.match else []
    return [] if pairing.disputed else [_reporting(tournament, tr, current, pairing, person)]


def results_row(tournament: Tournament, tr: Translator) -> Row:
    return [
        key(tr("📊 Standings"), tournament, PlayerAction.STANDINGS),
        key(tr("📄 CSV for Excel"), tournament, PlayerAction.FILE),
    ]


def in_group(context: TournamentContext, tr: Translator) -> Row:
    tournament = context.tournament
    more = link(tr("Details"), context.tx.links.to_bot(f"{LINK_PREFIX}-{tournament.id}"))
    own = key(tr("My match"), tournament, PlayerAction.OWN_MATCH)
    return [*[own] * (not tournament.finished_at), more, *page_row(context, tr)]


def page_row(context: TournamentContext, tr: Translator) -> Row:
    url = context.tx.links.url(PageKind.TOURNAMENT, context.tournament.id)
    return [link(tr("🌐 Page"), url)] if url else []


def _reporting(
    tournament: Tournament, tr: Translator, current: Round, pairing: Pairing, person: int
) -> Row:
    opponent, table = pairing.opponent(person) or 0, current.table_of(pairing)
    if claim := pairing.claims.get(opponent):
        code = outcome_code(pairing, claim)
        right = press_of(PlayerAction.REPORT, tournament.id, current.id, table, code)
        wrong = key(tr("That is wrong"), tournament, PlayerAction.DISPUTE, current.id, table)
        return [button(tr("✅ That is right"), right, "success"), wrong]
    winners = {person: tr("I won"), opponent: tr("I lost")}
    return [
        key(label, tournament, PlayerAction.PICK_SCORE, current.id, table, str(winner))
        for winner, label in winners.items()
    ]
