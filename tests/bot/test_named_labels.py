"""Every button, menu and command that a text names exists.

A text names a label in quotes: “Ready” in English, and «Начать» in Russian.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files

import pytest

from tests.bot.test_locales import forms, russian

QUOTED = re.compile(r"[“«]([^“”«»{}]+)[”»]")
COMMAND = re.compile(r"(?<![\w/<{.])/([a-z]+)\b")
CAPITAL_WITHIN_A_SENTENCE = re.compile(r"(?:[a-zа-яё],?|[^\W\d]{2}) ([A-ZА-ЯЁ][a-zа-яё]+)\b")

NOT_LABELS = {
    "things to type": "What is a koks?|Что такое кокс?|сдаюсь|Ann Bob 7:3|Арам Борис 7:3|"
    "table 2 7:3|стол 2 7:3|nardy verify",
    "a spreadsheet's columns": "Название|Дата|Время|Игра|Адрес|Взнос|Мест|Примечание",
    "other programs' words": "CSV UTF-8|Домой|File → Export → Match to Text File",
    "turns of phrase": "your turn|ваш ход|до|с|…|25 минус кость|с пункта 24 на 18",
}
NAMES = {
    "programs": "Telegram Android System Excel Google Yandex Calendar Яндекс Календарь Bot Gammon",
    "keys": "Enter Space Backspace",
    "a spreadsheet's columns": "Title Date Time Game Venue Fee Places Note",
    "of the game": "White Black Crawford Buchholz Кроуфорд Кроуфорда Бухгольц Бухгольца Бухгольцу",
    "of rules": "Jacoby Якоби",
    "others": "No Mondays Tuesdays Saturday Russian Turkish Nardy Federation Федерации России",
}


def both_languages(value):
    """The English and the Russian of every text in a TOML file's value."""
    if isinstance(value, dict) and "en" in value:
        yield value["en"], value["ru"]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from both_languages(each)


@cache
def catalogue():
    """It has the templates' texts too."""
    return [(forms(m.id)[-1], each) for m in russian() for each in forms(m.string)]


@cache
def texts():
    books = (each for each in files("bot.learn").iterdir() if each.name.endswith(".toml"))
    return [*catalogue(), *both_languages([tomllib.loads(each.read_text()) for each in books])]


@cache
def labels():
    """The catalogue's texts that are no sentences, without their signs and counts."""

    def bare(text):
        return re.sub(r"^[^\w{]+|(?:: \{\w+\}| ›)$", "", text)

    return {(bare(en), bare(ru)) for en, ru in catalogue() if not re.search(r"[.\n<]", en)}


def named(text):
    others = {each for kind in NOT_LABELS.values() for each in kind.split("|")}
    return [each for each in QUOTED.findall(text) if each not in others]


def faults(english, russian):
    in_english, in_russian = named(english), named(russian)
    if len(in_english) != len(in_russian):
        yield f"one language names {in_english}, and the other {in_russian}"
    for pair in zip(in_english, in_russian, strict=False):
        if pair not in labels():
            yield f"there is no label {pair}"
    known = " ".join(NAMES.values()).split()
    for text in (english, russian):
        plain = re.sub(r"</?\w+>|\{/?b\}", "", QUOTED.sub("“”", text))
        for word in CAPITAL_WITHIN_A_SENTENCE.findall(plain):
            if word not in known:
                yield f"{word} needs quotes if it is a label, and otherwise a place in NAMES"


def test_every_label_that_a_text_names_exists_in_both_languages():
    assert sum(bool(named(english)) for english, _ in texts()) > 20
    assert [(fault, pair[0]) for pair in texts() for fault in faults(*pair)] == []


@pytest.mark.parametrize(
    ("english", "russian"),
    [
        ("Then “Check the dice” shows it.", "Потом его покажет кнопка «Сверить кости»."),
        ("Press “Ready”.", "Нажмите «Продолжить»."),
        ("Press “Begin”.", "Нажмите «Начать»."),
        ("Open <b>Extras</b> under the board.", "Откройте меню под доской."),
        ("Back closes it.", "Его закроет кнопка «Назад»."),
        ("Open the menu.", "Откройте меню Ещё."),
    ],
)
def test_a_wrong_or_unquoted_label_is_noticed(english, russian):
    assert list(faults(english, russian))


async def test_every_command_that_a_text_names_is_answered(stage):
    commands = {name for pair in texts() for text in pair for name in COMMAND.findall(text)}
    assert {"help", "lobby", "resign", "unsubscribe"} < commands
    unknown = set()
    for name in [*sorted(commands), "nosuchcommand"]:
        answer = await stage.say(stage.telegram.user("Player"), f"/{name}")
        if re.search("I did not understand|not sure what you mean", answer.text):
            unknown.add(name)
    assert unknown == {"nosuchcommand"}
