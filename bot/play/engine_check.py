"""The refusal that a player gets when this server cannot run a game's engine."""

from bot.chat.visit import Declined
from bot.engine_jobs.availability import engine_problem, numpy_problem
from bot.locales import Translator
from rules import Variant


def require_engine(tr: Translator, variant: Variant) -> None:
    if numpy_problem():
        raise Declined(
            tr(
                "On this server the computer cannot play, analyse or set puzzles. "
                "You can still play people: /play"
            )
        )
    if engine_problem(variant):
        raise Declined(
            tr(
                "On this server the computer cannot play or analyse short nardy. "
                "Try long nardy or sprint, or play a friend."
            )
        )
