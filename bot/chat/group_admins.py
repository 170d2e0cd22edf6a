"""Who may decide for a group."""

from aiogram import Bot
from aiogram.exceptions import AiogramError
from aiogram.types import Message

from bot.chat.visit import Declined, Visit
from bot.telegram.session import GetMemberStatus

_PATIENCE_SECONDS = 5


async def require_admin(visit: Visit, bot: Bot, message: Message | None = None) -> None:
    if not await is_admin(visit, bot, message):
        raise Declined(visit.tr("Only an admin of this group can do that."))


async def is_admin(visit: Visit, bot: Bot, message: Message | None = None) -> bool:
    if message and message.sender_chat:
        # Only an admin can write in the group's own name. A channel's name proves nothing.
        return message.sender_chat.id == message.chat.id
    question = GetMemberStatus(chat_id=visit.place.chat_id, user_id=visit.player.id)
    try:
        status: object = await bot(question, request_timeout=_PATIENCE_SECONDS)
    except AiogramError:
        raise Declined(visit.tr("I could not check who is an admin here. Try again.")) from None
    return status in ("creator", "administrator")
