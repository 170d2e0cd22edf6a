"""The topics of `topics.toml`, and which of them a typed question is about."""

import re
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.chat.navigation import Page
from bot.learn.lessons import Data, Words, read_toml
from rules import Variant

_MOST_OFFERED = 4
_MOST_WORDS = 40
_ALIKE = 0.75
_SHORTEST_FUZZY = 4


class Topic(Data):
    title: Words
    cues: list[str]
    """What a question must hold to be about this topic.

    Each cue is a few beginnings of words, all of which must occur. `=` asks for a whole word.
    """
    near: list[str] = []
    """Weaker cues, which are enough to offer the topic but not to answer with it."""
    text: Words | None = None
    game: Variant | None = None
    page: Page | None = None


class Found(NamedTuple):
    names: list[str]
    sure: bool


@cache
def topics() -> dict[str, Topic]:
    return TypeAdapter(dict[str, Topic]).validate_python(read_toml("topics.toml"))


def look_up(question: str) -> Found:
    """Find the topic of a question.

    The cue with the most words wins, and a game's own page yields to any other topic.
    """
    words = re.findall(r"[^\W_]+", question.casefold().replace("ё", "е"))[:_MOST_WORDS]
    scores = {name: _score(topic, words) for name, topic in topics().items()}
    matched = sorted(filter(scores.get, scores), key=lambda name: -scores[name])
    if matched and (len(matched) == 1 or scores[matched[0]] > scores[matched[1]]):
        return Found(matched[:1], sure=True)
    near = [name for name, topic in topics().items() if _is_near(topic, words)]
    return Found([*dict.fromkeys(matched + near)][:_MOST_OFFERED], sure=False)


def _score(topic: Topic, words: list[str]) -> float:
    cues = (cue.split() for cue in topic.cues)
    longest = max(
        (len(cue) for cue in cues if all(_occurs(stem, words) for stem in cue)), default=0
    )
    general = topic.game is not None or topic.page is Page.RULES
    return longest - 0.5 * general - 0.1 * (topic.page is Page.RULES) if longest else 0


def _occurs(stem: str, words: list[str]) -> bool:
    return stem[1:] in words if stem[0] == "=" else any(word.startswith(stem) for word in words)


def _is_near(topic: Topic, words: list[str]) -> bool:
    stems = [
        cue.lstrip("=") for cue in topic.cues if " " not in cue and len(cue) >= _SHORTEST_FUZZY
    ]
    return any(_occurs(stem, words) for stem in topic.near) or any(
        SequenceMatcher(None, stem, word[: len(stem)]).ratio() >= _ALIKE
        and len(word) < len(stem) + 5
        for stem in stems
        for word in words
        if word[0] == stem[0] and len(word) >= _SHORTEST_FUZZY
    )
