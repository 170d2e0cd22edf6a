"""What a player can do in a tournament: check in, ask to enter, withdraw and return."""

from bot.chat.visit import Declined, Visit
from bot.text import plain, visible_text
from bot.tournaments import entrants, news, overview, reporting, wording
from bot.tournaments.context import TournamentContext
from bot.tournaments.presses import LINK_PREFIX, OrganiserAction, PlayerAction, TournamentPress, key
from bot.tournaments.record import Entrant
from bot.tournaments.spreadsheet import send_spreadsheet
from bot.tournaments.visits import find_tournament, show

_MOST_APPLICANTS = 256


async def press(visit: Visit, pressed: TournamentPress) -> None:
    context = await find_tournament(visit, pressed.id)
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
            await _apply(visit, context)
        case PlayerAction.CHECK_IN:
            await _check_in(visit, context)
        case PlayerAction.ASK_TO_WITHDRAW | PlayerAction.WITHDRAW:
            await _withdraw(visit, context, confirmed=pressed.action is PlayerAction.WITHDRAW)
        case PlayerAction.REJOIN:
            await _rejoin(visit, context)
        case _:
            await reporting.press(visit, context, _own_entry(visit, context).person, pressed)


def _answer_in_group(visit: Visit, context: TournamentContext, pressed: TournamentPress) -> None:
    """The pressed message is everyone's, so the answer is a toast or a link."""
    if pressed.action is PlayerAction.OWN_MATCH and (
        entrant := context.entrant_of(visit.player.id)
    ):
        visit.toast = visible_text(wording.PlayerStatus(context).text(visit.tr, entrant.person))
    else:
        visit.jump = visit.deep_link(f"{LINK_PREFIX}-{pressed.id}")


def _own_entry(visit: Visit, context: TournamentContext) -> Entrant:
    if (entrant := context.entrant_of(visit.player.id)) is None:
        raise Declined(visit.tr("You are not in this tournament."))
    return entrant


async def _check_in(visit: Visit, context: TournamentContext) -> None:
    tournament, entrant = context.tournament, _own_entry(visit, context)
    if not tournament.started and not (tournament.rules.online and tournament.wait):
        raise Declined(visit.tr("Check-in is not open. I will tell you when it is."))
    if not (tournament.started or entrant.checked_in):
        entrant.checked_in = True
        context.save()
    await overview.show_overview(visit, context)


async def _apply(visit: Visit, context: TournamentContext) -> None:
    tr, tournament, me = visit.tr, context.tournament, visit.player
    entrant = context.entrant_of(me.id)
    if entrant and (not tournament.started or entrant.person in tournament.players):
        await overview.show_overview(visit, context)
        return
    if why := entrants.why_no_entry(tournament, tr):
        raise Declined(why)
    if len(tournament.applicants) >= _MOST_APPLICANTS:
        raise Declined(tr("The list is full: it holds {n} people.", n=_MOST_APPLICANTS))
    if me.id not in tournament.applicants:
        tournament.applicants.append(me.id)
        context.save()
        await news.tell_organisers(
            context,
            lambda tr: tr("{name} asks to enter.", name=plain(me.name)),
            lambda tr: [
                key(tr("Admit"), tournament, OrganiserAction.ADMIT, n=me.id, style="success")
            ],
        )
    await overview.show_overview(
        visit, context, tr("I have asked the organiser, and will write if you are admitted.")
    )


async def _withdraw(visit: Visit, context: TournamentContext, *, confirmed: bool) -> None:
    tr, tournament, entrant = visit.tr, context.tournament, _own_entry(visit, context)
    if tournament.finished_at or entrant.withdrawn or not tournament.started:
        await overview.show_overview(visit, context)
    elif confirmed:
        name = plain(context.name(tr, entrant.person))
        await entrants.leave(context, entrant, may_return=True)
        await news.tell_organisers(context, lambda tr: tr("{name} withdraws.", name=name))
        await overview.show_overview(visit, context)
    else:
        ask = tr("Withdraw from the tournament? An unfinished match goes to your opponent.")
        yes = key(tr("Confirm"), tournament, PlayerAction.WITHDRAW, style="danger")
        show(visit, context, ask, [yes], [key(tr("‹ Back"), tournament, PlayerAction.OPEN)])


async def _rejoin(visit: Visit, context: TournamentContext) -> None:
    entrant = _own_entry(visit, context)
    if entrant.withdrawn and not entrant.may_return:
        raise Declined(visit.tr("Only an organiser can bring you back."))
    if entrant.withdrawn and (why := await entrants.rejoin(context, visit.tr, entrant)):
        raise Declined(why)
    await overview.show_overview(visit, context)
