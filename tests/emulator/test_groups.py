import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramForbiddenError, TelegramMigrateToChat


async def test_privacy_mode_hides_what_is_not_meant_for_the_bot(emulator, bot, host, receive):
    club = emulator.group("Club", [host])
    for text in ("Chatter", "/early", "/play@other_bot", "/play@nardy_bot"):
        host.send(text, club)
    await bot.send_message(club.id, "Hello")
    host.send("Reply", club, reply_to=club.last)
    host.send("/late", club)
    club.bot_is_admin = True
    host.send("Overheard", club)
    heard = [update.message.text for update in await receive()]
    assert heard == ["/play@nardy_bot", "Reply", "/late", "Overheard"]


async def test_an_anonymous_admin_writes_as_the_group(emulator, host, receive):
    club = emulator.group("Club", [host], admins=[host])
    assert not host.send("/play@nardy_bot", club, anonymous=True).from_bot
    (update,) = await receive()
    assert (update.message.from_user.id, update.message.sender_chat.id) == (1087968824, club.id)


async def test_topics_take_messages_until_they_close(emulator, bot, host, receive):
    forum = emulator.group("Club", [host], forum=True)
    topic = forum.add_topic("Games")
    host.send("/play@nardy_bot", forum, thread_id=topic)
    (update,) = await receive()
    assert update.message.reply_to_message.forum_topic_created.name == "Games"
    await update.message.answer("Board")
    assert (forum.last.from_bot, forum.last.thread_id) == (True, topic)
    forum.close_topic(topic)
    with pytest.raises(TelegramBadRequest, match="TOPIC_CLOSED"):
        await update.message.answer("Board")
    forum.delete_topic(topic)
    with pytest.raises(TelegramBadRequest, match="message thread not found"):
        await update.message.answer("Board")


async def test_a_reply_thread_is_not_a_topic(emulator, host, receive):
    club = emulator.group("Club", [host])
    root = host.send("Anyone?", club)
    host.send("/play@nardy_bot", club, reply_to=root)
    (update,) = await receive()
    assert (update.message.message_thread_id, update.message.is_topic_message) == (root.id, None)


async def test_a_migrated_group_points_to_its_heir(emulator, bot, host, receive):
    club = emulator.group("Club", [host], supergroup=False)
    board = await bot.send_message(club.id, "Board")
    supergroup = club.migrate()
    old, new = await receive()
    assert (old.message.migrate_to_chat_id, new.message.migrate_from_chat_id) == (
        supergroup.id,
        club.id,
    )
    with pytest.raises(TelegramMigrateToChat) as refusal:
        await bot.send_message(club.id, "Board")
    with pytest.raises(TelegramBadRequest, match="can't be edited"):
        await board.edit_text("Moved")
    await bot.send_message(refusal.value.migrate_to_chat_id, "Moved")
    assert supergroup.last.text == "Moved"


async def test_a_removed_bot_is_told_and_shut_out(emulator, bot, host, receive):
    club = emulator.group("Club", [host])
    club.remove_bot(host)
    with pytest.raises(TelegramForbiddenError, match="kicked from the supergroup chat"):
        await bot.send_message(club.id, "Hello")
    host.open_link("t.me/nardy_bot?startgroup=a", club)
    removed, added, joined, started = await receive()
    assert removed.my_chat_member.new_chat_member.status == "kicked"
    assert added.my_chat_member.new_chat_member.status == "member"
    assert joined.message.new_chat_members[0].id == bot.id
    assert started.message.text == "/start@nardy_bot a"


async def test_an_ordinary_member_has_limited_rights(emulator, bot, host, picture):
    club = emulator.group("Club", [host])
    club.photos_allowed = False
    with pytest.raises(TelegramBadRequest, match="not enough rights to send photos"):
        await bot.send_photo(club.id, picture())
    with pytest.raises(TelegramBadRequest, match="can't be deleted"):
        await bot.delete_message(club.id, host.send("Mine", club).id)


async def test_members_have_their_statuses(emulator, call):
    users = [emulator.user(role) for role in ("Owner", "Admin", "Member", "Outsider")]
    club = emulator.group("Club", users[:3], admins=users[:2])
    members = [await call("getChatMember", chat_id=club.id, user_id=user.id) for user in users]
    statuses = [member["result"]["status"] for member in members]
    assert statuses == ["creator", "administrator", "member", "left"]
