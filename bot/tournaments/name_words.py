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
_TOWN = re.compile(r"..(?:ск|град|бург|город)$")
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
    return folded(word) in _listed("given_names")


def is_patronymic(word: str) -> bool:
    return bool(_PATRONYMIC.search(folded(word)))


def is_surname(word: str) -> bool:
    """Whether it ends like one."""
    return bool(_SURNAME.search(folded(word)))


def is_town(text: str) -> bool:
    """Whether it ends like a town, or is a well-known one. Some of those are names too."""
    word = folded(text).replace(" ", "_")
    return word in _listed("towns") or ("_" not in word and bool(_TOWN.search(word)))


def may_be_female(name: str) -> bool | None:
    """A guess by the ending of its given name. None if it has no known one."""
    given = next(filter(is_given_name, WORD.findall(name)), None)
    return None if given is None else folded(given).endswith(("а", "я", "овь"))


def is_initial(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def declined(word: str) -> set[str]:
    """The forms that a folded word may take after «у», «обыграл» or «проиграл»."""
    endings = ((old, new) for old, each in _CASE_ENDINGS.items() for new in each)
    return {word.removesuffix(old) + new for old, new in endings if word.endswith(old)}


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(files(__package__).joinpath(f"{kind}.txt").read_text("utf-8").split())
