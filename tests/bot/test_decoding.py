import pytest

from bot.decoding import decode

TEXTS = [
    "",
    "Title;Date\nCup;1.11.2027\n",
    "Название;Дата\nКубок «Фишки» №3;1.11.2027\n",
    "# Токен\nBOT_TOKEN=123456789:g6J-8aRh1fvRJxRe22PtX7zIi_q\n",
]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"]
)
def test_a_text_is_the_same_in_every_encoding(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("title", ["ул. 🎲🏆✅₽", "Кубок 🎲🏆✅", "Cup 🎲", "Open — 500 ₽"])
def test_emoji_and_signs_are_not_taken_for_windows_1251(title, encoding):
    text = f"Title;Date\n{title};1.11.2027\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
@pytest.mark.parametrize("title", ["Ян", "Юг", "Блиц", "Кубок", "Лига №1"])
def test_a_small_file_with_a_few_russian_letters_is_read_rightly(title, encoding):
    text = f"Title;Date\n{title};1.11.2027\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("raw", [b"\x98", b"\xff\xfe\x00", bytes(range(256)), b"\x89PNG\0\0\0\r"])
def test_bytes_that_are_no_text_raise_nothing(raw):
    assert isinstance(decode(raw), str)
