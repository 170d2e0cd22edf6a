"""A result over the board: one player reports it, and the other confirms or disputes it."""

from bot.chat.visit import Declined, Visit
from bot.locales import Translator
from bot.telegram.screens import Row, in_rows
from bot.text import lines, plain, visible_text
from bot.tournaments import news, overview, results, wording
from bot.tournaments.context import TournamentContext
from bot.tournaments.presses import (
    OrganiserAction,
    PlayerAction,
    TournamentPress,
    key,
    outcome_code,
    read_outcome,
)
from bot.tournaments.record import Outcome, Pairing, Round
from bot.tournaments.visits import find_pairing, show


async def press(
    visit: Visit, context: TournamentContext, me: int, pressed: TournamentPress
) -> None:
    tr, tournament = visit.tr, context.tournament
    played, pairing = find_pairing(visit, context, pressed.round, pressed.n)
    if me not in pairing.people or tournament.rules.online:
        raise visit.stale_button()
    if pairing.outcome:
        result = visible_text(wording.pairing_text(context, tr, pairing, pairing.outcome))
        raise Declined(
            tr(
                "The result is already in: {result}. Only an organiser can change it.",
                result=result,
            )
        )
    if pairing.disputed:
        raise Declined(tr("An organiser will settle this result."))
    read = read_outcome(pressed.value, pairing, tournament.rules.length)
    if pressed.action is PlayerAction.PICK_SCORE and pressed.value in map(str, pairing.people):
        ask = tr(
            "The winner is {name}. What was the score?",
            name=plain(context.name(tr, int(pressed.value))),
        )
        scores = score_keys(context, played, pairing, int(pressed.value), PlayerAction.REPORT)
        show(visit, context, ask, *scores, [key(tr("‹ Back"), tournament, PlayerAction.OPEN)])
    elif pressed.action is PlayerAction.DISPUTE and pairing.claims.keys() - {me}:
        await _dispute(visit, context, played, pairing)
    elif pressed.action is PlayerAction.REPORT and read and read[1].points is not None:
        await _report(visit, context, played, pairing, me, read[1])
    else:
        raise visit.stale_button()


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


def claims_text(context: TournamentContext, tr: Translator, pairing: Pairing) -> str:
    return lines(
        *(
            tr(
                "{name} reports: {result}",
                name=plain(context.name(tr, person)),
                result=wording.pairing_text(context, tr, pairing, claim),
            )
            for person, claim in pairing.claims.items()
        )
    )


async def _report(
    visit: Visit,
    context: TournamentContext,
    played: Round,
    pairing: Pairing,
    me: int,
    claim: Outcome,
) -> None:
    tr, opponent = visit.tr, pairing.opponent(me) or 0
    repeated, pairing.claims[me] = pairing.claims.get(me) == claim, claim
    result = wording.pairing_text(context, tr, pairing, claim)
    if pairing.claims.get(opponent) == claim:
        await results.record_outcome(context, played, pairing, claim)
        await overview.show_overview(visit, context, tr("✅ Recorded: {result}", result=result))
        return
    if opponent in pairing.claims:
        await _dispute(visit, context, played, pairing)
        return
    context.save()
    if await news.readers(context, [opponent]):
        said = tr("{result}. Your opponent is asked to confirm that.", result=result)
        if not repeated:
            await news.tell_players(
                context, [opponent], lambda tr: claims_text(context, tr, pairing)
            )
    else:
        said = tr(
            "{result}. I cannot write to your opponent, so an organiser will confirm that.",
            result=result,
        )
        if not repeated:
            await _ask_organisers(
                context, played, pairing, lambda tr: tr("The opponent cannot confirm this result.")
            )
    await overview.show_overview(visit, context, said)


async def _dispute(
    visit: Visit, context: TournamentContext, played: Round, pairing: Pairing
) -> None:
    pairing.disputed = True
    context.save()

    def text(tr: Translator) -> str:
        return tr("The players disagree on the score. An organiser will settle it.")

    await _ask_organisers(context, played, pairing, text)
    await news.tell_players(context, pairing.people, text, skip_actor=True)
    await overview.show_overview(visit, context, text(visit.tr))


async def _ask_organisers(
    context: TournamentContext, played: Round, pairing: Pairing, cause: news.Words
) -> None:
    table = played.table_of(pairing)
    await news.tell_organisers(
        context,
        lambda tr: lines(cause(tr), claims_text(context, tr, pairing)),
        lambda tr: [
            key(
                tr("Table {n}", n=table),
                context.tournament,
                OrganiserAction.TABLE,
                played.id,
                table,
                style="primary",
            )
        ],
    )
