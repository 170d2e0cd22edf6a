"""The Bot API methods that take effect at once: all but getUpdates."""

from collections.abc import Callable

from emulator.methods import answering, bot_profile, editing, reading, sending
from emulator.params import Params
from emulator.world import World

METHODS: dict[str, Callable[[World, Params], object]] = {
    "answerCallbackQuery": answering.answer_callback_query,
    "answerInlineQuery": answering.answer_inline_query,
    "deleteMessage": editing.delete_message,
    "deleteMyCommands": bot_profile.delete_my_commands,
    "deleteWebhook": reading.delete_webhook,
    "editMessageCaption": editing.edit_message_caption,
    "editMessageMedia": editing.edit_message_media,
    "editMessageReplyMarkup": editing.edit_message_reply_markup,
    "editMessageText": editing.edit_message_text,
    "getChatMember": reading.get_chat_member,
    "getFile": reading.get_file,
    "getMe": bot_profile.get_me,
    "getMyCommands": bot_profile.get_my_commands,
    "getMyDescription": bot_profile.get_my_description,
    "getMyShortDescription": bot_profile.get_my_short_description,
    "getWebhookInfo": reading.get_webhook_info,
    "sendDocument": sending.send_document,
    "sendMediaGroup": sending.send_media_group,
    "sendMessage": sending.send_message,
    "sendPhoto": sending.send_photo,
    "setChatMenuButton": bot_profile.set_chat_menu_button,
    "setMyCommands": bot_profile.set_my_commands,
    "setMyDescription": bot_profile.set_my_description,
    "setMyShortDescription": bot_profile.set_my_short_description,
    "setWebhook": reading.set_webhook,
}
