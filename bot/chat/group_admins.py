"""Who may decide for a group."""

from aiogram import Bot
from aiogram.enums import ChatMemberStatus
from aiogram.exceptions import AiogramError
from aiogram.types import Message

from bot.chat.visit import Declined, Visit


async def require_admin(visit: Visit, bot: Bot, message: Message | None = None) -> None:
    if message and message.sender_chat:
        # Only an admin can write in the group's own name. A channel's name proves nothing.
        allowed = message.sender_chat.id == message.chat.id
    else:
        try:
            member = await bot.get_chat_member(visit.place.chat_id, visit.player.id)
        except AiogramError:
            raise Declined(visit.tr("I could not check who is an admin here. Try again.")) from None
        allowed = member.status in (ChatMemberStatus.CREATOR, ChatMemberStatus.ADMINISTRATOR)
    if not allowed:
        raise Declined(visit.tr("Only an admin of this group can do that."))
