"""The buttons by which a player reports, confirms or disputes a result."""

from bot.chat.html import plain
from bot.chat.tournaments import overview
from bot.chat.tournaments.presses import (
    OrganiserAction,
    PlayerAction,
    TournamentPress,
    key,
    outcome_code,
    read_outcome,
)
from bot.chat.tournaments.screens import show
from bot.chat.visit import Visit
from bot.telegram.screens import Row, in_rows
from bot.tournaments import reporting
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.news import Topic
from bot.tournaments.record import Outcome, Pairing, Round


async def press(visit: Visit, context: TournamentContext, pressed: TournamentPress) -> None:
    tr, table = visit.tr, (pressed.round, pressed.n)
    played, pairing, _ = reporting.own_table(visit, context, *table)
    read = read_outcome(pressed.value, pairing, context.tournament.rules.length)
    if pressed.action is PlayerAction.PICK_SCORE and pressed.value in map(str, pairing.people):
        name = plain(context.name(tr, winner := int(pressed.value)))
        ask = tr("The winner is {name}. What was the score?", name=name)
        scores = score_keys(context, played, pairing, winner, PlayerAction.REPORT)
        back = key(tr("‹ Back"), context.tournament, PlayerAction.OPEN)
        show(visit, context, ask, *scores, [back])
        return
    if pressed.action is PlayerAction.DISPUTE:
        topic, result = await reporting.dispute(visit, context, *table), ""
    elif pressed.action is PlayerAction.REPORT and read:
        topic = await reporting.report(visit, context, *table, read[1])
        result = pairing_text(context, tr, pairing, read[1])
    else:
        raise visit.stale_button()
    said = {
        Topic.RESULT: tr("✅ Recorded: {result}", result=result),
        Topic.REPORTED: tr("{result}. Your opponent is asked to confirm that.", result=result),
        Topic.UNCONFIRMED: tr(
            "{result}. I cannot write to your opponent, so an organiser will confirm that.",
            result=result,
        ),
        Topic.DISPUTED: tr("The players disagree on the score. An organiser will settle it."),
    }
    await overview.show_overview(visit, context, said[topic])


def score_keys(
    context: TournamentContext,
    played: Round,
    pairing: Pairing,
    winner: int,
    action: PlayerAction | OrganiserAction,
) -> list[Row]:
    """A button for each score by which that player can have won."""
    tournament, table = context.tournament, played.table_of(pairing)
    length = tournament.rules.length
    codes = {points: outcome_code(pairing, Outcome(winner, points)) for points in range(length)}
    keys = (
        key(f"{length}:{n}", tournament, action, played.id, table, code)
        for n, code in codes.items()
    )
    return [*in_rows(keys, 5 if length % 5 != 1 else 4)]
