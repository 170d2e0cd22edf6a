"""An arena in words: how far it has got, and how one of its players stands."""

from bot.locales import Translator
from bot.text import left_to_right, lines
from bot.tournaments.context import Standings, TournamentContext
from bot.tournaments.record import Arena


def rules_text(tr: Translator) -> str:
    return tr(
        "Come and go as you like: after each game you get a new opponent. A win scores 1 and a "
        "mars 2."
    )


def stage_text(tr: Translator, arena: Arena) -> str:
    if arena.time_is_up:
        return tr("Time is up. Games still being played: {n}.", n=len(arena.playing))
    return tr("The arena is on. Games being played: {n}.", n=len(arena.playing))


def status_text(
    context: TournamentContext, tr: Translator, arena: Arena, table: Standings, person: int
) -> str:
    """The player's points and place, and what comes next for them. The arena must not be over."""
    tournament, own = context.tournament, table.get(person)
    if own is None or (entrant := tournament.entrant(person)) is None:
        return tr("The arena has begun. You can join at any moment.") * tournament.can_be_joined
    score = tr(
        "Points: {points}. Your place: {place} of {players}.",
        points=own.points,
        place=own.place,
        players=len(table),
    )
    if game := arena.game_of(person):
        name = left_to_right(context.name(tr, game.second if person == game.first else game.first))
        last = tr("⏸ After this game you take a pause.") * entrant.withdrawn
        state = lines(tr("Your opponent: {name}.", name=name), last)
    elif arena.time_is_up:
        state = tr("Time is up. You will be told your place when the last games have ended.")
    elif entrant.withdrawn and entrant.may_return:
        state = tr("⏸ You are taking a pause. Your points stay.")
    elif entrant.withdrawn:
        state = tr("You are withdrawn from the tournament.")
    elif tournament.paused:
        state = ""
    else:
        state = tr("🔎 Looking for your next opponent. The board will come by itself.")
    return lines(score * bool(own.played), state)
