"""The buttons by which a player reports, confirms or disputes a result."""

from functools import partial

from bot.chat import Visit, plain
from bot.chat.tournaments.overview import Overview
from bot.chat.tournaments.presses import (
    AnyAction,
    PlayerAction,
    TournamentPress,
    outcome_press,
    read_outcome,
)
from bot.telegram.screens import Row, button, in_rows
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
        Overview(visit, context).ask(ask, *scores)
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
            "{result}. An organiser will confirm that.",
            result=result,
        ),
        Topic.DISPUTED: tr("The players disagree on the score. An organiser will settle it."),
    }
    await Overview(visit, context).show_main(said[topic])


def score_keys(
    context: TournamentContext, played: Round, pairing: Pairing, winner: int, action: AnyAction
) -> list[Row]:
    """A button for each score by which that player can have won."""
    length = context.tournament.rules.length
    press = partial(outcome_press, context, played, pairing)
    keys = (button(f"{length}:{n}", press(Outcome(winner, n), action)) for n in range(length))
    return [*in_rows(keys, 5 if length % 5 != 1 else 4)]
