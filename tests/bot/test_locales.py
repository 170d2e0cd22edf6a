import ast
import re
from importlib.resources import files
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

import bot
from bot.locales import Language, Translator

TEXT_ARGUMENTS = {"tr": 1, "refusal": 1, "plural": 2}


def texts_in_source():
    """Read from the syntax tree, since Babel's extractor skips calls inside f-strings."""
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call):
                count = TEXT_ARGUMENTS.get(ast.unparse(call.func).rpartition(".")[2], 0)
                texts = [arg.value for arg in call.args[:count] if isinstance(arg, ast.Constant)]
                if texts:
                    yield tuple(texts) if count == 2 else texts[0]
    for path in Path(bot.__file__).parent.glob("web/templates/**/*.html"):
        for call in Environment().parse(path.read_text()).find_all(nodes.Call):
            if isinstance(call.node, nodes.Name) and call.node.name == "tr":
                yield call.args[0].value


def russian():
    catalogues = files("bot.locales").joinpath("ru").iterdir()
    return [m for path in catalogues for m in read_po(path.read_text().splitlines()) if m.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogues_hold_exactly_the_texts_of_the_source():
    assert {message.id for message in russian()} == set(texts_in_source())


def test_every_translation_keeps_the_values_and_markup_of_its_original():
    def slots(text):
        return sorted(re.findall(r"\{\w+\}|</?\w+|🏆", text))

    for message in russian():
        assert len(forms(message.string)) == (3 if message.pluralizable else 1), message.id
        for form in forms(message.string):
            assert form and slots(form) == slots(forms(message.id)[-1]), message.id


def test_no_russian_text_guesses_a_gender_from_a_name():
    past_tense = re.compile(r"\{name\} (?:не )?\w+(?:л|ла|лся|лась)\b|\(а\)|\bготова?\b")
    guesses = [f for m in russian() for f in forms(m.string) if past_tense.search(f.lower())]
    assert guesses == []


def test_a_name_that_ends_with_a_full_stop_gets_no_second_one():
    assert (
        Translator(Language.ENGLISH)("Withdrawn: {names}.", names="Ann B.") == "Withdrawn: Ann B."
    )


@pytest.mark.parametrize(
    ("n", "text"), [(1, "1 очко"), (2, "2 очка"), (5, "5 очков"), (11, "11 очков"), (21, "21 очко")]
)
def test_russian_plurals(n, text):
    assert Translator(Language.RUSSIAN).plural("{n} point", "{n} points", n) == text


@pytest.mark.parametrize(
    ("code", "language"), [("en", "en"), ("en-GB", "en"), ("ru", "ru"), ("de", "ru"), (None, "ru")]
)
def test_a_client_that_is_not_english_gets_russian(code, language):
    assert Language.of_client(code) == language
