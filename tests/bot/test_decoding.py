from datetime import UTC, datetime

import pytest

from bot.club.clubfile import load_club
from bot.club.files import Unusable, read_schedule
from bot.decoding import UnreadableText, decode
from bot.errors import StartupError
from bot.history.commands import verify_file
from bot.locales import Language, Translator
from rules import Variant
from tests.bot.club.test_files import WEEKLY, calendar
from tests.rules.matches import exported

TEXTS = [
    "",
    "Title;Date\nCup;1.11.2027\n",
    "Название;Дата\nКубок «Фишки» №3;1.11.2027\n",
    "# Токен\nBOT_TOKEN=123456789:g6J-8aRh1fvRJxRe22PtX7zIi_q\n",
]


def with_stray_byte(text):
    return text.encode().replace(b"\n", b"\xa0\n", 1)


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


@pytest.mark.parametrize("padding", [0, 5000])
def test_one_stray_byte_never_turns_russian_into_other_letters(padding):
    with pytest.raises(UnreadableText):
        decode(with_stray_byte("Title;Date\nКубок;1.11.2027\n" + "Cup;2.11.2027\n" * padding))


@pytest.mark.parametrize("text", [TEXTS[2], calendar(WEEKLY).decode() + "Кубок"])
def test_a_damaged_schedule_is_refused_with_the_cause(text):
    now = datetime(2027, 3, 1, tzinfo=UTC)
    with pytest.raises(Unusable, match="Сохраните его в UTF-8"):
        read_schedule(Translator(Language.RUSSIAN), with_stray_byte(text), now, UTC)


@pytest.mark.parametrize("read", [load_club, verify_file])
def test_a_damaged_club_or_match_file_is_refused_with_the_cause(tmp_path, read):
    (file := tmp_path / "file").write_bytes(
        with_stray_byte("Фишка\n" + exported(Variant.SPRINT, 5))
    )
    with pytest.raises(StartupError, match="save it as UTF-8"):
        read(file)
