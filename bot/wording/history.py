"""How a match ended, in words."""

from bot.history.archives import Archive
from bot.history.results import RatingChange
from bot.locales import Translator
from bot.text import lines
from bot.wording.terms import call_text, play_text, points_text, roll_text
from engine.verdicts import BLUNDER
from rules import (
    BySeat,
    Called,
    Ending,
    GameResult,
    MatchResult,
    Played,
    Seat,
    Terms,
    Variant,
    WinKind,
)
from rules.transcript import MatchRecord


def winner_text(tr: Translator, terms: Terms, name: str) -> str:
    if terms.one_game:
        return tr("🏆 {name} wins.", name=name)
    return tr("🏆 {name} wins the match.", name=name)


def early_end_text(tr: Translator, ending: Ending, loser: str) -> str:
    """How a match ended before its last point was won. Empty if it was played out."""
    return {
        Ending.TIME: tr("{name} ran out of time.", name=loser),
        Ending.MATCH_RESIGNED: tr("{name} resigns.", name=loser),
        Ending.FORFEIT: tr("{name} loses by forfeit.", name=loser),
    }.get(ending, "")


def rating_text(change: RatingChange) -> str:
    return f"{change.after:.0f} ({change.after - change.before:+.0f})"


def void_text(tr: Translator) -> str:
    return tr(
        "Not rated: it ended before both had moved by choice. "
        "One can leave like that twice in 30 days; after that it is a loss."
    )


async def short_score(tr: Translator, archive: Archive, seat: Seat) -> str:
    """The score for a list, or in its place the reason why the match stopped short."""
    if await archive.is_void():
        return tr("not played")
    score = BySeat(*archive.score)
    reasons = {
        Ending.TIME: tr("on time"),
        Ending.MATCH_RESIGNED: tr("resigned"),
        Ending.FORFEIT: tr("forfeit"),
    }
    return reasons.get(archive.by, f"{score[seat]}:{score[seat.other]}")


def mark_text(tr: Translator, cost: float) -> str:
    return tr("❌ Blunder") if cost >= BLUNDER else tr("⚠️ Error")


def turn_text(tr: Translator, event: Played | Called, name: str, across: Variant | None) -> str:
    """A turn of a replay. The name is marked up already, and `across` is as for `play_text`."""
    if isinstance(event, Called):
        return call_text(tr, event, name)
    play = play_text(tr, event.steps, across) or tr("no legal move")
    return f"🎲 {name} {roll_text(event.roll)}: {play}"


def game_result_text(tr: Translator, result: GameResult, names: BySeat[str]) -> str:
    """Who won a game, how, and for how many points. The names are marked up already."""
    values = {"name": names[result.winner], "points": points_text(tr, result.points)}
    won = {
        WinKind.SINGLE: tr("{name} wins the game: {points}.", **values),
        WinKind.MARS: tr("Mars! {name} wins the game: {points}.", **values),
        WinKind.KOKS: tr("Koks! {name} wins the game: {points}.", **values),
    }[result.kind]
    loser = names[result.winner.other]
    causes = {
        Ending.PASSED: tr("{name} passes the double.", name=loser),
        Ending.RESIGNED: tr("{name} resigns the game.", name=loser),
    }
    return lines(causes.get(result.ending, ""), won)


def match_result_text(
    tr: Translator,
    terms: Terms,
    result: MatchResult,
    score: BySeat[int],
    last_game: GameResult | None,
    names: BySeat[str],
) -> str:
    """Who won a match, and how. Its first line names the winner."""
    winner, loser = names[result.winner], names[result.winner.other]
    won, lost = score[result.winner], score[result.winner.other]
    verdict = winner_text(tr, terms, winner)
    if won < terms.length or last_game is None:
        stood = tr("The score stood at: {scores}.", scores=f"{winner} — {won}, {loser} — {lost}")
        return lines(verdict, early_end_text(tr, result.ending, loser), stood * bool(won or lost))
    if not terms.one_game:
        final = tr("Score {won}:{lost}.", won=won, lost=lost)
        return lines(f"{verdict} {final}", game_result_text(tr, last_game, names))
    if last_game.ending is Ending.RESIGNED:
        return lines(verdict, tr("{name} resigns.", name=loser))
    return lines(verdict, _big_win_text(tr, last_game.kind))


def _big_win_text(tr: Translator, kind: WinKind) -> str:
    return {WinKind.MARS: tr("Mars!"), WinKind.KOKS: tr("Koks!")}.get(kind, "")


def replay_ending(tr: Translator, record: MatchRecord, number: int, names: BySeat[str]) -> str:
    """How the game of that number, counted from 0, ended, and with the last one the match."""
    result = record.games[number].result
    if record.result and number == len(record.games) - 1:
        return match_result_text(tr, record.terms, record.result, record.score, result, names)
    return game_result_text(tr, result, names) if result else ""


def early_exit_text(tr: Translator, free_exits: int | None) -> str:
    """What resigning now would do to the rating. `free_exits` is None once both have moved."""
    if free_exits is None:
        return ""
    if free_exits > 1:
        return tr("It will not be rated, since you have not both moved yet.")
    if free_exits:
        return tr("It will not be rated this time. A third early exit in 30 days is a rated loss.")
    return no_free_exits_text(tr)


def no_free_exits_text(tr: Translator) -> str:
    return tr("⚠️ You have left early twice in 30 days, so leaving now is a rated loss.")
