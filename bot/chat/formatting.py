"""A message's own formatting, on its way from one person to others."""

from html import escape

from aiogram.types import Message, MessageEntity
from aiogram.utils.text_decorations import html_decoration

from bot.formatted_text import FormattedText, Span
from bot.text import left_to_right

_KEPT = {"bold", "italic", "underline", "strikethrough", "spoiler", "code", "pre", "text_link"}
_KEPT |= {"blockquote", "expandable_blockquote"}
"""Telegram finds addresses and @names again by itself, and a bot cannot send custom emoji."""


def formatted_text(message: Message) -> FormattedText:
    entities = message.entities or message.caption_entities or []
    spans = [
        Span(type=each.type, offset=each.offset, length=each.length, url=each.url)
        for each in entities
        if each.type in _KEPT
    ]
    return FormattedText(text=message.text or message.caption or "", spans=spans)


def as_html(written: FormattedText) -> str:
    entities = [
        # aiogram puts a link's address between its quotes as it is.
        MessageEntity.model_validate(each.model_dump() | {"url": each.url and escape(each.url)})
        for each in written.spans
    ]
    return left_to_right(html_decoration.unparse(written.text, entities))
