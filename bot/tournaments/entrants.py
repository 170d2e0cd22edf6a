"""Entering and leaving a tournament, before its start and after."""

from bot.club import events, schedule_changes
from bot.club.details import MOST_IN_TOURNAMENT
from bot.locales import Translator
from bot.tournaments import results, rounds
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import MOST_IN_ROUND_ROBIN
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Entrant, Outcome, Pairing, Tournament
from rules.tournaments import System, is_over


def why_no_entry(tournament: Tournament, tr: Translator, count: int = 1) -> str:
    """Why so many more people cannot enter now. Empty if they can."""
    rules, missed = tournament.rules, len(tournament.rounds)
    most = MOST_IN_ROUND_ROBIN if rules.system is System.ROUND_ROBIN else MOST_IN_TOURNAMENT
    if tournament.finished_at:
        return tr("The tournament is over.")
    if len(tournament.players if missed else tournament.entrants) + count > most:
        return tr("This tournament holds at most {n} players.", n=most)
    if not missed:
        return ""
    if rules.swiss:
        too_late = tr("It is too late to enter: each round missed counts as a loss.")
        return too_late if missed >= rules.limit else ""
    knockout = rules.system is System.KNOCKOUT
    free = len(_open_byes(tournament)) if knockout else len(tournament.players) % 2
    return tr("The draw has been made, and has no free place.") if count > free else ""


async def enter(context: TournamentContext, people: list[int]) -> None:
    """Add people to the list or, after the start, to the draw. `why_no_entry` must allow it."""
    tournament = context.tournament
    tournament.entrants += [Entrant(person=p) for p in people if not tournament.entrant(p)]
    accounts = [account for person in people if (account := context.account(person))]
    tournament.applicants = [each for each in tournament.applicants if each not in accounts]
    if not tournament.started and (event := await context.event()):
        event.entrants = [*dict.fromkeys([*event.entrants, *accounts])]
        event.waiting = [account for account in event.waiting if account not in accounts]
        events.save(context.tx, event)
        await context.follow_event()
    told = list(people)
    for entrant in tournament.entrants if tournament.started else ():
        if entrant.person in people:
            entrant.checked_in = any(each.checked_in for each in tournament.entrants)
            tournament.players.append(entrant.person)
            if byes := _open_byes(tournament):
                byes[0].second, byes[0].outcome = entrant.person, None
                told.append(byes[0].first)
    await rounds.settle(context)
    late = tournament.started and tournament.rules.swiss
    news = News(context, Topic.ENTERED_LATE if late else Topic.STATUS)
    await news.to_players(told, skip_actor=True)


async def leave(context: TournamentContext, entrant: Entrant, *, may_return: bool = False) -> None:
    """Take someone off the list or, once they have been paired, withdraw them.

    A match that they have yet to finish goes to their opponent.
    """
    tournament, person = context.tournament, entrant.person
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
    await rounds.settle(context)


def leaving_ends_it(tournament: Tournament, person: int) -> bool:
    """Whether the tournament would be over if the person withdrew now."""
    after = tournament.model_copy(deep=True)
    if not (after.current and (entrant := after.entrant(person))):
        return False
    entrant.withdrawn = True
    if (pairing := after.current.pairing_of(person)) and pairing.outcome is None:
        pairing.outcome = Outcome(pairing.opponent(person))
    return after.between_rounds and is_over(after.competition())


async def rejoin(
    context: TournamentContext, tr: Translator, entrant: Entrant, *, may_reopen: bool = False
) -> None:
    """Undo a withdrawal."""
    if context.tournament.finished_at and not may_reopen:
        raise tr.refusal("The tournament is over.")
    entrant.withdrawn = False
    if not context.standings()[entrant.person].active:
        raise tr.refusal("It is too late to return: each round missed counts as a loss.")
    await rounds.settle(context)


def _open_byes(tournament: Tournament) -> list[Pairing]:
    """The byes that a late entrant can fill, in a knock-out's first round, lowest seed first."""
    if tournament.rules.system is not System.KNOCKOUT or len(tournament.rounds) != 1:
        return []
    byes = [each for each in tournament.rounds[0].pairings if each.second is None]
    return sorted(byes, key=lambda each: -tournament.players.index(each.first))
