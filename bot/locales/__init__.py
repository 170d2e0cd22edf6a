"""Languages. English is written in the source, and each other language has a gettext catalogue."""

import gettext
from enum import StrEnum
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.errors import Declined


class Language(StrEnum):
    RUSSIAN = "ru"
    ENGLISH = "en"

    @classmethod
    def of_client(cls, code: str | None) -> "Language":
        return cls.ENGLISH if (code or "").lower().split("-")[0] == "en" else cls.RUSSIAN


LANGUAGE_NAMES = {Language.RUSSIAN: "Русский", Language.ENGLISH: "English"}


class Translator:
    """Gives texts in one language. Values go in as they are, so escape a user's text first."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._catalogue = _catalogue(language)

    def __reduce__(self) -> tuple[type["Translator"], tuple[Language]]:
        return Translator, (self.language,)

    def __call__(self, text: str, /, **values: object) -> str:
        text = self._catalogue.gettext(text)
        for name, value in values.items():
            if isinstance(value, str) and value.endswith("."):  # «Пётр С.» ends its sentence too
                text = text.replace(f"{{{name}}}.", f"{{{name}}}")
        return text.format(**values)

    def refusal(self, text: str, /, **values: object) -> Declined:
        return Declined(self(text, **values))

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    """A language's catalogue, compiled on first use so that there is no build step."""
    if language is Language.ENGLISH:
        return gettext.NullTranslations()
    sources = files(__name__).joinpath(language).iterdir()
    merged, *others = (read_po(BytesIO(source.read_bytes())) for source in sources)
    for message in (message for other in others for message in other if message.id):
        merged[message.id] = message
    write_mo(compiled := BytesIO(), merged)
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
