"""Which example questions a typed one is most like, by the cosine of their weighted word stems."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise

from pydantic import TypeAdapter
from snowballstemmer.english_stemmer import EnglishStemmer
from snowballstemmer.russian_stemmer import RussianStemmer

from bot.learn.lessons import read_toml
from bot.text import folded

_WORD = re.compile(r"(?<!\d)([1-6])[-: ]\1(?!\d)|(\d+ ?[/→] ?\d+)|([^\W_]{1,30}|\*)")
_GREETING = re.compile(r"^\W*(?:привет|здравствуйте|подскажите|скажите|hello|hi)\b(?=\W+\w)")
_LONG_WORD = re.compile(r"[^\W\d_]{5,30}")
_MOST_WORDS = 40
_MOST_MENDED = 12
_ALIKE = 0.8
_BEGINNING = 4
"""A word's first letters count too, which joins related words and forgives a late typo."""
_WEIGHTS = {"=": 1.0, "<": 0.7, "+": 0.6}
"""Of a stem, a beginning, and two stems side by side."""
_UNKNOWN = 0.4
"""The weight of a word that no example has, against that of the rarest known one."""
_NEAREST_SHARE = 0.25
"""How much the nearest example counts, against all of an answer's examples together."""


class Matcher:
    def __init__(self, examples: Mapping[str, Iterable[str]]) -> None:
        terms = {name: [_terms(text) for text in texts] for name, texts in examples.items()}
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for name, each in terms.items():
            for term in (term for example in each for term in example):
                counts[term][name] += 1
        # A term tells the more, the fewer answers it is spread over.
        self._most = math.log(len(terms))
        self._telling = {term: self._most - _entropy(spread) for term, spread in counts.items()}
        self._in_examples: defaultdict[str, list[tuple[tuple[str, int], float]]] = defaultdict(list)
        self._in_answers: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
        for name, each in terms.items():
            for number, example in enumerate(each):
                for term, weight in self._vector(dict.fromkeys(example, 1)).items():
                    self._in_examples[term].append(((name, number), weight))
            together = {term: math.sqrt(counts[term][name]) for one in each for term in one}
            for term, weight in self._vector(together).items():
                self._in_answers[term].append((name, weight))

    def mended(self, question: str) -> str:
        """The question with each long unknown word put as the known stem that it most resembles."""

        def mend(word: re.Match[str]) -> str:
            if f"={(stem := _stem(word[0]))}" in self._telling or stem in _same():
                return word[0]
            known = [term[1:] for term in self._telling if term.startswith(f"={stem[0]}")]
            return next(iter(get_close_matches(stem, known, 1, _ALIKE)), word[0])

        return _LONG_WORD.sub(mend, _tidy(question), count=_MOST_MENDED)

    def scores(self, question: str) -> dict[str, float]:
        """Each answer's likeness, from 0 to 1. One that shares no term is left out."""
        examples: defaultdict[tuple[str, int], float] = defaultdict(float)
        scores: defaultdict[str, float] = defaultdict(float)
        for term, weight in self._vector(dict.fromkeys(_terms(question), 1)).items():
            for example, theirs in self._in_examples.get(term, ()):
                examples[example] += weight * theirs
            for name, theirs in self._in_answers.get(term, ()):
                scores[name] += (1 - _NEAREST_SHARE) * weight * theirs
        nearest = {name: likeness for (name, _), likeness in sorted(examples.items(), key=_second)}
        return {name: score + _NEAREST_SHARE * nearest[name] for name, score in scores.items()}

    def _vector(self, counts: Mapping[str, float]) -> dict[str, float]:
        weights = {
            term: count * _WEIGHTS[term[0]] * self._telling.get(term, _UNKNOWN * self._most)
            for term, count in counts.items()
        }
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


def _terms(text: str) -> list[str]:
    words = [
        "dd" if pair else "mv" if move else word for pair, move, word in _WORD.findall(_tidy(text))
    ]
    stems = [_same().get(stem, stem) for stem in map(_stem, words[:_MOST_WORDS])]
    terms = [f"={stem}" for stem in stems] + [f"<{stem[:_BEGINNING]}" for stem in stems]
    return [*dict.fromkeys(terms + [f"+{first} {second}" for first, second in pairwise(stems)])]


def _tidy(text: str) -> str:
    return _GREETING.sub("", folded(text))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return str((EnglishStemmer if word.isascii() else RussianStemmer)().stemWord(word))


@cache
def _same() -> dict[str, str]:
    """For each stem that has synonyms, the one that stands for them all."""
    groups = TypeAdapter(list[str]).validate_python(read_toml("synonyms.toml")["same"])
    return {_stem(word): _stem(group.split()[0]) for group in groups for word in group.split()}


def _entropy(counts: Counter[str]) -> float:
    total = counts.total()
    return -sum(n / total * math.log(n / total) for n in counts.values())


def _second(pair: tuple[object, float]) -> float:
    return pair[1]
