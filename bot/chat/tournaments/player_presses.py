"""A player's buttons in a tournament."""

from bot.chat.tournaments import overview, report_presses
from bot.chat.tournaments.news_delivery import send_spreadsheet
from bot.chat.tournaments.presses import LINK_PREFIX, PlayerAction, TournamentPress, key
from bot.chat.tournaments.screens import show
from bot.chat.visit import Visit
from bot.tournaments import taking_part
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_tournament
from bot.wording import tournaments as wording


async def press(visit: Visit, pressed: TournamentPress) -> None:
    tr, context = visit.tr, await find_tournament(visit, pressed.id)
    if not visit.place.private:
        _answer_in_group(visit, context, pressed)
        return
    match pressed.action:
        case PlayerAction.OPEN | PlayerAction.OWN_MATCH:
            await overview.show_overview(visit, context)
        case PlayerAction.STANDINGS:
            overview.show_standings(visit, context, pressed.n)
        case PlayerAction.BRACKET:
            overview.show_bracket(visit, context, pressed.n)
        case PlayerAction.ENTRANTS:
            overview.show_entrants(visit, context, pressed.n)
        case PlayerAction.ROUND:
            overview.show_round(visit, context, pressed.round, pressed.n)
        case PlayerAction.FILE:
            send_spreadsheet(context, visit.tr, visit.place)
        case PlayerAction.APPLY:
            asked = tr("I have asked the organiser, and will write if you are admitted.")
            await overview.show_overview(
                visit, context, asked * await taking_part.apply(visit, context)
            )
        case PlayerAction.CHECK_IN:
            taking_part.check_in(visit, context)
            await overview.show_overview(visit, context)
        case PlayerAction.ASK_TO_WITHDRAW if await taking_part.withdraw(
            visit, context, dry_run=True
        ):
            ask = tr("Withdraw from the tournament? An unfinished match goes to your opponent.")
            yes = key(tr("Confirm"), context.tournament, PlayerAction.WITHDRAW, style="danger")
            show(
                visit,
                context,
                ask,
                [yes],
                [key(tr("‹ Back"), context.tournament, PlayerAction.OPEN)],
            )
        case PlayerAction.ASK_TO_WITHDRAW | PlayerAction.WITHDRAW:
            await taking_part.withdraw(visit, context)
            await overview.show_overview(visit, context)
        case PlayerAction.REJOIN:
            await taking_part.rejoin(visit, context)
            await overview.show_overview(visit, context)
        case _:
            await report_presses.press(visit, context, pressed)


def _answer_in_group(visit: Visit, context: TournamentContext, pressed: TournamentPress) -> None:
    """The pressed message is everyone's, so the answer is a toast or a link."""
    if pressed.action is PlayerAction.OWN_MATCH and (
        entrant := context.entrant_of(visit.player.id)
    ):
        visit.toast = wording.PlayerStatus(context).text(visit.tr, entrant.person)
    else:
        visit.jump = visit.tx.links.to_bot(f"{LINK_PREFIX}-{pressed.id}")
