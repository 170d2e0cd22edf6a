"""How a match ended, in words."""

from collections import Counter

from bot.history.archives import Archive
from bot.locales import Translator
from bot.wording.terms import call_text, play_text, points_text, roll_text
from engine.verdicts import BLUNDER
from rules import BySeat, Called, Ending, GameResult, Played, Roll, Seat, Variant
from rules.dice import FACES
from rules.transcript import MatchRecord


def early_end_text(tr: Translator, ending: Ending, loser: str) -> str:
    """How a match ended before its last point was won. Empty if it was played out."""
    return {
        Ending.TIME: tr("{name} ran out of time.", name=loser),
        Ending.MATCH_RESIGNED: tr("{name} resigns the match.", name=loser),
        Ending.FORFEIT: tr("{name} loses by forfeit.", name=loser),
    }.get(ending, "")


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


def game_won_text(tr: Translator, result: GameResult, name: str) -> str:
    return tr("{name} wins the game: {points}.", name=name, points=points_text(tr, result.points))


def dice_table(tr: Translator, record: MatchRecord) -> list[tuple[object, ...]]:
    """How often each side threw each number, under a row of headings."""
    rolls = BySeat(list[Roll](), list[Roll]())
    for game in record.games:
        for event in (entry.event for entry in game.entries):
            if isinstance(event, Played):
                rolls[event.seat].append(event.roll)
        if game.unplayed:
            rolls[game.end.turn].append(game.unplayed)
    faces = [Counter(face for roll in each for face in roll) for each in rolls.values()]
    rows: list[tuple[object, ...]] = [
        (str(face), *(counts[face] for counts in faces)) for face in FACES
    ]
    rows.append((tr("doubles"), *(sum(r.is_double for r in each) for each in rolls.values())))
    rows.append((tr("rolls"), *map(len, rolls.values())))
    return [("", tr("White"), tr("Black")), *rows]
