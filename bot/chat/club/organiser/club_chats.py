"""The list of the club's groups and channels."""

from bot.chat import Page, Visit, bold
from bot.chat.club.presses import DropChat
from bot.club import reminder_choices, subscriptions
from bot.club.subscriptions import Scope
from bot.storage import Place
from bot.telegram.messages import send_text
from bot.telegram.screens import Screen, list_row
from bot.text import paragraphs


async def show_chats(visit: Visit) -> None:
    tr, chats = visit.tr, await subscriptions.groups(visit.tx)
    drops = {c.place: DropChat(chat=c.place.chat_id, topic=c.place.thread_id or 0) for c in chats}
    rows = [list_row(f"✖️ {each.title or each.place}", drops[each.place]) for each in chats[:40]]
    text = paragraphs(
        tr("<b>The club's chats</b> get announcements and reminders. ✖️ takes one off the list."),
        tr(
            "To add a group, send /subscribe there. To add a channel, make me its admin with the "
            "right to post."
        ),
    )
    visit.answer(text, *rows, [Page.WEEK.button(tr("‹ Week"))])


async def drop_chat(visit: Visit, pressed: DropChat) -> None:
    if pressed.chat < 0:
        await subscriptions.drop(visit.tx, Place(pressed.chat, pressed.topic or None))
    await show_chats(visit)


async def join_channel(visit: Visit) -> None:
    """A channel becomes one of the club's chats if an organiser has added the bot to it."""
    if visit.is_organiser:
        await reminder_choices.subscribe(visit, visit.place, Scope.ALL, visit.chat_title)
        text = visit.tr("I will post the club's news in {title}.", title=bold(visit.chat_title))
        chats = Page.CHATS.button(visit.tr("💬 Chats"))
        send_text(visit.tx, Place(visit.player.id), Screen.of(text, [chats]))
