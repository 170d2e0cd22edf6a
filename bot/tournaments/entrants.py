"""Entering and leaving a tournament, before its start and after."""

from dataclasses import replace

from bot.club import events, schedule_changes
from bot.club.details import MOST_IN_TOURNAMENT
from bot.history.player_stats import note_member
from bot.locales import Translator
from bot.tournaments import arena, ending, results
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import MOST_IN_CUP, MOST_IN_ROUND_ROBIN
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Entrant, Outcome, Pairing, Round, Tournament
from bot.users import Player
from rules.tournaments import System, annulled, is_last_round, is_over, standings


def why_no_entry(tournament: Tournament, tr: Translator, count: int = 1) -> str:
    """Why so many more people cannot enter now. Empty if they can."""
    rules, missed = tournament.rules, len(tournament.rounds)
    most = MOST_IN_ROUND_ROBIN if rules.system is System.ROUND_ROBIN else MOST_IN_TOURNAMENT
    most = MOST_IN_CUP if tournament.cup else most
    if tournament.finished_at:
        return tr("The tournament is over.")
    if tournament.cancelled and tournament.started:
        return tr("❌ This tournament is cancelled.")
    if tournament.arena and tournament.arena.time_is_up:
        return tr("The arena's time is up.")
    if len(tournament.players if tournament.started else tournament.entrants) + count > most:
        return tr("This tournament holds at most {n} players.", n=most)
    if not missed:
        return ""
    if rules.swiss:
        too_late = tr("It is too late to enter: each round missed counts as a loss.")
        return too_late if missed - (count <= len(_open_byes(tournament))) >= rules.limit else ""
    knockout = rules.system is System.KNOCKOUT
    free = len(_open_byes(tournament)) if knockout else len(tournament.players) % 2
    return tr("The draw has been made, and has no free place.") if count > free else ""


async def enter(context: TournamentContext, people: list[int]) -> None:
    """Add people to the list or, after the start, to the draw. `why_no_entry` must allow it."""
    tournament = context.tournament
    tournament.entrants += [Entrant(person=p) for p in people if not tournament.entrant(p)]
    accounts = [account for person in people if (account := context.account(person))]
    tournament.applicants = [each for each in tournament.applicants if each not in accounts]
    for player in [] if tournament.cup else await context.tx.load_all(Player, accounts):
        await note_member(context.tx, player)
    if not tournament.started and (event := await context.event()):
        event.entrants = [*dict.fromkeys([*event.entrants, *accounts])]
        event.waiting = [account for account in event.waiting if account not in accounts]
        events.save(context.tx, event)
        await context.follow_event()
    told = list(people)
    for entrant in tournament.entrants if tournament.started else ():
        if entrant.person in people and tournament.arena:
            arena.seat(context, entrant)
        elif entrant.person in people:
            entrant.checked_in = any(each.checked_in for each in tournament.entrants)
            tournament.players.append(entrant.person)
            if byes := _open_byes(tournament):
                told.append(_fill(tournament.rounds[-1], byes[0], entrant.person))
    await ending.settle(context)
    table = context.standings()
    late = [p for p in people if p in table and table[p].losses and not tournament.arena]
    await News(context, Topic.ENTERED_LATE).to_players(late, skip_actor=True)
    await News(context).to_players((p for p in told if p not in late), skip_actor=True)


async def leave(context: TournamentContext, entrant: Entrant, *, may_return: bool = False) -> None:
    """Take someone off the list or, once they have been paired, withdraw them.

    A match that they have yet to finish goes to their opponent, but an arena's game is played out.
    """
    tournament, person = context.tournament, entrant.person
    if tournament.arena and person in tournament.players:
        entrant.withdrawn, entrant.may_return = True, may_return
        context.save()
        await arena.call_off_unbegun(context, [*filter(None, [tournament.arena.game_of(person)])])
        return
    if bye := _filled_bye(tournament, person):
        bye.second, bye.table = None, 0
        bye.set_outcome(Outcome(bye.first))
        tournament.players.remove(person)
    seated = any(each.pairing_of(person) for each in tournament.rounds)
    if (
        tournament.rules.swiss
        and tournament.started
        and not seated
        and person in tournament.players
    ):
        tournament.players.remove(person)
    if not (current := tournament.current) or person not in tournament.players:
        tournament.entrants.remove(entrant)
        if (account := context.account(person)) and (event := await context.event()):
            schedule_changes.withdraw(context.tx, event, account)
        await context.follow_event()
    else:
        entrant.withdrawn, entrant.may_return = True, may_return
        if (pairing := current.pairing_of(person)) and pairing.outcome is None:
            forfeit = Outcome(pairing.opponent(person))
            await results.record_outcome(context, current, pairing, forfeit)
            return
    await ending.settle(context)
    if bye and not tournament.finished_at:
        await News(context).to_players([bye.first], skip_actor=True)


def leaving_ends_it(tournament: Tournament, person: int) -> bool:
    """Whether the tournament would be over if the person withdrew now."""
    after = tournament.model_copy(deep=True)
    if not (after.current and (entrant := after.entrant(person))):
        return False
    entrant.withdrawn = True
    if (pairing := after.current.pairing_of(person)) and pairing.outcome is None:
        pairing.outcome = Outcome(pairing.opponent(person))
    return after.between_rounds and is_over(after.competition())


def leaving_annuls(tournament: Tournament, person: int) -> bool:
    """Whether the person's matches would count for nobody if they withdrew now."""
    after = replace(tournament.competition(), withdrawn=frozenset([str(person)]))
    return after.system is System.ROUND_ROBIN and bool(annulled(after))


def can_return(context: TournamentContext, person: int) -> bool:
    """Whether someone who has withdrawn would have a further match if they came back."""
    if context.tournament.arena:
        return context.tournament.can_be_joined
    competition, player = context.tournament.competition(), str(person)
    back = replace(competition, withdrawn=competition.withdrawn - {player})
    still_in = any(each.player == player and each.active for each in standings(back))
    return still_in and not (is_last_round(back) or context.tournament.cut_short)


async def rejoin(
    context: TournamentContext, tr: Translator, entrant: Entrant, *, may_reopen: bool = False
) -> None:
    """Undo a withdrawal."""
    if context.tournament.finished_at and not may_reopen:
        raise tr.refusal("The tournament is over.")
    if context.tournament.cancelled:
        raise tr.refusal("❌ This tournament is cancelled.")
    if context.tournament.arena:
        if not can_return(context, entrant.person):
            raise tr.refusal("The arena's time is up.")
        arena.seat(context, entrant)
        return
    if not can_return(context, entrant.person):
        raise tr.refusal("It is too late to return: each round missed counts as a loss.")
    entrant.withdrawn = False
    await ending.settle(context, corrected=True)


def _open_byes(tournament: Tournament) -> list[Pairing]:
    """The byes that a late entrant can fill: in a knock-out's first round, lowest seed first, and
    otherwise in a round that is still being played."""
    system, current = tournament.rules.system, tournament.rounds[-1]
    left = {each.person for each in tournament.entrants if each.withdrawn}
    byes = [each for each in current.pairings if each.second is None and each.first not in left]
    if system is System.KNOCKOUT:
        byes.sort(key=lambda each: -tournament.players.index(each.first))
        return byes if current.number == 1 else []
    if system is System.ROUND_ROBIN:  # the vacant number is at the first table
        byes = [each for each in byes if each is current.pairings[0]]
    return byes if current.playing else []


def _fill(current: Round, bye: Pairing, person: int) -> int:
    """Seat a latecomer at a new table, and say against whom."""
    bye.table = max(each.table for each in current.pairings) + 1
    bye.set_outcome(None)
    bye.second, bye.late = person, True
    return bye.first


def _filled_bye(tournament: Tournament, person: int) -> Pairing | None:
    """The bye that a latecomer has filled, unless their match has begun."""
    pairing = tournament.current and tournament.current.pairing_of(person)
    if pairing and pairing.late and pairing.second == person:
        return None if pairing.reported or pairing.match else pairing
    return None
