"""Lessons and puzzles in words: their headings and tasks, and the verdict on an answer."""

from bot.coach.attempts import Attempt
from bot.learn.blunder_puzzles import BlunderPuzzle
from bot.learn.lessons import course
from bot.learn.progress import Progress
from bot.learn.puzzles import Puzzle
from bot.learn.solving import Streak
from bot.locales import Translator
from bot.text import lines
from bot.users.names import colour_name
from bot.wording.advice import best_text, chances_texts, gains_over
from bot.wording.markup import Markup
from bot.wording.terms import play_text, roll_text, variant_label, variant_name
from rules import Roll, Variant


def courses_text(tr: Translator) -> str:
    return tr(
        "A course takes under ten minutes. Long nardy is a race where you block each other's way. "
        "In short nardy checkers are also hit. A sprint is its quickest form."
    )


def course_mark(progress: Progress, variant: Variant) -> str:
    total = len(course(variant))
    done = len(course(variant).keys() & progress.passed.get(variant, []))
    return "✅" if done == total else f"{done}/{total}"


def lesson_heading(tr: Translator, variant: Variant, name: str) -> str:
    names = [*course(variant)]
    return f"{variant_label(tr, variant)} · {names.index(name) + 1}/{len(names)}"


def course_end_text(tr: Translator) -> str:
    return tr("That is all you need. Try a game against the easiest computer!")


def puzzle_heading(tr: Translator, markup: Markup, puzzle: Puzzle) -> str:
    day = puzzle.day and f"{puzzle.day:%d.%m}"
    title = tr("Puzzle of the day, {day}", day=day) if day else tr("Puzzle")
    return f"🧩 {markup.name(title)} · {variant_name(tr, puzzle.variant)}"


def puzzle_task(tr: Translator, roll: Roll) -> str:
    return tr("White to play {roll}. Find the best move.", roll=roll_text(roll))


def streak_text(tr: Translator, streak: Streak | None) -> str:
    if streak is None:
        return ""
    text = tr("🔥 Days in a row: {n} · your best: {best}", n=streak.days, best=streak.best)
    return text + (" " + tr("(only the first try counts)")) * streak.tried_before


def blunder_heading(tr: Translator, markup: Markup, puzzle: BlunderPuzzle) -> str:
    game = variant_name(tr, puzzle.situation.variant)
    return f"🧩 {markup.name(tr('From your match'))} · {game}"


def blunder_task(tr: Translator, puzzle: BlunderPuzzle) -> str:
    colour, situation = colour_name(tr, puzzle.seat), puzzle.situation
    if situation.roll:
        roll = roll_text(situation.roll)
        return tr("{colour} to play {roll}. Find a better move.", colour=colour, roll=roll)
    return f"{colour}. " + (tr("Take or pass?") if situation.doubled else tr("Would you double?"))


def blunder_outcome(tr: Translator, *, solved: bool) -> str:
    return tr("✅ Solved.") if solved else tr("This one will come back.")


def no_blunders_text(tr: Translator, unsolved: int) -> str:
    """Why no blunder can be shown, when there are so many."""
    if unsolved:
        return tr("Your blunders must wait: they are too like a match that you are still playing.")
    return tr("You have no unsolved blunders. A match's review finds new ones.")


async def attempt_text(tr: Translator, markup: Markup, attempt: Attempt) -> str:
    """The verdict on a tried play, with the best one and what sets that apart."""
    situation, tried = attempt.situation, play_text(tr, attempt.play.steps)
    best_chances, *own_chances = chances_texts(tr, situation, attempt.chances)
    if attempt.is_best:
        praise = tr("✅ That is the best play: {b}{play}{/b}", play=tried, **markup.tags)
        return " · ".join([praise, *own_chances])
    yours = tr("👍 Yours: {play}", play=tried) if attempt.solved else wrong_text(tr, attempt)
    gains = "" if attempt.solved else await gains_over(tr, situation, attempt.best, attempt.play)
    return lines(
        " · ".join([yours, *own_chances]),
        f"{best_text(tr, markup, play_text(tr, attempt.best.steps))} · {best_chances}",
        gains and tr("Unlike yours, the best play {gains}.", gains=gains),
    )


def wrong_text(tr: Translator, attempt: Attempt) -> str:
    return tr("❌ Yours: {play}", play=play_text(tr, attempt.play.steps))
