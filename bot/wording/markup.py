"""How a screen marks up the words that both screens share."""

import re
from typing import ClassVar

from bot.text import left_to_right

_COMMAND = r"/(?:start|play|games|schedule|club|event|organisers|tournament)\b"
_POINTER = re.compile(
    rf": {_COMMAND}$| \([^()]* {_COMMAND}\)|(?<=\.)(?: [^.]*)? {_COMMAND}[^.]*\.?"
)


class Markup:
    """Plain text, which a page shows as it is. The chat's subclass writes HTML."""

    tags: ClassVar[dict[str, str]] = {"b": "", "/b": ""}
    """What stands for `{b}` and `{/b}`, around the words that a sentence stresses."""

    def text(self, words: str) -> str:
        """Someone's own words."""
        return left_to_right(words)

    def aside(self, marked: str) -> str:
        return marked

    def name(self, name: str) -> str:
        return self.tags["b"] + self.text(name) + self.tags["/b"]


PLAIN = Markup()


def without_commands(text: str) -> str:
    """A text for the site, without its pointers to the chat's commands."""
    return _POINTER.sub(lambda found: "." * found[0].startswith(":"), text)
