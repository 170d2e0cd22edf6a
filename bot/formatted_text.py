"""Someone's own text with its bold words, links and the like."""

from pydantic import BaseModel

from bot.text import utf16_length


class Span(BaseModel):
    """A stretch of a text that is bold, a link or the like, as Telegram describes it."""

    type: str
    offset: int
    length: int
    """Both are in UTF-16 units."""
    url: str | None = None


class FormattedText(BaseModel):
    text: str = ""
    spans: list[Span] = []

    @property
    def plain_text(self) -> str:
        """The text with the address of each link after its words."""
        units = self.text.encode("utf-16-le")
        for span in sorted(self.spans, key=lambda each: -each.offset - each.length):
            if span.url:
                end = 2 * (span.offset + span.length)
                units = units[:end] + f" ({span.url})".encode("utf-16-le") + units[end:]
        return units.decode("utf-16-le", "replace")

    def last(self, length: int) -> "FormattedText":
        """Only so many characters at its end."""
        text = self.text[len(self.text) - length :]
        cut = utf16_length(self.text) - utf16_length(text)
        moved = (each.model_copy(update={"offset": each.offset - cut}) for each in self.spans)
        return FormattedText(text=text, spans=[each for each in moved if each.offset >= 0])
