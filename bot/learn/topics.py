"""The topics of `topics.toml`, and which of them a typed question is about."""

from functools import cache
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from bot.games import games_named
from bot.learn.lessons import Data, Words, read_toml
from bot.learn.matching import Matcher
from bot.locales import Translator
from bot.text import lines
from rules import Variant

_SMALL_TALK = "none"
"""The examples that no topic answers."""
_MOST_OFFERED = 4
_FAINTEST, _SURE = 0.08, 0.2
"""The least likeness with which a topic is offered, and with which it is given as the answer."""
_RUNNER_UP, _ALSO_OFFERED = 0.68, 0.4
"""Shares of the best likeness: the most that leaves no doubt, and the least that is offered."""
_LESS_LIKELY = 0.8
"""What is left of the likeness of a thing that the player's game lacks, and of a whole game's page,
since a question about anything may name a game."""


class _Passage(Words):
    """Words that a topic may lack."""

    def __bool__(self) -> bool:
        return bool(self.en)


_NONE = _Passage(en="", ru="")


class Topic(Data):
    title: Words
    cues: list[str] = []
    """Example questions, from `examples.toml`."""
    text: _Passage = _NONE
    """What holds in every game and on both screens. The five fields below add to it."""
    in_long: _Passage = _NONE
    in_short: _Passage = _NONE
    in_sprint: _Passage = _NONE
    """Without it, a sprint has the words of short nardy."""
    in_chat: _Passage = _NONE
    on_site: _Passage = _NONE
    game: Variant | None = None
    """The game whose page of rules this is."""
    sections: list[str] = []
    """The topics of that page on the site, in order."""
    page: Literal["club", "schedule", "learn", "puzzle", "rules"] | None = None
    games: tuple[Variant, ...] = tuple(Variant)
    """The games that have this thing."""

    def only_in(self, game: Variant) -> Words:
        own = {Variant.LONG: self.in_long, Variant.SPRINT: self.in_sprint or self.in_short}
        return own.get(game, self.in_short)

    def told(self, tr: Translator, game: Variant) -> str:
        """What both screens say to a player of that game."""
        return lines(self.text(tr), self.only_in(game)(tr))


class Found(NamedTuple):
    names: list[str]
    sure: bool


@cache
def topics() -> dict[str, Topic]:
    listed = TypeAdapter(dict[str, Topic]).validate_python(read_toml("topics.toml"))
    return {name: t.model_copy(update={"cues": _examples()[name]}) for name, t in listed.items()}


def look_up(question: str, game: Variant | None = None) -> Found:
    """The topic of a question, or a few that it may be about. `game` is the one being played."""
    ranked = _ranked(question, game)
    (name, best), (_, second) = ranked[:2]
    if best >= _SURE and second <= _RUNNER_UP * best and name != _SMALL_TALK:
        return Found([name], sure=True)
    # A guess at a mistyped word is enough to offer a topic, but not to answer with it.
    ranked = _ranked(_matcher().mended(question), game)
    name, best = ranked[0]
    if best < _FAINTEST or name == _SMALL_TALK:
        return Found([], sure=False)
    close = [n for n, score in ranked if n != _SMALL_TALK and score >= _ALSO_OFFERED * best]
    return Found(close[:_MOST_OFFERED], sure=False)


def _ranked(question: str, game: Variant | None) -> list[tuple[str, float]]:
    scores, named = _matcher().scores(question), games_named(question)
    for name, topic in topics().items():
        lacking = game and not named and game not in topic.games
        scores[name] = scores.get(name, 0) * (_LESS_LIKELY if lacking or topic.game else 1)
    return sorted(scores.items(), key=lambda pair: -pair[1])


@cache
def _examples() -> dict[str, list[str]]:
    texts = TypeAdapter(dict[str, str]).validate_python(read_toml("examples.toml"))
    return {name: text.strip().splitlines() for name, text in texts.items()}


@cache
def _matcher() -> Matcher:
    own = {name: [t.title.ru, t.title.en, *t.cues] for name, t in topics().items()}
    return Matcher(own | {_SMALL_TALK: _examples()[_SMALL_TALK]})
