"""What a player of a tournament is to do now, in words."""

from functools import cached_property

from bot.locales import Translator
from bot.text import left_to_right, lines, paragraphs
from bot.tournaments.context import Standings, TournamentContext
from bot.tournaments.record import Pairing, Round
from bot.wording import arena
from bot.wording.entrants import removal_question
from rules.tournaments import Standing, System, is_last_round


class PlayerStatus:
    """Words what players are to do now, from standings that are worked out once."""

    def __init__(self, context: TournamentContext, standings: Standings | None = None) -> None:
        # It names only a player's own opponent.
        self.context, self.standings = context.in_full(), standings or context.standings()

    def texts(self, tr: Translator, people: list[int]) -> str:
        """For a player and their children, each of whom is named."""
        return paragraphs(*(self.text(tr, person) for person in people))

    def text(self, tr: Translator, person: int) -> str:
        """The player's table and opponent, or why they have none."""
        text, context = self._text(tr, person), self.context
        if text and context.account(person) is None:
            return lines(f"🧒 {left_to_right(context.name(tr, person))}", text)
        return text

    def _text(self, tr: Translator, person: int) -> str:
        context = self.context
        tournament, current = context.tournament, context.tournament.current
        entrant, standing = tournament.entrant(person), self.standings.get(person)
        if entrant is None or tournament.cancelled or tournament.not_held:
            return ""
        if tournament.arena and not tournament.finished_at:
            return arena.status_text(context, tr, tournament.arena, self.standings, person)
        child = context.account(person) is None
        if not tournament.started and child:
            return tr("✅ On the list.")
        if not tournament.started:
            checked_in = entrant.checked_in and not tournament.cup
            return tr("✅ You are checked in.") if checked_in else tr("✅ You are signed up.")
        if standing is None and tournament.cup:
            return tr(
                "It began before you had opened this chat, so you are not in the draw."
            ) * bool(current)
        if standing is None:
            return tr("You were not checked in, so you are not in the draw.") * bool(current)
        if tournament.finished_at or current is None:
            place, players = standing.place, len(tournament.players)
            shared = sum(each.place == place for each in self.standings.values()) > 1
            text = tr("Your place: {place} of {players}.", place=place, players=players)
            text = (
                tr("Place: {place} of {players}.", place=place, players=players) if child else text
            )
            return f"{text} " + tr("It is shared.") if shared else text
        pairing = current.pairing_of(person)
        if pairing and pairing.outcome is None and (opponent := pairing.opponent(person)):
            name = left_to_right(context.name(tr, opponent))
            if tournament.rules.online:
                return tr("Round {n}. Your opponent: {name}.", n=current.number, name=name)
            values = {"n": current.number, "table": pairing.table, "name": name}
            if child:
                return tr("Round {n}, table {table}. Opponent: {name}.", **values)
            return tr("Round {n}, table {table}. Your opponent: {name}.", **values)
        if child:
            state = self._between_childs_matches(tr, current, standing)
        elif entrant.withdrawn:
            state = tr("You are withdrawn from the tournament.")
        else:
            state = self._between_matches(tr, current, standing)
        return lines(
            tr("Wins: {wins}, losses: {losses}.", wins=standing.wins, losses=standing.losses),
            state,
        )

    def _between_childs_matches(self, tr: Translator, current: Round, standing: Standing) -> str:
        pairing = current.pairing_of(int(standing.player))
        if not standing.active:
            return tr("No longer in the tournament.")
        if pairing and pairing.second is None:
            return tr("No opponent in round {n}.", n=current.number)
        return self._between_matches(tr, current, standing)

    def _between_matches(self, tr: Translator, current: Round, standing: Standing) -> str:
        pairing = current.pairing_of(int(standing.player))
        if standing.for_third:
            return tr("Stay for the match for third place.")
        if not standing.active:
            return tr("You are out. Thank you for playing!")
        if pairing and pairing.second is None:
            if self.context.tournament.rules.system is System.ROUND_ROBIN:
                if any(each.second and pairing.first in each.people for each in self._listed):
                    return tr(
                        "Your opponent in round {n} is away, so you win by forfeit.",
                        n=current.number,
                    )
                return tr("You have no match in round {n}.", n=current.number)
            return tr("You have a bye in round {n}. It counts as a win.", n=current.number)
        if self._is_last_round:
            return tr("You will be told your place when all tables have finished.")
        return tr("You will be told when the next round is drawn.")

    @cached_property
    def _listed(self) -> list[Pairing]:
        tournament = self.context.tournament
        return tournament.listed(tournament.rounds[-1])

    @cached_property
    def _is_last_round(self) -> bool:
        tournament = self.context.tournament
        return tournament.cut_short or is_last_round(tournament.competition())


def leaving_question(context: TournamentContext, tr: Translator, child: int) -> str:
    """What a player is asked before they withdraw, or withdraw that child."""
    if child:
        return removal_question(context, tr, child)
    return tr("Withdraw from the tournament? An unfinished match goes to your opponent.")
