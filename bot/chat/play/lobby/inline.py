"""Invite cards for any chat, through inline mode."""

from aiogram.methods import AnswerInlineQuery
from aiogram.types import (
    InlineQuery,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)

from bot.chat import Visit, bold
from bot.chat.play.lobby import invite_messages
from bot.games import GAMES, games_named
from bot.matches.lobby.match_setup import LENGTHS, Setup
from bot.matches.lobby.signed_invites import new_token
from bot.telegram.screens import keyboard, link
from bot.text import paragraphs
from bot.wording.terms import conditions_text, match_title


async def answer(visit: Visit, query: InlineQuery) -> AnswerInlineQuery:
    """Answer an inline query with invites. It may name the length, and a game to list first."""
    numbers = (Setup().with_typed(word).length for word in query.query.split())
    length = next((number for number in numbers if number in LENGTHS), Setup().length)
    rated = Setup().with_typed(query.query).rated
    games = dict.fromkeys([*games_named(query.query), *GAMES])
    start = InlineQueryResultsButton(text=visit.tr("Open the bot"), start_parameter="go-menu")
    return query.answer(
        [await _article(visit, Setup(variant, length, rated=rated)) for variant in games],
        cache_time=0,
        is_personal=True,
        button=None if visit.player.reachable else start,
    )


async def _article(visit: Visit, setup: Setup) -> InlineQueryResultArticle:
    tr, terms, links = visit.tr, setup.terms(visit.tx.settings.delay), visit.tx.links
    token = await new_token(visit, setup)
    call = tr(
        "{name} invites you to play. The first to accept gets the board in a chat with the bot.",
        name=bold(visit.player.name),
    )
    heading = invite_messages.heading(tr, setup, visit.tx.settings.delay)
    text = paragraphs(heading, call, invite_messages.page_text(tr, links, token))
    return InlineQueryResultArticle(
        id=token,
        title=match_title(tr, terms),
        description=conditions_text(tr, terms, setup.rated),
        input_message_content=InputTextMessageContent(message_text=text),
        reply_markup=keyboard([link(tr("✅ Accept"), links.to_bot(token), "success")]),
    )
