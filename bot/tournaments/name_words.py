"""Telling what a word of a name is: a given name, a patronymic, a surname or an initial."""

import re
from functools import cache
from importlib.resources import files

from bot.text import folded

WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")

_PATRONYMIC = re.compile(r"...(?:[ое]вич|ьич|вна|ична)$")
_SURNAME = re.compile(
    r"..(?:[ое]ва?|[иы]на?|[сц]к(?:ий|ая|ой)|янц?|дзе|швили|ко|[ую]к|[ыи]х|вич"
    r"|[oe]va?|ina?|sk(?:y|iy|aya)|[yi]an|ko)$"
)
_TOWNS = re.compile(
    "азов|алексин|владимир|волжский|гатчина|дмитров|жуковский|камышин|киров|кишинев|клин|ковров"
    "|королев|львов|могилев|псков|пушкин|реутов|ржев|ростов|саратов|саров|серпухов|тамбов|харьков"
    "|чехов"
)
_CASE_ENDINGS = {
    "ий": ("ия", "ию", "ого", "ому"),
    "ая": ("ой", "ую"),
    "ой": ("ого", "ому"),
    "ый": ("ого", "ому"),
    "ел": ("ла", "лу"),
    "ев": ("ьва", "ьву"),
    "а": ("ы", "и", "е", "у", "ой"),
    "я": ("и", "е", "ю"),
    "й": ("я", "ю"),
    "ь": ("я", "ю", "и"),
    "": ("а", "у"),
}
"""What a Russian name's ending becomes in the genitive, dative and accusative."""


def is_given_name(word: str) -> bool:
    return folded(word) in _given_names()


def is_patronymic(word: str) -> bool:
    return bool(_PATRONYMIC.search(folded(word)))


def is_surname(word: str) -> bool:
    """Whether it ends like one."""
    return bool(_SURNAME.search(folded(word)))


def is_town(text: str) -> bool:
    """Whether it is one of the towns that could be taken for a person."""
    return bool(_TOWNS.fullmatch(folded(text)))


def may_be_female(name: str) -> bool | None:
    """A guess by the ending of its given name. None if it has no known one."""
    given = next(filter(is_given_name, WORD.findall(name)), None)
    return None if given is None else folded(given).endswith(("а", "я"))


def is_initial(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def declined(word: str) -> set[str]:
    """The forms that a folded word may take after «у», «обыграл» or «проиграл»."""
    endings = ((old, new) for old, each in _CASE_ENDINGS.items() for new in each)
    return {word.removesuffix(old) + new for old, new in endings if word.endswith(old)}


@cache
def _given_names() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("given_names.txt").read_text("utf-8").split())
