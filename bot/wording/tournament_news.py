"""A tournament's news in words."""

from bot.locales import Translator
from bot.text import left_to_right, lines
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.news import News, Topic
from bot.tournaments.rounds import why_no_start
from bot.wording.tournaments import claims_text, stage_text


def news_text(news: News, tr: Translator) -> str:
    context, pairing, name = news.context.in_full(), news.pairing, ""
    if news.person or news.applicant:
        name = left_to_right(
            news.applicant.name if news.applicant else context.name(tr, news.person)
        )
    n, minutes = news.round.number if news.round else 0, context.tournament.rules.ready_minutes
    result = pairing_text(context, tr, pairing, pairing.outcome) if pairing else ""
    claims = claims_text(context, tr, pairing) if pairing else ""
    paused = " " + tr("⏸ The tournament is paused.")
    if news.topic is Topic.CANNOT_START:
        return why_no_start(context, tr) + paused
    if (
        news.topic is Topic.RESULT
        and pairing
        and pairing.outcome
        and pairing.outcome.points is None
    ):
        return tr("Round {n}, by forfeit: {result}", n=n, result=result)
    return {
        Topic.STATUS: "",
        Topic.NEXT_GAME: paused.strip() * context.tournament.paused,
        Topic.NO_CONNECTION: tr(
            "The connection was lost, so the game did not begin. That is no loss."
        ),
        Topic.SYSTEM_DROPPED: tr("The organiser has called off its online games."),
        Topic.NOT_READY: tr("You did not press “Ready” in time. That is no loss."),
        Topic.NOT_HELD: tr("Too few players came, so it did not take place.")
        if context.tournament.not_held
        else tr("The early start is undone, and it keeps its date."),
        Topic.CALLED_OFF: tr("The cup is called off."),
        Topic.CHECK_IN: tr(
            "The tournament is about to start. Only those who check in will be paired."
        ),
        Topic.APPLIED: tr("{name} asks to enter.", name=name),
        Topic.DECLINED: tr("The organiser has declined your request to enter."),
        Topic.JOINED: tr("The organiser has joined the entry «{name}» to your account.", name=name),
        Topic.UNJOINED: tr("The entry «{name}» is no longer joined to your account.", name=name),
        Topic.ENTERED_TWICE: tr(
            "{name} was on the list twice. The other entry stays, and its news goes to whoever "
            "made it.",
            name=name,
        ),
        Topic.ENTERED_LATE: tr("You are in. Each round missed counts as a loss."),
        Topic.WITHDREW: tr("{name} withdraws.", name=name),
        Topic.ERASED: tr("A player has erased their data, and so is out of the tournament."),
        Topic.REMOVED: tr("The organiser has taken you out of the tournament."),
        Topic.ROUND_TAKEN_BACK: tr(
            "The pairings of round {n} are withdrawn. New ones will follow.", n=n
        ),
        Topic.ROUND_COMPLETE: stage_text(tr, context.tournament),
        Topic.MATCH_OPEN: tr(
            "Your match is on the board above. Begin within {n} min, or you forfeit it.", n=minutes
        ),
        Topic.PLAYER_BUSY: tr(
            "Another match of yours is in the way. End it within {n} min (see /games), or you "
            "forfeit this round.",
            n=minutes,
        ),
        Topic.OPPONENT_BUSY: tr(
            "{name} is in another match. If it is not over in {n} min, the win is yours.",
            name=name,
            n=minutes,
        ),
        Topic.NO_RESULT: tr(
            "A match has ended with no result, and needs your ruling: {match}", match=result
        ),
        Topic.REPORTED: claims,
        Topic.UNCONFIRMED: lines(tr("A result waits for an organiser to confirm it."), claims),
        Topic.DISPUTED: claims,
        Topic.RESULT: tr("Round {n}: {result}", n=n, result=result),
        Topic.CORRECTED: tr("The result of round {n} is corrected: {result}", n=n, result=result)
        + (" " + tr("The bracket and the places stay as played."))
        * bool(pairing and pairing.as_played),
        Topic.CLEARED: tr("The result of round {n} is cleared: {match}", n=n, match=result),
        Topic.MATCHES_REOPENED: tr(
            "The result of round {n} is corrected: {result}. The matches that followed from it "
            "are reopened.",
            n=n,
            result=result,
        ),
        Topic.PAUSED: tr("⏸ The tournament is paused. Matches under way go on."),
        Topic.RESUMED: tr("▶️ The tournament goes on."),
        Topic.TOO_LATE: tr("Its time has long passed, so it will not start by itself.") + paused,
        Topic.LONG_OUTAGE: tr("The connection was lost for a long time. Nobody forfeits for that.")
        + paused,
        Topic.OVER: tr("The tournament is over."),
        Topic.PODIUM_CORRECTED: tr("The final standings have been corrected."),
        Topic.TABLE_CORRECTED: tr("A result has been corrected. The podium is as it was."),
        Topic.REOPENED: tr("The tournament goes on after all, so its places are not final.")
        + paused * context.tournament.paused,
    }[news.topic]
