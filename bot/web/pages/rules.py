"""The rules of each game and the glossary, from the topics that the chat answers with."""

from typing import NamedTuple

from bot.games import GAMES
from bot.learn.diagrams import diagrams
from bot.learn.topics import topics
from bot.text import lines
from bot.web import diagrams as pictures
from bot.web.documents import Documents, no_such_page
from bot.web.page_visit import Document, PageVisit
from bot.wording.terms import variant_name
from rules import Variant


class Figure(NamedTuple):
    path: str
    game: str
    caption: str
    size: tuple[int, int] = pictures.SIZE


class Part(NamedTuple):
    """Words of a topic, with the names of their games unless they hold for the whole page."""

    text: str
    games: str = ""


class Section(NamedTuple):
    name: str
    title: str
    parts: list[Part]
    figures: list[Figure]


def add_pages(on: Documents) -> None:
    on.page("rules", _games)
    on.page("rules/{game}", _game)
    on.page("glossary", _glossary)
    on.page("glossary/{term}", _term)


async def _games(visit: PageVisit) -> Document:
    tr = visit.tr
    about = {
        Variant.LONG: tr("Nobody is hit: you win by blocking the way."),
        Variant.SHORT: tr("The sides meet head-on, and a lone checker can be hit."),
        Variant.SPRINT: tr("Short nardy with three checkers and a fast clock."),
    }
    games = [(game, variant_name(tr, game), about[game]) for game in GAMES]
    pitch = tr("The rules of long nardy, short nardy and sprint, with pictures.")
    return Document("rules", tr("The rules of nardy"), pitch, games=games)


async def _game(visit: PageVisit) -> Document:
    tr = visit.tr
    if (topic := topics().get(visit.params["game"])) is None or (game := topic.game) is None:
        raise no_such_page(tr)
    summary = Section(
        game, tr("In brief"), [Part(topic.told(tr, game))], _figures(visit, "start", game)
    )
    return Document(
        "game_rules",
        tr("{game}: the rules", game=variant_name(tr, game)),
        tr("The whole game, step by step and with pictures."),
        game=game,
        summary=summary,
        sections=[_in_game(visit, name, game) for name in topic.sections],
    )


async def _glossary(visit: PageVisit) -> Document:
    tr, terms = visit.tr, (_in_all_games(visit, name) for name in _terms())
    about = tr("The words of nardy, explained with pictures.")
    sections = sorted(terms, key=lambda each: each.title)
    return Document("glossary", tr("Glossary"), about, sections=sections)


async def _term(visit: PageVisit) -> Document:
    if (name := visit.params["term"]) not in _terms():
        raise no_such_page(visit.tr)
    term = _in_all_games(visit, name)
    return Document("term", term.title, term.parts[0].text.partition("\n")[0], term=term)


def _terms() -> list[str]:
    return [name for name, topic in topics().items() if topic.text and not topic.game]


def _in_game(visit: PageVisit, name: str, game: Variant) -> Section:
    tr, topic = visit.tr, topics()[name]
    text = lines(topic.told(tr, game), topic.on_site(tr))
    return Section(name, topic.title(tr), [Part(text)], _figures(visit, name, game))


def _in_all_games(visit: PageVisit, name: str) -> Section:
    """A topic with the first of its pictures or, if only they show how the games differ, all."""
    tr, topic = visit.tr, topics()[name]
    games_of: dict[str, list[str]] = {}
    for game in GAMES:
        games_of.setdefault(topic.only_in(game)(tr), []).append(variant_name(tr, game))
    parts = [
        Part(topic.text(tr)),
        *(Part(text, " · ".join(games)) for text, games in games_of.items()),
        Part(topic.on_site(tr)),
    ]
    figures = _figures(visit, name, *GAMES)[: None if topic.in_sprint else 1]
    return Section(name, topic.title(tr), [each for each in parts if each.text], figures)


def _figures(visit: PageVisit, name: str, *games: Variant) -> list[Figure]:
    tr, preferences = visit.tr, visit.player.preferences
    return [
        Figure(
            pictures.path_of(tr, preferences, game, name), variant_name(tr, game), each.caption(tr)
        )
        for game, each in diagrams().get(name, {}).items()
        if game in games
    ]
